package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/pg"
)

// AddSession records a sign-in, and forgets those that have expired.
func (db DB) AddSession(ctx context.Context, id, sealedToken []byte, expires time.Time) error {
	return db.exec(ctx, `WITH expired AS (DELETE FROM sessions WHERE expires_at < now()) INSERT INTO sessions VALUES ($1, $2, $3)`, id, sealedToken, expires)
}

// Session returns the sealed token of a session that has not expired.
func (db DB) Session(ctx context.Context, id []byte) ([]byte, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[[]byte], `SELECT token FROM sessions WHERE id = $1 AND expires_at > now()`, id)
}

// EndSession forgets a session.
func (db DB) EndSession(ctx context.Context, id []byte) error {
	return db.exec(ctx, `DELETE FROM sessions WHERE id = $1`, id)
}
