package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/repofiles"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// RefreshSettings reads a repository's settings, if they may have changed.
func (in *Ingester) RefreshSettings(ctx context.Context, job jobs.Settings) error {
	return in.RefreshSettingsOn(ctx, in.store.DB, job.RepositoryID)
}

// RefreshSettingsOn is RefreshSettings for a job that holds a connection already.
func (in *Ingester) RefreshSettingsOn(ctx context.Context, db store.DB, repositoryID int64) error {
	repo, err := db.Repository(ctx, repositoryID)
	if err != nil || repo.Suspended || !repo.SettingsStale {
		return step.Wrap("loading the repository", err)
	}
	return in.pacer.ObeyLimit(ctx, db, repo, in.readSettings(ctx, db, repo))
}

// readSettings reads and stores the settings on a repository's default branch.
func (in *Ingester) readSettings(ctx context.Context, db store.DB, repo store.Repository) error {
	if err := pace.AwaitLimit(repo); err != nil {
		return err
	}
	source, err := repofiles.Settings(ctx, repofiles.OnGitHub{Client: in.app.Installation(repo.InstallationID), Repo: repo.Name})
	read := store.SettingsRead{Source: source}
	switch problems, invalid := errors.AsType[filefmt.Problems](err); {
	case invalid:
		read = store.SettingsRead{Problem: problems.Error()}
	case github.Refused(err, http.StatusMovedPermanently):
		return cmp.Or(in.refreshName(ctx, db, repo), err)
	case github.Refused(err, http.StatusForbidden):
		read.Problem = settings.Paths()[0] + " cannot be read; let the App read the repository's contents"
	case err != nil:
		return fmt.Errorf("reading the settings: %w", err)
	}
	if read.Problem != "" && read.Problem != repo.SettingsProblem {
		in.log.Warn("settings not used", "repo", repo.Name, "problem", read.Problem)
	}
	return db.Tx(ctx, func(tx store.DB) error {
		if err := tx.SaveSettings(ctx, repo, read); err != nil {
			return fmt.Errorf("saving the settings: %w", err)
		}
		now, err := tx.Repository(ctx, repo.ID)
		if err != nil || reflect.DeepEqual(now.Settings(), repo.Settings()) {
			return step.Wrap("loading the repository", err)
		}
		if err := rejudgeKinds(ctx, tx, repo.ID, repo.Settings().Kinds(), now.Settings().Kinds()); err != nil {
			return err
		}
		// Which issues wait for a maintainer depends on the settings.
		return tx.Replan(ctx, store.Held{RepositoryID: repo.ID}, "the settings changed")
	})
}

// rejudgeKinds has the stored issues read for each kind of error that has been turned on or off.
func rejudgeKinds(ctx context.Context, tx store.DB, repositoryID int64, before, after []report.Kind) error {
	changed := slices.DeleteFunc(report.Kinds(), func(k report.Kind) bool { return slices.Contains(before, k) == slices.Contains(after, k) })
	if len(changed) == 0 {
		return nil
	}
	// Take the repository's lock first. Otherwise an import could pass a page over by the old
	// settings, and store it only after the job has looked.
	if err := tx.LockRepository(ctx, repositoryID); err != nil {
		return fmt.Errorf("locking the repository: %w", err)
	}
	revision, err := tx.RevisionInForce(ctx)
	if err != nil {
		return fmt.Errorf("asking which catalog is in force: %w", err)
	}
	return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Rejudge{Revision: revision, RepositoryID: repositoryID, Kinds: changed})
}
