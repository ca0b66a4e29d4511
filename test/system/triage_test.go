package system_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/jobs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

var (
	beforeFix = rt.Versions("0.14.3", "google", "3.50.0") + rt.RoundedID
	afterFix  = rt.Versions("0.14.3", "google", "3.60.0") + rt.RoundedID
)

// The labels of each outcome, sorted.
const (
	asFixed        = "fix-released inconsistent-plan possible-duplicate"
	asKnown        = "inconsistent-plan known-issue possible-duplicate"
	asNeedsVersion = "inconsistent-plan known-issue needs-version possible-duplicate"
	asRegression   = "inconsistent-plan possible-regression"
	asNew          = "inconsistent-plan"
	asRepeat       = "inconsistent-plan possible-duplicate"
)

func sameAs(original *fakehub.Issue) string {
	return fmt.Sprintf("same problem as #%d.", original.Number)
}

func TestUnrelatedIssueCostsNoCall(t *testing.T) {
	w := newWorld(t)
	issue := w.file("Please add a resource.")
	issue.Edit("reporter", "I get Provider produced inconsistent final plan, see the screenshot.")
	issue.Comment("reporter", "Any news?")
	issue.Close("maintainer", "completed")
	w.settle()
	if calls := w.hub.Calls(); len(calls) > 0 {
		t.Errorf("got calls %q", calls)
	}
	if record, err := w.store.Decision(t.Context(), w.ref(issue)); err != nil || !record.Mentioned {
		t.Errorf("the issue is not marked as naming the error: %+v, %v", record, err)
	}
}

func TestFirstTriageIsLoggedAndCheap(t *testing.T) {
	w := newWorld(t)
	w.file(beforeFix)
	w.calls()
	issue := w.file(beforeFix)
	w.expect(issue, asFixed, "please upgrade to 3.51.1")
	if calls := w.calls(); len(calls) != 3 {
		t.Errorf("got calls %q, want a fetch and two writes", calls)
	}
	var log []string
	for _, a := range w.actions(issue) {
		cause, _, _ := strings.Cut(a.Cause, ", delivery ")
		log = append(log, fmt.Sprint(a.Kind, " ", a.Outcome, " ", cause))
	}
	if want := []string{"post_comment done issues.opened", "add_labels done issues.opened"}; !slices.Equal(log, want) {
		t.Errorf("got the log %q, want %q", log, want)
	}
}

func TestEditsChangeTheCommentAndOnlyOurLabels(t *testing.T) {
	w := newWorld(t)
	issue := w.repo.Open("reporter", "It fails", rt.RoundedID)
	issue.AddLabel("maintainer", "bug")
	issue.AddLabel("maintainer", "Needs-Version")
	w.settle()
	first := issue.State().BotComments()[0].ID

	for _, step := range []struct{ body, labels, says string }{
		{beforeFix, asFixed, "please upgrade"},
		{afterFix, asRegression, "may be a regression"},
		{"Never mind.", "", advice.Retraction},
		{rt.DynamicBackend, asKnown, "#3937"},
	} {
		issue.Edit("reporter", step.body)
		w.settle()
		w.expect(issue, strings.TrimSpace("Needs-Version bug "+step.labels), step.says)
	}
	if last := issue.State().BotComments()[0].ID; last != first {
		t.Errorf("comment %d was replaced by %d", first, last)
	}
}

func TestOnlyTheAuthorsCommentsCount(t *testing.T) {
	w := newWorld(t)
	issue := w.file("It crashes.")
	issue.Comment("bystander", afterFix)
	issue.Comment("bystander", "+1")
	w.settle()
	w.expect(issue, "", "")
	if seen, err := w.store.Occurrences(t.Context(), w.ref(issue)); err != nil || len(seen) != 1 || seen[0].Verdict != classify.Regression {
		t.Errorf("got occurrences %+v, %v", seen, err)
	}

	failure := issue.Comment("reporter", rt.RoundedID)
	w.settle()
	w.expect(issue, asNeedsVersion, "Which version are you on?")

	issue.Comment("reporter", "3.50.0")
	issue.Comment("reporter", "I am on provider 3.60.0 now, thanks.")
	w.settle()
	w.expect(issue, asFixed, "You are on `3.50.0`")

	issue.DeleteComment("reporter", failure)
	w.settle()
	w.expect(issue, "", advice.Retraction)
}

func TestPeopleWin(t *testing.T) {
	w := newWorld(t)
	overrule := map[string]func(*fakehub.Issue, int64){
		"deleted":   func(i *fakehub.Issue, id int64) { i.DeleteComment("maintainer", id) },
		"rewritten": func(i *fakehub.Issue, id int64) { i.EditComment("maintainer", id, "Mine now.") },
	}
	for _, test := range []struct {
		comment, says string
		heard         bool
	}{{"deleted", "", true}, {"deleted", "", false}, {"rewritten", "Mine now.", true}, {"rewritten", "Mine now.", false}} {
		issue := w.file(rt.RoundedID)
		issue.RemoveLabel("maintainer", "possible-duplicate")
		overrule[test.comment](issue, issue.State().BotComments()[0].ID)
		if !test.heard {
			w.hub.Take()
		}
		for _, body := range []string{beforeFix, afterFix, beforeFix} {
			issue.Edit("reporter", body)
			w.settle()
		}
		w.expect(issue, "fix-released inconsistent-plan", test.says)
	}
}

func TestForgedMarkerIsNotOurs(t *testing.T) {
	w := newWorld(t)
	issue := w.repo.Open("reporter", "It fails", rt.DynamicBackend)
	issue.Comment("prankster", advice.Marker)
	issue.Comment("other[bot]", advice.Marker)
	w.settle()
	w.expect(issue, asKnown, "#3937")
}

func TestNoFirstWriteToOldClosedOrLockedIssues(t *testing.T) {
	w := newWorld(t)
	old := w.repo.AddOld(25000, time.Now().Add(-time.Hour), "Old", "")
	old.Edit("reporter", rt.DynamicBackend)
	old.Close("maintainer", "completed")
	old.Reopen("maintainer")
	closed, locked := w.repo.Open("reporter", "Closed", rt.DynamicBackend), w.repo.Open("reporter", "Locked", rt.DynamicBackend)
	filed := w.hub.Take()
	closed.Close("reporter", "not_planned")
	locked.Lock("maintainer")
	w.hub.Take() // Only a look at GitHub tells.
	w.send(filed...)
	w.settle()
	w.expectNoWrites()

	// Reopening is not a filing.
	closed.Reopen("reporter")
	w.settle()
	w.expectNoWrites()
	w.apply(w.choose(closed))
	w.expect(closed, asKnown, "#3937")
}

func TestMainThread(t *testing.T) {
	w := newWorld(t)
	w.threads[3937].Close("maintainer", "not_planned")
	w.hub.Take()
	report := w.file(rt.DynamicBackend)
	w.expect(report, "inconsistent-plan known-issue", "#3937 is closed")
	w.threads[3937].Reopen("maintainer")
	w.settle()
	w.expect(report, asKnown, "subscribe to #3937")

	module := w.hub.Install().AddRepo("acme/terraform-google-lb").Open("reporter", "It fails", rt.DynamicBackend)
	w.settle()
	w.expect(module, "inconsistent-plan known-issue", "known upstream bug")
}

func TestDeliveriesOutOfOrder(t *testing.T) {
	w := newWorld(t)
	original := w.repo.Open("reporter", "First", rt.Uncatalogued)
	repeat := w.repo.Open("reporter", "Second", "Details to follow.")
	repeat.Edit("reporter", rt.Uncatalogued)
	for _, d := range slices.Backward(w.hub.Take()) {
		w.send(d)
		w.settle()
	}
	w.expect(original, asNew, "")
	w.expect(repeat, asRepeat, sameAs(original))
}

func TestStaleDeliveryIsNotActedOn(t *testing.T) {
	w := newWorld(t)
	issue := w.repo.Open("reporter", "It fails", beforeFix)
	opened := w.hub.Take()
	issue.Edit("reporter", afterFix)
	w.hub.Take()
	w.send(opened...)
	w.settle()
	w.expect(issue, asRegression, "may be a regression")
	if got := len(w.actions(issue)); got != 2 {
		t.Errorf("got %d writes, want the two right ones", got)
	}
}

func TestEditDuringTheFetchIsSeen(t *testing.T) {
	w := newWorld(t)
	w.file(beforeFix)
	issue := w.repo.Open("reporter", "It fails", beforeFix)
	fetching, recorded := make(chan struct{}), make(chan struct{})
	w.hub.FailOnce(fmt.Sprint("GET /", issue.Number), func(rw http.ResponseWriter, r *http.Request, api http.Handler) {
		close(fetching)
		<-recorded
		api.ServeHTTP(rw, r)
	})
	w.send(w.hub.Take()...)
	<-fetching
	issue.Edit("reporter", "Never mind.")
	w.send(w.hub.Take()...)
	w.await("the edit to be recorded", func() bool { return w.count(`SELECT count(*) FROM issues WHERE body = 'Never mind.'`) == 1 })
	close(recorded)
	w.settle()
	w.expect(issue, "", "")
}

func TestLinksFollowTheOriginal(t *testing.T) {
	w := newWorld(t)
	first, second, third := w.file(rt.Uncatalogued), w.file(rt.Uncatalogued), w.file(rt.Uncatalogued)
	w.expect(third, asRepeat, sameAs(first))

	first.Delete("maintainer")
	w.settle()
	w.expect(second, asNew, advice.Retraction)
	w.expect(third, asRepeat, sameAs(second))

	second.Lock("maintainer")
	w.settle()
	w.expect(third, asRepeat, "is locked")
}

func TestAnotherIssuesChangeLeavesClosedOnesAlone(t *testing.T) {
	w := newWorld(t)
	original, closed, open := w.file(rt.Uncatalogued), w.file(rt.Uncatalogued), w.file(rt.Uncatalogued)
	closed.Close("maintainer", "duplicate")
	w.settle()
	original.Close("maintainer", "completed")
	w.settle()
	w.expect(closed, asRepeat, "You can subscribe")
	w.expect(open, asRepeat, "is closed")
}

// The index gives the first issue under a key however many follow it.
func TestALateFirstReportReachesFarLaterOnes(t *testing.T) {
	w := newWorld(t)
	open := func(body string) *fakehub.Issue { return w.repo.Open("reporter", "It fails", body) }
	// Each later one has an error in the block that the first is about.
	first, late := open(rt.Result("google_pubsub_topic", rt.Changed(".policy", "a", "b"))), w.hub.Take()
	const later = classify.CandidatesPerKey + 3
	for n := range later {
		open(rt.Result("google_pubsub_topic", rt.Changed(fmt.Sprint(".policy.field", n), "a", fmt.Sprint(n))))
	}
	w.settle()
	w.send(late...)
	w.settle()
	if got := w.count(fmt.Sprintf(`SELECT count(*) FROM decisions WHERE duplicate_of = %d`, first.Number)); got != later {
		t.Errorf("%d of %d later reports are linked to the first", got, later)
	}
}

func TestFirstReportsRaceOnTwoReplicas(t *testing.T) {
	w := buildWorld(t) // Not in parallel: its workers keep a small machine busy by themselves.
	urls := []string{w.url}
	w.start()
	urls = append(urls, w.url)

	var pairs [][2]*fakehub.Issue
	for i := range 20 {
		body := rt.Result(fmt.Sprintf("acme_thing%d", i), fmt.Sprintf(".size%d: was null, but now cty.True", i))
		pairs = append(pairs, [2]*fakehub.Issue{w.repo.Open("a", "First", body), w.repo.Open("b", "Second", body)})
	}
	var wg sync.WaitGroup
	for i, d := range w.hub.Take() {
		wg.Go(func() {
			if err := d.Send(t.Context(), urls[i%2]+"/webhook"); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	w.settle()
	for _, pair := range pairs {
		w.expect(pair[0], asNew, "")
		w.expect(pair[1], asRepeat, sameAs(pair[0]))
	}
}

var retention = catalog.File{Path: "retention.yaml", Source: `
title: Retention is respelled
canonical: acme/upstream#1
providers: google
match: {resource: google_pubsub_topic, relation: same_time}
workaround: Write it in seconds.
examples: {match: x}`}

func TestCatalogChangeCausesNoFirstComment(t *testing.T) {
	w := newWorld(t)
	var old []*fakehub.Issue
	for _, report := range []func(string, string) string{rt.Result, rt.FinalPlan} {
		old = append(old, w.file(report("google_pubsub_topic", rt.Changed(fmt.Sprint(".a", len(old)), fmt.Sprint(len(old)+1, "m"), fmt.Sprint(60*(len(old)+1), "s")))))
	}
	w.must(w.store.PublishCatalog(t.Context(), w.catalog(retention)))
	// Another job may come before the catalog's own.
	w.must(w.store.Jobs().Enqueue(t.Context(), jobs.BulkQueue, jobs.Reconcile{IssueRef: w.ref(old[1])}))
	w.settle()
	w.expect(old[1], "inconsistent-plan known-issue", "")

	// Nor does a comment that tells nothing new set one off.
	revised := retention
	revised.Source += "\nunconfirmed: true"
	w.must(w.store.PublishCatalog(t.Context(), w.catalog(revised)))
	w.touch(old[1])
	w.expect(old[1], "inconsistent-plan known-issue", "")
}

func TestCatalogInForceIsTheDatabases(t *testing.T) {
	w := newWorld(t)
	w.must(w.store.PublishCatalog(t.Context(), w.catalog(retention)))
	w.expect(w.file(rt.Uncatalogued), "inconsistent-plan known-issue", "Write it in seconds.")

	// A revision from a newer build, which this one cannot read.
	w.exec(`
		INSERT INTO catalog_revisions VALUES ('newer', clock_timestamp());
		INSERT INTO signatures VALUES ('newer', 'a', '', '', 'a.yaml', 'from: the future')`)
	w.expect(w.file(rt.Uncatalogued), asKnown, "Write it in seconds.")
}
