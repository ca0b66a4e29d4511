package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/pg"
)

// Health is the state of the whole bot, in figures that name no repository.
type Health struct {
	// LastDelivery is when one other than a ping was last received, if any is still stored.
	// LastRefusal is when one was last refused for its signature.
	LastDelivery, LastRefusal *time.Time
	MissedDeliveries          int
	// RateLimitLeft is the least share that any installation has left, and Limited
	// counts those that GitHub has told to wait.
	RateLimitLeft float64
	Limited       int

	CatalogRejected, Paused bool
}

// Health returns the bot's health.
func (db DB) Health(ctx context.Context) (Health, error) {
	return pg.One(ctx, db.conn, pgx.RowToStructByName[Health], `
		SELECT (SELECT max(received_at) FROM deliveries WHERE event <> 'ping') AS last_delivery, (SELECT refused_at FROM refusals) AS last_refusal,
			(SELECT count(*) FROM missed_deliveries m WHERE `+stillMissed+`) AS missed_deliveries,
			coalesce(min(rate_remaining::float8 / rate_limit) FILTER (WHERE rate_reset > now()), 1) AS rate_limit_left,
			count(*) FILTER (WHERE limited_until > now()) AS limited,
			EXISTS (SELECT FROM catalog_source WHERE problem <> '') AS catalog_rejected, EXISTS (TABLE write_pause) AS paused
		FROM installations WHERE state = 'active'`)
}
