package catalogsync

import (
	"context"
	"errors"
	"slices"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/repofiles"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// CheckSettings reports on a pull request that changes the repository's settings, or its own
// signatures. They are only data here: they take effect when they reach the default branch.
func (s *Syncer) CheckSettings(ctx context.Context, job jobs.Check) error {
	return s.checkPull(ctx, job, s.settingsCheck, s.ownCheck)
}

func (s *Syncer) settingsCheck(ctx context.Context, _ store.DB, repo store.Repository, commit string, changes []github.Change) (*github.Check, error) {
	i := slices.IndexFunc(changes, func(c github.Change) bool { return !c.Removed() && slices.Contains(settings.Paths(), c.Path) })
	if i < 0 {
		return nil, nil
	}
	_, err := repofiles.Settings(ctx, repofiles.OnGitHub{Client: s.app.Installation(repo.InstallationID), Repo: repo.Name, Commit: commit})
	problems, invalid := errors.AsType[filefmt.Problems](err)
	if err != nil && !invalid {
		return nil, step.Wrap("reading the settings", err)
	}
	result := &github.Check{
		Name: "Dejaplan settings", Commit: commit, Annotations: annotate(problems),
		Title: "The settings are valid", Summary: "They take effect once this is merged.",
	}
	if len(problems) > 0 {
		result.Title = "The settings have mistakes"
		result.Summary = "Each is marked in `" + changes[i].Path + "`. If this is merged, the last good settings stay in force; with none, the bot only observes."
	}
	return result, nil
}
