package ingest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/store"
)

// RefreshSettings reads a repository's settings, if they may have changed.
func (in *Ingester) RefreshSettings(ctx context.Context, job store.SettingsJob) error {
	repo, err := in.store.Repository(ctx, job.RepositoryID)
	if err != nil || repo.Suspended || !repo.SettingsStale {
		return err
	}
	return in.pacer.ObeyLimit(ctx, in.store.DB, repo, in.readSettings(ctx, in.store.DB, repo))
}

// readSettings reads and stores the settings on a repository's default branch.
func (in *Ingester) readSettings(ctx context.Context, db store.DB, repo store.Repository) error {
	if err := pace.AwaitLimit(repo); err != nil {
		return err
	}
	var read store.SettingsRead
	for _, path := range settings.Paths() {
		source, problems, err := FetchSettings(ctx, in.app, repo, path, "")
		switch {
		case github.Missing(err):
			continue
		case github.Refused(err, http.StatusMovedPermanently):
			if err := in.refreshName(ctx, db, repo); err != nil {
				return err
			}
			return err
		case github.Refused(err, http.StatusForbidden):
			read.Problem = fmt.Sprintf("%s cannot be read; let the App read the repository's contents", path)
		case err != nil:
			return err
		case len(problems) > 0:
			read.Problem, read.Broken = problems.Error(), true
		default:
			read.Source = &source
		}
		break
	}
	if read.Problem != "" && read.Problem != repo.SettingsProblem {
		in.log.Warn("settings not used", "repo", repo.Name, "problem", read.Problem)
	}
	return db.Tx(ctx, func(tx store.DB) error {
		if err := tx.SaveSettings(ctx, repo, read); err != nil {
			return err
		}
		// Which issues wait for a maintainer depends on the settings.
		if now, err := tx.Repository(ctx, repo.ID); err != nil || reflect.DeepEqual(now.Settings(), repo.Settings()) {
			return err
		}
		return errors.Join(tx.FillLabelRoles(ctx, repo), tx.Replan(ctx, store.Held{RepositoryID: repo.ID}, "the settings changed"))
	})
}

// FetchSettings fetches a settings file at a commit or, for "", from the default branch.
func FetchSettings(ctx context.Context, app *github.App, repo store.Repository, path, commit string) (source string, problems filefmt.Problems, err error) {
	file, err := app.Installation(repo.InstallationID).File(ctx, repo.Name, path, commit)
	if err != nil {
		return "", nil, err
	}
	if file.Size > settings.MaxSize {
		return "", filefmt.Problems{{Path: path, Line: 1, Message: fmt.Sprintf("the file is over %d KiB", settings.MaxSize>>10)}}, nil
	}
	source = filefmt.StorableText(file.Content)
	_, problems = settings.Parse(path, source)
	return source, problems, nil
}
