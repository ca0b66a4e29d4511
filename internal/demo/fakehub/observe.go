package fakehub

import (
	"net/http"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

// A Witness sees what the Hub itself is asked and says. It does not see the answers of an
// Interceptor, or deliveries that are made with Sign.
type Witness interface {
	// Call is given each API call before any Interceptor. It returns the API, wrapped to see the answer.
	Call(r *http.Request, api http.Handler) http.Handler
	Delivery(event string, payload []byte)
}

// SetWitness shows w every later API call and delivery.
func (h *Hub) SetWitness(w Witness) { h.Do(func() { h.witness = w }) }

// Calls returns the API calls since it was last called, as "METHOD /path".
func (h *Hub) Calls() (calls []string) {
	h.Do(func() { calls, h.calls = h.calls, nil })
	return calls
}

func (h *Hub) observed(api http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var witness Witness
		var intercept Interceptor
		h.Do(func() {
			h.calls = append(h.calls, r.Method+" "+r.URL.EscapedPath())
			witness, intercept = h.witness, h.intercept
		})
		next := api
		if witness != nil {
			next = witness.Call(r, api)
		}
		if intercept == nil {
			next.ServeHTTP(w, r)
		} else {
			intercept(w, r, next)
		}
	})
}

func (h *Hub) outgoing(event string, o standin.Object) {
	if h.terse {
		makeTerse(event, o)
	}
	if h.witness != nil && event != "" {
		h.witness.Delivery(event, standin.Encode(o))
	}
}
