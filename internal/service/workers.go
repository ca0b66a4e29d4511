package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/dejaplan/dejaplan/internal/catalogsync"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/ingest"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A runner runs the jobs, and deals with their errors.
type runner struct {
	store *store.Store
	app   *github.App
	log   *slog.Logger
}

// workers returns the workers of every kind of job.
func (r runner) workers(in *ingest.Ingester, catalogs *catalogsync.Syncer, triager *triage.Triager) *river.Workers {
	workers := river.NewWorkers()
	addWorker(r, workers, in.Record)
	addWorker(r, workers, in.RecordBatch)
	addWorker(r, workers, in.Import)
	addWorker(r, workers, in.RefreshSettings)
	addWorker(r, workers, in.Recover)
	addWorker(r, workers, in.Redeliver)
	addWorker(r, workers, in.Sweep)
	addWorker(r, workers, in.Discover)
	addWorker(r, workers, in.Prune)
	addWorker(r, workers, triager.Reconcile)
	addWorker(r, workers, catalogs.CheckSettings)
	addWorker(r, workers, catalogs.CheckCatalog)
	addWorker(r, workers, catalogs.PostCheck)
	addWorker(r, workers, catalogs.LoadCatalog)
	addWorker(r, workers, catalogs.Rejudge)
	addWorker(r, workers, catalogs.Propose)
	return workers
}

// refusalAttempts is how often a job tries what GitHub refuses. A brand-new
// issue can be missing for a moment; anything else would be refused forever.
const refusalAttempts = 4

// addWorker adds a worker that tells River what each kind of error calls for.
func addWorker[T river.JobArgs](r runner, workers *river.Workers, work func(context.Context, T) error) {
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[T]) error {
		err := work(ctx, job.Args)
		r.saveRates(ctx)
		if errors.Is(err, store.ErrBusy) {
			err = pace.LockWait
		}
		if wait, ok := errors.AsType[pace.Wait](err); ok {
			if r.redundant(ctx, job.JobRow, job.Args, time.Duration(wait)) {
				return nil
			}
			return river.JobSnooze(time.Duration(wait) + spread(job.JobRow))
		}
		if err == nil || errors.Is(err, store.ErrNotFound) {
			return nil // What the job was about may be removed while it waits.
		}
		r.logFailure(job.JobRow, err)
		if hopeless(job.JobRow, err) {
			return river.JobCancel(err)
		}
		return err
	}))
}

// redundant reports whether a job that has to wait can leave its work to an earlier
// one that waits too. Otherwise a long wait for GitHub would gather many jobs for each
// issue, and their waking would slow every other installation.
func (r runner) redundant(ctx context.Context, row *rivertype.JobRow, args river.JobArgs, wait time.Duration) bool {
	job, reconciles := args.(store.ReconcileJob)
	if !reconciles || job.Reread {
		return false
	}
	covered, _ := r.store.Covered(ctx, row, job, wait+maxSpread) // In doubt, the job stays.
	return covered
}

func (r runner) logFailure(job *rivertype.JobRow, err error) {
	var about struct {
		store.IssueRef
		store.DeliveryJob

		Cause string `json:"cause"`
	}
	_ = json.Unmarshal(job.EncodedArgs, &about) // Each kind has only some of these.
	r.log.Warn("job failed", "kind", job.Kind, "job", job.ID, "attempt", job.Attempt, "repository_id", about.RepositoryID, "number", about.Number,
		"delivery", cmp.Or(about.GUID, store.DeliveryIn(about.Cause)), "error", err)
}

// saveRates shows every replica what is left of the rate limits.
func (r runner) saveRates(ctx context.Context) {
	for id, rate := range r.app.TakeRates() {
		_ = r.store.SaveRate(ctx, id, rate) // The next call brings a newer one.
	}
}

// hopeless reports whether GitHub keeps refusing a job in the same way. A 401 is
// about the App's key or the clock, which an operator can mend.
func hopeless(job *rivertype.JobRow, err error) bool {
	refusal, ok := errors.AsType[*github.Error](err)
	if !ok || refusal.Status == http.StatusUnauthorized {
		return false
	}
	refusals := 1
	for _, earlier := range job.Errors {
		if strings.Contains(earlier.Error, refusal.Error()) {
			refusals++
		}
	}
	return refusals >= refusalAttempts
}

const maxSpread = 4 * time.Second

// spread is extra time that grows with each snooze, so that a long line of jobs
// waiting for their turn to write does not keep the workers busy.
func spread(job *rivertype.JobRow) time.Duration {
	var metadata struct {
		Snoozes int `json:"snoozes"`
	}
	_ = json.Unmarshal(job.Metadata, &metadata) // Without a count there is no spread.
	limit := min(time.Duration(metadata.Snoozes)*40*time.Millisecond, maxSpread)
	return rand.N(limit + 1) //nolint:gosec // Jitter needs no secrecy.
}
