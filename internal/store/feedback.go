package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
)

const feedbackColumns = `verdict, signature, duplicate_of, judgement, missed, kind, source, author, explicit, said_at`

// AddFeedback records feedback on an issue.
func (db DB) AddFeedback(ctx context.Context, ref github.IssueRef, f feedback.Entry) error {
	return db.exec(ctx, `INSERT INTO feedback (repository_id, number, `+feedbackColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)`,
		ref.RepositoryID, ref.Number, f.Verdict, f.Signature, f.DuplicateOf, f.Judgement, f.Missed, f.Kind, f.Source, f.Author, f.Explicit, f.SaidAt)
}

// withdrawFeedback deletes the feedback of some kinds that was given up to a time or, for the zero time, at any.
func (db DB) withdrawFeedback(ctx context.Context, ref github.IssueRef, until time.Time, kinds ...feedback.Kind) error {
	return db.exec(ctx, `DELETE FROM feedback`+here+`AND kind = ANY ($3) AND date_trunc('second', said_at) <= coalesce($4::timestamptz, 'infinity')`,
		ref.RepositoryID, ref.Number, kinds, nullTime(until))
}

// Feedback returns the feedback on an issue, oldest first.
func (db DB) Feedback(ctx context.Context, ref github.IssueRef) ([]feedback.Entry, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[feedback.Entry], `SELECT `+feedbackColumns+` FROM feedback`+here+`ORDER BY id`, ref.RepositoryID, ref.Number)
}
