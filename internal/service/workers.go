package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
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
	inbox    *store.Inbox
	// sweepPatience is how long a sweep waits for missed deliveries to come in first.
	settle, sweepPatience time.Duration
	log                   *slog.Logger

	knownLabels sync.Map
	atWork      headCount
}

// workers returns the workers of every kind of job.
func (r *runner) workers() *river.Workers {
	workers := river.NewWorkers()
	addWorker(r, workers, r.ingester.Record)
	addRowWorker(r, workers, r.ingester.RecordBatch)
	addWorker(r, workers, r.ingester.Import)
	addWorker(r, workers, r.ingester.RefreshSettings)
	addWorker(r, workers, r.ingester.ReadReleases)
	addWorker(r, workers, r.ingester.Recover)
	addWorker(r, workers, r.ingester.Redeliver)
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
	addRowWorker(r, workers, r.sweep)
	addRowWorker(r, workers, r.reconcileOrForget)
	return workers
}

// sweep lets missed deliveries go first, but not for ever.
func (r *runner) sweep(ctx context.Context, job *river.Job[jobs.Sweep]) error {
	startsRepository := job.Args.RepositoryID != 0 && job.Args.Page == ""
	if startsRepository && time.Since(job.CreatedAt) < r.sweepPatience {
		if err := r.ingester.AwaitRecovery(ctx); err != nil {
			return err
		}
	}
	return r.ingester.Sweep(ctx, job.Args)
}

func (r *runner) reconcileOrForget(ctx context.Context, job *river.Job[jobs.Reconcile]) error {
	err := r.reconcile(ctx, job.Queue, job.Args)
	if errors.Is(err, ingest.ErrIssueMissing) && hopeless(ctx, job.JobRow, err) {
		return r.forget(ctx, job.Queue, job.Args)
	}
	return err
}

// forget takes an issue for deleted, and decides it for the last time.
func (r *runner) forget(ctx context.Context, queue string, job jobs.Reconcile) error {
	if err := r.store.ForgetIssue(ctx, job.IssueRef); err != nil {
		return fmt.Errorf("forgetting the issue: %w", err)
	}
	return r.reconcile(ctx, queue, job)
}

func addWorker[T river.JobArgs](r *runner, workers *river.Workers, work func(context.Context, T) error) {
	addRowWorker(r, workers, func(ctx context.Context, job *river.Job[T]) error { return work(ctx, job.Args) })
}

// addRowWorker is addWorker for work that needs more of its job than the arguments.
func addRowWorker[T river.JobArgs](r *runner, workers *river.Workers, work func(context.Context, *river.Job[T]) error) {
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[T]) error {
		err := r.inTurn(ctx, job.JobRow, func() error { return work(ctx, job) })
		ctx, cancel := pace.Afterwards(ctx)
		defer cancel()
		return r.finish(ctx, job.JobRow, job.Args, err)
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
	if turn, ok := errors.AsType[pace.InLine](err); ok {
		return r.putOff(ctx, row, args, turn)
	}
	if wait, ok := errors.AsType[pace.Wait](err); ok {
		return r.putOff(ctx, row, args, pace.InLine{Wait: wait})
	}
	r.leave(ctx, row, metadataOf(row).Line)
	if err == nil || errors.Is(err, jobs.ErrObsolete) || r.lostRepository(ctx, row) {
		return nil
	}
	r.logFailure(row, err)
	if hopeless(ctx, row, err) {
		return river.JobCancel(err)
	}
	return err
}

// lostRepository reports whether a job's repository has been removed, as can happen at any of its steps.
func (r *runner) lostRepository(ctx context.Context, row *rivertype.JobRow) bool {
	id := subjectOf(row).RepositoryID
	if id == 0 {
		return false
	}
	_, err := r.store.InstallationOf(ctx, id)
	return errors.Is(err, store.ErrNotFound)
}

// A subject is what a job is about. Each kind has only some of these.
type subject struct {
	github.IssueRef
	jobs.Delivery

	InstallationID int64  `json:"installation_id"`
	Cause          string `json:"cause"`
}

func subjectOf(job *rivertype.JobRow) (about subject) {
	_ = json.Unmarshal(job.EncodedArgs, &about) // River has read them already.
	return about
}

func (r *runner) logFailure(job *rivertype.JobRow, err error) {
	about := subjectOf(job)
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
	Line     jobs.Line   `json:"line"`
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
