package dashboard

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/dejaplan/dejaplan/internal/dashboard/access"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// A failure is an error as a person is told of it. Its JSON form is public.
type failure struct {
	Status  int    `json:"-"`
	Title   string `json:"-"`
	Message string `json:"message"`
	// Fault is the place of a mistake in a query.
	Fault *query.Error `json:"query,omitempty"`
	// InstallURL is set if installing the App would help, and Pending if waiting will.
	InstallURL string `json:"-"`
	Pending    bool   `json:"-"`
	// refusal is set if the page of a form can show it, with what the person typed.
	refusal *view.Refusal
}

func (f failure) Error() string { return f.Message }

func newFailure(status int, title, message string) failure {
	return failure{Status: status, Title: title, Message: message}
}

var (
	errClosed = newFailure(http.StatusForbidden, "The dashboard is closed",
		"the operator opens it by setting GITHUB_CLIENT_ID and GITHUB_CLIENT_SECRET; triage runs without it")
	errNoToken = newFailure(http.StatusUnauthorized, "",
		`send a GitHub token, as in: curl -H "Authorization: Bearer $(gh auth token)"`)
	errNoRepositories = newFailure(http.StatusForbidden, "Nothing to show you yet",
		"you have triage rights in no repository that has this App. Install it on one of yours, or ask for those rights. If you had access before, the App may be suspended: an owner of the account can unsuspend it on GitHub")
	errNotHeardYet = failure{
		Status: http.StatusForbidden, Title: "The App is installed", Pending: true,
		Message: `Dejaplan has none of your repositories yet. GitHub usually tells it of them within seconds. If this page stays, the operator should check that your account is in any ALLOWED_OWNERS, and run "bot doctor"`,
	}
	errForeignForm = newFailure(http.StatusForbidden, "That form is not from here",
		"it was sent from another site, so nothing was done")
	errStaleForm = failure{
		Status: http.StatusForbidden, Title: "That form has expired", refusal: &view.Refusal{},
		Message: "you have signed in again since that page was loaded, so nothing was done; please send the form again",
	}
	errNoRoute = newFailure(http.StatusNotFound, "Not found", "there is nothing here, or it is in a repository where you lack triage rights")
)

func badRequest(format string, args ...any) failure {
	return newFailure(http.StatusBadRequest, "That request cannot be read", fmt.Sprintf(format, args...))
}

// unreadable describes a fault in a request's body.
func unreadable(err error) failure {
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return failure{Status: http.StatusRequestEntityTooLarge, Title: "That is too much text", Message: view.TooLong, refusal: &view.Refusal{}}
	}
	return badRequest("%v", err)
}

// describe tells no more of an unexpected error than that there was one.
func describe(err error) failure {
	if f, ok := errors.AsType[failure](err); ok || err == nil {
		return f
	}
	if fault, ok := errors.AsType[*query.Error](err); ok {
		return failure{Status: http.StatusBadRequest, Title: "That query has a mistake", Message: fault.Error(), Fault: fault}
	}
	if r, ok := errors.AsType[view.Refusal](err); ok {
		return failure{Status: http.StatusUnprocessableEntity, Title: "That was not done", Message: r.Error(), refusal: &r}
	}
	if e, ok := errors.AsType[access.SignInError](err); ok {
		return newFailure(http.StatusBadRequest, "You are not signed in", e.Error())
	}
	switch {
	case errors.Is(err, view.ErrNotFound):
		return errNoRoute
	case errors.Is(err, access.ErrUnknown):
		return newFailure(http.StatusUnauthorized, "", access.ErrUnknown.Error())
	case errors.Is(err, access.ErrFlooded):
		return newFailure(http.StatusTooManyRequests, "", access.ErrFlooded.Error())
	case errors.Is(err, access.ErrNoAnswer):
		return newFailure(http.StatusBadGateway, "GitHub is not answering", access.ErrNoAnswer.Error()+"; try again in a moment")
	}
	return newFailure(http.StatusInternalServerError, "Something went wrong", "try again in a moment; the App's log has the cause")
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
