package github

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
)

// An Error is GitHub's refusal of a call.
type Error struct {
	Status  int
	Message string
	// Token is set when it is the installation's token that was refused.
	Token bool
	// location is where a redirect leads.
	location string
}

func (e *Error) Error() string { return fmt.Sprintf("GitHub answered %d: %s", e.Status, e.Message) }

// Missing reports whether err says that what was asked for is not there.
func Missing(err error) bool {
	return Refused(err, http.StatusNotFound) || Refused(err, http.StatusGone)
}

// Withheld reports whether GitHub will not show something, however often it is asked: it is
// not there, or the App lacks the permission.
func Withheld(err error) bool {
	return Missing(err) || Refused(err, http.StatusOK) || Refused(err, http.StatusForbidden) || Refused(err, http.StatusUnprocessableEntity)
}

// HadNoEffect reports whether GitHub has said that a call did nothing. After any other
// error, a write may or may not have happened.
func HadNoEffect(err error) bool {
	_, refused := errors.AsType[*Error](err)
	_, limited := errors.AsType[*RateLimitError](err)
	return refused || limited
}

// Refused reports whether err is an *Error about the call itself, with the given
// status.
func Refused(err error, status int) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && !e.Token && e.Status == status
}

// A RateLimitError says that an installation must pause.
type RateLimitError struct {
	// Wait is zero if GitHub did not say for how long.
	Wait time.Duration
	// OfGraphQL is set for GraphQL's own hourly limit, which leaves REST alone.
	OfGraphQL bool
}

func (e *RateLimitError) Error() string { return "GitHub's rate limit is spent" }

// statedErrors turns redirects and refusals into errors before the libraries
// see them. go-github would take a 429 for a plain error, and a secondary limit
// for a wait of up to an hour; ghinstallation would leave the body open.
type statedErrors struct{}

func (statedErrors) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode < http.StatusMultipleChoices {
		// GraphQL and search have limits of their own. On Enterprise Server, go-github would take those for REST's.
		if isGraphQL(req) || resp.Header.Get("X-Ratelimit-Resource") == "search" {
			resp.Header.Del("X-Ratelimit-Limit")
			resp.Header.Del("X-Ratelimit-Remaining")
			resp.Header.Del("X-Ratelimit-Reset")
		}
		return resp, nil
	}
	defer resp.Body.Close()
	data, _ := io.ReadAll(io.LimitReader(resp.Body, 64<<10)) // The status says enough without it.
	var body struct {
		Message string `json:"message"`
	}
	if json.Unmarshal(data, &body) != nil || body.Message == "" {
		body.Message = http.StatusText(resp.StatusCode)
	}
	if limit := rateLimit(resp, strings.ToLower(string(data))); limit != nil {
		return nil, limit
	}
	if resp.StatusCode >= http.StatusInternalServerError {
		return nil, fmt.Errorf("GitHub failed with %d: %s", resp.StatusCode, body.Message)
	}
	forToken := strings.HasSuffix(req.URL.Path, "/access_tokens")
	return nil, &Error{Status: resp.StatusCode, Message: body.Message, Token: forToken, location: resp.Header.Get("Location")}
}

func rateLimit(resp *http.Response, body string) *RateLimitError {
	if resp.StatusCode == http.StatusUnprocessableEntity && strings.Contains(body, "too quickly") {
		return &RateLimitError{}
	}
	if resp.StatusCode != http.StatusForbidden && resp.StatusCode != http.StatusTooManyRequests {
		return nil
	}
	if seconds, err := strconv.Atoi(resp.Header.Get("Retry-After")); err == nil {
		return &RateLimitError{Wait: time.Duration(max(seconds, 1)) * time.Second}
	}
	reset, err := strconv.ParseInt(resp.Header.Get("X-Ratelimit-Reset"), 10, 64)
	if err == nil && resp.Header.Get("X-Ratelimit-Remaining") == "0" {
		limit := until(time.Unix(reset, 0))
		limit.OfGraphQL = isGraphQL(resp.Request)
		return limit
	}
	if resp.StatusCode == http.StatusTooManyRequests || strings.Contains(body, "rate limit") || strings.Contains(body, "abuse") {
		return &RateLimitError{}
	}
	return nil
}

func until(reset time.Time) *RateLimitError {
	return &RateLimitError{Wait: max(time.Until(reset), 0) + time.Second}
}

func isGraphQL(req *http.Request) bool {
	return req.Method == http.MethodPost && strings.HasSuffix(req.URL.Path, "/graphql")
}

// freshTokens authenticates as an installation. ghinstallation renews a token only when its time
// is up. But a token can be revoked, and lacks the permissions that were accepted after it was minted.
type freshTokens struct {
	app            *App
	installationID int64

	current atomic.Pointer[ghinstallation.Transport]
}

func (t *freshTokens) RoundTrip(req *http.Request) (_ *http.Response, err error) {
	transport := t.current.Load()
	if transport == nil {
		transport, err = t.app.authenticator(t.installationID)
		if err != nil {
			return nil, err
		}
		if !t.current.CompareAndSwap(nil, transport) {
			return t.RoundTrip(req) // Another call has just made one, and they share its token.
		}
	}
	return transport.RoundTrip(req)
}

// dropsToken drops the client's token if a new one may be what a call lacked, and reports whether it has.
func (c *Client) dropsToken(err error) bool {
	refusal, ok := errors.AsType[*Error](err)
	if !ok || refusal.Token || c.tokens == nil {
		return false
	}
	if refusal.Status != http.StatusUnauthorized && !strings.Contains(refusal.Message, "not accessible by integration") {
		return false
	}
	c.tokens.current.Store(nil)
	return true
}
