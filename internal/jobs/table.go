package jobs

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/step"
)

// A Table is River's table of jobs, by way of a pool, one connection or a transaction.
type Table struct {
	conn   pg.Conn
	client *river.Client[pgx.Tx]
}

// Open returns the table in a pool's database.
func Open(pool *pgxpool.Pool) (Table, error) {
	client, err := river.NewClient(riverpgxv5.New(pool), &river.Config{FetchCooldown: FetchCooldown, MaxAttempts: MaxAttempts})
	return Table{pool, client}, err
}

// On returns the table by way of another connection.
func (t Table) On(conn pg.Conn) Table { return Table{conn, t.client} }

// Enqueue adds jobs to a queue, as part of t's transaction if it is one.
func (t Table) Enqueue(ctx context.Context, queue string, jobs ...river.JobArgs) error {
	if len(jobs) == 0 {
		return nil
	}
	tx, inTransaction := t.conn.(pgx.Tx)
	if !inTransaction {
		return pgx.BeginFunc(ctx, t.conn, func(tx pgx.Tx) error { return t.On(tx).Enqueue(ctx, queue, jobs...) })
	}
	params := make([]river.InsertManyParams, len(jobs))
	for i, job := range jobs {
		params[i] = river.InsertManyParams{Args: job, InsertOpts: &river.InsertOpts{Queue: queue}}
	}
	_, err := t.client.InsertManyTx(ctx, tx, params)
	return step.Wrap("queueing the next jobs", err)
}

// PendingJobs counts the jobs that have yet to finish.
func (t Table) PendingJobs(ctx context.Context) (n int, err error) {
	err = t.conn.QueryRow(ctx, `SELECT count(*) FROM river_job WHERE finalized_at IS NULL`).Scan(&n)
	return n, err
}

// unsettled lists the states of a job that has not succeeded, in a way that River's index serves.
const unsettled = `('available', 'scheduled', 'running', 'retryable', 'cancelled', 'discarded')`

// scopedJobs selects the unfinished and the failed jobs about the repositories
// in $1. Those about the catalog belong to its repository.
const scopedJobs = `
	FROM (
		SELECT j.*, coalesce((j.args ->> 'repository_id')::bigint, CASE
			WHEN j.kind IN ('delivery', 'batch') THEN (
				SELECT (payload #>> '{repository,id}')::bigint FROM deliveries WHERE guid = coalesce(j.args ->> 'guid', j.args #>> '{guids,0}'))
			WHEN j.kind IN ('catalog', 'rejudge') THEN c.id END) AS repository_id
		FROM river_job j, (SELECT min(id) AS id FROM repositories, catalog_source WHERE lower(full_name) = lower(repository)) AS c
		WHERE j.state IN ` + unsettled + `) AS job
	WHERE repository_id = ANY ($1) `

// hasFailed holds for a job whose latest attempt failed, whether or not it will be tried
// again. River marks a job "available" during any short wait, be it after a failure or
// for a lock, so there the time of the last error tells which.
const hasFailed = `(state IN ('retryable', 'cancelled', 'discarded')
	OR state = 'available' AND scheduled_at > now() AND ((errors[cardinality(errors)] ->> 'at')::timestamptz >= attempted_at) IS TRUE)`

// A Queue is the state of one queue. Its JSON form is public.
type Queue struct {
	Name    string `json:"name"`
	Waiting int    `json:"waiting"`
	Running int    `json:"running"`
	Failed  int    `json:"failed"`
	// Oldest is when the oldest unfinished job was queued.
	Oldest *time.Time `json:"oldest"`
}

// Queues counts the jobs about a scope's repositories.
func (t Table) Queues(ctx context.Context, scope []int64) ([]Queue, error) {
	return pg.All(ctx, t.conn, pgx.RowToStructByName[Queue], `
		SELECT name, coalesce(waiting, 0) AS waiting, coalesce(running, 0) AS running, coalesce(failed, 0) AS failed, oldest
		FROM unnest($2::text[]) WITH ORDINALITY AS q (name, place) LEFT JOIN (
			SELECT queue AS name, count(*) FILTER (WHERE state <> 'running' AND NOT `+hasFailed+`) AS waiting,
				count(*) FILTER (WHERE state = 'running') AS running, count(*) FILTER (WHERE `+hasFailed+`) AS failed,
				min(created_at) FILTER (WHERE finalized_at IS NULL) AS oldest`+scopedJobs+`GROUP BY queue) AS counts USING (name)
		ORDER BY place`, scope, queues)
}

// A FailedJob is a job whose latest attempt failed. Its JSON form is public.
type FailedJob struct {
	ID       int64     `json:"id"`
	Kind     string    `json:"kind"`
	Repo     string    `json:"repo"`
	Number   *int      `json:"number"`
	Attempts int       `json:"attempts"`
	FailedAt time.Time `json:"failed_at"`
	Error    string    `json:"error"`
	// RetryAt is nil if the job has been given up.
	RetryAt *time.Time `json:"retry_at"`
}

const selectFailedJobs = `
	SELECT id, kind, (SELECT full_name FROM repositories r WHERE r.id = repository_id) AS repo, (args ->> 'number')::integer AS number,
		attempt AS attempts, coalesce(attempted_at, created_at) AS failed_at, coalesce(errors[cardinality(errors)] ->> 'error', '') AS error,
		CASE WHEN finalized_at IS NULL THEN scheduled_at END AS retry_at` + scopedJobs + `AND ` + hasFailed

// FailedJobs returns the latest failures about a scope's repositories.
func (t Table) FailedJobs(ctx context.Context, scope []int64, limit int) ([]FailedJob, error) {
	return pg.All(ctx, t.conn, pgx.RowToStructByName[FailedJob], selectFailedJobs+` ORDER BY failed_at DESC, id LIMIT $2`, scope, limit)
}

// LastFailure returns an issue's latest job if that has failed, and otherwise pgx.ErrNoRows.
func (t Table) LastFailure(ctx context.Context, ref github.IssueRef) (FailedJob, error) {
	return pg.One(ctx, t.conn, pgx.RowToStructByName[FailedJob], selectFailedJobs+` AND id = (SELECT max(id) FROM river_job WHERE args @> $2)`, []int64{ref.RepositoryID}, ref)
}

// JobFailed reports whether a job's latest attempt failed. It returns pgx.ErrNoRows for a
// job that has succeeded, or is not in the scope.
func (t Table) JobFailed(ctx context.Context, scope []int64, id int64) (bool, error) {
	return pg.One(ctx, t.conn, pgx.RowTo[bool], `SELECT `+hasFailed+scopedJobs+`AND id = $2`, scope, id)
}

// RetryJob has a failed job run now. It returns pgx.ErrNoRows unless the job is in
// the scope, and has not been run again since.
func (t Table) RetryJob(ctx context.Context, scope []int64, id int64) error {
	if failed, err := t.JobFailed(ctx, scope, id); !failed {
		return cmp.Or(err, pgx.ErrNoRows)
	}
	_, err := t.client.JobRetry(ctx, id)
	return err
}

// Rescue makes available again the jobs that have been running for too long, and
// counts them. One that keeps losing its worker may be what kills it, and is left
// to River, which backs off.
func (t Table) Rescue(ctx context.Context, after time.Duration) (int64, error) {
	tag, err := t.conn.Exec(ctx, `
		UPDATE river_job SET state = 'available', scheduled_at = now()
		WHERE state = 'running' AND attempted_at < now() - $1::interval AND attempt < max_attempts AND attempt - coalesce(cardinality(errors), 0) <= 5`, after)
	return tag.RowsAffected(), err
}

// waitsFor selects the jobs that are queued for the issue $1 and number, and may write to it. The index river_job_issue serves it.
const waitsFor = `
	SELECT FROM river_job WHERE kind = 'reconcile' AND state IN ('available', 'scheduled')
		AND args ->> 'repository_id' = $1::bigint::text AND args ->> 'number' = number::text AND NOT args ? 'quiet' `

// Covered reports whether an earlier job for the same issue is in one of some lines, or is going to run
// within some time, so that the given job can be dropped. A job in the bulk queue does not cover a
// live one, since that queue may be hours behind.
func (t Table) Covered(ctx context.Context, row *rivertype.JobRow, job Reconcile, within time.Duration, lines ...Line) (bool, error) {
	return pg.One(ctx, t.conn, pgx.RowTo[bool], `
		SELECT EXISTS (`+waitsFor+`AND id < $3 AND queue IN ($4, $5) AND (scheduled_at < now() + $6 OR `+lineOf+` = ANY ($7)))
		FROM (SELECT $2::integer AS number) AS issue`, job.RepositoryID, job.Number, row.ID, row.Queue, LiveQueue, within, lines)
}

// Unqueued returns those of a repository's issues that have no job which only waits for a worker. The
// caller must hold the repository's lock, so that such a job is sure to decide after it.
func (t Table) Unqueued(ctx context.Context, repositoryID int64, refs []github.IssueRef) ([]github.IssueRef, error) {
	if len(refs) == 0 {
		return nil, nil
	}
	return pg.All(ctx, t.conn, pgx.RowToStructByName[github.IssueRef], `
		SELECT repository_id, number FROM jsonb_to_recordset($2) AS issue (repository_id bigint, number integer)
		WHERE NOT EXISTS (`+waitsFor+`AND queue <> $3 AND (scheduled_at <= now() OR `+waitsForWorker+`) OFFSET 0)`, repositoryID, refs, ImportQueue)
}

// Busy reports whether a job about any of some issues is running, or is about to.
func (t Table) Busy(ctx context.Context, refs ...github.IssueRef) (bool, error) {
	return pg.One(ctx, t.conn, pgx.RowTo[bool], `
		SELECT EXISTS (
			SELECT FROM river_job, jsonb_array_elements($1) AS ref
			WHERE state IN ('available', 'running') AND scheduled_at < now() + interval '200 ms' AND args @> ref)`, refs)
}

// A Depth is the state of one queue, over all repositories.
type Depth struct {
	Queue           string
	Pending, Failed int
	// Overdue is how long its most overdue job has waited for a worker.
	Overdue time.Duration
}

// Depths returns the depth of every queue.
func (t Table) Depths(ctx context.Context) ([]Depth, error) {
	return pg.All(ctx, t.conn, pgx.RowToStructByName[Depth], `
		SELECT name AS queue, count(id) FILTER (WHERE finalized_at IS NULL) AS pending, count(*) FILTER (WHERE `+hasFailed+`) AS failed,
			now() - least(now(), min(scheduled_at) FILTER (WHERE state = 'available'),
				min(scheduled_at) FILTER (WHERE `+isParked+` AND `+waitsForWorker+`) - $2::interval) AS overdue
		FROM unnest($1::text[]) AS name LEFT JOIN river_job ON queue = name AND state IN `+unsettled+` GROUP BY name`, queues, Parked)
}

// Recovering reports whether missed deliveries are being listed or asked for. A job that has
// failed once does not count, nor does one that waits out a rate limit.
func (t Table) Recovering(ctx context.Context) (bool, error) {
	return pg.One(ctx, t.conn, pgx.RowTo[bool], `
		SELECT EXISTS (
			SELECT FROM river_job WHERE kind IN ($1, $2) AND state IN ('available', 'scheduled', 'running')
				AND errors IS NULL AND scheduled_at < now() + interval '15 seconds')`,
		Recover{}.Kind(), Redeliver{}.Kind())
}

// isLaterPage holds for a job that is to read a later page of GitHub's list of deliveries, unless it keeps failing.
const isLaterPage = `(args ? 'page' AND state IN ('available', 'scheduled', 'running', 'retryable') AND coalesce(cardinality(errors), 0) < 5)`

// Listing reports whether that list is being read.
func (t Table) Listing(ctx context.Context) (bool, error) {
	return pg.One(ctx, t.conn, pgx.RowTo[bool], `SELECT EXISTS (SELECT FROM river_job WHERE kind = $1 AND `+isLaterPage+`)`, Recover{}.Kind())
}

// ListingProblem returns why the latest try at that list got nowhere, or "". Only a rate limit puts that job off.
// While a later page waits, a new job does not try.
func (t Table) ListingProblem(ctx context.Context) (string, error) {
	return pg.One(ctx, t.conn, pgx.RowTo[string], `
		SELECT coalesce((
			SELECT CASE WHEN state <> 'completed' THEN coalesce(errors[cardinality(errors)] ->> 'error', $2) END FROM river_job
			WHERE kind = $1 AND attempted_at > now() - interval '1 day' AND (state = 'completed' OR errors IS NOT NULL OR metadata ? 'snoozes')
			ORDER BY `+isLaterPage+` DESC, attempted_at DESC LIMIT 1), '')`, Recover{}.Kind(), new(github.RateLimitError).Error())
}

// Late are the jobs of one kind in one repository that should have finished by now.
type Late struct {
	Kind, Repo string
	Count      int
	Oldest     time.Time
}

// Late returns the live jobs and the sweeps of a scope that were queued over some time ago, and have neither finished nor failed.
func (t Table) Late(ctx context.Context, scope []int64, after time.Duration) ([]Late, error) {
	return pg.All(ctx, t.conn, pgx.RowToStructByName[Late], `
		SELECT kind, (SELECT full_name FROM repositories r WHERE r.id = repository_id) AS repo, count(*), min(created_at) AS oldest`+scopedJobs+`
			AND (queue = $2 OR kind = $3) AND created_at < now() - $4::interval AND NOT `+hasFailed+`
		GROUP BY kind, repository_id ORDER BY oldest`, scope, LiveQueue, Sweep{}.Kind(), after)
}

// Waiting reports whether a job is queued that has all the arguments which some job sets.
func (t Table) Waiting(ctx context.Context, like Reconcile) (bool, error) {
	return pg.One(ctx, t.conn, pgx.RowTo[bool], `
		SELECT EXISTS (SELECT FROM river_job WHERE state IN ('available', 'scheduled', 'retryable') AND args @> $1)`, like)
}
