package hubtest_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
)

// A spy is a test that keeps its complaints, and does not fail of them.
type spy struct {
	testing.TB

	complaints []string
}

func (s *spy) Errorf(format string, args ...any) {
	s.complaints = append(s.complaints, fmt.Sprintf(format, args...))
}

func TestDeparturesFailTheTest(t *testing.T) {
	if hubtest.Contract(t) == nil {
		t.SkipNow()
	}
	var s spy
	t.Run("departing", func(t *testing.T) {
		s.TB = t
		hub := hubtest.New(&s)
		repo := hub.Install().AddRepo("a/b")
		get := func(path string) {
			req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, hub.APIURL+path, nil)
			if err != nil {
				t.Fatal(err)
			}
			req.Header.Set("Authorization", "Bearer "+repo.WorkflowToken(map[string]string{"issues": "read"}))
			resp, err := http.DefaultClient.Do(req)
			if err != nil {
				t.Fatal(err)
			}
			defer resp.Body.Close()
		}
		repo.Open("reporter", "title", "").Close("maintainer", "bored")
		get("/repos/a/b/issues/1")
		repo.Announce("polished")

		// The request is checked, and the fault that answers it is not.
		hub.Intercept(fakehub.Refuse(http.StatusTeapot, "A fault"))
		get("/repos/a/b/issues?state=any")
	})

	got := strings.Join(s.complaints, "\n")
	for _, want := range []string{"the answer 200: at '/state_reason'", "its query: at '/state'", "the delivery repository-polished"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
	if strings.Contains(got, "418") {
		t.Errorf("the fault was checked:\n%s", got)
	}
}
