package search

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// A Unit is the length of a timeline's periods. They are in UTC, and a week
// starts on Monday.
type Unit string

// The units.
const (
	Week  Unit = "week"
	Month Unit = "month"
)

// A Tally counts the results of one period that have one value of a field.
type Tally struct {
	Start time.Time
	Value string
	Count int
}

// Timeline counts the results that were filed from a time on, by period and by
// verdict or signature.
func (s Search) Timeline(ctx context.Context, unit Unit, since time.Time, by query.Field) ([]Tally, error) {
	var p params
	sql := `SELECT date_trunc(` + p.add(unit) + `, created_at AT TIME ZONE 'UTC'), ` + columns[by] + `, count(*)` + s.from(&p) +
		`AND created_at >= ` + p.add(since) + ` GROUP BY 1, 2`
	return pg.All(ctx, s.conn, pgx.RowToStructByPos[Tally], sql, p...)
}

// A LineTally counts the results of one verdict that state one release line of
// their provider.
type LineTally struct {
	Line, Verdict string
	Count         int
}

// Lines counts the results that state a provider's version.
func (s Search) Lines(ctx context.Context) ([]LineTally, error) {
	var p params
	sql := `SELECT version_line, verdict, count(*)` + s.from(&p) + `AND version_line <> '' GROUP BY 1, 2`
	return pg.All(ctx, s.conn, pgx.RowToStructByPos[LineTally], sql, p...)
}

// A Usage is how often a signature has matched.
type Usage struct {
	Signature            string
	Reports, Regressions int
	First, Last          time.Time
}

// Usage returns the use of each signature among the results.
func (s Search) Usage(ctx context.Context) ([]Usage, error) {
	var p params
	sql := `SELECT signature, count(*), count(*) FILTER (WHERE verdict = 'regression'), min(created_at), max(created_at)` +
		s.from(&p) + `AND signature <> '' GROUP BY 1`
	return pg.All(ctx, s.conn, pgx.RowToStructByPos[Usage], sql, p...)
}

// AnswerTimes returns the median and the 90th percentile of the seconds from
// filing to the bot's comment, or nil if none of the results has one.
func (s Search) AnswerTimes(ctx context.Context) ([]float64, error) {
	var p params
	sql := `SELECT percentile_disc('{0.5, 0.9}'::float8[]) WITHIN GROUP (ORDER BY greatest(date_part('epoch', answered_after), 0))` +
		s.from(&p) + `AND answered_after IS NOT NULL`
	return pg.One(ctx, s.conn, pgx.RowTo[[]float64], sql, p...)
}
