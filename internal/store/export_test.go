package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/pg"
)

// Exec runs any statement.
func (db DB) Exec(ctx context.Context, sql string) error { return db.exec(ctx, sql) }

// RowsRead counts the rows and the index entries that the transaction has read so far.
func (db DB) RowsRead(ctx context.Context) (int, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[int], `
		SELECT sum(pg_stat_get_xact_tuples_returned(oid))::integer FROM pg_class WHERE relnamespace = 'public'::regnamespace`)
}
