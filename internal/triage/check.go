package triage

import (
	"context"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/yamlfile"
)

// A checker judges a pull request's changes, and returns nil if none is its business.
type checker func(ctx context.Context, db store.DB, repo store.Repository, commit string, changes []github.Change) (*github.Check, error)

// checkPull adds a checker's result to a pull request.
func (t *Triager) checkPull(ctx context.Context, job store.CheckJob, judge checker) error {
	db, err := t.store.LockIssue(ctx, job.IssueRef)
	if err != nil {
		return err
	}
	defer db.Release(ctx)
	repo, err := db.Repository(ctx, job.RepositoryID)
	if err != nil || repo.Suspended || repo.Archived || repo.Paused {
		return err
	}
	return t.obeyLimit(ctx, db.DB, repo, t.check(ctx, db, repo, job, judge))
}

func (t *Triager) check(ctx context.Context, db *store.Locked, repo store.Repository, job store.CheckJob, judge checker) error {
	if err := awaitLimit(repo); err != nil {
		return err
	}
	client := t.app.Installation(repo.InstallationID)
	changes, err := client.Changes(ctx, github.IssueName{Repo: repo.Name, Number: job.Number})
	if err != nil {
		return err
	}
	check, err := judge(ctx, db.DB, repo, job.Commit, changes)
	if err != nil || check == nil {
		return err
	}
	if err := db.LockWrites(ctx, repo.InstallationID); err != nil {
		return err
	}
	return t.perform(ctx, db, repo, attempt{
		Action: store.Action{Number: job.Number, Kind: store.CreateCheck, Detail: check.Title, Cause: job.Cause},
		send:   func(ctx context.Context) error { return client.CreateCheck(ctx, repo.Name, *check) },
	})
}

func annotate(problems yamlfile.Problems) []github.Annotation {
	annotations := make([]github.Annotation, len(problems))
	for i, p := range problems {
		annotations[i] = github.Annotation(p)
	}
	return annotations
}
