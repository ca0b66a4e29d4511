package hubtest

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/contract"
	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

// published is nil if GitHub's schemas have not been fetched.
var published = sync.OnceValue(func() *contract.Contract {
	_, thisFile, _, _ := runtime.Caller(0) // A test may have changed its working directory.
	dir := filepath.Join(filepath.Dir(thisFile), "../../../../bin/tools/github")
	if _, err := os.Stat(dir); err != nil {
		return nil
	}
	return contract.Open(os.DirFS(dir))
})

// Contract returns what GitHub publishes about its API. If that has not been fetched, it
// returns nil, or in CI fails the test.
func Contract(tb testing.TB) *contract.Contract {
	tb.Helper()
	if published() == nil {
		tb.Log("Nothing is checked against GitHub's schemas; scripts/install-test-tools fetches them.")
		if os.Getenv("CI") != "" {
			tb.FailNow()
		}
	}
	return published()
}

// A witness keeps all that passes through a stand-in. It is checked only when the test
// is over, so that loading the schemas delays no call.
type witness struct {
	mu         sync.Mutex
	calls      []*contract.Call
	deliveries []fakehub.Delivery
}

func (w *witness) Delivery(event string, payload []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.deliveries = append(w.deliveries, fakehub.Delivery{Event: event, Payload: payload})
}

func (w *witness) Call(r *http.Request, api http.Handler) http.Handler {
	body, err := io.ReadAll(r.Body)
	if err != nil { // The caller died in the middle of its request.
		r.Body = io.NopCloser(iotest.ErrReader(err))
		return api
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	call := &contract.Call{Method: r.Method, URL: new(*r.URL), Body: body}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.calls = append(w.calls, call)

	return http.HandlerFunc(func(client http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		api.ServeHTTP(answer, r)
		w.mu.Lock()
		call.Status, call.Answer = answer.Code, answer.Body.Bytes()
		w.mu.Unlock()
		standin.Answer{Status: answer.Code, Header: answer.Header(), Body: answer.Body.Bytes()}.Send(client)
	})
}

// report fails the test for what departs from the contract.
func (w *witness) report(tb testing.TB, c *contract.Contract) {
	tb.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	// One mistake usually shows in many calls, and a few of them say enough.
	const mostShown = 5
	shown := map[string]bool{}
	show := func(err error) {
		if err != nil && !shown[err.Error()] && len(shown) < mostShown {
			shown[err.Error()] = true
			tb.Errorf("UNLIKE GITHUB: %v", err)
		}
	}
	for _, call := range w.calls {
		show(c.CheckCall(*call))
	}
	for _, d := range w.deliveries {
		show(c.CheckDelivery(d.Event, d.Payload))
	}
}
