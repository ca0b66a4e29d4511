package triage

import (
	"context"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A checker judges a pull request's changes, and returns nil if none is its business.
type checker func(ctx context.Context, db store.DB, repo store.Repository, commit string, changes []github.Change) (*github.Check, error)

// checkPull runs a checker on a pull request. Posting the result is a job of its
// own, so that waiting for a turn to write does not repeat the work.
func (t *Triager) checkPull(ctx context.Context, job store.CheckJob, judge checker) error {
	return t.onPull(ctx, job.IssueRef, func(db *store.Locked, repo store.Repository) error {
		changes, err := t.app.Installation(repo.InstallationID).Changes(ctx, github.IssueName{Repo: repo.Name, Number: job.Number})
		if err != nil {
			return err
		}
		check, err := judge(ctx, db.DB, repo, job.Commit, changes)
		if err != nil || check == nil {
			return err
		}
		return db.Enqueue(ctx, store.BulkQueue, store.PostCheckJob{IssueRef: job.IssueRef, Check: *check, Cause: job.Cause})
	})
}

// PostCheck adds a check's result to its pull request.
func (t *Triager) PostCheck(ctx context.Context, job store.PostCheckJob) error {
	return t.onPull(ctx, job.IssueRef, func(db *store.Locked, repo store.Repository) error {
		if err := db.LockWrites(ctx, repo.InstallationID); err != nil {
			return err
		}
		client := t.app.Installation(repo.InstallationID)
		return t.perform(ctx, db, repo, attempt{
			Action: store.Action{Number: job.Number, Kind: store.CreateCheck, Detail: job.Check.Title, Cause: job.Cause},
			send:   func(ctx context.Context) error { return client.CreateCheck(ctx, repo.Name, job.Check) },
		})
	})
}

// onPull works on a pull request, unless its repository cannot be written to.
func (t *Triager) onPull(ctx context.Context, pull store.IssueRef, work func(*store.Locked, store.Repository) error) error {
	db, err := t.store.LockIssue(ctx, pull)
	if err != nil {
		return err
	}
	defer db.Release(ctx)
	repo, err := db.Repository(ctx, pull.RepositoryID)
	if err != nil || repo.Suspended || repo.Archived || repo.Paused {
		return err
	}
	if err := awaitLimit(repo); err != nil {
		return err
	}
	return t.obeyLimit(ctx, db.DB, repo, work(db, repo))
}

func annotate(problems filefmt.Problems) []github.Annotation {
	annotations := make([]github.Annotation, len(problems))
	for i, p := range problems {
		annotations[i] = github.Annotation(p)
	}
	return annotations
}
