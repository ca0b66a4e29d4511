package system_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/service"
)

func lastMonth() time.Time { return time.Now().AddDate(0, -1, 0) }

func (w *world) addFiller(count int) {
	for i := range count {
		w.repo.AddOld(30000+i, lastMonth().Add(-time.Hour), "Please add a resource", "")
	}
}

func TestImport(t *testing.T) {
	w := newWorld(t)
	w.repo.AddOldPull(22000, lastMonth(), rt.Uncatalogued)
	original := w.repo.AddOld(22001, lastMonth(), "First", rt.Uncatalogued)
	original.Close("maintainer", "not_planned")
	unrelated := w.repo.AddOld(22002, lastMonth(), "Unrelated", "Please add a resource.")
	unrelated.Comment("bystander", "+1")
	busy := w.repo.AddOld(22003, lastMonth(), "Busy", rt.RoundedID)
	for range 120 {
		busy.Comment("bystander", "+1")
	}
	busy.Comment("maintainer", "/dejaplan ignore")
	busy.Comment("bystander", afterFix)
	busy.Comment("reporter", "I am on provider 3.50.0.")
	unchosen := w.repo.AddOld(22004, lastMonth(), "Unchosen", rt.DynamicBackend)
	w.hub.Take()

	w.installation.Announce("created")
	w.settle()
	if calls := strings.Join(w.calls(), "\n"); strings.Count(calls, "GET ") != strings.Count(calls, "\n")+1 || strings.Contains(calls, "22002") {
		t.Errorf("the import made these calls:\n%s", calls)
	}
	if got := w.status().Import; !got.Finished || got.Issues != len(w.threads)+4 {
		t.Errorf("got the progress %+v", got)
	}
	if seen, err := w.store.Occurrences(t.Context(), w.ref(busy)); err != nil || len(seen) != 1 {
		t.Errorf("got occurrences %+v, %v", seen, err)
	}

	// The first new report finds its original.
	w.expect(w.file(rt.Uncatalogued), asRepeat, fmt.Sprintf("#%d is closed", original.Number))

	if preview := w.choose().Preview(); !strings.Contains(preview, "You are on `3.50.0`") || !strings.HasSuffix(preview, "Issues waiting: 2.\n") {
		t.Errorf("got the preview:\n%s", preview)
	}
	w.apply(w.choose(busy))
	w.expect(busy, asFixed, "please upgrade")
	w.expect(unchosen, "", "")
	w.expect(original, "", "")
}

func TestImportWritesNothingEvenToAnIssueWhoseDeliveryWasLost(t *testing.T) {
	w := newWorld(t)
	w.repo.Announce("edited")
	w.settle()
	w.repo.AddOld(22000, time.Now().Add(time.Minute), "Lost", rt.DynamicBackend)
	w.installation.Announce("created")
	w.settle()
	w.expectNoWrites()
}

func TestApplyLeavesHalfTheCapToNewIssues(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Pace.HourlyCap = 8 })
	for i := range 5 {
		w.repo.AddOld(22000+i, lastMonth(), "Old", rt.DynamicBackend)
	}
	w.installation.Announce("created")
	w.settle()
	w.must(w.choose().Apply(t.Context(), w.store.DB, "a test"))
	w.awaitCap()
	if n := w.count(`SELECT count(*) FROM actions`); n != 4 {
		t.Errorf("got %d writes", n)
	}
	issue := w.repo.Open("reporter", "It fails", rt.DynamicBackend)
	w.send(w.hub.Take()...)
	w.await("the new issue's labels", func() bool { return len(issue.State().Labels) > 0 })
}

func TestWhatHappensAfterApplyWins(t *testing.T) {
	w := newWorld(t)
	muted := w.repo.AddOld(22000, lastMonth(), "Old", beforeFix)
	waiting, closed := w.repo.AddOld(22001, lastMonth(), "Old", rt.DynamicBackend), w.repo.AddOld(22002, lastMonth(), "Old", rt.DynamicBackend)
	w.installation.Announce("created")
	w.settle()
	chosen := w.choose()
	waiting.AddLabel("maintainer", "waiting-response")
	closed.Close("maintainer", "completed")
	w.configure("mute: google-large-number-precision")
	w.apply(chosen)
	w.expect(muted, "", "")
	w.expect(waiting, asKnown+" waiting-response", "")
	w.expect(closed, "", "")
}

func TestImportLeavesPartOfTheRateLimitToNewIssues(t *testing.T) {
	w := newWorld(t)
	w.addFiller(4000)
	w.installation.SetRateLimit(40, time.Hour)
	w.installation.Announce("created")
	w.send(w.hub.Take()...)
	w.await("the import to be put off", w.putOff)
	if got := w.status().Import; got.Finished || got.Issues < 2000 || got.Problem != "" {
		t.Errorf("got the progress %+v", got)
	}

	issue := w.repo.Open("reporter", "It fails", rt.DynamicBackend)
	w.send(w.hub.Take()...)
	w.await("the new issue's labels", func() bool { return len(issue.State().Labels) > 0 })
}

func TestImportOutlivesLimitsAndARename(t *testing.T) {
	w := newWorld(t)
	w.addFiller(450)
	pages := make(chan fakehub.Interceptor, 4)
	pages <- fakehub.Refuse(http.StatusTooManyRequests, "secondary rate limit", "Retry-After", "1")
	pages <- func(rw http.ResponseWriter, r *http.Request, api http.Handler) {
		api.ServeHTTP(rw, r)
		w.repo.Rename("acme/renamed")
	}
	pages <- fakehub.Refuse(http.StatusBadGateway, "Bad Gateway")
	w.hub.Intercept(func(rw http.ResponseWriter, r *http.Request, api http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/issues") && len(pages) > 0 {
			(<-pages)(rw, r, api)
		} else {
			api.ServeHTTP(rw, r)
		}
	})
	w.installation.Announce("created")
	w.settle()
	if n := w.count(`SELECT count(*) FROM issues`); n != 455 || w.count(`SELECT issues FROM imports WHERE finished_at IS NOT NULL`) != n {
		t.Errorf("%d issues are stored", n)
	}
}

func TestImportGoesOnPastAnIssueThatGitHubFailsOn(t *testing.T) {
	w := newWorld(t)
	failing := w.repo.AddOld(22000, lastMonth(), "Old", rt.Uncatalogued)
	failing.Comment("reporter", "It still fails.")
	for range 120 {
		w.repo.AddOld(0, time.Now().Add(-time.Hour), "Old", "A question.")
	}
	w.hub.Take()
	w.hub.Intercept(func(rw http.ResponseWriter, r *http.Request, api http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/22000/comments") {
			fakehub.Refuse(http.StatusInternalServerError, "Server Error")(rw, r, api)
		} else {
			api.ServeHTTP(rw, r)
		}
	})
	w.installation.Announce("created")
	w.send(w.hub.Take()...)
	w.await("the import to end", func() bool { return w.count(`SELECT count(finished_at) FROM imports`) == 1 })

	w.hub.Intercept(nil)
	w.settle()
	if n := w.count(`SELECT count(*) FROM comments`); n != 1 {
		t.Errorf("%d of its comments are stored", n)
	}
	w.expectNoWrites()
}
