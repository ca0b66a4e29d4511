package triage

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// GitHub never repeats a delivery by itself, so the bot has two nets of its own.
// Recover asks again for those that GitHub lists as failed, which brings back
// every kind of event. Sweep finds the issues that changed with no delivery at all.

const (
	// overlap is how far each look goes back into the last, since clocks differ and
	// GitHub's lists can lag.
	overlap = 15 * time.Minute
	// lookBack bounds both. What is older is not news, and needs a maintainer's word.
	lookBack = 7 * 24 * time.Hour
	// redeliveries is how many are asked for in redeliveryPause, well inside
	// GitHub's 180 writes a minute.
	redeliveries    = 20
	redeliveryPause = notYet(10 * time.Second)
)

func window(lookedUntil, now time.Time) time.Time {
	return slices.MaxFunc([]time.Time{lookedUntil.Add(-overlap), now.Add(-lookBack)}, time.Time.Compare)
}

// Recover reads a page of GitHub's list of deliveries and records those that
// failed. After the last new one, it has them asked for.
func (t *Triager) Recover(ctx context.Context, job store.RecoverJob) error {
	if job.Page == "" {
		job.Began = time.Now()
	}
	listedAt, err := t.store.ListedAt(ctx)
	if err != nil {
		return err
	}
	page, err := t.app.Self.AttemptPage(ctx, job.Page)
	if err != nil {
		return waitOut(err)
	}
	since := window(listedAt, job.Began)
	more := page.Next != "" && !slices.ContainsFunc(page.Items, func(a github.Attempt) bool { return a.At.Before(since) })
	failed := slices.DeleteFunc(page.Items, func(a github.Attempt) bool {
		// What the bot itself refused as malformed or too large, it would refuse again.
		return a.Succeeded() || a.At.Before(since) || a.Status == http.StatusBadRequest || a.Status == http.StatusRequestEntityTooLarge
	})
	return t.store.Tx(ctx, func(tx store.DB) error {
		if err := tx.AddMissed(ctx, failed); err != nil {
			return err
		}
		if job.Page = page.Next; more {
			return tx.Enqueue(ctx, store.BulkQueue, job)
		}
		return errors.Join(tx.SetListedAt(ctx, job.Began), tx.Enqueue(ctx, store.BulkQueue, store.RedeliverJob{}))
	})
}

// Redeliver asks GitHub for the missed deliveries that are due, oldest first.
func (t *Triager) Redeliver(ctx context.Context, _ store.RedeliverJob) error {
	for asked, deadline := 0, time.Now().Add(workBudget); asked < redeliveries && time.Now().Before(deadline); asked++ {
		id, err := t.store.TakeMissed(ctx)
		if err != nil {
			return err // With none left, that is ErrNotFound, which ends the job.
		}
		if err = t.app.Self.Redeliver(ctx, id); github.Missing(err) || github.Refused(err, http.StatusUnprocessableEntity) {
			err = t.store.ForgetMissed(ctx, id)
		}
		if err != nil {
			return waitOut(err)
		}
		t.log.Info("asked for a missed delivery", "attempt", id)
	}
	return redeliveryPause
}

// waitOut turns a rate limit on the App itself into a wait.
func waitOut(err error) error {
	if limit, ok := errors.AsType[*github.RateLimitError](err); ok {
		return notYet(max(limit.Wait, time.Minute))
	}
	return err
}

// Sweep reads a page of a repository's recently updated issues, and has those
// reconciled that changed unheard. With no repository, it queues itself for each.
func (t *Triager) Sweep(ctx context.Context, job store.SweepJob) error {
	if job.RepositoryID == 0 {
		return t.sweepAll(ctx)
	}
	repo, err := t.store.Repository(ctx, job.RepositoryID)
	if err != nil || repo.Suspended {
		return err
	}
	if err := t.awaitImportTurn(ctx, repo); err != nil {
		return err
	}
	sweptAt, err := t.store.SweptAt(ctx, repo.ID)
	if err != nil {
		return err
	}
	if job.Page == "" {
		job.Began = time.Now()
	}
	asked := time.Now()
	page, err := t.app.Installation(repo.InstallationID).UpdatedPage(ctx, repo.Name, window(sweptAt, job.Began), job.Page)
	switch {
	case github.Refused(err, http.StatusMovedPermanently) && job.Page == "":
		return t.obeyLimit(ctx, t.store.DB, repo, t.refreshName(ctx, t.store.DB, repo))
	case github.Missing(err):
		return nil // Its issues are turned off, or the App has left it unannounced.
	case err != nil:
		return t.obeyLimit(ctx, t.store.DB, repo, err)
	}
	return t.store.Tx(ctx, func(tx store.DB) error {
		if err := catchUp(ctx, tx, repo, asked, slices.DeleteFunc(page.Items, func(i github.Issue) bool { return i.PullRequest != nil })); err != nil {
			return err
		}
		if job.Page = page.Next; job.Page != "" {
			return tx.Enqueue(ctx, store.ImportQueue, job)
		}
		return tx.SetSweptAt(ctx, repo.ID, job.Began)
	})
}

func (t *Triager) sweepAll(ctx context.Context) error {
	repos, err := t.store.Repositories(ctx, 0)
	if err != nil {
		return err
	}
	var jobs []river.JobArgs
	for _, repo := range repos {
		if !repo.Suspended && !repo.Archived {
			jobs = append(jobs, store.SweepJob{RepositoryID: repo.ID})
		}
	}
	return t.store.Enqueue(ctx, store.ImportQueue, jobs...)
}

func catchUp(ctx context.Context, tx store.DB, repo store.Repository, asked time.Time, live []github.Issue) error {
	unheard, err := tx.Unheard(ctx, repo, live)
	if err != nil {
		return err
	}
	var jobs []river.JobArgs
	for _, issue := range live {
		// Times go to the second, so a change can also hide behind the stored one.
		changed, err := tx.SaveIssues(ctx, repo.ID, store.Sighting{Latest: true, At: asked}, issue)
		if err != nil {
			return err
		}
		if changed || slices.Contains(unheard, issue.Number) {
			ref := store.IssueRef{RepositoryID: repo.ID, Number: issue.Number}
			jobs = append(jobs, store.ReconcileJob{IssueRef: ref, Cause: "sweep", Reread: !issue.HasNoComments()})
		}
	}
	return tx.Enqueue(ctx, store.BulkQueue, jobs...)
}

// Prune deletes old deliveries, and whatever else has had its time.
func (t *Triager) Prune(ctx context.Context, _ store.PruneJob) error {
	more, err := t.store.Prune(ctx)
	if more {
		return lockWait
	}
	return err
}
