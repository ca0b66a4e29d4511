package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/pg"
)

// The queries here run for every report, so PostgreSQL soon plans them once for all values.
// Such a plan goes by averages, and in a tracker with one large cluster those say to read
// whole tables. So each lookup is a subquery that an index alone can answer: by a full
// primary key, or in the order of an index with a LIMIT.

// A Tracker is [triage.Tracker] for one repository.
type Tracker struct {
	db           DB
	repositoryID int64
}

// Tracker returns the tracker of a repository.
func (db DB) Tracker(repositoryID int64) Tracker { return Tracker{db, repositoryID} }

// Candidates returns the issues that a decision is to be linked with.
func (t Tracker) Candidates(ctx context.Context, d *classify.Decision) ([]classify.Candidate, error) {
	if !d.NeedsCandidates() {
		return nil, nil
	}
	return pg.All(ctx, t.db.conn, scanCandidate, `
		WITH found AS (
			SELECT unnest($5::integer[]) AS number
			UNION SELECT k.number FROM unnest($4::text[]) AS wanted(key), LATERAL (
				(SELECT number FROM issue_keys WHERE repository_id = $1 AND key = wanted.key AND (created_at, number) < ($3, $2) AND number <> $2
					ORDER BY created_at, number LIMIT 1)
				UNION ALL
				(SELECT number FROM issue_keys WHERE repository_id = $1 AND key = wanted.key AND (created_at, number) < ($3, $2) AND number <> $2
					ORDER BY created_at DESC, number DESC LIMIT $6)) AS k),
		with_originals AS (
			TABLE found UNION SELECT unnest((SELECT ARRAY[duplicate_of, bug] FROM decisions WHERE (repository_id, number) = ($1, found.number))) FROM found)
		SELECT c.number, i.*, coalesce(d.profile, '{}') AS profile, coalesce(d.duplicate_of, 0) AS duplicate_of,
			coalesce(d.bug, c.number) AS bug, coalesce(d.known, '{}') AS known
		FROM with_originals c
			CROSS JOIN LATERAL (SELECT created_at, closed_at, close_reason, locked, gone FROM issues WHERE (repository_id, number) = ($1, c.number) LIMIT 1) AS i
			LEFT JOIN LATERAL (SELECT profile, duplicate_of, bug, known FROM decisions WHERE (repository_id, number) = ($1, c.number) LIMIT 1) AS d ON true`,
		t.repositoryID, d.Issue.Number, d.ReportedAt(), d.Keys(), d.Wanted(), classify.CandidatesPerKey)
}

func scanCandidate(row pgx.CollectableRow) (classify.Candidate, error) {
	type candidateRow struct {
		Number, DuplicateOf, Bug int
		CreatedAt                time.Time
		ClosedAt                 nullTime
		CloseReason              classify.CloseReason
		Locked, Gone             bool
		Profile                  classify.Profile
		Known                    learn.Known
	}
	r, err := pgx.RowToStructByName[candidateRow](row)
	thread := classify.Thread{Number: r.Number, CreatedAt: r.CreatedAt, ClosedAt: time.Time(r.ClosedAt), Reason: r.CloseReason, Locked: r.Locked, Gone: r.Gone}
	return classify.Candidate{Thread: thread, Profile: r.Profile, DuplicateOf: r.DuplicateOf, Bug: r.Bug, Known: r.Known}, err
}

// hasReports holds if any decision has the issue $2 for its bug.
const hasReports = `coalesce($2 = (SELECT bug FROM decisions WHERE repository_id = $1 AND bug >= $2 ORDER BY bug LIMIT 1), false)`

// places are where an issue stood in the index.
type places struct {
	Keys  []string
	Times []time.Time
}

// reindex files an issue under its new keys, and returns the issues for which
// [Tracker.Candidates] gave it, or now does.
func (db DB) reindex(ctx context.Context, issue StoredIssue, d *classify.Decision) ([]github.IssueRef, error) {
	ref := issue.Ref
	old, err := pg.One(ctx, db.conn, pgx.RowToStructByName[places], `
		WITH old AS (DELETE FROM issue_keys WHERE (repository_id, number) = ($1, $2) RETURNING key, created_at)
		SELECT array_agg(key) AS keys, array_agg(created_at) AS times FROM old`, ref.RepositoryID, ref.Number)
	if err != nil {
		return nil, err
	}
	err = db.exec(ctx, `
		INSERT INTO issue_keys (repository_id, number, created_at, key) SELECT $1, $2, $3, unnest($4::text[])`,
		ref.RepositoryID, ref.Number, d.ReportedAt(), d.Keys())
	if err != nil {
		return nil, err
	}
	var mainThread string
	if d.IsMainThread {
		mainThread = issue.Name().String()
	}
	return db.dependants(ctx, ref, old, mainThread)
}

// dependants returns the issues that have one among their candidates, or had it there when
// it stood in some old places. If it is a main thread, that is its name in the catalog.
//
// Candidates returns each key's oldest issue and its 20 latest, with their originals.
// So a change to the oldest affects all later issues, a change to any other affects the
// next 20, and a change to an original affects what its duplicates would. Issues that
// still wait to be decided by a new catalog or build are left out: they will be decided
// anyway, and each of them would otherwise queue all the rest again.
func (db DB) dependants(ctx context.Context, ref github.IssueRef, old places, mainThread string) ([]github.IssueRef, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[github.IssueRef], `
		WITH this AS MATERIALIZED (SELECT * FROM decisions WHERE (repository_id, number) = ($1, $2)),
		duplicates AS MATERIALIZED (
			SELECT repository_id, number FROM decisions WHERE repository_id = $1 AND duplicate_of = $2
				AND $2 = (SELECT duplicate_of FROM decisions WHERE repository_id = $1 AND duplicate_of >= $2 ORDER BY duplicate_of LIMIT 1)
			UNION SELECT repository_id, number FROM decisions WHERE repository_id = $1 AND bug = $2 AND `+hasReports+`),
		places AS (
			SELECT key COLLATE "C", created_at, $2 AS number FROM unnest($3::text[], $4::timestamptz[]) AS old (key, created_at)
			UNION SELECT k.* FROM (SELECT $2 AS number UNION SELECT number FROM duplicates) AS member,
				LATERAL (SELECT key, created_at, number FROM issue_keys WHERE (repository_id, number) = ($1, member.number) OFFSET 0) AS k),
		later AS MATERIALIZED (
			SELECT DISTINCT later.number FROM places p, LATERAL (
				SELECT number FROM issue_keys
				WHERE repository_id = $1 AND key = p.key AND (created_at, number) > (p.created_at, p.number) ORDER BY created_at, number
				LIMIT (SELECT $5::integer FROM issue_keys
					WHERE repository_id = $1 AND key = p.key AND (created_at, number) < (p.created_at, p.number) AND number <> $2
					ORDER BY created_at, number LIMIT 1)) AS later)
		TABLE duplicates
		UNION SELECT repository_id, number FROM corrections WHERE repository_id = $1 AND duplicate_of = $2 AND duplicate_of <> 0
		UNION SELECT repository_id, number FROM decisions WHERE $6 <> '' AND repository_id = $1 AND number <> $2 AND lower(record ->> 'canonical') = lower($6)
		UNION SELECT $1, later.number FROM this, later, LATERAL (SELECT * FROM decisions WHERE (repository_id, number) = ($1, later.number) LIMIT 1) AS d
		WHERE later.number <> $2 AND (d.parser_version, d.weights) = (this.parser_version, this.weights) AND d.catalog_revision <> ALL (ARRAY(
			SELECT revision FROM catalog_revisions WHERE in_force_at < (SELECT in_force_at FROM catalog_revisions WHERE revision = this.catalog_revision)))
		ORDER BY number`,
		ref.RepositoryID, ref.Number, old.Keys, old.Times, classify.CandidatesPerKey, mainThread)
}
