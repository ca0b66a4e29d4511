package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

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

// AddRequest records a request, with the job that carries it out. One that
// repeats the latest while that is still waiting, as a double click does, is dropped.
func (db DB) AddRequest(ctx context.Context, ref github.IssueRef, author string, c command.Command, cause string) error {
	return db.Tx(ctx, func(tx DB) error {
		err := tx.exec(ctx, `
			INSERT INTO commands (repository_id, number, author, commands) SELECT $1, $2, $3, $4
			WHERE ($3, $4, 'waiting') NOT IN (SELECT author, commands, state FROM commands`+here+`AND comment_id IS NULL ORDER BY id DESC LIMIT 1)`,
			ref.RepositoryID, ref.Number, author, []command.Command{c})
		if err != nil {
			return err
		}
		return tx.Jobs().Enqueue(ctx, jobs.LiveQueue, jobs.Reconcile{IssueRef: ref, Cause: cause})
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
	return Request{ID: r.ID, Ref: r.IssueRef, Author: r.Author, SaidAt: r.SaidAt, Command: r.Commands[0], State: r.State, Answer: r.Answer}, nil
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
