package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/pg"
)

// Prune deletes what is no longer needed, up to a limit, and reports whether there
// may be more. A delivery is kept for longer than GitHub can repeat it.
func (db DB) Prune(ctx context.Context) (more bool, err error) {
	const limit = 20_000
	return pg.One(ctx, db.conn, pgx.RowTo[bool], `
		WITH pruned AS (
			DELETE FROM deliveries WHERE ctid = ANY (ARRAY(
				SELECT ctid FROM deliveries WHERE received_at < now() - CASE WHEN payload IS NULL THEN interval '8 days' ELSE interval '30 days' END LIMIT $1))
			RETURNING 1),
		missed AS (DELETE FROM missed_deliveries WHERE sent_at < now() - interval '8 days'),
		sessions AS (DELETE FROM sessions WHERE expires_at < now()),
		revisions AS (
			DELETE FROM catalog_revisions r
			WHERE in_force_at < (SELECT max(in_force_at) FROM catalog_revisions) AND in_force_at < now() - interval '8 days'
				AND NOT EXISTS (SELECT FROM decisions WHERE catalog_revision = r.revision))
		SELECT count(*) = $1 FROM pruned`, limit)
}
