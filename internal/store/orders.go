package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// An Order is a comment that holds commands, or a [Request].
type Order struct {
	// One of these is 0.
	CommentID, RequestID int64

	Author string
	SaidAt time.Time
	// Commands is nil once they have been carried out or turned down.
	Commands []command.Command
	// React and Answer are the responses that are still owed.
	React  bool
	Answer string
}

// AddOrder records a new order. One that is known stays as it is, so that it is
// carried out once.
func (db DB) AddOrder(ctx context.Context, ref IssueRef, o Order) error {
	return db.exec(ctx, `
		INSERT INTO orders (repository_id, number, comment_id, author, said_at, commands)
		SELECT repository_id, number, $3, $4, $5, $6 FROM issues WHERE (repository_id, number) = ($1, $2) AND NOT gone
		ON CONFLICT DO NOTHING`, ref.RepositoryID, ref.Number, o.CommentID, o.Author, o.SaidAt, o.Commands)
}

// OpenOrders returns the orders on an issue that still need work, oldest first.
func (db DB) OpenOrders(ctx context.Context, ref IssueRef) ([]Order, error) {
	return collect(ctx, db, pgx.RowToStructByPos[Order], `
		SELECT comment_id, 0 AS request_id, author, said_at, commands, react, answer FROM orders
		WHERE (repository_id, number) = ($1, $2) AND (commands IS NOT NULL OR react OR answer <> '')
		UNION ALL
		SELECT 0, id, author, said_at, jsonb_build_array(command), false, '' FROM requests
		WHERE (repository_id, number) = ($1, $2) AND state = 'waiting'
		ORDER BY said_at, comment_id, request_id`, ref.RepositoryID, ref.Number)
}

// SetResponse records that an order has been dealt with, and what it is owed.
func (db DB) SetResponse(ctx context.Context, commentID int64, react bool, answer string) error {
	return db.exec(ctx, `UPDATE orders SET commands = NULL, react = $2, answer = $3 WHERE comment_id = $1`, commentID, react, answer)
}

// SetAnswer records an answer that took longer than the order's other effects.
func (db DB) SetAnswer(ctx context.Context, commentID int64, answer string) error {
	return db.exec(ctx, `UPDATE orders SET answer = $2 WHERE comment_id = $1`, commentID, answer)
}

// A Correction is what people have told the bot about an issue.
type Correction struct {
	classify.Correction

	Ignored      bool
	ByMaintainer bool
	// CommentID is that of the latest maintainer's comment that changed it, and
	// SaidAt the time of that or of a later request.
	CommentID int64
	SaidAt    time.Time
}

// Outranks reports whether a maintainer set c after the order was given. The
// times of comments go to the second, so their ids order them.
func (c Correction) Outranks(o Order) bool {
	return o.SaidAt.Before(c.SaidAt.Truncate(time.Second)) || o.RequestID == 0 && o.CommentID <= c.CommentID
}

func (db DB) correction(ctx context.Context, ref IssueRef) (Correction, error) {
	c, err := one(ctx, db, pgx.RowToStructByPos[Correction], `
		SELECT wrong, signature, duplicate_of, ignored, by_maintainer, comment_id, said_at FROM corrections
		WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number)
	if errors.Is(err, ErrNotFound) {
		return Correction{}, nil
	}
	return c, err
}

// SaveCorrection records an issue's correction.
func (db DB) SaveCorrection(ctx context.Context, ref IssueRef, c Correction) error {
	return db.exec(ctx, `
		INSERT INTO corrections VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (repository_id, number) DO UPDATE SET
			wrong = $3, signature = $4, duplicate_of = $5, ignored = $6, by_maintainer = $7, comment_id = $8, said_at = $9`,
		ref.RepositoryID, ref.Number, c.Wrong, c.Signature, c.DuplicateOf, c.Ignored, c.ByMaintainer, c.CommentID, c.SaidAt)
}
