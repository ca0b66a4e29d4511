package fakehub

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

// An Interceptor stands between the API's clients and the API, to inject faults.
type Interceptor func(w http.ResponseWriter, r *http.Request, api http.Handler)

// Intercept routes every later API call through f; nil ends that.
func (h *Hub) Intercept(f Interceptor) { h.Do(func() { h.intercept = f }) }

// FailOnce makes the next call that matches fail, by running fault in its
// place. A pattern is a method and the end of a path, as in "POST /comments".
func (h *Hub) FailOnce(pattern string, fault Interceptor) { h.FailTimes(1, pattern, fault) }

// FailTimes is FailOnce for so many calls.
func (h *Hub) FailTimes(times int64, pattern string, fault Interceptor) {
	var failed atomic.Int64
	h.Intercept(func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		if matches(r, pattern) && failed.Add(1) <= times {
			fault(w, r, api)
		} else {
			api.ServeHTTP(w, r)
		}
	})
}

// FailFrom is FailOnce, after which GitHub is down.
func (h *Hub) FailFrom(pattern string, fault Interceptor) {
	h.FailOnce(pattern, func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		h.Intercept(Refuse(http.StatusServiceUnavailable, "Service Unavailable"))
		fault(w, r, api)
	})
}

func matches(r *http.Request, pattern string) bool {
	method, suffix, _ := strings.Cut(pattern, " ")
	return r.Method == method && strings.HasSuffix(r.URL.Path, suffix)
}

// Refuse is a fault that answers with an error, and with headers given as names
// and values in turn.
func Refuse(status int, message string, headers ...string) Interceptor {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		a := standin.Refusal(status, message)
		for i := 0; i+1 < len(headers); i += 2 {
			a.Header.Set(headers[i], headers[i+1])
		}
		a.Send(w)
	}
}

// LoseAnswer is a fault that carries the call out, runs then, and drops the
// connection without answering.
func LoseAnswer(then func()) Interceptor {
	return func(_ http.ResponseWriter, r *http.Request, api http.Handler) {
		api.ServeHTTP(httptest.NewRecorder(), r)
		then()
		panic(http.ErrAbortHandler)
	}
}

// SetTerse has the Hub leave out what GitHub need not send.
func (h *Hub) SetTerse(terse bool) { h.Do(func() { h.terse = terse }) }

// makeTerse takes that out of an event, an issue or a comment. Fields that are optional in
// the schemas but that GitHub always sends, such as an issue's labels, stay.
func makeTerse(event string, o standin.Object) {
	reactions, isComment := o["reactions"].(map[string]int)
	switch {
	case event == "push", event == "release":
		delete(o, "sender")
	case event == "installation":
		delete(o, "repositories")
	case o["action"] == "unlabeled":
		delete(o, "label")
	case o["state_reason"] == "completed":
		// An issue that was closed before GitHub had reasons, or on an older Enterprise Server, has none.
		o["state_reason"] = nil
	case isComment:
		o["performed_via_github_app"] = nil
		if slices.Max(slices.Collect(maps.Values(reactions))) == 0 {
			delete(o, "reactions")
		}
	}
}
