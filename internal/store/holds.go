package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/explain"
)

// A Hold is why an issue does not show its decision. It is empty if it does.
type Hold string

// The holds.
const (
	// These end by themselves.
	Queued      Hold = "queued"      // for its turn to write, or after a failure
	Unreachable Hold = "unreachable" // locked, archived or suspended
	HoldLabel   Hold = "hold_label"

	// These end when a maintainer asks; the last two only by a command.
	History    Hold = "history" // closed, or filed before the installation
	Backlog    Hold = "backlog" // held back once, or no longer news
	Unapproved Hold = "approval"
	Muted      Hold = "muted"
	Ignored    Hold = "ignored"

	// These need a change of settings, and then a maintainer's word.
	Paused      Hold = "paused"
	ObserveMode Hold = "observe_mode"
	LabelMode   Hold = "label_mode"
)

// Withheld is which first writes an issue has missed its moment for. It is what
// keeps a change of mode, settings or catalog from releasing a backlog.
type Withheld string

// The levels of Withheld, besides "".
const (
	WithheldComment Withheld = "comment"
	WithheldAll     Withheld = "all"
)

// SetHold records why an issue does not show its decision.
func (db DB) SetHold(ctx context.Context, ref IssueRef, hold Hold) error {
	return db.exec(ctx, `UPDATE decisions SET held = $3 WHERE (repository_id, number) = ($1, $2) AND held <> $3`, ref.RepositoryID, ref.Number, hold)
}

// Hold returns why an issue does not show its decision.
func (db DB) Hold(ctx context.Context, ref IssueRef) (Hold, error) {
	return one(ctx, db, pgx.RowTo[Hold], `SELECT held FROM decisions WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number)
}

// SetWithheld records which first writes now need a maintainer's word.
func (db DB) SetWithheld(ctx context.Context, ref IssueRef, level Withheld) error {
	return db.exec(ctx, `UPDATE issues SET withheld = $3 WHERE (repository_id, number) = ($1, $2) AND withheld <> $3`, ref.RepositoryID, ref.Number, level)
}

// SetNews records that an issue's text calls for other advice, and so that writes are owed.
func (db DB) SetNews(ctx context.Context, ref IssueRef, at time.Time) error {
	return db.exec(ctx, `
		WITH owed AS (UPDATE decisions SET held = $4 WHERE (repository_id, number) = ($1, $2) AND held <> $4)
		UPDATE issues SET withheld = '', news_at = $3 WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number, at, Queued)
}

// SetWithheldBy records the label that holds an issue back.
func (db DB) SetWithheldBy(ctx context.Context, ref IssueRef, label string) error {
	return db.exec(ctx, `UPDATE issues SET withheld_by = $3 WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number, label)
}

// An Approval is a maintainer's yes to some advice.
type Approval struct {
	Digest string
	// Commanded is set if it was given on the issue itself, and so just now. One
	// given to a list of issues may wait hours for its turn.
	Commanded bool
}

// NextAdvice is the digest that stands for whatever the issue is found to need
// once it has been fetched.
const NextAdvice = "*"

// Approve records an approval; the zero one withdraws any other.
func (db DB) Approve(ctx context.Context, ref IssueRef, a Approval) error {
	return db.exec(ctx, `UPDATE issues SET approved = $3, commanded = $4 WHERE (repository_id, number) = ($1, $2)`,
		ref.RepositoryID, ref.Number, a.Digest, a.Commanded)
}

// EndApproval drops an approval that has been dealt with, but not a newer one.
func (db DB) EndApproval(ctx context.Context, ref IssueRef, digest string) error {
	return db.exec(ctx, `UPDATE issues SET approved = '' WHERE (repository_id, number) = ($1, $2) AND approved = $3`, ref.RepositoryID, ref.Number, digest)
}

// A Held is an open issue that does not show its decision.
type Held struct {
	Number int
	Title  string
	Author string
	Labels []string
	// Hold is as of the issue's latest decision.
	Hold   Hold
	Record explain.Record
	// OffLimits is set if it is locked, or a maintainer has said to ignore it.
	OffLimits bool
}

// HeldIssues returns those of some issues of a repository that are held or, given
// none, all that are, oldest first.
func (db DB) HeldIssues(ctx context.Context, repositoryID int64, numbers []int) ([]Held, error) {
	return collect(ctx, db, pgx.RowToStructByPos[Held], `
		SELECT number, i.title, i.author, i.labels, d.held, d.record, i.locked OR coalesce(c.ignored, false)
		FROM decisions d JOIN issues i USING (repository_id, number) LEFT JOIN corrections c USING (repository_id, number)
		WHERE repository_id = $1 AND d.held <> '' AND i.closed_at IS NULL AND NOT i.gone
			AND (coalesce(cardinality($2::integer[]), 0) = 0 OR number = ANY ($2))
		ORDER BY i.created_at, number`, repositoryID, numbers)
}

// Apply approves the advice that some held issues were shown with, and queues them.
func (db DB) Apply(ctx context.Context, repositoryID int64, issues []Held, cause string) error {
	return db.Tx(ctx, func(tx DB) error {
		refs := make([]IssueRef, len(issues))
		for i, issue := range issues {
			refs[i] = IssueRef{repositoryID, issue.Number}
			if err := tx.Approve(ctx, refs[i], Approval{Digest: issue.Record.Advice().Digest()}); err != nil {
				return err
			}
		}
		return tx.Enqueue(ctx, BulkQueue, Reconciles(ReconcileJob{Cause: cause}, refs)...)
	})
}

// Interrupted returns the issues of the past week whose writes GitHub would not
// take at the time.
func (db DB) Interrupted(ctx context.Context, repositoryID int64) ([]IssueRef, error) {
	return collect(ctx, db, pgx.RowToStructByPos[IssueRef], `
		SELECT repository_id, number FROM decisions JOIN issues USING (repository_id, number)
		WHERE repository_id = $1 AND held IN ($2, $3) AND updated_at > now() - interval '7 days'`, repositoryID, Queued, Unreachable)
}
