package ingest

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// ReadReleases stores a page of a repository's releases, and has the bugs decided again that they may
// fix. A delivery only says to look, so one that is late or lost does no harm.
func (in *Ingester) ReadReleases(ctx context.Context, job jobs.Releases) error {
	db, err := in.store.LockJob(ctx, job, job.RepositoryID)
	if err != nil {
		return fmt.Errorf("locking the job: %w", err)
	}
	defer db.Release(ctx)
	repo, err := db.Repository(ctx, job.RepositoryID)
	if err != nil || repo.Suspended {
		return step.Wrap("loading the repository", err)
	}
	listedBefore, err := db.ReleasesListed(ctx, repo.ID)
	if err == nil && job.Tag == "" {
		err = in.AwaitImportTurn(ctx, db.DB, repo)
	}
	if err := cmp.Or(err, pace.AwaitLimit(repo)); err != nil {
		return err
	}
	if job.Page == "" {
		job.Began = time.Now()
	}
	page, err := in.app.Installation(repo.InstallationID).ReleasePage(ctx, repo.Name, job.Page)
	switch {
	case job.Page != "" && github.Refused(err, http.StatusUnprocessableEntity): // That is as far as GitHub's list goes.
	case github.Withheld(err), github.Refused(err, http.StatusMovedPermanently):
		return nil // All else works without them, and the next sweep tries again.
	case err != nil:
		return in.pacer.ObeyLimit(ctx, db.DB, repo, err)
	}

	var releases []learn.Release
	for _, r := range page.Items {
		if full, ok := learn.NewRelease(repo.Name, r.Tag, r.URL, r.Notes, r.PublishedAt); ok && r.IsFull() {
			full.Imported = !listedBefore && r.Tag != job.Tag
			releases = append(releases, full)
			job.Seen = append(job.Seen, r.Tag)
		}
	}
	job.Page = page.Next
	job.All = job.All || job.Tag != "" || !listedBefore
	return db.Tx(ctx, func(tx store.DB) error { return saveReleases(ctx, tx, job, releases) })
}

// saveReleases stores a page, and queues the job for the next if that is wanted.
func saveReleases(ctx context.Context, tx store.DB, next jobs.Releases, releases []learn.Release) error {
	// Take the repository's lock first. Otherwise a job that is deciding an issue now could
	// save a decision without these releases, and never be queued again.
	if err := tx.LockRepository(ctx, next.RepositoryID); err != nil {
		return fmt.Errorf("locking the repository: %w", err)
	}
	news, err := tx.SaveReleases(ctx, next.RepositoryID, releases)
	if err != nil {
		return fmt.Errorf("saving the releases: %w", err)
	}
	switch {
	case next.Page == "":
		news, err = tx.FinishReleases(ctx, next.RepositoryID, next.Seen, next.Began, news)
	case next.All:
		err = tx.Jobs().Enqueue(ctx, jobs.BulkQueue, next)
	}
	if err != nil {
		return fmt.Errorf("ending the page of releases: %w", err)
	}
	bugs, err := tx.ConcernedBy(ctx, next.RepositoryID, news)
	if err != nil {
		return fmt.Errorf("finding the bugs that the releases concern: %w", err)
	}
	return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconciles(jobs.Reconcile{Cause: strings.TrimSpace("releases " + next.Tag)}, bugs)...)
}
