package catalogsync

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/repofiles"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A checker judges a pull request's changes, and returns nil if none is its business.
type checker func(ctx context.Context, db store.DB, repo store.Repository, commit string, changes []github.Change) (*github.Check, error)

// checkPull runs checkers on a pull request. Posting the result is a job of its
// own, so that waiting for a turn to write does not repeat the work.
func (s *Syncer) checkPull(ctx context.Context, job jobs.Check, judges ...checker) error {
	return s.onPull(ctx, job.IssueRef, func(db *store.Locked, repo store.Repository) error {
		client := s.app.Installation(repo.InstallationID)
		if job.Number == 0 { // Someone has pressed "Re-run".
			var err error
			job.Number, err = client.CheckedPull(ctx, repo.Name, job.Commit)
			if job.Number == 0 {
				return step.Wrap("finding the commit's pull request", err)
			}
		}
		changes, err := client.Changes(ctx, github.IssueName{Repo: repo.Name, Number: job.Number})
		if err != nil {
			return fmt.Errorf("listing the pull request's files: %w", err)
		}
		var posts []river.JobArgs
		for _, judge := range judges {
			if result, err := judge(ctx, db.DB, repo, job.Commit, changes); err != nil {
				return err
			} else if result != nil {
				posts = append(posts, jobs.PostCheck{IssueRef: job.IssueRef, Check: *result, Person: job.Person, Cause: job.Cause})
			}
		}
		return db.Jobs().Enqueue(ctx, jobs.BulkQueue, posts...)
	})
}

// PostCheck adds a check's result to its pull request. If there has been another push
// by the time that its turn comes, it is dropped: only the latest commit's check counts.
func (s *Syncer) PostCheck(ctx context.Context, job jobs.PostCheck) error {
	return s.onPull(ctx, job.IssueRef, func(db *store.Locked, repo store.Repository) error {
		action := store.Action{Number: job.Number, Kind: policy.CreateCheck, Detail: job.Check.Title, Cause: job.Cause, Person: job.Person}
		if err := s.pacer.AwaitTurn(ctx, db, repo, action); err != nil {
			return err
		}
		client, pull := s.app.Installation(repo.InstallationID), github.IssueName{Repo: repo.Name, Number: job.Number}
		// If GitHub does not say which is the latest, the check is posted.
		if head, _ := client.Head(ctx, pull); head != "" && head != job.Check.Commit {
			return nil
		}
		return s.pacer.Perform(ctx, db, repo, action, func() error { return client.CreateCheck(ctx, pull, job.Check) })
	})
}

// onPull works on a pull request, unless its repository cannot be written to.
func (s *Syncer) onPull(ctx context.Context, pull github.IssueRef, work func(*store.Locked, store.Repository) error) error {
	db, err := s.store.LockIssue(ctx, pull)
	if err != nil {
		return fmt.Errorf("locking the issue: %w", err)
	}
	defer db.Release(ctx)
	repo, err := db.Repository(ctx, pull.RepositoryID)
	if err != nil || !repo.Policy().AllowsChecks() {
		return step.Wrap("loading the repository", err)
	}
	if err := pace.AwaitLimit(repo); err != nil {
		return err
	}
	return s.pacer.ObeyLimit(ctx, db.DB, repo, work(db, repo))
}

func annotate(problems filefmt.Problems) []github.Annotation {
	annotations := make([]github.Annotation, len(problems))
	for i, p := range problems {
		annotations[i] = github.Annotation(p)
	}
	return annotations
}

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
		result.Summary = "Each is marked in `" + changes[i].Path + "`. If this is merged, the last good settings stay in force; with none, Dejaplan only observes."
	}
	return result, nil
}
