package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A recording is one run of Record, inside its transaction.
type recording struct {
	*Ingester
	*github.Event

	tx store.DB
	// at is when the delivery arrived, and cause names it for the action log.
	at    time.Time
	cause string
	// queue is for the issue's job. Deliveries that were missed in an outage come all at
	// once, so theirs are bulk work.
	queue string
}

// Record stores what a delivery tells, and queues the work that it may call for.
// It makes no call to GitHub, except perhaps once for the App's own name.
func (in *Ingester) Record(ctx context.Context, job jobs.Delivery) error {
	return in.store.Tx(ctx, func(tx store.DB) error {
		d, err := tx.TakeDelivery(ctx, job.GUID)
		if err != nil {
			return fmt.Errorf("loading the delivery: %w", store.Obsolete(err))
		}
		r := recording{in, d.Event, tx, d.ReceivedAt, d.Cause(), jobs.LiveQueue}
		if d.Recovered {
			r.queue = jobs.BulkQueue
		}
		switch d.Name {
		case github.InstallationEvent, github.RepositoriesEvent:
			return r.installation(ctx)
		case github.IssuesEvent, github.CommentEvent:
			return r.issue(ctx)
		default:
			return r.repository(ctx)
		}
	})
}

// RecordBatch records each of some deliveries. One that fails, or that there is no
// time for, gets a job of its own, so that it holds up none of the others.
// Those that have joined it are split among new batches. It stops while more pour in.
func (in *Ingester) RecordBatch(ctx context.Context, job *river.Job[jobs.Batch]) error {
	working, cancel := context.WithTimeout(ctx, 2*pace.WorkBudget)
	defer cancel()
	var left []river.JobArgs
	for _, guid := range job.Args.GUIDs {
		one := jobs.Delivery{GUID: guid}
		switch err := in.Record(working, one); {
		case errors.Is(err, jobs.ErrObsolete):
		case err != nil:
			left = append(left, one)
		case in.config.Bursting(job.Args.InstallationID):
			return pace.InLine{Wait: pace.LockWait, InstallationID: job.Args.InstallationID, For: []string{jobs.ForWorker}}
		}
	}
	joined, err := in.store.JoinedTo(ctx, job.ID)
	if err != nil {
		return fmt.Errorf("listing the deliveries that joined the batch: %w", err)
	}
	for guids := range slices.Chunk(joined, store.MaxBatch) {
		left = append(left, jobs.Batch{InstallationID: job.Args.InstallationID, GUIDs: guids})
	}
	return in.store.Jobs().Enqueue(ctx, jobs.LiveQueue, left...)
}

func (r recording) installation(ctx context.Context) error {
	id := r.Installation.ID
	if r.Name == github.InstallationEvent {
		state, changes := map[string]store.InstallationState{
			"created": store.Active, "unsuspend": store.Active, "suspend": store.Suspended, "deleted": store.Removed,
		}[r.Action]
		if changes {
			if err := r.tx.SetInstallationState(ctx, id, state, r.at); err != nil || state == store.Removed {
				return step.Wrap("saving the installation's state", err)
			}
			if state == store.Suspended {
				return r.suspend(ctx)
			}
		}
	}
	if r.Name == github.RepositoriesEvent && r.Action != "" || r.Action == "created" && len(r.Repositories) == 0 {
		// After a change from "all repositories" to "only some", only GitHub's list tells which are
		// left. The delivery about a new installation need not name any either.
		if err := r.tx.Jobs().Enqueue(ctx, jobs.ImportQueue, jobs.Discover{InstallationID: id}); err != nil {
			return err
		}
	}
	for _, repo := range r.Removed {
		if err := r.tx.RemoveRepository(ctx, id, repo.ID, r.at); err != nil {
			return fmt.Errorf("removing the repository: %w", err)
		}
	}
	var started []int64
	for _, repo := range slices.Concat(r.Repositories, r.Added) {
		installed, err := r.tx.SaveRepository(ctx, id, repo, r.at)
		if installed && err == nil {
			started, err = append(started, repo.ID), r.tx.SetAddedAt(ctx, repo.ID, r.at)
		}
		if err != nil {
			return err
		}
	}
	if r.Action == "unsuspend" || r.Action == "new_permissions_accepted" {
		repos, err := r.tx.Repositories(ctx, id)
		if err != nil {
			return fmt.Errorf("loading the repositories: %w", err)
		}
		started = nil
		for _, repo := range repos {
			started = append(started, repo.ID)
		}
	}
	for _, repositoryID := range started {
		if err := r.start(ctx, repositoryID); err != nil {
			return err
		}
	}
	return nil
}

// suspend has the issues planned again that wait for a label to come off, since the App
// will not be told when it does.
func (r recording) suspend(ctx context.Context) error {
	repos, err := r.tx.Repositories(ctx, r.Installation.ID)
	for _, repo := range repos {
		err = errors.Join(err, r.tx.Replan(ctx, store.Held{RepositoryID: repo.ID, Holds: []policy.Hold{policy.HoldLabel, policy.Ignored, policy.Backlog}}, r.cause))
	}
	return err
}

// start begins the work in a repository, or takes up what GitHub had refused.
func (r recording) start(ctx context.Context, repositoryID int64) error {
	if err := r.tx.StartImport(ctx, repositoryID, true); err != nil {
		return fmt.Errorf("starting the import: %w", err)
	}
	if err := r.expireFiles(ctx, repositoryID); err != nil {
		return err
	}
	refused, err := r.tx.ForgetRefusals(ctx, repositoryID)
	if err != nil {
		return fmt.Errorf("finding the closings to ask about again: %w", err)
	}
	next := jobs.Reconciles(jobs.Reconcile{Cause: ImportCause, Quiet: true}, refused)
	if r.Action == "new_permissions_accepted" {
		next = append(next, jobs.Releases{RepositoryID: repositoryID})
	}
	if err := r.tx.Jobs().Enqueue(ctx, jobs.ImportQueue, next...); err != nil {
		return err
	}
	return step.Wrap("queueing the held issues", r.tx.Replan(ctx, store.Held{RepositoryID: repositoryID, Holds: []policy.Hold{policy.Queued, policy.Unreachable}}, r.cause))
}

// expireFiles has what the bot reads from a default branch read again.
func (r recording) expireFiles(ctx context.Context, repositoryID int64) error {
	repo, err := r.tx.Repository(ctx, repositoryID)
	if err == nil && r.isCatalogRepo(repo.Name) {
		err = r.tx.Jobs().Enqueue(ctx, jobs.LiveQueue, jobs.Catalog{})
	}
	if err != nil {
		return err
	}
	if err := r.tx.ExpireSettings(ctx, repositoryID); err != nil {
		return fmt.Errorf("marking the settings as changed: %w", err)
	}
	return r.tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Settings{RepositoryID: repositoryID}, jobs.OwnSignatures{RepositoryID: repositoryID})
}

// repository records an event about a repository, a push, a pull request, its checks or a release.
func (r recording) repository(ctx context.Context) error {
	id := r.Repository.ID
	if r.Name == github.RepositoryEvent && r.Action == "deleted" {
		return step.Wrap("removing the repository", r.tx.RemoveRepository(ctx, r.Installation.ID, id, r.at))
	}
	// These events carry no time, so a late one would look new, and bring back a
	// repository that has been removed.
	if removed, err := r.tx.WasRemoved(ctx, r.Installation.ID, id); err != nil || removed {
		return step.Wrap("asking whether the repository was removed", err)
	}
	if installed, err := r.tx.SaveRepository(ctx, r.Installation.ID, r.Repository, r.at); err != nil || !installed {
		return step.Wrap("saving the repository", err)
	}
	switch {
	case r.Name == github.PullRequestEvent, r.Name == github.CheckRunEvent, r.Name == github.CheckSuiteEvent:
		pull := github.IssueRef{RepositoryID: id, Number: r.PullRequest.Number}
		check := jobs.Check{IssueRef: pull, Commit: cmp.Or(r.PullRequest.Head.SHA, r.CheckRun.Commit, r.CheckSuite.Commit), Person: r.Sender.Login, Cause: r.cause}
		if r.isCatalogRepo(r.Repository.FullName) {
			return r.tx.Jobs().Enqueue(ctx, jobs.BulkQueue, check, jobs.CatalogCheck(check))
		}
		return r.tx.Jobs().Enqueue(ctx, jobs.BulkQueue, check)
	case r.Name == github.ReleaseEvent:
		return r.tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Releases{RepositoryID: id, Tag: r.Release.Tag})
	case r.Name == github.PushEvent, r.Action == "edited": // An edit may change the default branch.
		return r.expireFiles(ctx, id)
	case r.Action == "unarchived" || r.Action == "transferred":
		return r.start(ctx, id)
	}
	return nil
}
