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
	return pg.One(ctx, db.conn, pgx.RowToStructByPos[Health], `
		SELECT (SELECT max(received_at) FROM deliveries WHERE event <> 'ping'), (SELECT refused_at FROM refusals),
			(SELECT count(*) FROM missed_deliveries m WHERE `+stillMissed+`),
			coalesce(min(rate_remaining::float8 / rate_limit) FILTER (WHERE rate_reset > now()), 1), count(*) FILTER (WHERE limited_until > now()),
			EXISTS (SELECT FROM catalog_source WHERE problem <> ''), EXISTS (TABLE write_pause)
		FROM installations WHERE state = 'active'`)
}
