package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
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
	return one(ctx, db, pgx.RowToStructByPos[Health], `
		SELECT (SELECT max(received_at) FROM deliveries WHERE event <> 'ping'), (SELECT refused_at FROM refusals),
			(SELECT count(*) FROM missed_deliveries m WHERE `+stillMissed+`),
			coalesce(min(rate_remaining::float8 / rate_limit) FILTER (WHERE rate_reset > now()), 1), count(*) FILTER (WHERE limited_until > now()),
			EXISTS (SELECT FROM catalog_source WHERE problem <> ''), EXISTS (TABLE write_pause)
		FROM installations WHERE state = 'active'`)
}

// A Depth is the state of one queue, over all repositories.
type Depth struct {
	Queue           string
	Pending, Failed int
	// Overdue is how long its most overdue job has waited for a worker.
	Overdue time.Duration
}

// Depths returns the depth of every queue.
func (db DB) Depths(ctx context.Context) ([]Depth, error) {
	return collect(ctx, db, pgx.RowToStructByPos[Depth], `
		SELECT name, count(id) FILTER (WHERE finalized_at IS NULL), count(*) FILTER (WHERE `+hasFailed+`),
			now() - least(min(scheduled_at) FILTER (WHERE state = 'available'), now())
		FROM unnest($1::text[]) AS name LEFT JOIN river_job ON queue = name AND state IN `+unsettled+` GROUP BY name`, queues)
}
