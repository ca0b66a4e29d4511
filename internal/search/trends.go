package search

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/pg"
)

// A Unit is the length of a timeline's periods. They are in UTC, and a week
// starts on Monday.
type Unit string

// The units.
const (
	Week  Unit = "week"
	Month Unit = "month"
)

// A Tally counts the results of one period that have one verdict.
type Tally struct {
	Start   time.Time
	Verdict classify.Verdict
	Count   int
}

// Timeline counts the results that were filed from a time on, by period and by verdict.
func (s Search) Timeline(ctx context.Context, unit Unit, since time.Time) ([]Tally, error) {
	var p params
	sql := `SELECT date_trunc(` + p.add(unit) + `, created_at AT TIME ZONE 'UTC') AS start, verdict, count(*)` + s.from(&p) +
		`AND created_at >= ` + p.add(since) + ` GROUP BY 1, 2`
	return pg.All(ctx, s.conn, pgx.RowToStructByName[Tally], sql, p...)
}

// AnswerTimes returns the median and the 90th percentile of the seconds from
// filing to the bot's comment, for the results that were filed from a time on. It is nil if none has one.
func (s Search) AnswerTimes(ctx context.Context, since time.Time) ([]float64, error) {
	var p params
	sql := `SELECT percentile_disc('{0.5, 0.9}'::float8[]) WITHIN GROUP (ORDER BY greatest(date_part('epoch', answered_after), 0))` +
		s.from(&p) + `AND answered_after IS NOT NULL AND created_at >= ` + p.add(since)
	return pg.One(ctx, s.conn, pgx.RowTo[[]float64], sql, p...)
}
