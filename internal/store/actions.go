package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// A WriteOutcome is how an action ended.
type WriteOutcome string

// The outcomes.
const (
	Unknown WriteOutcome = "unknown" // GitHub did not answer, or the process died
	Done    WriteOutcome = "done"
	Refused WriteOutcome = "refused"
)

// An Action is an entry in the log of writes.
type Action struct {
	ID      int64
	Number  int // of the issue or pull request, if there is one
	Kind    policy.WriteKind
	Detail  string
	Cause   string
	Outcome WriteOutcome
	Error   string
	// ID and StartedAt are set by the log.
	StartedAt time.Time
	// Person is whose share of the hourly cap it uses, if anyone's. Bulk is set if it is
	// one of many that can wait.
	Person string
	Bulk   bool `db:"-"`
}

// A Pace limits an installation's writes.
type Pace struct {
	// Interval is the least time from the end of one write to the next.
	Interval  time.Duration
	HourlyCap int
}

// A Quota is the most writes that an hour may have, among those of an installation
// that match its other fields. A field that is zero matches all.
type Quota struct {
	Most         int    `json:"most"`
	RepositoryID int64  `json:"repository_id"`
	Number       int    `json:"number"`
	Person       string `json:"person"`
}

// A WriteWait is how long a write has to wait, with those of its quotas that are used up.
type WriteWait struct {
	Wait  time.Duration
	Spent []Quota
}

// WriteWait returns how long an installation must wait before it may make a write that
// counts against some quotas. The answer holds for as long as the caller has the lock on
// writes. Creating a label is done for the repository, so it is in no one's share.
func (db DB) WriteWait(ctx context.Context, installationID int64, quotas ...Quota) (WriteWait, error) {
	return pg.One(ctx, db.conn, pgx.RowToStructByName[WriteWait], `
		WITH spent AS (
			SELECT to_jsonb(q) AS quota, until
			FROM jsonb_to_recordset($2) AS q (most bigint, repository_id bigint, number integer, person text), LATERAL (
				SELECT started_at + interval '1 hour' AS until FROM actions a
				WHERE installation_id = $1 AND started_at > now() - interval '1 hour'
					AND q.repository_id IN (0, a.repository_id) AND q.number IN (0, a.number) AND q.person IN ('', a.person)
					AND (kind <> $3 OR q.number = 0 AND q.person = '')
				ORDER BY started_at DESC OFFSET q.most - 1 LIMIT 1) AS oldest)
		SELECT greatest(now(), next_write_at, limited_until, (SELECT max(until) FROM spent)) - now() AS wait, (SELECT jsonb_agg(quota) FROM spent) AS spent
		FROM installations WHERE id = $1`, installationID, quotas, policy.CreateLabel)
}

// BeginAction logs a write that is about to be made, and takes its turn.
func (db DB) BeginAction(ctx context.Context, repo Repository, a Action, pace Pace) (id int64, err error) {
	err = db.conn.QueryRow(ctx, `
		WITH turn AS (UPDATE installations SET next_write_at = greatest(next_write_at, now() + $7) WHERE id = $1)
		INSERT INTO actions (installation_id, repository_id, number, kind, detail, cause, person) VALUES ($1, $2, $3, $4, $5, $6, $8)
		RETURNING id`, repo.InstallationID, repo.ID, a.Number, a.Kind, a.Detail, a.Cause, pace.Interval, a.Person).Scan(&id)
	return id, err
}

// EndAction logs a write's outcome, and starts the interval before the next.
func (db DB) EndAction(ctx context.Context, a Action, pace Pace) error {
	return db.exec(ctx, `
		WITH action AS (UPDATE actions SET outcome = $2, error = $3 WHERE id = $1 RETURNING installation_id)
		UPDATE installations SET
			next_write_at = greatest(next_write_at, now() + $4),
			strikes = CASE WHEN $2 = 'done' THEN 0 ELSE strikes END
		WHERE id = (TABLE action)`, a.ID, a.Outcome, a.Error, pace.Interval)
}

// Limit stops an installation's calls after a rate limit, and returns for how
// long. With no wait given it is a minute, doubling each time up to an hour.
func (db DB) Limit(ctx context.Context, installationID int64, wait time.Duration) (paused time.Duration, err error) {
	err = db.conn.QueryRow(ctx, `
		UPDATE installations SET
			limited_until = greatest(limited_until, now() + coalesce(nullif($2, interval '0'), interval '1 minute' * least(2 ^ least(strikes, 6), 60))),
			strikes = strikes + ($2 = interval '0')::integer
		WHERE id = $1 RETURNING limited_until - now()`, installationID, wait).Scan(&paused)
	return paused, err
}

// SaveRate records what GitHub last said of an installation's rate limit.
func (db DB) SaveRate(ctx context.Context, installationID int64, rate github.Rate) error {
	return db.exec(ctx, `UPDATE installations SET (rate_limit, rate_remaining, rate_reset) = ($2, $3, $4) WHERE id = $1`,
		installationID, rate.Limit, rate.Remaining, rate.Reset)
}

// Rates returns the rate limits that are known, by installation. One whose time
// is up is whole again.
func (db DB) Rates(ctx context.Context) (map[int64]github.Rate, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[map[int64]github.Rate], `
		SELECT coalesce(jsonb_object_agg(id, jsonb_build_object(
			'limit', rate_limit, 'remaining', CASE WHEN rate_reset > now() THEN rate_remaining ELSE rate_limit END, 'reset', rate_reset)), '{}')
		FROM installations WHERE rate_limit IS NOT NULL AND state = 'active'`)
}

// Actions returns the log of an issue's writes, oldest first.
func (db DB) Actions(ctx context.Context, ref github.IssueRef) ([]Action, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[Action], `
		SELECT id, number, kind, detail, cause, outcome, error, started_at, person FROM actions`+here+`ORDER BY id`,
		ref.RepositoryID, ref.Number)
}
