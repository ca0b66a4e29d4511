package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// A Comment is a comment as it is stored.
type Comment struct {
	github.Comment

	Deleted bool
	// Occurrence is what a comment shows, if it is not the issue's author's.
	Occurrence *explain.Record
	Notes      []learn.Note
	// Digest is that of its text, and Workaround is the "/dejaplan workaround" that it has, if any.
	Digest     string
	Workaround *command.Command
}

// SaveComment records a comment, unless a newer copy is stored. A deleted one
// stays as an empty row, so that a late delivery cannot bring it back. It reports whether
// that changed what the comment says about the bug.
func (db DB) SaveComment(ctx context.Context, ref github.IssueRef, c Comment, seen Arrival) (changed bool, err error) {
	if c.Deleted {
		c.Body, c.Occurrence, c.Notes, c.Workaround = "", nil, nil, nil
	}
	return pg.One(ctx, db.conn, pgx.RowTo[bool], `
		WITH saved AS (
			INSERT INTO comments AS c (id, repository_id, number, author, body, created_at, updated_at, deleted, occurrence, notes, digest, workaround)
			SELECT $3, repository_id, number, $4, $5, $6, $7, $8, $9, $11, $12, $13 FROM issues WHERE (repository_id, number) = ($1, $2) AND NOT gone
			ON CONFLICT (id) DO UPDATE SET body = $5, updated_at = $7, deleted = $8, occurrence = $9, notes = $11, digest = $12, workaround = $13
			WHERE NOT c.deleted AND ($8 OR c.updated_at < $7 OR c.updated_at = $7 AND $10)
			RETURNING notes, workaround)
		SELECT EXISTS (
			SELECT FROM saved LEFT JOIN comments old ON old.id = $3
			WHERE (saved.notes, saved.workaround) IS DISTINCT FROM (old.notes, old.workaround))`,
		ref.RepositoryID, ref.Number, c.ID, c.User.Login, c.Body, c.CreatedAt, c.UpdatedAt, c.Deleted, c.Occurrence, seen.Latest, c.Notes, c.Digest, c.Workaround)
}

// Occurrences returns what other people's comments on an issue show.
func (db DB) Occurrences(ctx context.Context, ref github.IssueRef) ([]explain.Record, error) {
	return pg.All(ctx, db.conn, pgx.RowTo[explain.Record], `
		SELECT occurrence FROM comments WHERE (repository_id, number) = ($1, $2) AND occurrence IS NOT NULL
		ORDER BY created_at, id`, ref.RepositoryID, ref.Number)
}

// KeepComments forgets the comments that GitHub no longer lists, other than any
// that may have been written since it was asked.
func (db DB) KeepComments(ctx context.Context, ref github.IssueRef, comments []github.Comment) error {
	listed := make([]int64, len(comments))
	for i, c := range comments {
		listed[i] = c.ID
	}
	return db.exec(ctx, `
		UPDATE comments SET deleted = true, body = '', occurrence = NULL, notes = NULL, workaround = NULL
		WHERE (repository_id, number) = ($1, $2) AND id <> ALL ($3) AND (id < ANY ($3) OR created_at < now() - interval '1 minute')`,
		ref.RepositoryID, ref.Number, listed)
}
