package system_test

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/service"
)

// burst files reports of a known bug by as many people, and delivers them.
func (w *world) burst(reports int) (issues []*fakehub.Issue) {
	for n := range reports {
		issues = append(issues, w.repo.Open(fmt.Sprint("reporter", n), "It fails", beforeFix))
	}
	w.send(w.hub.Take()...)
	return issues
}

const (
	// tries counts how often the jobs for issues have been put off.
	tries = `SELECT coalesce(sum((metadata ->> 'snoozes')::integer), 0) FROM river_job WHERE kind = 'reconcile'`
	// awake counts the jobs that are not parked in a line.
	awake = `SELECT count(*) FROM river_job WHERE finalized_at IS NULL AND scheduled_at < now() + interval '1 day'`
)

func TestAWaitingWriteCostsNothingUntilItsTurn(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Pace.Interval = 200 * time.Millisecond })
	const reports = 60
	issues := w.burst(reports)
	writes := func() int { return w.count(`SELECT count(*) FROM actions`) }
	w.await("each report to be decided and in line", func() bool {
		return w.count(`SELECT count(*) FROM reports`) >= reports && w.count(awake) <= 2
	})
	triesBefore, writesBefore := w.count(tries), writes()
	w.await("ten more writes", func() bool { return writes() >= min(writesBefore+10, 2*reports) })
	// Polling would try each of the waiting jobs for each write.
	if tried, written := w.count(tries)-triesBefore, writes()-writesBefore; tried > 3*written+10 {
		t.Errorf("%d writes took %d tries", written, tried)
	}
	w.expect(issues[0], asFixed, "please upgrade")
}

func TestABurstLeavesWorkersToOtherInstallations(t *testing.T) {
	w := newWorld(t)
	other := w.hub.Install().AddRepo("acme/terraform-provider-google")
	w.file(beforeFix)

	// While this lock is held, each job of the burst keeps its worker.
	tx, _, rollback, err := w.store.Begin(t.Context())
	w.must(err)
	w.must(tx.LockRepository(t.Context(), w.repo.ID))
	const reports = 200
	var like []github.IssueRef
	for range reports {
		like = append(like, w.ref(w.threads[7945]))
	}
	w.must(w.store.Jobs().Enqueue(t.Context(), jobs.LiveQueue, jobs.Reconciles(jobs.Reconcile{}, like)...))
	w.await("the burst to be parked", func() bool { return w.count(awake) < reports/4 })

	issue := other.Open("reporter", "It fails", beforeFix)
	w.send(w.hub.Take()...)
	w.await("the other installation's answer", func() bool { return len(issue.State().Labels) > 0 })
	w.must(rollback(t.Context()))
	w.settle()
}

func TestDeliveriesThatPourInAreAllApplied(t *testing.T) {
	w := newWorld(t)
	const issues = 300
	for range issues {
		w.repo.Open("reporter", "A wish", "Please add a resource.")
	}
	var senders errgroup.Group
	senders.SetLimit(32)
	for _, d := range w.hub.Take() {
		senders.Go(func() error { return d.Send(t.Context(), w.url+"/webhook") })
	}
	w.must(senders.Wait())
	w.drain()
	if stored, left := w.count(`SELECT count(*) FROM issues`), w.count(`SELECT count(payload) FROM deliveries`); stored != issues || left > 0 {
		t.Errorf("%d issues are stored, and %d deliveries are left", stored, left)
	}
}

func TestALineGoesOnWhenItsFirstJobIsLost(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Pace.Interval = time.Hour })
	issues := w.burst(3)
	w.awaitCap()
	w.exec(`
		UPDATE installations SET next_write_at = now();
		DELETE FROM river_job WHERE finalized_at IS NULL AND scheduled_at < now() + interval '1 day'`)
	w.await("the next write", func() bool { return w.count(`SELECT count(*) FROM actions`) == 2 })
	if !slices.ContainsFunc(issues, func(i *fakehub.Issue) bool { return len(i.State().Comments) > 0 }) {
		t.Error("no report has a comment")
	}
}

func (w *world) watchSinceYesterday() {
	w.Helper()
	w.installation.Announce("created")
	w.send(w.hub.Take()...)
	w.await("the import", func() bool { return w.count(`SELECT count(finished_at) FROM imports`) > 0 })
	w.exec(`UPDATE repositories SET watched_since = now() - interval '1 day'`)
}

func TestSweepsGoOnWhileTheListOfDeliveriesIsRateLimited(t *testing.T) {
	w := newWorld(t)
	w.watchSinceYesterday()
	w.hub.FailTimes(math.MaxInt64, "GET /app/hook/deliveries", fakehub.Refuse(http.StatusForbidden, "API rate limit exceeded", "Retry-After", "3600"))
	missed := w.repo.Open("reporter", "It fails", beforeFix)
	w.hub.Take()
	w.must(w.store.Jobs().Enqueue(t.Context(), jobs.LiveQueue, jobs.Recover{}))
	w.awaitCap()
	w.must(w.store.Jobs().Enqueue(t.Context(), jobs.ImportQueue, jobs.Sweep{}))
	w.await("the missed report's answer", func() bool { return len(missed.State().Labels) > 0 })

	status, err := admin.Load(t.Context(), w.store.DB)
	w.must(err)
	if status.Healthy || !strings.Contains(status.String(), "list of webhook deliveries cannot be read") {
		t.Errorf("got the status:\n%s", status)
	}
	w.hub.Intercept(nil)
	w.exec(`UPDATE river_job SET state = 'available', scheduled_at = now() WHERE state = 'scheduled'`)
	w.settle()
	if status, err := admin.Load(t.Context(), w.store.DB); err != nil || !status.Healthy {
		t.Errorf("afterwards, got %v and the status:\n%s", err, status)
	}
}

func TestStatusKnowsOfALaterPageOfDeliveriesThatIsStuck(t *testing.T) {
	w := newWorld(t)
	w.hub.FailTimes(math.MaxInt64, "GET /app/hook/deliveries", fakehub.Refuse(http.StatusForbidden, "API rate limit exceeded", "Retry-After", "3600"))
	w.must(w.store.Jobs().Enqueue(t.Context(), jobs.LiveQueue, jobs.Recover{Page: "app/hook/deliveries?cursor=2"}))
	w.awaitCap()
	w.must(w.store.Jobs().Enqueue(t.Context(), jobs.LiveQueue, jobs.Recover{}))
	w.await("the next listing to stand aside", func() bool {
		return w.count(`SELECT count(*) FROM river_job WHERE kind = 'recover' AND state = 'completed'`) > 0
	})
	if status, err := admin.Load(t.Context(), w.store.DB); err != nil || status.Healthy {
		t.Errorf("got %v and the status:\n%s", err, status)
	}
}

func TestASweepDoesNotWaitForEverForARecovery(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Sweep = 2 * time.Second })
	w.watchSinceYesterday()
	w.exec(`INSERT INTO river_job (kind, args, queue, max_attempts) VALUES ('recover', '{}', 'one with no workers', 1)`)
	missed := w.repo.Open("reporter", "It fails", beforeFix)
	w.hub.Take()
	w.await("the missed report's answer", func() bool { return len(missed.State().Labels) > 0 })
}

func TestOnlyAMissingSubjectEndsAJobQuietly(t *testing.T) {
	w := newWorld(t)
	issue := w.file(rt.Uncatalogued)
	gone := []github.IssueRef{{RepositoryID: w.repo.ID, Number: 1}, {RepositoryID: 1, Number: 1}}
	w.must(w.store.Jobs().Enqueue(t.Context(), jobs.LiveQueue, append(jobs.Reconciles(jobs.Reconcile{}, gone), jobs.Delivery{GUID: "gone"})...))
	w.settle()
	const failed = `SELECT count(*) FROM river_job WHERE errors IS NOT NULL`
	if n := w.count(failed); n > 0 {
		t.Errorf("%d jobs failed", n)
	}

	// The statement that logs a write now returns no row.
	w.exec(`
		CREATE FUNCTION swallow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
		CREATE TRIGGER swallow BEFORE INSERT ON actions FOR EACH ROW EXECUTE FUNCTION swallow()`)
	issue.Edit("reporter", beforeFix)
	w.send(w.hub.Take()...)
	w.await("the job to fail", func() bool { return w.count(failed) > 0 })
	w.exec(`DROP TRIGGER swallow ON actions`)
	w.settle()
	w.expect(issue, asFixed, "please upgrade")
}
