package action_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// runOnly runs the Action on the one event that is waiting.
func (w *world) runOnly() result {
	w.Helper()
	return w.run(w.take()[0])
}

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		arrange func(*world)
		says    string
	}{
		"no right to write": {func(w *world) {
			w.permissions["issues"] = "read"
			w.repo.Push(".github/workflows/dejaplan.yml", "permissions:\n  issues: read # not issues: write")
		}, "::error title=Dejaplan::.*`issues: write`"},
		"no right to read": {func(w *world) { w.permissions["contents"], w.noCheckout = "", true }, "::error title=Dejaplan::.*`contents: read`"},
		"broken settings":  {func(w *world) { w.repo.Push(".github/dejaplan.yml", "first_aid: true\nmode: quiet") }, "::error title=Dejaplan,file=.github/dejaplan.yml,line=2::.*quiet"},
		"broken signature": {func(w *world) { w.repo.Push(".github/dejaplan/a.yaml", "titel: A bug") }, "::error title=Dejaplan,file=.github/dejaplan/a.yaml,line=1::"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "first_aid: true")
			c.arrange(w)
			issue := w.repo.Open("reporter", "It fails", on("6.29.1"))
			says := regexp.MustCompile("(?m)^" + c.says)
			if r := w.runOnly(); r.failed || !says.MatchString(r.log) {
				t.Errorf("the reporter's run: got %+v", r)
			}
			issue.Comment("maintainer", "/dejaplan recheck")
			if r := w.runOnly(); !r.failed || !says.MatchString(r.log) {
				t.Errorf("a maintainer's run: got %+v", r)
			}
			if r := w.run(daily); !r.failed || !says.MatchString(r.log) {
				t.Errorf("the daily run: got %+v", r)
			}
			w.expect(issue, "", "")
		})
	}
}

func TestUnknownEventAndBadPayload(t *testing.T) {
	w := newWorld(t, "")
	w.expectIn(w.run(fakehub.Delivery{Event: "push", Payload: []byte("{}")}).log, `::error title=Dejaplan::the event "push" is unknown`)
	w.expectIn(w.run(fakehub.Delivery{Event: "issues", Payload: []byte("{")}).log, "::error title=Dejaplan::the payload is not the JSON")
	w.expectIn(w.run(fakehub.Delivery{Event: "issues", Payload: []byte("{}")}).log, "issue.number")
}

func TestMissingRightToPullRequestsIsAWarning(t *testing.T) {
	w := newWorld(t, "")
	delete(w.permissions, "pull-requests")
	w.file(on("6.29.1")).CloseByPull("maintainer", w.repo, "topic.go")
	w.settle()
	w.expect(w.file(on("6.29.1")), duplicate, "#1 is closed")
	w.expectIn(w.last.log, "::warning", "`pull-requests: read`")
}

func TestIssueTextStaysOutOfTheLogAndTheOutputs(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	const hostile = "PLANTED\n::add-mask::PLANTED\n##[error]PLANTED ${{ PLANTED }}\nverdict=PLANTED\n"
	for range 2 {
		w.repo.Open("reporter", hostile, hostile+rt.Result("google_thing", rt.Changed(`.labels["`+"PLANTED"+`"]`, hostile, "b"))+hostile)
		if r := w.runOnly(); strings.Contains(r.log+r.outputs+r.summary, "PLANTED") || !strings.Contains(r.outputs, "verdict=new") {
			t.Errorf("got %+v", r)
		}
	}
}

var ownSignature = fmt.Sprintf(`title: The colour comes back in lower case
canonical: acme/upstream#5
providers: google
match: {resource: google_paint, attribute: colour}
workaround: Write the colour in lower case.
examples: {match: %q}
`, rt.Result("google_paint", rt.Changed(".colour", "Red", "red")))

func TestOwnSignatures(t *testing.T) {
	w := newWorld(t, "")
	body := rt.Result("google_paint", rt.Changed(".colour", "Blue", "blue"))
	w.file(body)
	w.repo.Push(".github/dejaplan/paint.yaml", ownSignature)
	for _, w.noCheckout = range []bool{true, false} {
		w.expect(w.file(body), "inconsistent-plan known-issue possible-duplicate", "Write the colour in lower case.")
		w.expectIn(w.last.outputs, "signature=paint\n")
	}
}

func TestPullRequestIsCheckedWithAReadOnlyToken(t *testing.T) {
	w := newWorld(t, "")
	w.file(rt.Result("google_paint", rt.Changed(".colour", "Blue", "blue")))
	w.permissions, w.noCheckout = map[string]string{"contents": "read", "issues": "read"}, true

	w.repo.Propose("stranger", map[string]string{".github/dejaplan/paint.yaml": ownSignature})
	if r := w.runOnly(); r.failed || len(r.writes()) > 0 {
		t.Errorf("got %+v", r)
	}
	w.expectIn(w.last.summary, "are valid", "Gains a match", "Write the colour in lower case.")

	w.repo.Propose("stranger", map[string]string{
		".github/dejaplan/a,b.yaml": strings.Replace(ownSignature, "attribute: colour", "attribute: size", 1),
		".github/dejaplan.yml":      "mode: |\n  x\n  ::notice::##[error]",
	})
	if r := w.runOnly(); !r.failed || strings.Contains(r.log, "\n::notice") || strings.Contains(r.log, "##[") {
		t.Errorf("got %+v", r)
	}
	w.expectIn(w.last.log, "file=.github/dejaplan/a%2Cb.yaml,line=", "file=.github/dejaplan.yml,line=1")
}

func TestFailedSearchKeepsTextOutOfTheLog(t *testing.T) {
	w := newWorld(t, "")
	w.hub.Intercept(func(out http.ResponseWriter, r *http.Request, api http.Handler) {
		if strings.Contains(r.URL.RawQuery, "planted") {
			fakehub.Refuse(http.StatusBadGateway, "Bad Gateway")(out, r, api)
		} else {
			api.ServeHTTP(out, r)
		}
	})
	w.file(rt.Result("google_planted", rt.Changed(".size", "1", "2")))
	if strings.Contains(w.last.log, "planted") {
		t.Error(w.last.log)
	}
}
