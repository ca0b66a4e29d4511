package ingest

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// ReadReleases stores a repository's releases, and has the bugs decided again that they may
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
	listed, complete, err := in.app.Installation(repo.InstallationID).Releases(ctx, repo.Name, job.Tag != "" || job.All || !listedBefore)
	if github.Withheld(err) || github.Refused(err, http.StatusMovedPermanently) {
		return nil // All else works without them, and the next sweep tries again.
	} else if err != nil {
		return in.pacer.ObeyLimit(ctx, db.DB, repo, err)
	}
	var releases []learn.Release
	for _, r := range listed {
		if full, ok := learn.NewRelease(repo.Name, r.Tag, r.URL, r.Notes, r.PublishedAt); ok && r.IsFull() {
			full.Imported = !listedBefore && r.Tag != job.Tag
			releases = append(releases, full)
		}
	}
	return db.Tx(ctx, func(tx store.DB) error {
		// Take the repository's lock first. Otherwise a job that is deciding an issue now could
		// save a decision without these releases, and never be queued again.
		if err := tx.LockRepository(ctx, repo.ID); err != nil {
			return fmt.Errorf("locking the repository: %w", err)
		}
		news, err := tx.SaveReleases(ctx, repo.ID, releases, complete)
		if err != nil {
			return fmt.Errorf("saving the releases: %w", err)
		}
		bugs, err := tx.ConcernedBy(ctx, repo.ID, news)
		if err != nil {
			return fmt.Errorf("finding the bugs that the releases concern: %w", err)
		}
		return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconciles(jobs.Reconcile{Cause: strings.TrimSpace("releases " + job.Tag)}, bugs)...)
	})
}
