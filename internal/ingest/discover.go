package ingest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Discover makes the stored installations and repositories agree with GitHub's lists. Their
// deliveries can be lost, and the one for a change from "all repositories" to "only some" does not
// say which were left out. Each difference is recorded as its delivery would have been.
func (in *Ingester) Discover(ctx context.Context, job jobs.Discover) error {
	// What is stored is read first, so that what is added meanwhile is not taken for removed.
	asked := time.Now()
	stored, err := in.store.Repositories(ctx, job.InstallationID)
	if err != nil {
		return fmt.Errorf("loading the repositories: %w", err)
	}
	var events []github.Event
	if job.InstallationID == 0 {
		events, err = in.compareInstallations(ctx, stored)
	} else {
		events, err = in.compareRepositories(ctx, job.InstallationID, stored, asked)
	}
	if err != nil {
		return pace.WaitOut(err)
	}
	return in.store.Tx(ctx, func(tx store.DB) error {
		for _, e := range events {
			if err := (recording{Ingester: in, Event: &e, tx: tx, at: asked, cause: jobs.SweepCause}).installation(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}

func (in *Ingester) compareInstallations(ctx context.Context, stored []store.Repository) (events []github.Event, _ error) {
	suspended := map[int64]bool{}
	for _, repo := range stored {
		suspended[repo.InstallationID] = repo.Suspended
	}
	live, gone, err := listAll(ctx, in.app.Self.Installations, func(i github.Installation) int64 { return i.ID }, slices.Collect(maps.Keys(suspended)))
	if err != nil {
		return nil, err
	}
	announce := func(id int64, action string) {
		e := github.Event{Name: github.InstallationEvent, Action: action}
		e.Installation.ID = id
		events = append(events, e)
	}
	for _, id := range gone {
		announce(id, "deleted")
	}
	var next []river.JobArgs
	for _, installation := range live {
		// An owner who is no longer allowed is only suspended, so a typing mistake in the setting deletes nothing.
		served := installation.SuspendedAt == nil && in.config.Owners.Allow(installation.Account.Login)
		if was, known := suspended[installation.ID]; known && was == served {
			announce(installation.ID, map[bool]string{true: "unsuspend", false: "suspend"}[served])
		}
		if served {
			next = append(next, jobs.Discover{InstallationID: installation.ID})
		}
	}
	return events, in.store.Jobs().Enqueue(ctx, jobs.ImportQueue, next...)
}

func (in *Ingester) compareRepositories(ctx context.Context, installationID int64, stored []store.Repository, asked time.Time) ([]github.Event, error) {
	live, gone, err := listAll(ctx, in.app.Installation(installationID).Repositories, func(r github.Repository) int64 { return r.ID }, store.ScopeOf(stored...))
	if err != nil {
		return nil, err
	}
	imports, err := in.store.Imports(ctx, store.ScopeOf(stored...))
	if err != nil {
		return nil, fmt.Errorf("loading the imports: %w", err)
	}
	e := github.Event{Name: github.RepositoriesEvent}
	e.Installation.ID = installationID
	for _, id := range gone {
		e.Removed = append(e.Removed, github.Repository{ID: id})
	}
	for _, repo := range live {
		// Any delivery, such as a push, has its repository stored. So it is the import that shows whether work has started.
		started := slices.ContainsFunc(imports, func(i store.Import) bool { return i.RepositoryID == repo.ID })
		wasArchived := slices.ContainsFunc(stored, func(r store.Repository) bool { return r.ID == repo.ID && r.Archived })
		if unarchived := wasArchived && !*cmp.Or(repo.Archived, new(true)); !started || unarchived {
			e.Added = append(e.Added, repo)
		} else if _, err := in.store.SaveRepository(ctx, installationID, repo, asked); err != nil {
			return nil, fmt.Errorf("saving the repository: %w", err)
		}
	}
	return []github.Event{e}, nil
}

// listAll returns a list, and those of some ids that it lacks. A list that changes between two of
// its pages can skip an item, so an id counts as gone only if a second listing lacks it too.
func listAll[T any](ctx context.Context, list func(context.Context) ([]T, error), idOf func(T) int64, ids []int64) (live []T, gone []int64, err error) {
	gone = ids
	for range 2 {
		live, err = list(ctx)
		if err != nil {
			return nil, nil, err
		}
		gone = slices.DeleteFunc(gone, func(id int64) bool { return slices.ContainsFunc(live, func(item T) bool { return idOf(item) == id }) })
		if len(gone) == 0 {
			break
		}
	}
	return live, gone, nil
}
