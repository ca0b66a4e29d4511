package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
)

// A Claim is what the bot said an issue is, by its own judgement.
type Claim struct {
	Verdict     classify.Verdict
	Signature   string
	DuplicateOf int
}

// Made reports whether the bot named a bug or an original at all.
func (c Claim) Made() bool { return c.Signature != "" || c.DuplicateOf != 0 }

// Claim returns the bot's claim about an issue. While a correction is in force
// the decision is not the bot's, so the claim is the one that was corrected.
func (db DB) Claim(ctx context.Context, ref IssueRef) (Claim, error) {
	claim, err := one(ctx, db, pgx.RowToStructByPos[Claim], `
		SELECT verdict, signature, duplicate_of FROM (
			SELECT f.id, f.verdict, f.signature, f.duplicate_of FROM feedback f JOIN corrections c USING (repository_id, number)
			WHERE (repository_id, number) = ($1, $2) AND (c.wrong OR c.signature <> '' OR c.duplicate_of <> 0)
			UNION ALL
			SELECT 0, verdict, coalesce(signature, ''), coalesce(duplicate_of, 0) FROM decisions WHERE (repository_id, number) = ($1, $2)
		) claims ORDER BY id DESC LIMIT 1`, ref.RepositoryID, ref.Number)
	if errors.Is(err, ErrNotFound) {
		return Claim{Verdict: classify.None}, nil
	}
	return claim, err
}

// A Judgement is what a person's action says about a claim.
type Judgement string

// The judgements.
const (
	Agreement    Judgement = "agreement"
	Disagreement Judgement = "disagreement"
	Miss         Judgement = "miss" // the bot claimed nothing, and should have
)

// Feedback is one person's judgement of a claim.
type Feedback struct {
	Claim     Claim
	Judgement Judgement
	// Missed is, for a miss, the signature that should have matched.
	Missed string
	// Source is what the person did.
	Source string
	Author string
	// Explicit is set if a maintainer said it in so many words.
	Explicit bool
	SaidAt   time.Time
}

// AddFeedback records feedback on an issue.
func (db DB) AddFeedback(ctx context.Context, ref IssueRef, f Feedback) error {
	return db.exec(ctx, `
		INSERT INTO feedback (repository_id, number, verdict, signature, duplicate_of, judgement, missed, source, author, explicit, said_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
		ref.RepositoryID, ref.Number, f.Claim.Verdict, f.Claim.Signature, f.Claim.DuplicateOf, f.Judgement, f.Missed, f.Source, f.Author, f.Explicit, f.SaidAt)
}

// WithdrawFeedback deletes the feedback on an issue that was given by commands.
func (db DB) WithdrawFeedback(ctx context.Context, ref IssueRef) error {
	return db.exec(ctx, `DELETE FROM feedback WHERE (repository_id, number) = ($1, $2) AND (explicit OR source LIKE '/%')`, ref.RepositoryID, ref.Number)
}

// Feedback returns the feedback on an issue, oldest first.
func (db DB) Feedback(ctx context.Context, ref IssueRef) ([]Feedback, error) {
	return collect(ctx, db, func(row pgx.CollectableRow) (f Feedback, err error) {
		err = row.Scan(&f.Claim.Verdict, &f.Claim.Signature, &f.Claim.DuplicateOf, &f.Judgement, &f.Missed, &f.Source, &f.Author, &f.Explicit, &f.SaidAt)
		return f, err
	}, `
		SELECT verdict, signature, duplicate_of, judgement, missed, source, author, explicit, said_at
		FROM feedback WHERE (repository_id, number) = ($1, $2) ORDER BY id`, ref.RepositoryID, ref.Number)
}
