// Package store holds what the bot remembers, in PostgreSQL.
//
// A [Store] owns the pool. Queries are methods of [DB], which is the pool, one
// locked connection or a transaction. A job that holds a lock does all its work
// on that lock's connection, so it never waits for a second one, and a full
// pool cannot deadlock.
package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pg"
)

// ErrNotFound is returned for a row that does not exist.
var ErrNotFound = pgx.ErrNoRows

// Obsolete is for the error of loading what a job is about. If that is not found, the job has nothing to do.
func Obsolete(err error) error {
	if errors.Is(err, ErrNotFound) {
		return jobs.ErrObsolete
	}
	return err
}

// ErrBusy is returned when another job holds a lock.
var ErrBusy = errors.New("another job holds the lock")

// A Store is the bot's database.
type Store struct {
	DB

	Pool *pgxpool.Pool
}

// A DB runs queries.
type DB struct {
	conn pg.Conn
	jobs jobs.Table
}

// Open connects to a database with a pool of at least the given size, and brings
// its schema up to date.
func Open(ctx context.Context, url string, connections int32) (*Store, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	config.MaxConns = max(config.MaxConns, connections)
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		// Without the first line, a machine that vanishes would keep its locks for two hours. Without the second,
		// a plan that was made while a table was small would go on reading all of it as a burst fills it.
		_, err := conn.Exec(ctx, `
			SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; SET tcp_user_timeout = '30s';
			SET enable_seqscan = off; SET jit = off`)
		return err
	}
	if err := migrate(ctx, config); err != nil {
		return nil, err
	}
	return connect(ctx, config)
}

func parseURL(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err == nil && config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 5 * time.Second
	}
	return config, err
}

// ForSearching returns a second pool, for the dashboard, so that no search can
// keep a connection from a delivery or a job.
func (s *Store) ForSearching(ctx context.Context, connections int32) (*Store, error) {
	config := s.Pool.Config()
	config.MaxConns, config.MinConns = connections, 0
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		// A search's best plan depends on its values, and compiling one takes
		// longer than running it.
		_, err := conn.Exec(ctx, `SET plan_cache_mode = force_custom_plan; SET jit = off; SET work_mem = '32MB'; SET statement_timeout = '10s'`)
		return err
	}
	return connect(ctx, config)
}

func connect(ctx context.Context, config *pgxpool.Config) (*Store, error) {
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	table, err := jobs.Open(pool)
	if err != nil {
		pool.Close()
		return nil, err
	}
	return &Store{DB{pool, table}, pool}, nil
}

// Jobs returns the table of jobs, as part of db's transaction if it is one.
func (db DB) Jobs() jobs.Table { return db.jobs.On(db.conn) }

// Close closes the pool.
func (s *Store) Close() { s.Pool.Close() }

// Tx runs do in a transaction, which is committed unless do fails.
func (db DB) Tx(ctx context.Context, do func(tx DB) error) error {
	if _, already := db.conn.(pgx.Tx); already {
		return do(db)
	}
	return pgx.BeginFunc(ctx, db.conn, func(tx pgx.Tx) error { return do(DB{tx, db.jobs}) })
}

// Begin starts a transaction, for a caller that cannot do its work inside [DB.Tx]. It is
// over once either of the two functions has been called.
func (db DB) Begin(ctx context.Context) (tx DB, commit, rollback func(context.Context) error, err error) {
	begun, err := db.conn.Begin(ctx)
	if err != nil {
		return DB{}, nil, nil, err
	}
	return DB{begun, db.jobs}, begun.Commit, begun.Rollback, nil
}

func (db DB) exec(ctx context.Context, sql string, args ...any) error {
	_, err := db.conn.Exec(ctx, sql, args...)
	return err
}

// A Locked is a connection that holds advisory locks. PostgreSQL frees them at
// once if the process dies.
type Locked struct {
	DB

	pooled *pgxpool.Conn
}

// LockIssue takes the lock that lets one job at a time work on an issue or a
// pull request, or returns ErrBusy.
func (s *Store) LockIssue(ctx context.Context, ref github.IssueRef) (*Locked, error) {
	return s.lock(ctx, fmt.Sprint("issue ", ref.RepositoryID, " ", ref.Number))
}

// LockCatalog takes the lock that keeps an earlier read of the catalog's
// repository from overtaking a later one, or returns ErrBusy.
func (s *Store) LockCatalog(ctx context.Context) (*Locked, error) { return s.lock(ctx, "catalog") }

// LockJob takes the lock that keeps an earlier job of some kind for a repository from
// overtaking a later one, or returns ErrBusy.
func (s *Store) LockJob(ctx context.Context, job river.JobArgs, repositoryID int64) (*Locked, error) {
	return s.lock(ctx, fmt.Sprint(job.Kind(), " ", repositoryID))
}

func (s *Store) lock(ctx context.Context, name string) (*Locked, error) {
	conn, err := s.Pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	l := &Locked{DB{conn, s.jobs}, conn}
	if err := l.tryLock(ctx, name); err != nil {
		l.Release(ctx)
		return nil, err
	}
	return l, nil
}

// LockWrites also takes the lock that makes an installation's writes serial, or
// returns ErrBusy.
func (l *Locked) LockWrites(ctx context.Context, installationID int64) error {
	return l.tryLock(ctx, fmt.Sprint("writes ", installationID))
}

func (l *Locked) tryLock(ctx context.Context, name string) error {
	var taken bool
	if err := l.conn.QueryRow(ctx, `SELECT pg_try_advisory_lock(hashtextextended($1, 0))`, name).Scan(&taken); err != nil || taken {
		return err
	}
	return ErrBusy
}

// Release frees the locks and the connection, even if ctx is done.
func (l *Locked) Release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	if l.exec(ctx, `SELECT pg_advisory_unlock_all()`) != nil {
		_ = l.pooled.Conn().Close(ctx) // The pool must not hand out a connection that may hold locks.
	}
	l.pooled.Release()
}
