package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// locateTimeout leaves a job the time to say that it ran out.
const locateTimeout = jobTimeout - 2*time.Second

// locate looks for an issue's error in the provider's source, and stores what it finds. A failure is
// stored too, and not tried again: the maintainer is looking at the page, and can ask again.
func (r *runner) locate(ctx context.Context, job jobs.Locate) error {
	// One runs at a time, whatever the repository, since it holds the provider's Go in memory.
	db, err := r.store.LockJob(ctx, job, 0)
	if err != nil {
		return err
	}
	defer db.Release(ctx)
	issue, err := db.Issue(ctx, job.IssueRef)
	if err := cmp.Or(store.Obsolete(err), pace.AwaitLimit(issue.Repository)); err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, locateTimeout)
	defer cancel()
	source := &provider{client: r.app.Installation(issue.Repository.InstallationID), repo: issue.Repository.Name}
	source.releases, err = db.ReleaseTags(ctx, job.RepositoryID)
	if err != nil {
		return fmt.Errorf("loading the releases: %w", err)
	}
	found, err := source.trace(bounded, report.Parse(issue.Source))
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		found.Problem = fmt.Sprintf(`the source could not be fetched and read in %v; run "bot locate" in a checkout`, locateTimeout)
	case err != nil:
		found.Problem = err.Error()
	}
	repoURL := github.RepoURL(issue.URL)
	if note, ok := found.SuggestedFix(repoURL, job.Number, time.Now()); ok && found.Problem == "" {
		found.Note = &note
	}
	answer := explain.Places(found.Answer, explain.Searched{RepoURL: repoURL, Commit: found.Commit, Tag: found.Tag, Instead: "the default branch"})
	if found.Problem != "" {
		answer = explain.NoPlace(found.Problem)
	}
	return db.SaveLocated(ctx, job, found, answer)
}
