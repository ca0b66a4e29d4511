package store

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
)

// ErrSharedSessions is returned for a database on which a session's locks would not hold.
var ErrSharedSessions = errors.New("DATABASE_URL leads to a connection pooler, such as PgBouncer, in transaction or statement mode, " +
	"where Dejaplan's locks do not hold; set its pool_mode to session, or connect to PostgreSQL directly")

// connectSession opens a connection that keeps one session of PostgreSQL to itself.
func connectSession(ctx context.Context, config *pgx.ConnConfig) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := checkSession(ctx, conn); err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return conn, nil
}

// checkSession finds out by trial, since a pooler does not tell its mode. One that shares
// sessions soon gives a connection another session, or lends the idle one to a second
// connection. On a quiet pooler the first round shows that, and the rest are for a busy one.
func checkSession(ctx context.Context, conn *pgx.Conn) error {
	own, err := sessionOf(ctx, conn)
	if err != nil {
		return err
	}
	if own == conn.PgConn().PID() {
		return nil // A pooler makes up the id that it announces, so this is PostgreSQL itself.
	}
	second, err := pgx.ConnectConfig(ctx, conn.Config())
	if err != nil {
		return err
	}
	defer second.Close(ctx)

	// The first connection asks twice in a row. If the two took turns, a pooler that
	// hands out two sessions in rotation would give each the same one every time.
	round := []*pgx.Conn{conn, conn, second}
	for _, asking := range slices.Repeat(round, 10) {
		session, err := sessionOf(ctx, asking)
		if err != nil {
			return err
		}
		lost := asking == conn && session != own
		lent := asking == second && session == own
		if lost || lent {
			return ErrSharedSessions
		}
	}
	return nil
}

// sessionOf prepares no statement, which would stay behind in a shared session.
func sessionOf(ctx context.Context, conn *pgx.Conn) (pid uint32, err error) {
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeSimpleProtocol).Scan(&pid)
	return pid, err
}
