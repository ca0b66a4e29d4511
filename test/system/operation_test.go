package system_test

import (
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/jobs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
)

// run has a job run, and what it leads to.
func (w *world) run(job river.JobArgs) {
	w.Helper()
	w.must(w.store.Jobs().Enqueue(w.Context(), jobs.BulkQueue, job))
	w.settle()
}

// fail has GitHub try its deliveries where nothing answers 2xx.
func (w *world) fail() {
	for _, d := range w.hub.Take() {
		w.hub.Attempt(w.Context(), d, w.url+"/healthz")
	}
}

func (w *world) redeliveries() int {
	return len(slices.DeleteFunc(w.calls(), func(call string) bool { return !strings.HasSuffix(call, "/attempts") }))
}

func TestFailedDeliveriesAreAskedForAgain(t *testing.T) {
	w := newWorld(t)
	missed := w.repo.Open("reporter", "It fails", beforeFix)
	w.fail()
	// This one got through, although GitHub never heard so.
	heard := w.repo.Open("reporter", "It fails", beforeFix)
	deliveries := w.hub.Take()
	w.send(deliveries...)
	w.hub.Attempt(t.Context(), deliveries[0], w.url+"/healthz")
	for range 150 {
		w.hub.Attempt(t.Context(), fakehub.Sign(w.hub.WebhookSecret, "ping", []byte("{}")), w.url+"/webhook")
	}
	w.settle()

	// A redelivery that fails too is not asked for again at once.
	for range 2 {
		w.must(w.store.Jobs().Enqueue(t.Context(), jobs.BulkQueue, jobs.Recover{}))
		w.drain()
		w.fail()
	}
	health, err := w.store.Health(t.Context())
	if asked := w.redeliveries(); asked != 1 || err != nil || health.MissedDeliveries != 1 {
		t.Errorf("asked for %d, with the health %+v, %v", asked, health, err)
	}
	for range 2 {
		w.count(`UPDATE missed_deliveries SET ask_at = now() RETURNING 1`)
		w.run(jobs.Recover{})
	}
	if asked := w.redeliveries(); asked != 1 {
		t.Errorf("later, asked for %d", asked)
	}
	w.expect(missed, asFixed, "please upgrade")
	w.expect(heard, asFixed, "please upgrade")
}

func TestRecoveredEventDoesNotUndoALaterOne(t *testing.T) {
	w := newWorld(t)
	w.file(rt.Uncatalogued)
	w.installation.Announce("suspend")
	w.repo.Select(false)
	w.fail()
	w.installation.Announce("unsuspend")
	w.repo.Select(true)
	w.settle()
	w.run(jobs.Recover{})
	if asked, kept := w.redeliveries(), w.count(`SELECT count(*) FROM reports`); asked != 2 || kept != 1 {
		t.Errorf("asked for %d deliveries, and kept %d reports", asked, kept)
	}
	w.expect(w.file(beforeFix), asFixed, "please upgrade")
}

func TestCommandsGivenDuringAnOutageComeFirst(t *testing.T) {
	w := newWorld(t)
	w.file(rt.Uncatalogued)
	issue := w.repo.Open("reporter", "It fails", beforeFix)
	issue.Comment("maintainer", "/dejaplan ignore")
	w.fail()
	w.must(w.store.Jobs().Enqueue(t.Context(), jobs.BulkQueue, jobs.Recover{}, jobs.Sweep{}))
	var again []fakehub.Delivery
	w.await("both to be asked for", func() bool { again = append(again, w.hub.Take()...); return len(again) == 2 })
	w.send(again[0])
	w.await("the report to be ignored", func() bool { return w.count(`SELECT count(*) FROM decisions WHERE held = 'ignored'`) == 1 })
	w.send(again[1])
	w.settle()
	w.expect(issue, "", "")
}

func TestSweepFindsRepositoriesAndFollowsTheirNames(t *testing.T) {
	w := newWorld(t)
	w.run(jobs.Sweep{})
	if imported := w.status().Import; imported == nil || imported.Issues != len(w.threads) {
		t.Fatalf("the import is %+v", imported)
	}
	w.repo.Rename("hashicorp/renamed")
	namesake := w.hub.Install().AddRepo(googleRepo).Open("reporter", "Not ours", beforeFix)
	w.hub.Take()
	w.run(jobs.Sweep{RepositoryID: w.repo.ID})
	w.expect(namesake, "", "")
	if len(w.tablesWith("Not ours")) > 0 {
		t.Error("another repository's issue was stored")
	}
}

func TestSweepFindsWhatWasNeverSent(t *testing.T) {
	w := newWorld(t)
	followedUp, edited, old := w.file(rt.RoundedID), w.file(beforeFix), w.repo.AddOld(0, time.Now().AddDate(0, 0, -2), "Old", beforeFix)
	time.Sleep(time.Second) // GitHub's times go to the second.
	followedUp.Comment("reporter", rt.Versions("0.14.3", "google", "3.50.0"))
	edited.Edit("reporter", afterFix)
	old.Comment("reporter", "Any news?")
	unsent, imported, closed := w.repo.Open("reporter", "A", beforeFix), w.repo.Open("reporter", "B", rt.Result("aws_vpc", rt.Changed(".cidr", "a", "A"))), w.repo.Open("reporter", "C", beforeFix)
	closed.Close("reporter", "completed")
	w.repo.Propose("someone", map[string]string{"README.md": beforeFix})
	w.hub.Take()
	w.count(`WITH again AS (DELETE FROM imports) SELECT 1`)
	w.must(w.store.StartImport(t.Context(), w.repo.ID, false))
	w.settle()
	w.count(fmt.Sprintf(`DELETE FROM issues WHERE number = %d RETURNING 1`, unsent.Number))
	w.expect(imported, "", "")

	w.run(jobs.Sweep{})
	for _, issue := range []*fakehub.Issue{followedUp, unsent} {
		w.expect(issue, asFixed, "please upgrade")
	}
	w.expect(imported, asNew, "")
	w.expect(edited, asRegression, "regression")
	w.expect(old, "", "")
	w.expect(closed, "", "")

	// A later delivery has the same time for the issue as the one that was lost.
	masked := w.file(rt.RoundedID)
	masked.Comment("reporter", rt.Versions("0.14.3", "google", "3.50.0"))
	w.hub.Take()
	masked.Comment("someone", "Me too.")
	w.settle()
	w.run(jobs.Sweep{RepositoryID: w.repo.ID})
	w.expect(masked, asFixed, "please upgrade")

	w.calls()
	w.run(jobs.Sweep{RepositoryID: w.repo.ID})
	if calls := w.calls(); len(calls) != 2 {
		t.Errorf("with no news, the sweep made the calls %q", calls)
	}
}

func TestPruning(t *testing.T) {
	w := newWorld(t)
	issue := w.file(beforeFix)
	w.must(w.store.PublishCatalog(t.Context(), &catalog.Catalog{}))
	w.must(w.store.PublishCatalog(t.Context(), w.catalog(retention)))
	recent := w.count(`SELECT count(*) FROM deliveries`)
	w.count(`
		WITH aged AS (UPDATE catalog_revisions SET in_force_at = in_force_at - interval '9 days'),
		old AS (INSERT INTO deliveries SELECT n, 'ping', now() - interval '9 days' FROM generate_series(1, 25000) n)
		INSERT INTO deliveries VALUES ('unapplied', 'issues', now() - interval '9 days', '{}') RETURNING 1`)
	w.run(jobs.Prune{})
	if deliveries, revisions := w.count(`SELECT count(*) FROM deliveries`), w.count(`SELECT count(*) FROM catalog_revisions`); deliveries != recent+1 || revisions != 2 {
		t.Errorf("%d deliveries are left, want %d; and %d revisions, want the one in force and the one decided by", deliveries, recent+1, revisions)
	}
	w.touch(issue)
	w.expect(issue, asFixed, "please upgrade")
}

func TestReplacingTheWebhookSecret(t *testing.T) {
	w := newWorld(t)
	previous := w.hub.WebhookSecret
	status := func(secret string) int {
		return w.hub.Attempt(t.Context(), fakehub.Sign(secret, "ping", []byte("{}")), w.url+"/webhook")
	}
	w.config.WebhookSecrets = []string{"new", previous}
	w.start()
	during := fmt.Sprint(status(previous), status("new"), status("other"))
	w.config.WebhookSecrets = []string{"new"}
	w.start()
	if after := fmt.Sprint(status(previous), status("new")); during != "202 202 401" || after != "401 202" {
		t.Errorf("got %s, and afterwards %s", during, after)
	}
}

func TestShutdownFinishesOrHandsBackItsJobs(t *testing.T) {
	w := newWorld(t)
	stuck := w.hub.Install().AddRepo("acme/slow").Open("reporter", "It fails", rt.Uncatalogued)
	finishing := w.repo.Open("reporter", "It fails", beforeFix)
	arrived, stopping := make(chan struct{}, 10), make(chan struct{})
	w.hub.Intercept(func(rw http.ResponseWriter, r *http.Request, api http.Handler) {
		switch {
		case r.URL.Path == "/repos/acme/slow/issues/1":
			arrived <- struct{}{}
			<-r.Context().Done()
			return
		case r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/comments"):
			arrived <- struct{}{}
			<-stopping
		}
		api.ServeHTTP(rw, r)
	})
	w.send(w.hub.Take()...)
	<-arrived
	<-arrived
	time.AfterFunc(200*time.Millisecond, func() { close(stopping) })
	w.stop()

	w.hub.Intercept(nil)
	s, err := store.Open(t.Context(), w.config.DatabaseURL, 1)
	w.must(err)
	defer s.Close()
	w.store = s
	if w.count(`SELECT count(*) FROM river_job WHERE state = 'running'`) > 0 {
		t.Error("a job was left as running")
	}
	w.expect(finishing, asFixed, "please upgrade")
	w.start()
	w.settle()
	if len(stuck.State().Labels) == 0 {
		t.Error("the job that was cut off was not taken up again")
	}
}

// The commands are those of docs/operating.md.
func TestBackupAndRestore(t *testing.T) {
	w := newWorld(t)
	postgres := func(program string, args ...string) {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
		if out, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", program, err, out)
		}
	}
	answered, corrected, edited := w.file(beforeFix), w.file(beforeFix), w.file(rt.RoundedID)
	w.order(corrected, "wrong")
	backup := filepath.Join(t.TempDir(), "dejaplan.dump")
	postgres("pg_dump", "--format=custom", "--file", backup, w.config.DatabaseURL)
	later, removed, labelled, rewritten := w.file(beforeFix), w.file(beforeFix), w.file(rt.Uncatalogued), w.file(beforeFix)
	edited.Edit("reporter", beforeFix)
	later.RemoveLabel("maintainer", "inconsistent-plan")
	rewritten.EditComment("maintainer", rewritten.State().Comments[0].ID, advice.Marker+"Mine now.")
	removed.DeleteComment("maintainer", removed.State().Comments[0].ID)
	w.settle()
	w.stop()

	w.config.DatabaseURL, w.config.Sweep = pgtest.New(t), time.Hour
	postgres("pg_restore", "--no-owner", "--single-transaction", "--dbname", w.config.DatabaseURL, backup)
	s, err := store.Open(t.Context(), w.config.DatabaseURL, 1)
	w.must(err)
	w.must(s.SetPaused(t.Context(), true))
	s.Close()
	w.calls()
	w.start()
	w.settle()
	w.must(w.store.SetPaused(t.Context(), false))
	w.settle()
	w.expectNoWrites()

	w.expect(answered, asFixed, "please upgrade")
	w.expect(corrected, asNew, "no longer applies")
	w.expect(removed, asFixed, "")
	v := w.anonymous()
	v.token = w.hub.PersonalToken("maintainer")
	if v.search("map id").Total != 6 {
		t.Errorf("the search gives %+v", v.search("map id"))
	}

	// The bot knows what it wrote since the backup, and what people did with that.
	for _, issue := range []*fakehub.Issue{edited, later, rewritten} {
		issue.Edit("reporter", rt.DynamicBackend)
	}
	labelled.Edit("reporter", "Never mind.")
	w.settle()
	w.expect(edited, asKnown, "#3937")
	w.expect(later, "known-issue possible-duplicate", "#3937")
	w.expect(rewritten, asKnown, "Mine now.")
	w.expect(labelled, "", "")
	w.expect(w.file(beforeFix), asFixed, "please upgrade")
}
