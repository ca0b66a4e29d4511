package standin

import (
	"net/http"
	"strings"
	"sync/atomic"
)

// FailOnce makes the next call that matches fail, by running fault in its
// place. A pattern is a method and the end of a path, as in "POST /comments".
func (h *Hub) FailOnce(pattern string, fault Interceptor) {
	method, suffix, _ := strings.Cut(pattern, " ")
	var spent atomic.Bool
	h.Intercept(func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		if r.Method == method && strings.HasSuffix(r.URL.Path, suffix) && !spent.Swap(true) {
			fault(w, r, api)
		} else {
			api.ServeHTTP(w, r)
		}
	})
}

// Refuse is a fault that answers with an error, and with headers given as names
// and values in turn.
func Refuse(status int, message string, headers ...string) Interceptor {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		a := refuse(status, message)
		for i := 0; i+1 < len(headers); i += 2 {
			a.header.Set(headers[i], headers[i+1])
		}
		a.write(w)
	}
}

// LoseAnswer is a fault that carries the call out, runs then, and drops the
// connection without answering.
func LoseAnswer(then func()) Interceptor {
	return func(_ http.ResponseWriter, r *http.Request, api http.Handler) {
		api.ServeHTTP(unheard{}, r)
		then()
		panic(http.ErrAbortHandler)
	}
}

type unheard struct{}

func (unheard) Header() http.Header         { return http.Header{} }
func (unheard) Write(b []byte) (int, error) { return len(b), nil }
func (unheard) WriteHeader(int)             {}
