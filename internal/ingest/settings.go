package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/repofiles"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// RefreshSettings reads a repository's settings, if they may have changed.
func (in *Ingester) RefreshSettings(ctx context.Context, job jobs.Settings) error {
	repo, err := in.store.Repository(ctx, job.RepositoryID)
	if err != nil || repo.Suspended || !repo.SettingsStale {
		return step.Wrap("loading the repository", err)
	}
	return in.pacer.ObeyLimit(ctx, in.store.DB, repo, in.readSettings(ctx, in.store.DB, repo))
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
		read.Problem = problems.Error()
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
		// Which issues wait for a maintainer depends on the settings.
		if now, err := tx.Repository(ctx, repo.ID); err != nil || reflect.DeepEqual(now.Settings(), repo.Settings()) {
			return step.Wrap("loading the repository", err)
		}
		return tx.Replan(ctx, store.Held{RepositoryID: repo.ID}, "the settings changed")
	})
}
