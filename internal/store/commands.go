package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// Comments that hold commands are in the table orders, and commands from the dashboard
// are in requests. Once carried out, both go into the issue's row of corrections.

// These are parts of the query in [DB.IssueIn].
const (
	commandHistory = `coalesce(commands, jsonb_build_object('start', jsonb_build_object(
		'correction', jsonb_build_object('wrong', wrong, 'signature', signature, 'duplicate_of', duplicate_of), 'ignored', ignored, 'by_maintainer', by_maintainer,
		'confirmed', (SELECT f.duplicate_of FROM feedback f WHERE (repository_id, number) = ($1, $2) AND explicit AND judgement = 'agreement' ORDER BY id DESC LIMIT 1),
		'last', jsonb_build_object('at', greatest(said_at, 'epoch'), 'comment_id', comment_id))))`

	selectResponses = `
		SELECT json_agg(json_build_object('CommentID', comment_id, 'To', author, 'Commands', summary, 'React', react, 'Answer', answer) ORDER BY said_at, comment_id)
		FROM orders WHERE (repository_id, number) = ($1, $2) AND (react OR answer <> '')`

	selectPending = `
		SELECT json_agg(p ORDER BY "SaidAt", "CommentID", "RequestID") FROM (
			SELECT comment_id, 0, json_build_object('id', author_id, 'login', author), said_at, commands FROM orders
			WHERE (repository_id, number) = ($1, $2) AND commands IS NOT NULL
			UNION ALL
			SELECT 0, id, json_build_object('login', author), said_at, jsonb_build_array(command) FROM requests
			WHERE (repository_id, number) = ($1, $2) AND state = 'waiting') AS p ("CommentID", "RequestID", "Author", "SaidAt", "Commands")`
)

// AddPendingCommand records a comment that holds commands. One that is known stays as
// it is, so that it is carried out once.
func (db DB) AddPendingCommand(ctx context.Context, ref github.IssueRef, p triage.PendingCommand) error {
	return db.exec(ctx, `
		INSERT INTO orders (repository_id, number, comment_id, author, author_id, said_at, commands, summary)
		SELECT repository_id, number, $3, $4, $5, $6, $7, $8 FROM issues WHERE (repository_id, number) = ($1, $2) AND NOT gone
		ON CONFLICT DO NOTHING`, ref.RepositoryID, ref.Number, p.CommentID, p.Author.Login, p.Author.ID, p.SaidAt, p.Commands, fmt.Sprint(p.Commands))
}

// SetAnswer records an answer that took longer than the command's other effects.
func (db DB) SetAnswer(ctx context.Context, commentID int64, answer string) error {
	return db.exec(ctx, `UPDATE orders SET answer = $2 WHERE comment_id = $1`, commentID, answer)
}

// saveHistory stores an issue's commands, and what they come to.
func (db DB) saveHistory(ctx context.Context, ref github.IssueRef, history policy.Commands) error {
	return db.saveCommandState(ctx, ref, history.Fold(), &history)
}

// saveCommandState stores what an issue's commands come to. With no history, that is all that is kept of them.
func (db DB) saveCommandState(ctx context.Context, ref github.IssueRef, state policy.CommandState, history *policy.Commands) error {
	return db.exec(ctx, `
		INSERT INTO corrections VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (repository_id, number) DO UPDATE SET
			wrong = $3, signature = $4, duplicate_of = $5, ignored = $6, by_maintainer = $7, comment_id = $8, said_at = $9, commands = $10`,
		ref.RepositoryID, ref.Number, state.Correction.Wrong, state.Correction.Signature, state.Correction.DuplicateOf,
		state.Ignored, state.ByMaintainer, state.Last.CommentID, state.Last.At, history)
}

// keepForTransfer reduces the commands of an issue that leaves its repository to what holds in
// any other. A link does not, since its original stays behind, and nor does what the link implied.
func (db DB) keepForTransfer(ctx context.Context, ref github.IssueRef) error {
	history, err := pg.One(ctx, db.conn, pgx.RowTo[policy.Commands], `
		SELECT `+commandHistory+` FROM corrections WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number)
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("loading the commands: %w", err)
	}
	return db.saveCommandState(ctx, ref, history.WithoutLinks().Fold(), nil)
}

// saveCommand records what became of a pending command.
func (db DB) saveCommand(ctx context.Context, ref github.IssueRef, c triage.CommandResult) error {
	var errs []error
	if len(c.History.Given) > 0 || c.FromClosing() {
		errs = append(errs, db.saveHistory(ctx, ref, c.History))
	}
	if c.FromClosing() {
		errs = append(errs, db.exec(ctx, `
			DELETE FROM feedback WHERE (repository_id, number) = ($1, $2) AND source LIKE 'closed it as a duplicate of #%'`, ref.RepositoryID, ref.Number))
	}
	if c.Reset {
		errs = append(errs, db.withdrawFeedback(ctx, ref, c.SaidAt))
	}
	for _, entry := range c.Feedback {
		errs = append(errs, db.AddFeedback(ctx, ref, entry))
	}
	switch {
	case c.FromClosing():
	case c.RequestID == 0:
		errs = append(errs, db.exec(ctx, `UPDATE orders SET commands = NULL WHERE comment_id = $1`, c.CommentID))
	case c.Draft:
		errs = append(errs, db.AnswerRequest(ctx, c.RequestID, RequestStarted, ""))
	case c.Accepted:
		errs = append(errs, db.AnswerRequest(ctx, c.RequestID, RequestDone, c.Answer))
	default:
		errs = append(errs, db.AnswerRequest(ctx, c.RequestID, RequestRefused, c.Answer))
	}
	return errors.Join(errs...)
}
