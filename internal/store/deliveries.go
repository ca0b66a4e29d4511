package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// A Delivery is one webhook request.
type Delivery struct {
	GUID string
	Name github.EventName
	// ReceivedAt is when it arrived or, if it was Recovered after an outage, when it should have.
	ReceivedAt time.Time
	Recovered  bool
	// Event is nil if the bot has no use for it.
	Event *github.Event
}

// installationID is 0 for a delivery that the bot has no use for.
func (d Delivery) installationID() int64 {
	if d.Event == nil {
		return 0
	}
	return d.Event.Installation.ID
}

// TakeDelivery returns a delivery and drops its payload, so that text is not
// kept twice. It returns ErrNotFound for one that was taken before.
func (db DB) TakeDelivery(ctx context.Context, guid string) (Delivery, error) {
	d := Delivery{GUID: guid}
	err := db.conn.QueryRow(ctx, `
		UPDATE deliveries d SET payload = NULL
		FROM (SELECT payload FROM deliveries WHERE guid = $1 AND payload IS NOT NULL FOR UPDATE) AS taken
			LEFT JOIN missed_deliveries m ON m.guid = $1
		WHERE d.guid = $1
		RETURNING event, least(received_at, m.sent_at), m.guid IS NOT NULL, taken.payload`, guid).Scan(&d.Name, &d.ReceivedAt, &d.Recovered, &d.Event)
	return d, err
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

// ListedAt returns up to when GitHub's list of deliveries has been looked through.
func (db DB) ListedAt(ctx context.Context) (time.Time, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[time.Time], `SELECT coalesce((SELECT listed_at FROM recovery), 'epoch')`)
}

// SetListedAt records a finished look through that list.
func (db DB) SetListedAt(ctx context.Context, at time.Time) error {
	return db.exec(ctx, `INSERT INTO recovery AS r VALUES ($1) ON CONFLICT (only_row) DO UPDATE SET listed_at = greatest(r.listed_at, $1)`, at)
}

// SaveAttempts records the deliveries that failed and have not been received. One that got through
// on another attempt, if only to a database that has since been replaced, is never due.
func (db DB) SaveAttempts(ctx context.Context, attempts []github.Attempt) error {
	// The list is newest first, so a redelivery that succeeded is seen before the failure that it made up for.
	return db.exec(ctx, `
		INSERT INTO missed_deliveries AS m (guid, attempt_id, sent_at, ask_at)
		SELECT guid, max(id), min(delivered_at), CASE WHEN bool_or(status_code / 100 = 2) THEN 'infinity' ELSE now() END
		FROM jsonb_to_recordset(coalesce($1::jsonb, '[]')) AS f (guid text, id bigint, delivered_at timestamptz, status_code integer, redelivery boolean)
		WHERE NOT EXISTS (SELECT FROM deliveries d WHERE d.guid = f.guid) GROUP BY guid
		HAVING bool_or(status_code / 100 <> 2 OR redelivery) OR guid IN (SELECT guid FROM missed_deliveries)
		ON CONFLICT (guid) DO UPDATE SET sent_at = least(m.sent_at, excluded.sent_at), ask_at = CASE WHEN excluded.ask_at = 'infinity' THEN excluded.ask_at ELSE m.ask_at END`, attempts)
}

const stillMissed = `ask_at < 'infinity' AND NOT EXISTS (SELECT FROM deliveries d WHERE d.guid = m.guid)`

// TakeMissed returns the attempt at the oldest missed delivery that is due to be asked for, or
// ErrNotFound. The wait before it is due again doubles each time, until GitHub no longer keeps it.
func (db DB) TakeMissed(ctx context.Context, keptFor time.Duration) (attemptID int64, err error) {
	if err := db.exec(ctx, `UPDATE missed_deliveries SET ask_at = 'infinity' WHERE sent_at < now() - $1::interval AND ask_at < 'infinity'`, keptFor); err != nil {
		return 0, err
	}
	return pg.One(ctx, db.conn, pgx.RowTo[int64], `
		UPDATE missed_deliveries SET asked = asked + 1, asked_at = now(), ask_at = now() + interval '4 minutes' * 2 ^ least(asked, 7)
		WHERE guid = (
			SELECT guid FROM missed_deliveries m WHERE ask_at <= now() AND `+stillMissed+` ORDER BY sent_at, attempt_id LIMIT 1 FOR UPDATE SKIP LOCKED)
		RETURNING attempt_id`)
}

// AwaitsRedelivery reports whether a missed delivery has just been asked for. What has failed once is not waited for.
func (db DB) AwaitsRedelivery(ctx context.Context) (bool, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[bool], `
		SELECT EXISTS (SELECT FROM missed_deliveries m WHERE asked = 1 AND asked_at > now() - interval '15 seconds' AND `+stillMissed+`)`)
}

// ForgetMissed gives up a delivery that GitHub no longer has.
func (db DB) ForgetMissed(ctx context.Context, attemptID int64) error {
	return db.exec(ctx, `DELETE FROM missed_deliveries WHERE attempt_id = $1`, attemptID)
}

// SweptAt returns up to when a repository's updated issues have been looked through.
func (db DB) SweptAt(ctx context.Context, repositoryID int64) (time.Time, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[time.Time], `SELECT coalesce(swept_at, watched_since) FROM repositories WHERE id = $1`, repositoryID)
}

// SetSweptAt records a finished sweep.
func (db DB) SetSweptAt(ctx context.Context, repositoryID int64, at time.Time) error {
	return db.exec(ctx, `UPDATE repositories SET swept_at = greatest(swept_at, $2) WHERE id = $1`, repositoryID, at)
}

// A Trace is what the sweep compares with an issue on GitHub, to tell whether a change was missed.
type Trace struct {
	CreatedAt, UpdatedAt time.Time
	Gone, SeenFiled      bool
	// Verdict is empty if the issue has never been decided.
	Verdict classify.Verdict
	Held    policy.Hold
	// Comments counts those that are stored.
	Comments int
}

// Trace returns an issue's trace, or ErrNotFound.
func (db DB) Trace(ctx context.Context, ref github.IssueRef) (Trace, error) {
	return pg.One(ctx, db.conn, pgx.RowToStructByName[Trace], `
		SELECT created_at, updated_at, gone, seen_filed, coalesce(verdict, '') AS verdict, coalesce(held, '') AS held,
			(SELECT count(*) FROM comments`+here+`AND NOT deleted) AS comments
		FROM issues LEFT JOIN decisions USING (repository_id, number)`+here, ref.RepositoryID, ref.Number)
}
