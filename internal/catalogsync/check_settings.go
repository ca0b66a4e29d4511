package catalogsync

import (
	"context"
	"slices"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/ingest"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/store"
)

// CheckSettings reports on the settings file of a pull request that changes it.
// The file is only data here: it takes effect when it reaches the default branch.
func (s *Syncer) CheckSettings(ctx context.Context, job store.CheckJob) error {
	return s.checkPull(ctx, job, s.settingsCheck)
}

func (s *Syncer) settingsCheck(ctx context.Context, _ store.DB, repo store.Repository, commit string, changes []github.Change) (*github.Check, error) {
	i := slices.IndexFunc(changes, func(c github.Change) bool { return !c.Removed() && slices.Contains(settings.Paths(), c.Path) })
	if i < 0 {
		return nil, nil
	}
	_, problems, err := ingest.FetchSettings(ctx, s.app, repo, changes[i].Path, commit)
	result := &github.Check{
		Name: "Dejaplan settings", Commit: commit, Annotations: annotate(problems),
		Title: "The settings are valid", Summary: "They take effect once this is merged.",
	}
	if len(problems) > 0 {
		result.Title = "The settings have mistakes"
		result.Summary = "Each is marked in `" + changes[i].Path + "`. If this is merged, the last good settings stay in force; with none, the bot only observes."
	}
	return result, err
}
