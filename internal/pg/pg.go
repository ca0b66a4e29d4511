// Package pg has what the packages with SQL in them share: store, search and jobs.
package pg

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// A Conn is a pool, one connection or a transaction.
type Conn interface {
	Begin(ctx context.Context) (pgx.Tx, error)
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
}

// All returns a query's rows, each read by scan.
func All[T any](ctx context.Context, conn Conn, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	rows, _ := conn.Query(ctx, sql, args...) // The rows have the error too.
	return pgx.CollectRows(rows, scan)
}

// One returns a query's first row, or [pgx.ErrNoRows].
func One[T any](ctx context.Context, conn Conn, scan pgx.RowToFunc[T], sql string, args ...any) (T, error) {
	rows, _ := conn.Query(ctx, sql, args...) // The rows have the error too.
	return pgx.CollectOneRow(rows, scan)
}
