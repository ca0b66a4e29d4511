package store

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/github"
)

// An ActionKind is a kind of write to GitHub.
type ActionKind string

// The kinds of action.
const (
	PostComment   ActionKind = "post_comment"
	EditComment   ActionKind = "edit_comment"
	DeleteComment ActionKind = "delete_comment"
	AddLabels     ActionKind = "add_labels"
	RemoveLabel   ActionKind = "remove_label"
	CreateLabel   ActionKind = "create_label"
	React         ActionKind = "react"
	Answer        ActionKind = "answer"
	CreateCheck   ActionKind = "create_check"
	CreateBranch  ActionKind = "create_branch"
	AddFile       ActionKind = "add_file"
	OpenPull      ActionKind = "open_pull"
)

// An Outcome is how an action ended.
type Outcome string

// The outcomes.
const (
	Unknown Outcome = "unknown" // GitHub did not answer, or the process died
	Done    Outcome = "done"
	Refused Outcome = "refused"
)

// An Action is an entry in the log of writes.
type Action struct {
	Number  int // of the issue or pull request, if there is one
	Kind    ActionKind
	Detail  string
	Cause   string
	Outcome Outcome
	Error   string
	// StartedAt is set by the log.
	StartedAt time.Time
}

// A Pace limits an installation's writes.
type Pace struct {
	// Interval is the least time from the end of one write to the next.
	Interval  time.Duration
	HourlyCap int
}

// WriteWait returns how long a repository must wait before it may be written to.
// Its own cap is 0 if it has none. The answer holds for as long as the caller
// has the lock on writes.
func (db DB) WriteWait(ctx context.Context, repo Repository, pace Pace, ownCap int) (wait time.Duration, err error) {
	err = db.conn.QueryRow(ctx, `
		WITH recent AS (SELECT repository_id, started_at + interval '1 hour' AS expires FROM actions
			WHERE installation_id = $1 AND started_at > now() - interval '1 hour')
		SELECT greatest(now(), next_write_at, limited_until,
			(SELECT expires FROM recent ORDER BY expires DESC OFFSET $3 - 1 LIMIT 1),
			(SELECT expires FROM recent WHERE repository_id = $2 ORDER BY expires DESC OFFSET $4 - 1 LIMIT 1)) - now()
		FROM installations WHERE id = $1`, repo.InstallationID, repo.ID, pace.HourlyCap, cmp.Or(ownCap, pace.HourlyCap)).Scan(&wait)
	return wait, err
}

// BeginAction logs a write that is about to be made, and takes its turn.
func (db DB) BeginAction(ctx context.Context, repo Repository, a Action, pace Pace) (id int64, err error) {
	err = db.conn.QueryRow(ctx, `
		WITH turn AS (UPDATE installations SET next_write_at = greatest(next_write_at, now() + $7) WHERE id = $1)
		INSERT INTO actions (installation_id, repository_id, number, kind, detail, cause) VALUES ($1, $2, $3, $4, $5, $6)
		RETURNING id`, repo.InstallationID, repo.ID, a.Number, a.Kind, a.Detail, a.Cause, pace.Interval).Scan(&id)
	return id, err
}

// EndAction logs a write's outcome, and starts the interval before the next.
func (db DB) EndAction(ctx context.Context, id int64, a Action, pace Pace) error {
	return db.exec(ctx, `
		WITH action AS (UPDATE actions SET outcome = $2, error = $3 WHERE id = $1 RETURNING installation_id)
		UPDATE installations SET
			next_write_at = greatest(next_write_at, now() + $4),
			strikes = CASE WHEN $2 = 'done' THEN 0 ELSE strikes END
		WHERE id = (TABLE action)`, id, a.Outcome, a.Error, pace.Interval)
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
	return one(ctx, db, pgx.RowTo[map[int64]github.Rate], `
		SELECT coalesce(jsonb_object_agg(id, jsonb_build_object(
			'limit', rate_limit, 'remaining', CASE WHEN rate_reset > now() THEN rate_remaining ELSE rate_limit END, 'reset', rate_reset)), '{}')
		FROM installations WHERE rate_limit IS NOT NULL AND state = 'active'`)
}

// Actions returns the log of an issue's writes, oldest first.
func (db DB) Actions(ctx context.Context, ref IssueRef) ([]Action, error) {
	return collect(ctx, db, pgx.RowToStructByPos[Action], `
		SELECT number, kind, detail, cause, outcome, error, started_at FROM actions WHERE (repository_id, number) = ($1, $2) ORDER BY id`,
		ref.RepositoryID, ref.Number)
}

const deliveryMark = ", delivery "

// Cause names a delivery as the cause of the writes that follow from it, as in
// "issues.opened, delivery 72d3162e".
func (d Delivery) Cause() string {
	return fmt.Sprintf("%s.%s", d.Name, d.Event.Action) + deliveryMark + d.GUID
}

// DeliveryIn returns the id of the delivery that a cause names, if it names one.
func DeliveryIn(cause string) string {
	_, guid, _ := strings.Cut(cause, deliveryMark)
	return guid
}
