package triage

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/store"
)

// RefreshSettings reads a repository's settings, if they may have changed.
func (t *Triager) RefreshSettings(ctx context.Context, job store.SettingsJob) error {
	repo, err := t.store.Repository(ctx, job.RepositoryID)
	if err != nil || repo.Suspended || !repo.SettingsStale {
		return err
	}
	return t.obeyLimit(ctx, t.store.DB, repo, t.readSettings(ctx, t.store.DB, repo))
}

func (t *Triager) readSettings(ctx context.Context, db store.DB, repo store.Repository) error {
	if err := awaitLimit(repo); err != nil {
		return err
	}
	var read store.SettingsRead
	for _, path := range settings.Paths() {
		source, problems, err := t.fetchSettings(ctx, repo, path, "")
		switch {
		case github.Missing(err):
			continue
		case github.Refused(err, http.StatusMovedPermanently):
			if err := t.refreshName(ctx, db, repo); err != nil {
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
		t.log.Warn("settings not used", "repo", repo.Name, "problem", read.Problem)
	}
	return db.SaveSettings(ctx, repo, read)
}

func (t *Triager) fetchSettings(ctx context.Context, repo store.Repository, path, commit string) (source string, problems filefmt.Problems, err error) {
	file, err := t.app.Installation(repo.InstallationID).File(ctx, repo.Name, path, commit)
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

// CheckSettings reports on the settings file of a pull request that changes it.
// The file is only data here: it takes effect when it reaches the default branch.
func (t *Triager) CheckSettings(ctx context.Context, job store.CheckJob) error {
	return t.checkPull(ctx, job, t.settingsCheck)
}

func (t *Triager) settingsCheck(ctx context.Context, _ store.DB, repo store.Repository, commit string, changes []github.Change) (*github.Check, error) {
	i := slices.IndexFunc(changes, func(c github.Change) bool { return !c.Removed() && slices.Contains(settings.Paths(), c.Path) })
	if i < 0 {
		return nil, nil
	}
	_, problems, err := t.fetchSettings(ctx, repo, changes[i].Path, commit)
	check := &github.Check{
		Name: "Dejaplan settings", Commit: commit, Annotations: annotate(problems),
		Title: "The settings are valid", Summary: "They take effect once this is merged.",
	}
	if len(problems) > 0 {
		check.Title = "The settings have mistakes"
		check.Summary = "Each is marked in `" + changes[i].Path + "`. If this is merged, the last good settings stay in force; with none, the bot only observes."
	}
	return check, err
}
