package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// HeldIssues returns the numbers of a repository's open issues that did not show their
// advice when they were last planned, oldest first.
func (db DB) HeldIssues(ctx context.Context, repositoryID int64) ([]int, error) {
	return pg.All(ctx, db.conn, pgx.RowTo[int], `
		SELECT number FROM decisions JOIN issues USING (repository_id, number)
		WHERE repository_id = $1 AND held <> '' AND closed_at IS NULL ORDER BY created_at, number`, repositoryID)
}

// Approve records a maintainer's Apply, for the issue's next plan.
func (db DB) Approve(ctx context.Context, ref github.IssueRef, approval policy.Approval) error {
	return db.exec(ctx, `UPDATE issues SET applied = $3`+here, ref.RepositoryID, ref.Number, approval)
}

// Held selects issues that do not show their advice. A field that is zero selects all.
type Held struct {
	RepositoryID int64
	Holds        []policy.Hold
	// For is how long ago they were last planned, at least.
	For time.Duration
}

// Replan queues some held issues, since what held them may have changed. It leaves out
// the closed ones, unless a write to them was cut off.
func (db DB) Replan(ctx context.Context, which Held, cause string) error {
	refs, err := pg.All(ctx, db.conn, pgx.RowToStructByName[github.IssueRef], `
		SELECT repository_id, number FROM decisions JOIN issues USING (repository_id, number)
		WHERE held <> '' AND $1::bigint IN (0, repository_id) AND coalesce(held = ANY ($2), true) AND decided_at <= clock_timestamp() - $3::interval
			AND (closed_at IS NULL OR held = $4 OR grants ? 'take_back')
		ORDER BY created_at DESC`, which.RepositoryID, which.Holds, which.For, policy.Queued)
	if err != nil {
		return err
	}
	return db.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconciles(jobs.Reconcile{Cause: cause}, refs)...)
}

// SetPaused sets the operator's switch that stops all writes.
func (db DB) SetPaused(ctx context.Context, paused bool) error {
	if paused {
		return db.exec(ctx, `INSERT INTO write_pause DEFAULT VALUES ON CONFLICT DO NOTHING`)
	}
	// What the bot had written may have gone wrong meanwhile, and is now corrected.
	return db.Tx(ctx, func(tx DB) error {
		if err := tx.exec(ctx, `DELETE FROM write_pause`); err != nil {
			return err
		}
		return tx.Replan(ctx, Held{Holds: []policy.Hold{policy.Paused}}, "bot resume")
	})
}

// Paused returns the operator's switch.
func (db DB) Paused(ctx context.Context) (bool, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[bool], `SELECT EXISTS (TABLE write_pause)`)
}
