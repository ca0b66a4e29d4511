package system_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/jobs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
)

var vanished = rt.Result("google_pubsub_topic", "Root object was present, but now absent")

func (w *world) originalOf(issue *fakehub.Issue) int {
	w.Helper()
	return w.count(fmt.Sprint(`SELECT coalesce(duplicate_of, 0) FROM decisions WHERE number = `, issue.Number))
}

func (w *world) expectOriginal(issue *fakehub.Issue, want int) {
	w.Helper()
	if got := w.originalOf(issue); got != want {
		w.Errorf("#%d has the original #%d, want #%d", issue.Number, got, want)
	}
}

// nextSecond waits for GitHub's clock, which goes to the second, to move on.
func nextSecond() { time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second))) }

func TestAnOldIssueThatGainsTheErrorIsNoOriginal(t *testing.T) {
	for name, addError := range map[string]func(*fakehub.Issue){
		"edit":                func(i *fakehub.Issue) { i.Edit(i.State().Author, rt.Uncatalogued) },
		"a maintainer's edit": func(i *fakehub.Issue) { i.Edit("maintainer", rt.Uncatalogued) },
		"comment":             func(i *fakehub.Issue) { i.Comment(i.State().Author, rt.Uncatalogued) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			request := w.repo.AddOld(0, time.Now().AddDate(-3, 0, 0), "Add a field", "Please add it.")
			request.Close("maintainer", "not_planned")
			original, duplicate := w.file(rt.Uncatalogued), w.file(rt.Uncatalogued)
			nextSecond()
			addError(request)
			w.settle()
			// The date must outlast a further edit, and being decided again.
			request.Edit(request.State().Author, request.State().Body+"\nThanks!")
			w.settle()
			w.touch(request)

			w.expect(original, asNew, "")
			w.expect(duplicate, asRepeat, sameAs(original))
			w.expectOriginal(request, original.Number)
			nextSecond()
			w.expect(w.file(rt.Uncatalogued), asRepeat, sameAs(original))
		})
	}
}

func TestMainThreadLeaves(t *testing.T) {
	for name, leave := range map[string]func(*world, *fakehub.Issue){
		"deleted":     func(_ *world, i *fakehub.Issue) { i.Delete("maintainer") },
		"transferred": func(w *world, i *fakehub.Issue) { i.Transfer("maintainer", w.installation.AddRepo("hashicorp/other")) },
	} {
		for _, seen := range []bool{true, false} {
			t.Run(fmt.Sprint(name, " ", seen), func(t *testing.T) {
				w := newWorld(t)
				var reports []*fakehub.Issue
				if seen {
					reports = append(reports, w.file(rt.DynamicBackend))
					w.threads[3937].Close("maintainer", "completed")
					w.settle()
				}
				leave(w, w.threads[3937])
				if !seen {
					w.hub.Take()
				}
				w.settle()
				// The first report that is left becomes the original.
				for i, issue := range append(reports, w.file(rt.DynamicBackend)) {
					w.expect(issue, []string{asUpstream, asKnown}[i], "Workaround")
					if comment := issue.State().BotComments()[0].Body; strings.Contains(comment, "#3937") {
						t.Errorf("the comment is %s", comment)
					}
				}
			})
		}
	}
}

func TestEditsOfProseArePassedOnTogether(t *testing.T) {
	w := newWorld(t)
	original := w.file(rt.Uncatalogued)
	duplicates := []*fakehub.Issue{w.file(rt.Uncatalogued), w.file(rt.Uncatalogued), w.file("It breaks nightly replication.\n" + rt.Uncatalogued)}
	countJobs := func() int {
		return w.count(fmt.Sprintf(`SELECT count(*) FROM river_job WHERE kind = 'reconcile' AND (args ->> 'number')::integer > %d`, original.Number))
	}
	before := countJobs()
	for word := range strings.FieldsSeq("backups rotation failover mirrors archives replication") {
		original.Edit("reporter", "It breaks nightly "+word+".\n"+rt.Uncatalogued)
		w.settle()
	}
	for range 2 {
		w.must(w.store.Jobs().Enqueue(t.Context(), jobs.BulkQueue, jobs.Relink{}))
		w.settle()
	}
	if got := countJobs() - before; got != len(duplicates) {
		t.Errorf("%d duplicates got %d jobs", len(duplicates), got)
	}
	if record, err := w.store.Decision(t.Context(), w.ref(duplicates[2])); err != nil || !strings.Contains(fmt.Sprint(record.Reasons), "similar words") {
		t.Errorf("the last wording has not reached the duplicate: %q, %v", record.Reasons, err)
	}
}

func TestSimilarReportsCauseNoWrite(t *testing.T) {
	w := newWorld(t)
	first, second := w.file(vanished), w.file(vanished)
	w.expect(second, asNew, "")
	v := w.signIn("maintainer")
	v.expectPage(v.get(pageOf(second)), http.StatusOK, fmt.Sprint("#", first.Number), "Similar reports")

	w.configure("first_aid: true")
	third := w.file(rt.Versions("1.9.0", "google", "6.0.0") + vanished)
	w.expect(third, asNew, fmt.Sprintf("#%d and #%d may be related.", first.Number, second.Number))

	// This edit changes only which reports are similar, so it gives no first comment.
	second.Edit("reporter", fmt.Sprintf("Unlike #%d:\n%s", first.Number, vanished))
	w.settle()
	w.expect(second, asNew, "")
}

// otherWeights restarts the service as if another build had decided the issues, and found no link.
func (w *world) otherWeights() {
	w.stop()
	s, err := store.Open(w.Context(), w.config.DatabaseURL, 1)
	w.must(err)
	defer s.Close()
	_, err = s.Pool.Exec(w.Context(), `
		UPDATE decisions SET weights = 'other', duplicate_of = NULL, influence = '';
		UPDATE issues SET grants = regexp_replace(grants::text, '"judge": "[^"]*"', '"judge": "other"', 'g')::jsonb`)
	w.must(err)
	w.start()
	w.settle()
}

func TestNewWeightsCauseNoFirstWrite(t *testing.T) {
	w := newWorld(t)
	original, later := w.file(rt.Uncatalogued), w.file(vanished)
	// The stored text becomes one that this build links, with no edit on record.
	later.Edit("reporter", rt.Uncatalogued)
	w.hub.Take()
	_, err := w.store.Pool.Exec(t.Context(), `UPDATE issues SET body = $1 WHERE number = $2`, rt.Uncatalogued, later.Number)
	w.must(err)
	w.exec(`UPDATE issues SET text_before = NULL`)
	w.otherWeights()
	w.expectOriginal(later, original.Number)
	w.expect(later, asRepeat, "")
}

func TestAConfirmedLinkOutlastsTheJudge(t *testing.T) {
	w := newWorld(t)
	original, confirmed, other := w.file(rt.Uncatalogued), w.file(rt.Uncatalogued), w.file(rt.Uncatalogued)
	confirmed.Comment("maintainer", fmt.Sprint("Duplicate of #", original.Number))
	w.settle()
	// The judge would not link this text.
	confirmed.Edit("reporter", vanished)
	other.Edit("reporter", vanished)
	w.settle()
	w.otherWeights()
	w.expect(confirmed, asRepeat, sameAs(original))
	w.expectOriginal(other, 0)
}

func TestClosingAsADuplicateIsAMaintainersWord(t *testing.T) {
	w := newWorld(t)
	guess, named := w.file(rt.Uncatalogued), w.file(vanished)
	elsewhere := w.installation.AddRepo("hashicorp/other").AddOld(named.Number, lastMonth(), "Another", "")

	issue := w.file(rt.Uncatalogued)
	for _, noWord := range []func(){
		func() { issue.CloseAsDuplicate("reporter", named) },
		func() { issue.CloseAsDuplicate("closer[bot]", named) },
		func() { issue.CloseAsDuplicate("maintainer", elsewhere) },
		func() { issue.Close("maintainer", "duplicate") },
	} {
		noWord()
		w.settle()
		w.expectOriginal(issue, guess.Number)
		issue.Reopen("maintainer")
		w.settle()
		nextSecond()
	}

	issue.CloseAsDuplicate("maintainer", named)
	w.settle()
	w.expectOriginal(issue, named.Number)
	if s := w.status().Overall; s.Disagreed != 1 || s.Agreed != 0 {
		t.Errorf("the score is %+v", s)
	}
	w.calls()
	w.otherWeights()
	w.expectOriginal(issue, named.Number)
	if calls := w.calls(); len(calls) > 0 {
		t.Errorf("GitHub was asked again: %q", calls)
	}

	issue.Reopen("maintainer")
	w.settle()
	w.expect(issue, asRepeat, sameAs(guess))
	if s := w.status().Overall; s.Disagreed != 0 {
		t.Errorf("after the reopening the score is %+v", s)
	}
}

func TestImportLearnsOfClosedDuplicates(t *testing.T) {
	w := newWorld(t)
	original := w.repo.AddOld(0, lastMonth(), "First", vanished)
	closed := w.repo.AddOld(0, lastMonth(), "Second", rt.Uncatalogued)
	closed.CloseAsDuplicate("maintainer", original)
	w.hub.Take()
	w.installation.Announce("created")
	w.settle()
	w.expectNoWrites()
	w.expect(w.file(rt.Uncatalogued), asRepeat, sameAs(original))
}

func TestAnOriginalKeepsItsPlaceWhenItsLogMoves(t *testing.T) {
	w := newWorld(t)
	original, duplicate := w.file(rt.Uncatalogued), w.file(rt.Uncatalogued)
	nextSecond()
	original.Edit("reporter", "The log is below.")
	w.settle()
	original.Comment("reporter", rt.Uncatalogued)
	w.settle()
	w.expect(original, asNew, "")
	w.expect(duplicate, asRepeat, sameAs(original))
}

func TestReopeningMakesNoCircle(t *testing.T) {
	w := newWorld(t)
	a, b, x := w.file(vanished), w.file(vanished), w.file(vanished)
	for _, step := range []func(){
		func() { x.Comment("maintainer", fmt.Sprint("Duplicate of #", a.Number)) },
		func() { x.CloseAsDuplicate("maintainer", b) },
		func() { a.Comment("maintainer", fmt.Sprint("Duplicate of #", x.Number)) },
		func() { x.Reopen("maintainer") },
	} {
		step()
		w.settle()
	}
	w.expectNoFailedJobs()
	w.expectOriginal(x, 0)
	w.expectOriginal(a, x.Number)
}

func TestGraphQLFails(t *testing.T) {
	for name, test := range map[string]struct {
		status  int
		body    string
		learned bool
	}{
		"a timeout":       {http.StatusOK, `{"errors": [{"message": "Something went wrong"}]}`, true},
		"an older server": {http.StatusOK, `{"errors": [{"message": "No such field", "extensions": {"code": "undefinedField"}}]}`, false},
		"no access":       {http.StatusForbidden, `{"message": "This installation may not use GraphQL"}`, false},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			named, issue := w.file(vanished), w.file(rt.Uncatalogued)
			w.hub.FailOnce("POST /graphql", func(out http.ResponseWriter, _ *http.Request, _ http.Handler) {
				out.WriteHeader(test.status)
				fmt.Fprint(out, test.body)
			})
			issue.CloseAsDuplicate("maintainer", named)
			w.settle()
			if got := w.originalOf(issue) == named.Number; got != test.learned {
				t.Errorf("learned: %v", got)
			}
		})
	}
}
