package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/pg"
)

// Exec runs any statement.
func (db DB) Exec(ctx context.Context, sql string) error { return db.exec(ctx, sql) }

// RowsRead counts the rows and the index entries that the transaction has read so far, by table or index.
func (db DB) RowsRead(ctx context.Context) (map[string]int, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[map[string]int], `
		SELECT jsonb_object_agg(relname, pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relnamespace = 'public'::regnamespace`)
}
