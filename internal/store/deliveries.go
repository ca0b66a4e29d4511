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
	// Event is nil if the bot has no use for it.
	Event *github.Event
}

// Accept commits a delivery together with the job that applies it, and reports
// whether it is new. GitHub keeps the GUID when it redelivers, so recording one
// without the other would lose the event for good.
func (db DB) Accept(ctx context.Context, d Delivery) (fresh bool, err error) {
	err = db.Tx(ctx, func(tx DB) error {
		tag, err := tx.conn.Exec(ctx, `
			INSERT INTO deliveries (guid, event, payload) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			d.GUID, d.Name, d.Event)
		if fresh = tag.RowsAffected() > 0; err != nil || !fresh || d.Event == nil {
			return err
		}
		return tx.Enqueue(ctx, LiveQueue, DeliveryJob{d.GUID})
	})
	return fresh, err
}

// TakeDelivery returns a delivery and drops its payload, so that text is not
// kept twice. One that was recovered has the time when it should have arrived. It returns ErrNotFound for one that was taken before.
func (db DB) TakeDelivery(ctx context.Context, guid string) (Delivery, error) {
	d := Delivery{GUID: guid}
	err := db.conn.QueryRow(ctx, `
		UPDATE deliveries SET payload = NULL
		FROM (SELECT payload FROM deliveries WHERE guid = $1 AND payload IS NOT NULL FOR UPDATE) AS taken
		WHERE guid = $1
		RETURNING event, least(received_at, (SELECT sent_at FROM missed_deliveries m WHERE m.guid = $1)), taken.payload`, guid).Scan(&d.Name, &d.ReceivedAt, &d.Event)
	return d, err
}
