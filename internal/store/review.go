package store

import (
	"context"
	"maps"
	"slices"

	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A Review is what goes with a command from the Review page. It is stored as JSON.
type Review struct {
	Question review.Question `json:"question"`
	// Approvals are by issue, and count once the command is carried out.
	Approvals map[int]policy.Approval `json:"approvals,omitempty"`
	Reached   review.Reached          `json:"reached,omitempty"`
}

// saveReviewed passes on the approvals of a command that has been carried out, and withdraws the feedback of
// one that it undid. It is part of the command's transaction, so no report is written to before the command counts.
func (db DB) saveReviewed(ctx context.Context, ref github.IssueRef, c triage.CommandResult) error {
	if !c.Accepted {
		return nil
	}
	if c.Undone.By != "" {
		err := db.exec(ctx, `DELETE FROM feedback`+here+`AND (kind, said_at) = ($3, $4)`, ref.RepositoryID, ref.Number, feedback.Command, c.Undone.At)
		if err != nil {
			return step.Wrap("withdrawing the answer's feedback", err)
		}
	}
	var approved []github.IssueRef
	for _, number := range slices.Sorted(maps.Keys(c.Approvals)) {
		other := github.IssueRef{RepositoryID: ref.RepositoryID, Number: number}
		if other == ref {
			continue // Its own plan has just counted that.
		}
		if err := db.Approve(ctx, other, c.Approvals[number]); err != nil {
			return step.Wrap("saving an approval", err)
		}
		approved = append(approved, other)
	}
	return db.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconciles(jobs.Reconcile{Cause: c.Author.Login + " on the Review page"}, approved)...)
}

// Answers returns the latest answers to suggestions in a scope, other than those that were refused or undone.
func (db DB) Answers(ctx context.Context, scope Scope, limit int) ([]Request, error) {
	return pg.All(ctx, db.conn, scanRequest, selectCommands+`
		WHERE id IN (
			SELECT max(id) FROM commands WHERE repository_id = ANY ($1) AND review IS NOT NULL AND state <> $2
			GROUP BY repository_id, number, commands #>> '{0,suggestion}')
		AND commands #>> '{0,verb}' <> $3 ORDER BY id DESC LIMIT $4`, scope, RequestRefused, command.Undo, limit)
}
