package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// SetPaused sets the operator's switch that stops all writes.
func (db DB) SetPaused(ctx context.Context, paused bool) error {
	if paused {
		return db.exec(ctx, `INSERT INTO write_pause DEFAULT VALUES ON CONFLICT DO NOTHING`)
	}
	// What the bot had written may have gone wrong meanwhile. First writes stay withheld.
	return db.Tx(ctx, func(tx DB) error {
		held, err := collect(ctx, tx, pgx.RowToStructByPos[IssueRef], `
			WITH resumed AS (DELETE FROM write_pause) SELECT repository_id, number FROM decisions WHERE held = $1`, Paused)
		if err != nil {
			return err
		}
		return tx.Enqueue(ctx, BulkQueue, Reconciles(ReconcileJob{Cause: "bot resume"}, held)...)
	})
}

// Paused returns the operator's switch.
func (db DB) Paused(ctx context.Context) (bool, error) {
	return one(ctx, db, pgx.RowTo[bool], `SELECT EXISTS (TABLE write_pause)`)
}
