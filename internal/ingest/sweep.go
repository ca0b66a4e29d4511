package ingest

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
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
		return err
	}
	if err := awaitRecovery(ctx, in.store.DB); err != nil {
		return err
	}
	if err := in.AwaitImportTurn(ctx, in.store.DB, repo); err != nil {
		return err
	}
	sweptAt, err := in.store.SweptAt(ctx, repo.ID)
	if err != nil {
		return err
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
		return err
	}
	next := []river.JobArgs{jobs.Discover{}}
	for _, repo := range repos {
		if !repo.Suspended && !repo.Archived {
			next = append(next, jobs.Sweep{RepositoryID: repo.ID}, jobs.Releases{RepositoryID: repo.ID}, jobs.OwnSignatures{RepositoryID: repo.ID})
		}
	}
	return in.store.Jobs().Enqueue(ctx, jobs.ImportQueue, next...)
}

func catchUp(ctx context.Context, tx store.DB, repo store.Repository, asked time.Time, live []github.Issue) error {
	missed, err := tx.MissedUpdates(ctx, repo, live)
	if err != nil {
		return err
	}
	var next []river.JobArgs
	for _, issue := range live {
		// Times go to the second, so a change can also hide behind the stored one.
		changed, err := tx.SaveIssues(ctx, repo.ID, store.Arrival{Latest: true, At: asked}, issue)
		if err != nil {
			return err
		}
		if changed || slices.Contains(missed, issue.Number) {
			ref := github.IssueRef{RepositoryID: repo.ID, Number: issue.Number}
			// After a restored backup, the bot's own comment and labels may be among what was missed.
			next = append(next, jobs.Reconcile{IssueRef: ref, Cause: jobs.SweepCause, Reread: !issue.HasNoComments() || len(issue.Labels) > 0})
		}
	}
	return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, next...)
}
