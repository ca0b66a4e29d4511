package action_test

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func TestFailedSearchMakesNoLink(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]fakehub.Interceptor{
		"error":      fakehub.Refuse(http.StatusBadGateway, "Bad Gateway"),
		"rate limit": fakehub.Refuse(http.StatusForbidden, "API rate limit exceeded"),
		"incomplete": func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			fmt.Fprint(w, `{"total_count": 0, "incomplete_results": true, "items": []}`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "first_aid: true")
			w.file(on("6.29.1"))
			w.hub.FailTimes(math.MaxInt64, "GET /search/issues", fault)
			issue := w.file(on("6.29.1"))
			w.expect(issue, plain, "general advice")
			w.expectIn(w.last.log, "::warning", "could not be searched")

			w.hub.Intercept(nil)
			w.say(issue, "stranger", "+1")
			w.expect(issue, duplicate, "#1")
			w.hub.FailTimes(math.MaxInt64, "GET /search/issues", fault)
			w.say(issue, "stranger", "+1")
			w.expect(issue, duplicate, "#1")
		})
	}
}

// addCrowd adds reports of as many different bugs, from last month.
func (w *world) addCrowd(reports int) {
	for n := range reports {
		body := rt.Result(fmt.Sprintf("google_service%d_thing", n), rt.Changed(fmt.Sprint(".field", n), "a", "b"))
		w.repo.AddOld(0, time.Now().Add(-30*day), "Another bug", strings.Repeat("A line of a debug log.\n", 200)+body)
	}
}

func TestOriginalIsFoundBehindManyOtherReports(t *testing.T) {
	w := newWorld(t, "")
	w.repo.AddOld(0, time.Now().Add(-40*day), "The first", on("6.29.1"))
	w.addCrowd(120)
	w.expect(w.file(on("6.29.1")), duplicate, "#1")
}

// newBusyBug returns a world in which a bug is fixed and released, and has many reports with comments.
func newBusyBug(tb testing.TB) *world {
	tb.Helper()
	w := buildWorld(tb, "first_aid: true")
	w.addCrowd(200)
	for n := range 100 {
		w.repo.AddOld(0, time.Now().Add(-20*day), "It fails", on("6.29.1")).Comment(fmt.Sprint("person", n), "As a workaround, set it in lower case.")
	}
	w.repo.Issue(201).CloseByPull("maintainer", w.repo, "topic.go")
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0"})
	w.take()
	return w
}

func TestCalls(t *testing.T) {
	t.Parallel()
	w := newBusyBug(t)
	for _, w.noCheckout = range []bool{true, false} {
		unrelated := w.file("Please add a resource.")
		w.expectIn(w.last.outputs, "verdict=none\n")
		calls := w.last.calls
		w.say(unrelated, "stranger", "Duplicate of #1")
		if len(calls)+len(w.last.calls) > 0 {
			t.Errorf("an unrelated issue cost %q", append(calls, w.last.calls...))
		}
	}
	for _, w.noCheckout = range []bool{true, false} {
		w.repo.Issue(300).Delete("maintainer") // So that the original stays among the search's 100.
		w.repo.Issue(299).Delete("maintainer")
		w.take()
		w.expect(w.file(on("6.29.1")), "fix-released "+duplicate, "please upgrade to 6.30.0")
		if len(w.last.calls) > 20 {
			t.Errorf("a report cost %d calls: %q", len(w.last.calls), w.last.calls)
		}
	}
}

// BenchmarkRun includes the stand-in's time. docs/dev/speed.md has its figures.
func BenchmarkRun(b *testing.B) {
	for name, body := range map[string]string{"unrelated": "Please add a resource.", "report": on("6.29.1")} {
		b.Run(name, func(b *testing.B) {
			w, most := newBusyBug(b), 0
			// Later issues get higher numbers, so that none is taken for the main thread of a signature.
			w.repo.AddOld(1_000_000, time.Now().Add(-20*day), "A wish", "Please add a resource.")
			for b.Loop() {
				issue := w.file(body)
				most = max(most, len(w.last.calls))
				issue.Delete("maintainer")
				w.take()
			}
			b.ReportMetric(float64(most), "calls")
		})
	}
}

func TestRerunAfterFailedSearchComments(t *testing.T) {
	w := newWorld(t, "")
	w.file(on("6.29.1"))
	w.hub.FailTimes(math.MaxInt64, "GET /search/issues", fakehub.Refuse(http.StatusBadGateway, "Bad Gateway"))
	issue := w.file(on("6.29.1"))
	w.hub.Intercept(nil)
	w.run(w.events[len(w.events)-1]) // "Re-run this job to try again."
	w.expect(issue, duplicate, "#1")
}

func TestDeletedNoticeStaysDeleted(t *testing.T) {
	w := newWorld(t, "release_notices: true")
	original, issue := w.file(on("6.29.1")), w.file(on("6.29.1"))
	w.say(original, "maintainer", "/dejaplan fixed 6.30.0")
	original.Age(3 * day)
	issue.Age(2 * day)
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0"})
	w.settle()
	notices := commentsWith(issue, advice.NoticeMarker)
	if len(notices) != 1 {
		t.Fatalf("setup: %d notices\n%s", len(notices), w.last.summary)
	}
	issue.DeleteComment("maintainer", notices[0].ID)
	w.settle()
	w.repo.Publish(fakehub.Release{Tag: "v6.30.1"})
	w.settle()
	if len(commentsWith(issue, advice.NoticeMarker)) > 0 {
		t.Error("the deleted notice came back")
	}
}

func TestOldReportsDoNotUseUpTheCap(t *testing.T) {
	w := newWorld(t, "release_notices: true")
	for range 21 {
		w.repo.AddOld(0, time.Now().Add(-40*day), "Old", on("6.29.1")).Comment("stranger", "+1")
	}
	w.take()
	issue := w.file(on("6.29.1"))
	w.repo.Issue(1).CloseByPull("maintainer", w.repo, "topic.go")
	w.settle()
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: w.repo.GeneratedNotes()})
	w.settle()
	if len(commentsWith(issue, advice.NoticeMarker)) != 1 {
		t.Errorf("the one report that the Action answered got no notice, and has %q:\n%s", issue.State().Labels, w.last.log)
	}
}

func TestStrangerCostsAtMost20Calls(t *testing.T) {
	w := newWorld(t, "")
	var issue *fakehub.Issue
	for range 21 {
		issue = w.file(on("6.29.1"))
	}
	w.say(issue, "stranger", "/dejaplan help")
	if n := len(w.last.calls); n > 20 {
		t.Errorf("a stranger's command cost %d calls", n)
	}
	issue.Edit("reporter", on("6.29.1")+"\nThanks.")
	w.settle()
	if n := len(w.last.calls); n > 20 {
		t.Errorf("an edit that changes nothing cost %d calls", n)
	}
}

func TestBudgetDoesNotTakeBackAFix(t *testing.T) {
	w := newWorld(t, "")
	original := w.repo.AddOld(0, time.Now().Add(-40*day), "Old", on("6.29.1"))
	original.CloseByPull("maintainer", w.repo, "topic.go")
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0"})
	w.take()
	issue := w.file(on("6.29.1"))
	w.expect(issue, "fix-released "+duplicate, "please upgrade to 6.30.0")
	for n := range 14 {
		original.Comment(fmt.Sprint("person", n), "As a workaround, set it in lower case.")
		w.take()
		w.say(issue, "stranger", "+1")
		if !slices.Contains(issue.State().Labels, "fix-released") {
			t.Fatalf("with %d workarounds the fix is taken back:\n%s\n%q\n%s", n+1, w.last.log, w.last.calls, commentsWith(issue, advice.Marker)[0].Body)
		}
		if len(w.last.calls) > 20 {
			t.Errorf("with %d workarounds: %d calls", n+1, len(w.last.calls))
		}
	}
}
