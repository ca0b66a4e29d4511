package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// This file deals with an issue that is deleted, or moves to another repository.

// ForgetIssue deletes the text of an issue that has left its repository. It keeps what would hold in another.
func (db DB) ForgetIssue(ctx context.Context, ref github.IssueRef) error {
	issue, err := db.Issue(ctx, ref)
	if err != nil {
		return err
	}
	return db.exec(ctx, `
		WITH comments AS (DELETE FROM comments`+here+`),
		commands AS (DELETE FROM commands`+here+`),
		locations AS (DELETE FROM locations`+here+`),
		corrections AS (UPDATE corrections SET commands = $3, duplicate_of = 0`+here+`),
		replies AS (UPDATE replies SET body = ''`+here+`),
		actions AS (UPDATE actions SET detail = ''`+here+`)
		UPDATE issues SET gone = true, author = '', author_id = 0, title = '', body = '', text_before = NULL, labels = '{}', assignees = '{}',
			closing = NULL, rights = NULL, notice = '{}'`+here,
		ref.RepositoryID, ref.Number, issue.Commands.AfterTransfer())
}

// SaveGoneIssue records an issue that left its repository before the bot ever saw it.
func (db DB) SaveGoneIssue(ctx context.Context, ref github.IssueRef) error {
	return db.exec(ctx, `
		INSERT INTO issues (repository_id, number, github_id, author, title, body, created_at, updated_at, close_reason, locked, labels, gone)
		VALUES ($1, $2, 0, '', '', '', 'epoch', 'epoch', '', false, '{}', true) ON CONFLICT DO NOTHING`, ref.RepositoryID, ref.Number)
}

// CarryOver records that an issue was transferred. It adds to what is known at the new place, and replaces nothing there.
func (db DB) CarryOver(ctx context.Context, from, to github.IssueRef, at time.Time) error {
	if err := db.SetTransferredAt(ctx, to, at); err != nil {
		return err
	}
	old, err := db.Issue(ctx, from)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}

	var batch pgx.Batch
	bot := old.Bot.AfterTransfer(old.Thread.CreatedAt)
	for name, label := range bot.Labels {
		batch.Queue(`INSERT INTO labels (repository_id, number, name, state, role) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
			to.RepositoryID, to.Number, name, label.State, label.Role)
	}
	if c := bot.Comment; c != (policy.BotComment{}) {
		batch.Queue(`INSERT INTO replies (repository_id, number, unsure_until, overruled) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
			to.RepositoryID, to.Number, c.UnsureUntil, c.Overruled)
	}
	if commands := old.Commands.AfterTransfer(); commands.Start != (policy.CommandState{}) {
		batch.Queue(`INSERT INTO corrections (repository_id, number, commands) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			to.RepositoryID, to.Number, commands)
	}
	return db.conn.SendBatch(ctx, &batch).Close()
}

// SetTransferredAt records when an issue came from another repository or, for the zero
// time, that it did not.
func (db DB) SetTransferredAt(ctx context.Context, ref github.IssueRef, at time.Time) error {
	return db.exec(ctx, `UPDATE issues SET transferred_at = greatest(transferred_at, $3), transfer_known = true`+here, ref.RepositoryID, ref.Number, nullTime(at))
}
