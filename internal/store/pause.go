package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
)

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
