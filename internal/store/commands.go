package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// The table commands has a row for each comment that holds commands, and for each command from
// the dashboard, which is a [Request]. Once carried out, they go into the issue's row of corrections.

// A commandRow is a row of that table. One from the dashboard has no CommentID.
type commandRow struct {
	github.IssueRef
	ID        int64
	CommentID zeronull.Int8
	Author    string
	AuthorID  int64
	SaidAt    time.Time
	Commands  []command.Command
	Summary   string
	State     RequestState
	Inherited bool
	// For a comment, these are the response that it is still owed.
	React  bool
	Answer string
	Review *Review
}

const selectCommands = `SELECT repository_id, number, id, comment_id, author, author_id, said_at, commands, summary, state, inherited, react, answer, review FROM commands `

// openCommands returns an issue's commands that have yet to be carried out, and the responses that others are owed.
func (db DB) openCommands(ctx context.Context, ref github.IssueRef) (pending []triage.PendingCommand, owed []policy.Response, err error) {
	rows, err := pg.All(ctx, db.conn, pgx.RowToStructByName[commandRow], selectCommands+here+`
		AND (state = $3 OR comment_id IS NOT NULL AND (react OR answer <> '')) ORDER BY said_at, comment_id NULLS FIRST, id`,
		ref.RepositoryID, ref.Number, RequestWaiting)
	for _, r := range rows {
		if r.State != RequestWaiting {
			owed = append(owed, policy.Response{CommentID: int64(r.CommentID), To: r.Author, Commands: r.Summary, React: r.React, Answer: r.Answer})
			continue
		}
		p := triage.PendingCommand{CommentID: int64(r.CommentID), Author: github.Account{ID: r.AuthorID, Login: r.Author}, SaidAt: r.SaidAt, Commands: r.Commands, Inherited: r.Inherited}
		if p.CommentID == 0 {
			p.RequestID = r.ID
		}
		if r.Review != nil {
			p.Approvals = r.Review.Approvals
		}
		pending = append(pending, p)
	}
	return pending, owed, err
}

// AddPendingCommand records a comment that holds commands. One that is known stays as
// it is, so that it is carried out once.
func (db DB) AddPendingCommand(ctx context.Context, ref github.IssueRef, p triage.PendingCommand) error {
	return db.exec(ctx, `
		INSERT INTO commands (repository_id, number, comment_id, author, author_id, said_at, commands, summary, inherited)
		SELECT repository_id, number, $3, $4, $5, $6, $7, $8, $9 FROM issues`+here+`AND NOT gone
		ON CONFLICT DO NOTHING`, ref.RepositoryID, ref.Number, p.CommentID, p.Author.Login, p.Author.ID, p.SaidAt, p.Commands, fmt.Sprint(p.Commands), p.Inherited)
}

// SetAnswer records an answer that took longer than the command's other effects.
func (db DB) SetAnswer(ctx context.Context, commentID int64, answer string) error {
	return db.exec(ctx, `UPDATE commands SET answer = $2 WHERE comment_id = $1`, commentID, answer)
}

// saveHistory stores an issue's commands, and for queries the original that they name.
func (db DB) saveHistory(ctx context.Context, ref github.IssueRef, history policy.Commands) error {
	return db.exec(ctx, `
		INSERT INTO corrections (repository_id, number, commands, duplicate_of) SELECT $1, $2, $3, $4 FROM issues`+here+`AND NOT gone
		ON CONFLICT (repository_id, number) DO UPDATE SET commands = $3, duplicate_of = $4`,
		ref.RepositoryID, ref.Number, history, history.Fold().Correction.DuplicateOf)
}

// saveCommand records what became of a pending command.
func (db DB) saveCommand(ctx context.Context, ref github.IssueRef, c triage.CommandResult) error {
	if c.FromClosing() {
		if err := db.withdrawFeedback(ctx, ref, time.Time{}, feedback.Closing); err != nil {
			return err
		}
	}
	if c.Reset {
		if err := db.withdrawFeedback(ctx, ref, c.SaidAt, feedback.Command, feedback.Closing); err != nil {
			return err
		}
	}
	if err := db.saveReviewed(ctx, ref, c); err != nil {
		return err
	}
	for _, entry := range c.Feedback {
		if err := db.AddFeedback(ctx, ref, entry); err != nil {
			return err
		}
	}

	if c.Locate {
		if err := db.AskForLocation(ctx, jobs.Locate{IssueRef: ref, CommentID: c.CommentID}, c.Author.Login); err != nil {
			return err
		}
	}
	switch {
	case c.FromClosing():
		return nil
	case c.CommentID != 0: // A workaround's text is not kept twice, since it may have to be withdrawn.
		return db.exec(ctx, `UPDATE commands SET state = $2, commands = NULL WHERE comment_id = $1`, c.CommentID, RequestDone)
	case c.Draft:
		return db.AnswerRequest(ctx, c.RequestID, RequestStarted, "")
	case c.Accepted:
		return db.AnswerRequest(ctx, c.RequestID, RequestDone, c.Answer)
	}
	return db.AnswerRequest(ctx, c.RequestID, RequestRefused, c.Answer)
}

// A Request is a command that was given on the dashboard. It is carried out like one
// in a comment, but answered on the dashboard and not on the issue.
type Request struct {
	ID      int64
	Ref     github.IssueRef
	Author  string
	SaidAt  time.Time
	Command command.Command
	State   RequestState
	// Answer is Markdown.
	Answer string
	// Review is set if the command is from the Review page.
	Review *Review
}

// A RequestState is how far a request has come.
type RequestState string

// The states.
const (
	RequestWaiting RequestState = "waiting"
	RequestStarted RequestState = "started" // another job will finish it
	RequestDone    RequestState = "done"
	RequestRefused RequestState = "refused"
)

// Pending reports whether the request has yet to be answered.
func (r Request) Pending() bool { return r.State == RequestWaiting || r.State == RequestStarted }

// AddRequest records a new request, with the job that carries it out. One that
// repeats the latest while that is still waiting, as a double click does, is dropped.
func (db DB) AddRequest(ctx context.Context, r Request, cause string) error {
	return db.Tx(ctx, func(tx DB) error {
		err := tx.exec(ctx, `
			INSERT INTO commands (repository_id, number, author, commands, review) SELECT $1, $2, $3, $4, $5
			WHERE ($3, $4, 'waiting') NOT IN (SELECT author, commands, state FROM commands`+here+`AND comment_id IS NULL ORDER BY id DESC LIMIT 1)`,
			r.Ref.RepositoryID, r.Ref.Number, r.Author, []command.Command{r.Command}, r.Review)
		if err != nil {
			return err
		}
		return tx.Jobs().Enqueue(ctx, jobs.LiveQueue, jobs.Reconcile{IssueRef: r.Ref, Cause: cause})
	})
}

// AnswerRequest records what became of a request.
func (db DB) AnswerRequest(ctx context.Context, id int64, state RequestState, answer string) error {
	return db.exec(ctx, `UPDATE commands SET state = $2, answer = $3 WHERE id = $1`, id, state, answer)
}

func scanRequest(row pgx.CollectableRow) (Request, error) {
	r, err := pgx.RowToStructByName[commandRow](row)
	if err != nil {
		return Request{}, err
	}
	return Request{ID: r.ID, Ref: r.IssueRef, Author: r.Author, SaidAt: r.SaidAt, Command: r.Commands[0], State: r.State, Answer: r.Answer, Review: r.Review}, nil
}

// Requests returns the requests about an issue, oldest first.
func (db DB) Requests(ctx context.Context, ref github.IssueRef) ([]Request, error) {
	return pg.All(ctx, db.conn, scanRequest, selectCommands+here+`AND comment_id IS NULL ORDER BY id`, ref.RepositoryID, ref.Number)
}

// CatalogRequests returns the requests for a draft signature in a scope, oldest first.
func (db DB) CatalogRequests(ctx context.Context, scope Scope) ([]Request, error) {
	return pg.All(ctx, db.conn, scanRequest, selectCommands+`
		WHERE repository_id = ANY ($1) AND comment_id IS NULL AND commands #>> '{0,verb}' = $2 ORDER BY id`, scope, command.Catalog)
}
