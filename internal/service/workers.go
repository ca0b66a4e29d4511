package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/dejaplan/dejaplan/internal/catalogsync"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/ingest"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A runner runs the jobs, and deals with their errors.
type runner struct {
	store    *store.Store
	app      *github.App
	pacer    *pace.Pacer
	ingester *ingest.Ingester
	catalogs *catalogsync.Syncer
	settle   time.Duration
	log      *slog.Logger

	knownLabels sync.Map
}

// workers returns the workers of every kind of job.
func (r *runner) workers() *river.Workers {
	workers := river.NewWorkers()
	addWorker(r, workers, r.ingester.Record)
	addWorker(r, workers, r.ingester.RecordBatch)
	addWorker(r, workers, r.ingester.Import)
	addWorker(r, workers, r.ingester.RefreshSettings)
	addWorker(r, workers, r.ingester.ReadReleases)
	addWorker(r, workers, r.ingester.Recover)
	addWorker(r, workers, r.ingester.Redeliver)
	addWorker(r, workers, r.ingester.Sweep)
	addWorker(r, workers, r.ingester.Discover)
	addWorker(r, workers, r.ingester.Prune)
	addWorker(r, workers, r.relink)
	addWorker(r, workers, r.locate)
	addWorker(r, workers, r.catalogs.CheckSettings)
	addWorker(r, workers, r.catalogs.CheckCatalog)
	addWorker(r, workers, r.catalogs.PostCheck)
	addWorker(r, workers, r.catalogs.LoadCatalog)
	addWorker(r, workers, r.catalogs.LoadOwn)
	addWorker(r, workers, r.catalogs.Rejudge)
	addWorker(r, workers, r.catalogs.Propose)
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[jobs.Reconcile]) error {
		err := r.reconcile(ctx, job.Queue, job.Args)
		if errors.Is(err, ingest.ErrIssueMissing) && hopeless(ctx, job.JobRow, err) {
			err = r.forget(ctx, job.Queue, job.Args)
		}
		return r.finish(ctx, job.JobRow, job.Args, err)
	}))
	return workers
}

// forget takes an issue for deleted, and decides it for the last time.
func (r *runner) forget(ctx context.Context, queue string, job jobs.Reconcile) error {
	if err := r.store.ForgetIssue(ctx, job.IssueRef); err != nil {
		return fmt.Errorf("forgetting the issue: %w", err)
	}
	return r.reconcile(ctx, queue, job)
}

func addWorker[T river.JobArgs](r *runner, workers *river.Workers, work func(context.Context, T) error) {
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[T]) error {
		return r.finish(ctx, job.JobRow, job.Args, work(ctx, job.Args))
	}))
}

// refusalAttempts is how often a job tries what GitHub refuses. A brand-new
// issue can be missing for a moment; anything else would be refused forever.
const refusalAttempts = 4

// finish tells River what a job's error calls for.
func (r *runner) finish(ctx context.Context, row *rivertype.JobRow, args river.JobArgs, err error) error {
	r.saveRates(ctx)
	if errors.Is(err, store.ErrBusy) {
		err = pace.LockWait
	}
	if wait, ok := errors.AsType[pace.Wait](err); ok {
		if r.redundant(ctx, row, args, time.Duration(wait)) {
			return nil
		}
		return river.JobSnooze(time.Duration(wait) + spread(row))
	}
	if err == nil || errors.Is(err, store.ErrNotFound) {
		return nil // What the job was about may be removed while it waits.
	}
	r.logFailure(row, err)
	if hopeless(ctx, row, err) {
		return river.JobCancel(err)
	}
	return err
}

// redundant reports whether a job that has to wait can leave its work to an earlier
// one that waits too. Otherwise a long wait for GitHub would gather many jobs for each
// issue, and their waking would slow every other installation.
func (r *runner) redundant(ctx context.Context, row *rivertype.JobRow, args river.JobArgs, wait time.Duration) bool {
	job, reconciles := args.(jobs.Reconcile)
	if !reconciles || job.Reread {
		return false
	}
	covered, _ := r.store.Jobs().Covered(ctx, row, job, wait+maxSpread) // In doubt, the job stays.
	return covered
}

func (r *runner) logFailure(job *rivertype.JobRow, err error) {
	var about struct {
		github.IssueRef
		jobs.Delivery

		Cause string `json:"cause"`
	}
	_ = json.Unmarshal(job.EncodedArgs, &about) // Each kind has only some of these.
	r.log.Warn("job failed", "kind", job.Kind, "job", job.ID, "attempt", job.Attempt, "repository_id", about.RepositoryID, "number", about.Number,
		"delivery", cmp.Or(about.GUID, store.DeliveryIn(about.Cause)), "error", err)
}

// saveRates shows every replica what is left of the rate limits.
func (r *runner) saveRates(ctx context.Context) {
	for id, rate := range r.app.TakeRates() {
		_ = r.store.SaveRate(ctx, id, rate) // The next call brings a newer one.
	}
}

// metadata is what is kept with a job from one attempt to the next.
type metadata struct {
	// Snoozes is River's count. Refusals counts GitHub's by their status.
	Snoozes  int         `json:"snoozes"`
	Refusals map[int]int `json:"refusals"`
}

func metadataOf(job *rivertype.JobRow) metadata {
	m := metadata{Refusals: map[int]int{}}
	_ = json.Unmarshal(job.Metadata, &m) // Without it, the counts start again.
	return m
}

// hopeless counts a refusal, and reports whether GitHub keeps refusing a job in the same way. A 401 is
// about the App's key or the clock, which an operator can fix.
func hopeless(ctx context.Context, job *rivertype.JobRow, err error) bool {
	refusal, ok := errors.AsType[*github.Error](err)
	if !ok || refusal.Status == http.StatusUnauthorized {
		return false
	}
	refusals := metadataOf(job).Refusals
	refusals[refusal.Status]++
	_ = river.MetadataSet(ctx, "refusals", refusals) // It fails only outside a job.
	return refusals[refusal.Status] >= refusalAttempts
}

const maxSpread = 4 * time.Second

// spread is extra time that grows with each snooze, so that a long line of jobs
// waiting for their turn to write does not keep the workers busy.
func spread(job *rivertype.JobRow) time.Duration {
	limit := min(time.Duration(metadataOf(job).Snoozes)*40*time.Millisecond, maxSpread)
	return rand.N(limit + 1) //nolint:gosec // Jitter needs no secrecy.
}
