package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/dejaplan/dejaplan/internal/classify"
)

// Candidates returns the issues that a decision is to be linked with.
func (db DB) Candidates(ctx context.Context, repositoryID int64, d *classify.Decision) ([]classify.Candidate, error) {
	if d.Verdict == classify.None && d.Issue.Correction.DuplicateOf == 0 {
		return nil, nil
	}
	return collect(ctx, db, scanCandidate, `
		WITH found AS (
			SELECT unnest($5::integer[]) AS number
			UNION SELECT k.number FROM unnest($4::text[]) AS wanted(key), LATERAL (
				(SELECT number FROM issue_keys WHERE repository_id = $1 AND key = wanted.key AND (created_at, number) < ($3, $2)
					ORDER BY created_at, number LIMIT 1)
				UNION ALL
				(SELECT number FROM issue_keys WHERE repository_id = $1 AND key = wanted.key AND (created_at, number) < ($3, $2)
					ORDER BY created_at DESC, number DESC LIMIT $6)) AS k),
		originals AS (
			SELECT duplicate_of FROM decisions WHERE repository_id = $1 AND number = ANY (ARRAY(TABLE found)))
		SELECT number, i.created_at, i.closed_at, i.close_reason, i.locked, coalesce(d.profile, '{}'), coalesce(d.duplicate_of, 0)
		FROM issues i LEFT JOIN decisions d USING (repository_id, number)
		WHERE repository_id = $1 AND NOT i.gone AND number = ANY (ARRAY(TABLE found UNION TABLE originals))`,
		repositoryID, d.Issue.Number, d.Issue.CreatedAt, d.Profile().Keys(), d.Wanted(), classify.CandidatesPerKey)
}

func scanCandidate(row pgx.CollectableRow) (e classify.Candidate, err error) {
	err = row.Scan(&e.Number, &e.CreatedAt, (*zeronull.Timestamptz)(&e.ClosedAt), &e.Reason, &e.Locked, &e.Profile, &e.DuplicateOf)
	return e, err
}

// reindex files an issue under its new keys, and returns the issues for which
// [DB.Candidates] gave it, or now does.
func (db DB) reindex(ctx context.Context, issue Issue, d *classify.Decision) ([]IssueRef, error) {
	ref, createdAt, keys := issue.Ref, issue.Thread.CreatedAt, d.Profile().Keys()
	old, err := collect(ctx, db, pgx.RowTo[string], `
		DELETE FROM issue_keys WHERE (repository_id, number) = ($1, $2) RETURNING key`, ref.RepositoryID, ref.Number)
	if err != nil {
		return nil, err
	}
	err = db.exec(ctx, `
		INSERT INTO issue_keys (repository_id, number, created_at, key) SELECT $1, $2, $3, unnest($4::text[])`,
		ref.RepositoryID, ref.Number, createdAt, keys)
	if err != nil {
		return nil, err
	}
	// Candidates returns each key's oldest issue and its 20 latest, with their originals.
	// So a change to the oldest affects all later issues, a change to any other affects the
	// next 20, and a change to an original affects what its duplicates would. Issues that
	// still wait to be decided by a new catalog are left out: they will be decided anyway,
	// and each of them would otherwise queue all the rest again.
	return collect(ctx, db, pgx.RowToStructByPos[IssueRef], `
		WITH duplicates AS (SELECT repository_id, number FROM decisions WHERE repository_id = $1 AND duplicate_of = $2),
		places AS (
			SELECT unnest($4::text[]) COLLATE "C" AS key, $3::timestamptz AS created_at, $2 AS number
			UNION SELECT key, created_at, number FROM issue_keys WHERE repository_id = $1 AND number = ANY (ARRAY(SELECT number FROM duplicates)))
		TABLE duplicates
		UNION SELECT repository_id, number FROM corrections WHERE repository_id = $1 AND duplicate_of = $2 AND duplicate_of <> 0
		UNION SELECT repository_id, number FROM decisions WHERE $6 AND repository_id = $1 AND number <> $2 AND lower(record ->> 'canonical') = lower($7)
		UNION SELECT later.* FROM places p, LATERAL (
			SELECT repository_id, number FROM issue_keys
			WHERE repository_id = $1 AND key = p.key AND (created_at, number) > (p.created_at, p.number) ORDER BY created_at, number
			LIMIT (SELECT $5::integer FROM issue_keys
				WHERE repository_id = $1 AND key = p.key AND (created_at, number) < (p.created_at, p.number) ORDER BY created_at, number LIMIT 1)) AS later
		WHERE later.number <> $2 AND (SELECT catalog_revision FROM decisions WHERE (repository_id, number) = ($1, later.number)) <> ALL (ARRAY(
			SELECT revision FROM catalog_revisions WHERE in_force_at < (SELECT in_force_at FROM catalog_revisions WHERE revision = $8)))
		ORDER BY number`,
		ref.RepositoryID, ref.Number, createdAt, append(old, keys...), classify.CandidatesPerKey, d.IsMainThread, issue.Name().String(), d.Revision)
}
