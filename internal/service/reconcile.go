package service

import (
	"context"
	"fmt"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/ingest"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// reconcile runs the reconciler on an issue, while it holds that issue's lock.
func (r *runner) reconcile(ctx context.Context, queue string, job jobs.Reconcile) error {
	db, err := r.store.LockIssue(ctx, job.IssueRef)
	if err != nil {
		return fmt.Errorf("locking the issue: %w", err)
	}
	defer db.Release(ctx)

	if job.ReadSettings {
		if err := r.ingester.RefreshSettingsOn(ctx, db.DB, job.RepositoryID); err != nil {
			return fmt.Errorf("reading the settings first: %w", err)
		}
	}
	repo, err := db.Repository(ctx, job.RepositoryID)
	if err != nil {
		return fmt.Errorf("loading the repository: %w", err)
	}
	if job.Cause == ingest.TakeoverCause {
		if err := ingest.AwaitImport(ctx, db.DB, repo); err != nil {
			return err
		}
	}
	signatures, err := r.catalogs.InForce(ctx, db.DB)
	if err != nil {
		return fmt.Errorf("loading the catalog: %w", err)
	}
	state := r.stateOf(db, job, queue)
	state.catalog = repo.Catalog(signatures)
	run := triage.Run{
		State: state, GitHub: limitedClient{r.app.Installation(repo.InstallationID), state}, Body: state.body,
		Catalog: state.catalog, Clock: time.Now, Settle: r.settle, KnownLabels: &r.knownLabels, Reread: job.Reread,
		CanDraft: func(ctx context.Context, d *classify.Decision, login string) error {
			return r.catalogs.CanPropose(ctx, db.DB, repo, d, login)
		},
	}

	var wait time.Duration
	if job.Quiet {
		err = triage.Record(ctx, run)
	} else {
		wait, err = triage.Reconcile(ctx, run)
	}
	switch {
	case err != nil || wait == 0:
		return r.pacer.ObeyLimit(ctx, db.DB, repo, err)
	case state.soonest != nil:
		return *state.soonest
	}
	return pace.Wait(wait)
}

// relink passes on the edits of prose since it last ran. An original that is edited six
// times meanwhile then costs each of its duplicates one job, and not six.
func (r *runner) relink(ctx context.Context, _ jobs.Relink) error {
	return r.store.Tx(ctx, func(tx store.DB) error {
		affected, err := tx.TakeReworded(ctx)
		if err != nil {
			return fmt.Errorf("finding the reworded issues: %w", err)
		}
		return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconciles(jobs.Reconcile{Cause: "an earlier issue was reworded"}, affected)...)
	})
}

// A limitedClient holds back the calls that the reconciler can make without a refresh, which
// waits for its turn itself.
type limitedClient struct {
	*github.Client

	state *issueState
}

func (c limitedClient) LabelEvents(ctx context.Context, _ github.IssueName) ([]github.LabelEvent, error) {
	return c.state.labelEvents(ctx)
}

func (c limitedClient) CanTriage(ctx context.Context, repo, login string) (bool, error) {
	if err := c.state.awaitTurn(ctx); err != nil {
		return false, err
	}
	return c.Client.CanTriage(ctx, repo, login)
}

func (c limitedClient) Closing(ctx context.Context, issue github.IssueName, asDuplicate bool) (github.Closing, error) {
	if err := c.state.awaitTurn(ctx); err != nil {
		return github.Closing{}, err
	}
	return c.Client.Closing(ctx, issue, asDuplicate)
}

func (c limitedClient) TagContains(ctx context.Context, repo, tag, commit string) (bool, error) {
	if err := c.state.awaitTurn(ctx); err != nil {
		return false, err
	}
	return c.Client.TagContains(ctx, repo, tag, commit)
}
