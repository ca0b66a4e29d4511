package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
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
