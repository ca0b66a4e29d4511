package catalogsync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/repofiles"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// LoadOwn puts the signatures on a repository's default branch in force, for that repository
// alone. If anything is wrong with them, the last good ones stay.
func (s *Syncer) LoadOwn(ctx context.Context, job jobs.OwnSignatures) error {
	db, err := s.store.LockJob(ctx, job, job.RepositoryID)
	if err != nil {
		return fmt.Errorf("locking the job: %w", err)
	}
	defer db.Release(ctx)
	repo, err := db.Repository(ctx, job.RepositoryID)
	if err != nil || repo.Suspended {
		return step.Wrap("loading the repository", err)
	}
	base, err := s.InForce(ctx, db.DB)
	if err := cmp.Or(err, pace.AwaitLimit(repo)); err != nil {
		return err
	}
	source := repofiles.OnGitHub{Client: s.app.Installation(repo.InstallationID), Repo: repo.Name}
	entries, err := repofiles.ListSignatures(ctx, source)
	var own store.OwnSignatures
	for _, e := range entries {
		own.Listing += fmt.Sprintln(e.SHA, e.Path)
	}
	if err == nil && own.Listing == repo.Own.Listing && repo.Own.Problem == "" {
		return nil
	} else if err == nil {
		own.Files, err = repofiles.Signatures(ctx, source, entries)
	}
	if err == nil {
		_, err = ownVetter(repo, base).inTime(ctx, own.Files, repofiles.SignaturesFolder)
	}
	switch problems, invalid := errors.AsType[filefmt.Problems](err); {
	case invalid:
		own.Files, own.Problem = repo.Own.Files, problems.Error()
	case github.Withheld(err), github.Refused(err, http.StatusMovedPermanently):
		return nil // The settings say so already, and the next sweep tries again.
	case err != nil:
		return s.pacer.ObeyLimit(ctx, db.DB, repo, err)
	}
	return db.Tx(ctx, func(tx store.DB) error {
		if err := tx.SaveOwnSignatures(ctx, repo.ID, own); err != nil || slices.Equal(own.Files, repo.Own.Files) {
			return step.Wrap("saving the repository's own signatures", err)
		}
		return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Rejudge{Revision: base.Revision(), RepositoryID: repo.ID})
	})
}

// A vetter builds a catalog with some files, and checks it.
type vetter func(context.Context, []catalog.File) (*catalog.Catalog, error)

// inTime vets files that anyone may have written. If time runs out, that is their mistake, and
// is marked at a path. Were it the job's failure, they would take a worker again at every retry.
func (vet vetter) inTime(ctx context.Context, files []catalog.File, path string) (*catalog.Catalog, error) {
	budget, cancel := context.WithTimeout(ctx, pace.WorkBudget)
	defer cancel()
	c, err := vet(budget, files)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return nil, filefmt.Problems{{Path: path, Line: 1, Message: fmt.Sprintf(
			"checking these files takes too long (over %s); shorten their examples, or simplify their patterns", pace.WorkBudget)}}
	}
	return c, err
}

// ownVetter vets a repository's own signatures, on top of a base.
func ownVetter(repo store.Repository, base *catalog.Catalog) vetter {
	return func(ctx context.Context, files []catalog.File) (*catalog.Catalog, error) {
		return check.VetOwn(ctx, repo.Catalog(base), base, files)
	}
}
