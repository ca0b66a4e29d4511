package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Sweep reads a page of a repository's recently updated issues, and has those
// reconciled that changed unheard. With no repository, it queues itself for each.
func (in *Ingester) Sweep(ctx context.Context, job jobs.Sweep) error {
	if job.RepositoryID == 0 {
		return in.sweepAll(ctx)
	}
	repo, err := in.store.Repository(ctx, job.RepositoryID)
	if err != nil || repo.Suspended {
		return step.Wrap("loading the repository", err)
	}
	if err := in.AwaitImportTurn(ctx, in.store.DB, repo); err != nil {
		return err
	}
	sweptAt, err := in.store.SweptAt(ctx, repo.ID)
	if err != nil {
		return fmt.Errorf("loading when the last sweep was: %w", err)
	}
	asked := time.Now()
	if job.Page == "" {
		// During an outage, its name may have passed to another repository.
		job.Began, err = asked, in.refreshName(ctx, in.store.DB, repo)
	}
	var page github.Page[github.Issue]
	if err == nil {
		page, err = in.app.Installation(repo.InstallationID).UpdatedPage(ctx, repo.Name, window(sweptAt, job.Began), job.Page)
	}
	if github.Missing(err) {
		return nil // Its issues are turned off, or the App has left it unannounced.
	} else if err != nil {
		return in.pacer.ObeyLimit(ctx, in.store.DB, repo, err)
	}
	return in.store.Tx(ctx, func(tx store.DB) error {
		if err := catchUp(ctx, tx, repo, asked, slices.DeleteFunc(page.Items, func(i github.Issue) bool { return i.PullRequest != nil })); err != nil {
			return err
		}
		job.Page = page.Next
		if job.Page != "" {
			return tx.Jobs().Enqueue(ctx, jobs.ImportQueue, job)
		}
		if err := rereadCited(ctx, tx, repo.ID); err != nil {
			return err
		}
		return tx.SetSweptAt(ctx, repo.ID, job.Began)
	})
}

// rereadCited has the issues fetched again whose comments open reports are being sent to.
// GitHub sends no event when a comment is hidden.
func rereadCited(ctx context.Context, tx store.DB, repositoryID int64) error {
	cited, err := tx.CitedIssues(ctx, repositoryID)
	if err != nil {
		return fmt.Errorf("listing the issues that reports are sent to: %w", err)
	}
	return tx.Jobs().Enqueue(ctx, jobs.ImportQueue, jobs.Reconciles(jobs.Reconcile{Cause: citedCause, Reread: true}, cited)...)
}

func (in *Ingester) sweepAll(ctx context.Context) error {
	repos, err := in.store.Repositories(ctx, 0)
	if err != nil {
		return fmt.Errorf("loading the repositories: %w", err)
	}
	next := []river.JobArgs{jobs.Discover{}}
	for _, repo := range repos {
		if !repo.Suspended && !repo.Archived {
			next = append(next, jobs.Sweep{RepositoryID: repo.ID}, jobs.Releases{RepositoryID: repo.ID}, jobs.OwnSignatures{RepositoryID: repo.ID})
		}
	}
	return in.store.Jobs().Enqueue(ctx, jobs.ImportQueue, next...)
}

// catchUp stores the issues that GitHub listed at some time, and queues those that changed unheard.
func catchUp(ctx context.Context, tx store.DB, repo store.Repository, asked time.Time, live []github.Issue) error {
	var next []river.JobArgs
	for _, issue := range live {
		job := jobs.Reconcile{IssueRef: github.IssueRef{RepositoryID: repo.ID, Number: issue.Number}, Cause: jobs.SweepCause, Reread: !issue.HasNoComments()}
		trace, err := tx.Trace(ctx, job.IssueRef)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("looking up #%d: %w", issue.Number, err)
		}
		queued, err := tx.Jobs().Waiting(ctx, job)
		if err != nil {
			return fmt.Errorf("looking for an earlier sweep's job for #%d: %w", issue.Number, err)
		}
		// Times go to the second, so a change can also hide behind the stored one.
		changed, err := tx.SaveIssue(ctx, repo.ID, store.Arrival{Latest: true, At: asked}, issue)
		if err != nil {
			return fmt.Errorf("saving #%d: %w", issue.Number, err)
		}
		if changed || !queued && missed(trace, issue, repo.WatchedSince) {
			// After a restored backup, the bot's own labels may be among what was missed.
			job.Reread = job.Reread || len(issue.Labels) > 0
			next = append(next, job)
		}
	}
	return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, next...)
}

// missed reports whether a stored issue needs a job, given how GitHub lists it and when the App was installed.
func missed(stored store.Trace, live github.Issue, installed time.Time) bool {
	sinceInstall := !stored.CreatedAt.Before(installed)
	switch {
	case stored.Gone:
		return false
	case stored.UpdatedAt.Before(live.UpdatedAt), stored.Held == policy.Queued:
		return true
	case stored.Verdict == "" && sinceInstall && !stored.SeenFiled:
		return true // Only the import has seen it.
	}
	// The time alone can miss a comment whose delivery was lost, because a later delivery brings the
	// stored time up to date. So comments are counted too, except on old issues about something else.
	matters := sinceInstall || stored.SeenFiled || stored.Verdict.IsReport()
	return matters && live.Comments != nil && *live.Comments != stored.Comments
}

// Prune deletes old deliveries, and whatever else has had its time.
func (in *Ingester) Prune(ctx context.Context, _ jobs.Prune) error {
	more, err := in.store.Prune(ctx)
	if more {
		return pace.LockWait
	}
	// An issue whose job was given up stays queued. Once its grant has expired, this moves
	// it to those that wait for a maintainer.
	return errors.Join(err, in.store.Replan(ctx, store.Held{Holds: []policy.Hold{policy.Queued}, For: policy.GrantLife}, "a week in the queue"))
}
