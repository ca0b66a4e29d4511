package store

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A Comment is a comment as it is stored.
type Comment struct {
	ID                   int64
	Author               string
	CreatedAt, UpdatedAt time.Time
	Deleted              bool
	// Body is empty unless the comment is part of the report. BodyBefore is set by the store, as in a [triage.Revision].
	Body       string
	BodyBefore *string
	// Occurrence is the error that the comment shows, if it is not part of the report.
	Occurrence *explain.Record
	Notes      []learn.Note
	// NotedText is its text, if it names a release or may be a workaround. Maintainers are shown that as the evidence for a suggestion.
	NotedText string
	// Digest is that of its text, and Workaround is the "/dejaplan workaround" that it has, if any.
	Digest     zeronull.Text
	Workaround *command.Command
}

const selectComments = `SELECT id, author, created_at, updated_at, deleted, body, body_before, occurrence, notes, digest, workaround, noted_text FROM comments`

func (c Comment) revision() triage.Revision {
	r := triage.Revision{Text: triage.Text{Body: c.Body}, WrittenAt: c.CreatedAt, ChangedAt: c.UpdatedAt}
	if c.BodyBefore != nil {
		r.Before = &triage.Text{Body: *c.BodyBefore}
	}
	return r
}

// replacedBy returns what to store once another copy has arrived, unless that is older. A deleted
// comment stays as an empty row, so that a late delivery cannot bring it back.
func (c Comment) replacedBy(next Comment, seen Arrival) (_ Comment, newer bool) {
	sameSecond := next.UpdatedAt.Equal(c.UpdatedAt)
	if c.Deleted || !next.Deleted && (next.UpdatedAt.Before(c.UpdatedAt) || sameSecond && !seen.Latest) {
		return c, false
	}
	if next.Deleted {
		next.Body, next.NotedText = "", ""
		next.Occurrence, next.Notes, next.Workaround = nil, nil, nil
	}
	if before := c.revision().Changed(next.revision().Text, next.UpdatedAt).Before; before != nil {
		next.BodyBefore = &before.Body
	}
	return next, true
}

// aboutBug returns what the comment says about its bug, in a form that can be compared.
func (c Comment) aboutBug() []byte {
	said, _ := json.Marshal(Comment{Notes: c.Notes, Workaround: c.Workaround}) // It is stored as JSON, so this cannot fail.
	return said
}

// SaveComments records some comments of an issue, each unless a newer copy is stored. It reports whether
// that changed what they say about the bug.
func (db DB) SaveComments(ctx context.Context, ref github.IssueRef, seen Arrival, comments ...Comment) (changed bool, err error) {
	ids := make([]int64, len(comments))
	for i, c := range comments {
		ids[i] = c.ID
	}
	err = db.Tx(ctx, func(tx DB) error {
		// The issue's row is the lock on its comments, which may have no rows yet.
		gone, err := pg.One(ctx, tx.conn, pgx.RowTo[bool], `SELECT gone FROM issues`+here+`FOR NO KEY UPDATE`, ref.RepositoryID, ref.Number)
		if err != nil || gone {
			return err
		}
		rows, err := pg.All(ctx, tx.conn, pgx.RowToStructByName[Comment], selectComments+` WHERE id = ANY ($1)`, ids)
		if err != nil {
			return err
		}
		stored := map[int64]Comment{}
		for _, c := range rows {
			stored[c.ID] = c
		}

		var batch pgx.Batch
		for _, arrived := range comments {
			c, newer := stored[arrived.ID].replacedBy(arrived, seen)
			if !newer {
				continue
			}
			changed = changed || !bytes.Equal(c.aboutBug(), stored[c.ID].aboutBug())
			batch.Queue(`
				INSERT INTO comments (repository_id, number, id, author, created_at, updated_at, deleted, body, body_before, occurrence, notes, digest, workaround, noted_text)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
				ON CONFLICT (id) DO UPDATE SET (updated_at, deleted, body, body_before, occurrence, notes, digest, workaround, noted_text) = ($6, $7, $8, $9, $10, $11, $12, $13, $14)`,
				ref.RepositoryID, ref.Number, c.ID, c.Author, c.CreatedAt, c.UpdatedAt, c.Deleted, c.Body, c.BodyBefore, c.Occurrence, c.Notes, c.Digest, c.Workaround, c.NotedText)
		}
		return tx.conn.SendBatch(ctx, &batch).Close()
	})
	return changed, step.Wrap("saving comments", err)
}

// SaveAllComments records every comment that GitHub lists for an issue. It takes the stored ones
// that are not among them for deleted, other than any that may have been written since it was asked.
func (db DB) SaveAllComments(ctx context.Context, ref github.IssueRef, comments []Comment) error {
	listed := make([]int64, len(comments))
	for i, c := range comments {
		listed[i] = c.ID
	}
	unlisted, err := pg.All(ctx, db.conn, pgx.RowToStructByName[Comment], selectComments+here+`
		AND NOT deleted AND id <> ALL ($3) AND (id < ANY ($3) OR created_at < now() - interval '1 minute')`, ref.RepositoryID, ref.Number, listed)
	if err != nil {
		return step.Wrap("finding the deleted comments", err)
	}
	for _, c := range unlisted {
		c.Deleted = true
		comments = append(comments, c)
	}
	if _, err := db.SaveComments(ctx, ref, Arrival{Latest: true}, comments...); err != nil {
		return err
	}
	return db.GotComments(ctx, ref)
}

// Comment returns one of a repository's comments.
func (db DB) Comment(ctx context.Context, repositoryID, id int64) (Comment, error) {
	return pg.One(ctx, db.conn, pgx.RowToStructByName[Comment], selectComments+` WHERE (repository_id, id) = ($1, $2)`, repositoryID, id)
}

// Occurrences returns what other people's comments on an issue show.
func (db DB) Occurrences(ctx context.Context, ref github.IssueRef) ([]explain.Record, error) {
	return pg.All(ctx, db.conn, pgx.RowTo[explain.Record], `
		SELECT occurrence FROM comments`+here+`AND occurrence IS NOT NULL ORDER BY created_at, id`, ref.RepositoryID, ref.Number)
}
