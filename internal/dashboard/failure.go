package dashboard

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/dejaplan/dejaplan/internal/dashboard/access"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/store/query"
)

// A failure is an error as a person is told of it. Its JSON form is public.
type failure struct {
	Status  int    `json:"-"`
	Title   string `json:"-"`
	Message string `json:"message"`
	// Fault is the place of a mistake in a query.
	Fault *query.Error `json:"query,omitempty"`
	// inline is set if the page can show it beside what the person typed.
	inline bool
}

func (f failure) Error() string { return f.Message }

func refusal(status int, title, message string) failure {
	return failure{Status: status, Title: title, Message: message}
}

var (
	errClosed = refusal(http.StatusForbidden, "The dashboard is closed",
		"the operator opens it by setting GITHUB_CLIENT_ID and GITHUB_CLIENT_SECRET; triage runs without it")
	errNoToken = refusal(http.StatusUnauthorized, "",
		`send a GitHub token, as in: curl -H "Authorization: Bearer $(gh auth token)"`)
	errNoRepositories = refusal(http.StatusForbidden, "Nothing to show you yet",
		"you have triage rights in none of the repositories that this App has heard from; install it on one of yours, or ask for the rights, and come back in a few minutes")
	errForeignForm = refusal(http.StatusForbidden, "That form has expired",
		"it was not sent from a page of your present session, so nothing was done; go back, reload and try again")
	errNoRoute = refusal(http.StatusNotFound, "Not found", "there is nothing here, or it is in a repository where you lack triage rights")
)

func badRequest(format string, args ...any) failure {
	return refusal(http.StatusBadRequest, "That request cannot be read", fmt.Sprintf(format, args...))
}

// unreadable describes a fault in a request's body.
func unreadable(err error) failure {
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return refusal(http.StatusRequestEntityTooLarge, "That is too much text", fmt.Sprintf(`the limit is %d MiB; "bot classify" reads larger logs`, maxBody>>20))
	}
	return badRequest("%v", err)
}

// describe tells no more of an unexpected error than that there was one.
func describe(err error) failure {
	if f, ok := errors.AsType[failure](err); ok || err == nil {
		return f
	}
	if fault, ok := errors.AsType[*query.Error](err); ok {
		return failure{http.StatusBadRequest, "That query has a mistake", fault.Error(), fault, true}
	}
	if r, ok := errors.AsType[view.Refusal](err); ok {
		return failure{http.StatusUnprocessableEntity, "That was not done", r.Error(), nil, true}
	}
	if e, ok := errors.AsType[access.SignInError](err); ok {
		return refusal(http.StatusBadRequest, "You are not signed in", e.Error())
	}
	switch {
	case errors.Is(err, view.ErrNotFound):
		return errNoRoute
	case errors.Is(err, access.ErrUnknown):
		return refusal(http.StatusUnauthorized, "", access.ErrUnknown.Error())
	case errors.Is(err, access.ErrFlooded):
		return refusal(http.StatusTooManyRequests, "", access.ErrFlooded.Error())
	case errors.Is(err, access.ErrNoAnswer):
		return refusal(http.StatusBadGateway, "GitHub is not answering", access.ErrNoAnswer.Error()+"; try again in a moment")
	}
	return refusal(http.StatusInternalServerError, "Something went wrong", "try again in a moment; the service's log has the cause")
}

// fail answers with an error, if there is one.
func (d *Dashboard) fail(r *request, err error) {
	if err == nil || errors.Is(r.ctx().Err(), context.Canceled) {
		return
	}
	f := describe(err)
	if f.Status >= http.StatusInternalServerError {
		d.log.Error("request failed", "route", r.FullPath(), "error", err)
	}
	switch {
	case r.Writer.Written():
		panic(http.ErrAbortHandler) // An export that was cut short must not look whole.
	case isAPI(r.Context):
		if f.Status == http.StatusUnauthorized {
			r.Header("WWW-Authenticate", "Bearer")
		}
		r.JSON(f.Status, gin.H{"error": f})
	default:
		if err := render(d, r, "failure", struct{}{}, &f); err != nil {
			r.String(f.Status, "%s\n", f.Message)
		}
	}
}
