package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
)

// Claim returns the bot's claim about an issue. While a correction is in force
// the decision is not the bot's, so the claim is the one that was corrected.
func (db DB) Claim(ctx context.Context, ref github.IssueRef) (feedback.Claim, error) {
	claim, err := pg.One(ctx, db.conn, pgx.RowToStructByPos[feedback.Claim], `
		SELECT verdict, signature, duplicate_of FROM (
			SELECT f.id, f.verdict, f.signature, f.duplicate_of FROM feedback f JOIN corrections c USING (repository_id, number)
			WHERE (repository_id, number) = ($1, $2) AND (c.wrong OR c.signature <> '' OR c.duplicate_of <> 0)
			UNION ALL
			SELECT 0, verdict, coalesce(signature, ''), coalesce(duplicate_of, 0) FROM decisions WHERE (repository_id, number) = ($1, $2)
		) claims ORDER BY id DESC LIMIT 1`, ref.RepositoryID, ref.Number)
	if errors.Is(err, ErrNotFound) {
		return feedback.Claim{Verdict: classify.None}, nil
	}
	return claim, err
}

// AddFeedback records feedback on an issue.
func (db DB) AddFeedback(ctx context.Context, ref github.IssueRef, f feedback.Entry) error {
	return db.exec(ctx, `
		INSERT INTO feedback (repository_id, number, verdict, signature, duplicate_of, judgement, missed, source, author, explicit, said_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
		ref.RepositoryID, ref.Number, f.Claim.Verdict, f.Claim.Signature, f.Claim.DuplicateOf, f.Judgement, f.Missed, f.Source, f.Author, f.Explicit, f.SaidAt)
}

// withdrawFeedback deletes the feedback that was given by commands, up to a time.
func (db DB) withdrawFeedback(ctx context.Context, ref github.IssueRef, until time.Time) error {
	return db.exec(ctx, `
		DELETE FROM feedback WHERE (repository_id, number) = ($1, $2) AND (explicit OR source LIKE '/%') AND date_trunc('second', said_at) <= $3`,
		ref.RepositoryID, ref.Number, until)
}

// Feedback returns the feedback on an issue, oldest first.
func (db DB) Feedback(ctx context.Context, ref github.IssueRef) ([]feedback.Entry, error) {
	return pg.All(ctx, db.conn, func(row pgx.CollectableRow) (f feedback.Entry, err error) {
		err = row.Scan(&f.Claim.Verdict, &f.Claim.Signature, &f.Claim.DuplicateOf, &f.Judgement, &f.Missed, &f.Source, &f.Author, &f.Explicit, &f.SaidAt)
		return f, err
	}, `
		SELECT verdict, signature, duplicate_of, judgement, missed, source, author, explicit, said_at
		FROM feedback WHERE (repository_id, number) = ($1, $2) ORDER BY id`, ref.RepositoryID, ref.Number)
}
