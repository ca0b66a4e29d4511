package system_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// command gives a command on an issue's page, and returns the page at once and
// the page when the bot has settled, as one. Only one of them says how it ended.
func (v *visitor) command(issue *fakehub.Issue, verb, argument string) response {
	v.Helper()
	first := v.post(pageOf(issue), "verb", verb, "argument", argument)
	v.expectPage(first, http.StatusOK)
	v.settle()
	settled := v.get(pageOf(issue))
	settled.body += first.body
	return settled
}

func TestOneIssueExplainsItself(t *testing.T) {
	w := newWorld(t)
	fixed, near := w.file(beforeFix), w.file(rt.Versions("0.13.5", "google", "3.50.0")+rt.RoundedID)
	v := w.signIn("maintainer")
	v.expectPage(v.get(pageOf(fixed)), http.StatusOK,
		"8765432109876543<del>211</del>", "8765432109876543<ins>000</ins>", "floating-point", "please upgrade to 3.51.1",
		`href="`+w.hub.URL+"/"+googleRepo+`/issues/7945">#7945`, "Posted the comment", "issues.opened")
	i := v.explain(near)
	if failed := i.NearMisses[0].Conditions[len(i.NearMisses[0].Conditions)-1]; i.Match != nil || failed.Holds || failed.Seen != "0.13.5" || i.Related[0].Issue.Number != fixed.Number {
		t.Errorf("got %+v", i)
	}
}

func TestCorrectingOnTheDashboard(t *testing.T) {
	w := newWorld(t)
	issue, other := w.file(beforeFix), w.file(rt.Uncatalogued)
	v := w.signIn("maintainer")

	v.expectPage(v.command(issue, "wrong", ""), http.StatusOK, "Undo corrections", "Overruled Dejaplan", "maintainer on the dashboard")
	w.expect(issue, "inconsistent-plan", "no longer applies")
	v.command(issue, "duplicate", fmt.Sprint("#", other.Number))
	w.expect(issue, "inconsistent-plan possible-duplicate", fmt.Sprint("#", other.Number))
	v.expectPage(v.command(issue, "duplicate", "99999"), http.StatusOK, "cannot find an issue")
	v.expectPage(v.post(pageOf(issue), "verb", "match", "argument", "a\x00"), http.StatusUnprocessableEntity, "known bug has that id")
	v.expectPage(v.post(pageOf(issue), "verb", "duplicate", "argument", "soon"), http.StatusUnprocessableEntity, "needs an issue of this repository")
	v.expectPage(v.post(pageOf(issue), "verb", ""), http.StatusUnprocessableEntity)
	v.command(issue, "reset", "")
	w.expect(issue, asFixed, "please upgrade")

	// The later word wins, also over a comment that is delivered after it.
	issue.Comment("maintainer", "/dejaplan wrong")
	late := w.hub.Take()
	time.Sleep(time.Second) // GitHub's times go to the second.
	v.command(issue, "match", "google-large-number-precision")
	w.send(late...)
	w.settle()
	w.expect(issue, asFixed, "please upgrade")
	w.order(issue, "wrong")
	w.expect(issue, "inconsistent-plan", "no longer applies")
	if answers := w.answers(issue); len(answers) > 0 {
		t.Errorf("the dashboard's commands were answered in public: %q", answers)
	}
}

func TestApprovingOnTheDashboard(t *testing.T) {
	w := newWorld(t)
	w.configure("mode: approve")
	edited, second, third, left := w.file(beforeFix), w.file(beforeFix), w.file(beforeFix), w.file(beforeFix)
	v := w.signIn("maintainer")
	choices := v.get("/waiting?q=sort:oldest").field("issue")
	if o := ask[view.Overview](v, "/overview", "/overview", ""); o.Approvals.Count != 4 || len(choices) != 4 {
		t.Fatalf("%d wait, with the choices %q", o.Approvals.Count, choices)
	}

	// A yes covers only what was shown.
	edited.Edit("reporter", afterFix)
	w.settle()
	v.expectPage(v.post("/waiting", "issue", choices[0], "issue", choices[1]), http.StatusUnprocessableEntity, "has changed since")
	v.expectPage(v.post("/waiting"), http.StatusUnprocessableEntity, "No issue was chosen")
	w.settle()
	w.expect(second, "", "")

	v.post("/waiting", "issue", choices[1], "issue", choices[2])
	v.post("/waiting", "issue", v.get(pageOf(edited)).field("issue")[0])
	w.settle()
	v.expectPage(v.post("/waiting", "issue", choices[1]), http.StatusOK)
	v.command(left, "ignore", "")
	v.command(left, "reset", "")
	w.expect(edited, asRegression, "regression")
	w.expect(second, asFixed, "please upgrade")
	w.expect(third, asFixed, "please upgrade")
	w.expect(left, "", "")

	w.configure("mode: label")
	withoutComment := v.get(pageOf(left)).field("issue")[0]
	w.configure("mode: comment")
	v.expectPage(v.post("/waiting", "issue", withoutComment), http.StatusUnprocessableEntity, "has changed since")
	w.configure("mode: label")
	v.post("/waiting", "issue", withoutComment)
	w.settle()
	w.expect(left, asFixed, "")
	v.expectPage(v.get("/waiting"), http.StatusOK, "Nothing is waiting")
	v.expectPage(v.get("/waiting?q=held:label_mode"), http.StatusOK, "In label mode no comment is posted")

	w.configure("mode: observe")
	v.expectPage(v.command(second, "wrong", ""), http.StatusOK, "recorded, but not shown on GitHub")
	v.expectPage(v.get(pageOf(left)), http.StatusOK, "is in observe mode")
	v.expectPage(v.post("/waiting", "issue", choices[3]), http.StatusUnprocessableEntity, "is in observe mode")
}

func TestOneButtonOpensTheCatalogPullRequest(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	first, second := w.file(rt.Uncatalogued), w.file(rt.Uncatalogued)
	v := w.signIn("maintainer")
	w.must(w.store.SetPaused(t.Context(), true))
	v.expectPage(v.command(first, "catalog", ""), http.StatusOK, "writes are stopped")
	w.must(w.store.SetPaused(t.Context(), false))

	v.expectPage(v.get(bugPageOf(second)), http.StatusOK, `action="`+pageOf(first)+`"`, "Add to catalog")
	v.command(first, "catalog", "")
	v.command(second, "catalog", "")
	for _, path := range []string{"/bugs", bugPageOf(first)} {
		v.expectPage(v.get(path), http.StatusOK, "The draft is in", w.hub.URL+"/"+catalogRepo+"/issues/1")
	}
	ask[view.Clusters](v, "/clusters", "/clusters", "")
	if pulls := repo.Pulls(); len(pulls) != 1 || len(first.State().Comments) > 0 {
		t.Fatalf("got %d pull requests, and the comments %v", len(pulls), first.State().Comments)
	}

	repo.Pulls()[0].Merge()
	w.settle()
	v.expectPage(v.get("/bugs?catalog=false"), http.StatusOK, "0 bugs")
	v.expectPage(v.get(bugPageOf(first)), http.StatusOK, w.hub.URL+"/"+catalogRepo+"/edit/main/catalog/")
	v.expectPage(v.get("/bugs/google-large-number-precision"), http.StatusOK, "/new/main?filename=catalog%2Fgoogle%2Fgoogle-large-number-precision.yaml&value=title")
}

func TestTryingHasNoEffect(t *testing.T) {
	w := newWorld(t)
	plain, corrected := w.file(rt.Uncatalogued), w.file(rt.Uncatalogued)
	w.order(corrected, "wrong")
	v := w.signIn("maintainer")
	w.calls()

	if r := v.try(view.Trial{Text: rt.Uncatalogued + "\x00", Repo: googleRepo}); *r.Report.Decision.DuplicateOf != plain.Number || r.Backtest != nil {
		t.Errorf("got %+v", r)
	}
	r := v.try(view.Trial{Text: rt.Uncatalogued, Signature: "\ufeff" + strings.ReplaceAll(topicSignature, "\n", "\r\n")})
	groups := r.Backtest.Groups
	if !strings.Contains(r.Report.Comment, "Write it in seconds") || len(groups) != 2 ||
		groups[0].Kind != check.Contradicts || groups[0].Effects[0].Number != corrected.Number || groups[1].Effects[0].Number != plain.Number {
		t.Errorf("got %+v and %+v", r.Report, groups)
	}
	v.expectPage(v.post("/try", "text", rt.DynamicBackend, "signature", topicSignature), http.StatusOK, "Does not match the draft", "Gains a match: 1")
	v.expectPage(v.post("/try", "signature", strings.Replace(topicSignature, "same_time", "sometime", 1)), http.StatusOK, "Line 4", "relation: sometime")
	v.expectPage(v.post("/try", "signature", topicSignature, "id", "a/b"), http.StatusUnprocessableEntity, "The id is", "Retention is respelled")
	v.expectPage(v.post("/try", "text", " "), http.StatusUnprocessableEntity, "Paste an error")
	v.expectPage(v.call(http.MethodPost, "/try", `{"txet": "x"}`), http.StatusBadRequest, "txet")
	v.expectPage(v.call(http.MethodPost, "/try", `{"text": "`+strings.Repeat("x", 2<<20)), http.StatusRequestEntityTooLarge, "bot classify")

	w.settle()
	w.expectNoWrites()
	if v.search("has:signature").Total != 0 {
		t.Error("the draft was put in force")
	}
}

func TestRetryingAFailedJob(t *testing.T) {
	w := newWorld(t)
	w.file(rt.Uncatalogued)
	w.hub.Intercept(func(rw http.ResponseWriter, r *http.Request, api http.Handler) {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/comments") {
			fakehub.Refuse(http.StatusForbidden, "Resource not accessible by integration")(rw, r, api)
		} else {
			api.ServeHTTP(rw, r)
		}
	})
	issue := w.file(beforeFix)
	w.hub.Intercept(nil)
	v := w.signIn("maintainer")
	v.expectPage(v.get("/"), http.StatusOK, "A job has failed", "not accessible")
	v.expectPage(v.get("/status"), http.StatusOK, "given up", pageOf(issue), "of 5,000")
	s := ask[view.Status](v, "/status", "/status", "")
	if rate := s.Repositories[0].Rate; len(s.FailedJobs) != 1 || s.Queues[0].Failed != 1 || rate.Remaining >= rate.Limit {
		t.Fatalf("got %+v", s)
	}

	path := fmt.Sprintf("/status/jobs/%d/retry", s.FailedJobs[0].ID)
	v.post(path)
	w.settle()
	w.expect(issue, asFixed, "please upgrade")
	v.expectPage(v.post(path), http.StatusUnprocessableEntity, "no longer")
	v.expectPage(v.get("/status"), http.StatusOK, "No job has failed")
}

func TestEmptyPagesSayWhatToDo(t *testing.T) {
	w := newWorld(t)
	w.installation.Announce("created")
	w.settle()
	v := w.signIn("maintainer")
	for path, says := range map[string]string{
		"/": "No report in the last 90 days", "/issues": "how far the import is", "/issues?q=x": "clear the query", "/waiting": "mode: approve",
		"/bugs?catalog=false": "starts a bug here", "/bugs": "none yet", "/bugs/google-large-number-precision": "which condition fails", "/status": "5 issues, finished",
	} {
		v.expectPage(v.get(path), http.StatusOK, says)
	}
	for _, route := range []string{"/overview", "/issues", "/waiting", "/bugs", "/clusters", "/signatures", "/status"} {
		ask[struct{}](v, route, route, "")
	}
	v.explain(w.threads[7945])
}
