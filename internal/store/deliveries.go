package store

import (
	"context"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
)

// A Delivery is one webhook request.
type Delivery struct {
	GUID       string
	Name       github.EventName
	ReceivedAt time.Time
	// Recovered is set if it had to be asked for again. ReceivedAt is then when it
	// should have arrived.
	Recovered bool
	// Event is nil if the bot has no use for it.
	Event *github.Event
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
