package search

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// A BugKey tells bugs apart. One in the catalog has only a Signature, since it can have reports in
// many repositories. Any other has only its repository and its original.
type BugKey struct {
	Signature    string `db:"bug_signature"`
	RepositoryID int64  `db:"bug_repository"`
	Original     int    `db:"bug_original"`
}

// bugKey selects a report's BugKey.
const bugKey = `bug_signature,
	CASE bug_signature WHEN '' THEN repository_id ELSE 0 END AS bug_repository,
	CASE bug_signature WHEN '' THEN bug ELSE 0 END AS bug_original`

// A BugTally counts the reports of one bug.
type BugTally struct {
	BugKey

	Size, Open, Regressions int
	// Recent counts those of the latest period, and Before those of the one before it.
	Recent, Before int
	Latest         time.Time
	// Selected is set if the query given to [Search.Bugs] selects any of them.
	Selected bool
}

// Bugs counts the search's results by bug. The latest period starts at recent, and the one before it at before.
func (s Search) Bugs(ctx context.Context, selecting query.Query, before, recent time.Time) ([]BugTally, error) {
	var p params
	sql := `
		SELECT ` + bugKey + `, count(*) AS size, max(created_at) AS latest,
			count(*) FILTER (WHERE NOT closed) AS open,
			count(*) FILTER (WHERE verdict = 'regression') AS regressions,
			count(*) FILTER (WHERE created_at >= ` + p.add(recent) + `) AS recent,
			count(*) FILTER (WHERE created_at >= ` + p.add(before) + ` AND created_at < ` + p.add(recent) + `) AS before,
			bool_or(` + p.matches(selecting) + `) AS selected` +
		s.from(&p) + `AND verdict <> 'none' GROUP BY 1, 2, 3`
	return pg.All(ctx, s.conn, pgx.RowToStructByName[BugTally], sql, p...)
}

// A BugReport is one report, with as much as it takes to describe its bug.
type BugReport struct {
	github.IssueRef

	CreatedAt time.Time
	Verdict   classify.Verdict
	// Version is the provider's. VersionLine is its MAJOR.MINOR, and VersionOrder the text by which it sorts.
	Provider, Version, VersionLine, VersionOrder string
	// LearnedFrom is as in the record of its bug.
	LearnedFrom int
}

// ReportsOf returns the search's results that belong to some bugs, oldest first.
func (s Search) ReportsOf(ctx context.Context, bugs []BugKey) (map[BugKey][]BugReport, error) {
	var signatures []string
	var originals []int
	for _, key := range bugs {
		signatures = append(signatures, key.Signature)
		originals = append(originals, key.Original)
	}
	type row struct {
		BugKey
		BugReport
	}
	var p params
	sql := `
		SELECT ` + bugKey + `, repository_id, number, created_at, verdict, provider, version, version_line, version_order, learned_from` +
		s.from(&p) + `AND verdict <> 'none'
			AND (bug_signature IN (SELECT unnest(` + p.add(signatures) + `::text[])) AND bug_signature <> ''
				OR bug IN (SELECT unnest(` + p.add(originals) + `::integer[])) AND bug_signature = '')
		ORDER BY created_at, number, repository_id`
	rows, err := pg.All(ctx, s.conn, pgx.RowToStructByName[row], sql, p...)
	byBug := map[BugKey][]BugReport{}
	for _, r := range rows {
		byBug[r.BugKey] = append(byBug[r.BugKey], r.BugReport)
	}
	return byBug, err
}

// A FirstSeen is the first report, in one repository, that states a release line.
type FirstSeen struct {
	RepositoryID   int64
	Provider, Line string
	At             time.Time
}

// LinesFirstSeen returns the first result to state each release line, oldest first.
func (s Search) LinesFirstSeen(ctx context.Context) ([]FirstSeen, error) {
	var p params
	sql := `SELECT repository_id, provider, version_line AS line, min(created_at) AS at` + s.from(&p) + `AND version_line <> '' GROUP BY 1, 2, 3 ORDER BY at`
	return pg.All(ctx, s.conn, pgx.RowToStructByName[FirstSeen], sql, p...)
}
