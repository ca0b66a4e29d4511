package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/pg"
)

// A Location is a maintainer's request for that, with its outcome. Found is nil until there is one.
type Location struct {
	github.IssueRef

	AskedBy string
	AskedAt time.Time
	Found   *Located
}

// Located is the outcome of a [jobs.Locate]. It is stored as JSON.
type Located struct {
	locate.Answer

	// Tag is that of the reporter's version, or "" if the default branch was read instead.
	Tag    string `json:"tag"`
	Commit string `json:"commit"`
	// Note is set if a later change is worth suggesting as the fix. It is one of the issue's notes from then on.
	Note *learn.Note `json:"note,omitempty"`
	// Problem is set, in place of all else, if there is no answer.
	Problem string `json:"problem"`
}

// AskForLocation queues a jobs.Locate, unless one for the issue is waiting already and this one has no command to answer.
func (db DB) AskForLocation(ctx context.Context, job jobs.Locate, login string) error {
	return db.Tx(ctx, func(tx DB) error {
		asked, err := pg.All(ctx, tx.conn, pgx.RowTo[int], `
			INSERT INTO locations AS l (repository_id, number, asked_by) VALUES ($1, $2, $3)
			ON CONFLICT (repository_id, number) DO UPDATE SET asked_by = $3, asked_at = now(), found = NULL
			WHERE l.found IS NOT NULL OR l.asked_at < now() - interval '10 minutes' RETURNING number`, job.RepositoryID, job.Number, login)
		if err != nil || len(asked) == 0 && job.CommentID == 0 {
			return err
		}
		return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, job)
	})
}

// SaveLocated stores a jobs.Locate's outcome and the answer to its command, and has the issue decided with it.
func (db DB) SaveLocated(ctx context.Context, job jobs.Locate, found Located, answer string) error {
	return db.Tx(ctx, func(tx DB) error {
		if err := tx.exec(ctx, `UPDATE locations SET found = $3`+here, job.RepositoryID, job.Number, found); err != nil {
			return err
		}
		if err := tx.SetAnswer(ctx, job.CommentID, answer); err != nil {
			return err
		}
		return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconcile{IssueRef: job.IssueRef, Cause: "the source was searched"})
	})
}

// Locations returns the requests for those of some issues that have one.
func (db DB) Locations(ctx context.Context, refs ...github.IssueRef) (map[github.IssueRef]Location, error) {
	found, err := pg.All(ctx, db.conn, pgx.RowToStructByName[Location], `
		SELECT repository_id, number, asked_by, asked_at, found FROM locations
		JOIN jsonb_to_recordset($1) AS wanted (repository_id bigint, number integer) USING (repository_id, number)`, refs)
	byRef := map[github.IssueRef]Location{}
	for _, l := range found {
		byRef[l.IssueRef] = l
	}
	return byRef, err
}

// SuggestedChange returns the commit at an address, if a search in a repository suggested it as a fix.
func (db DB) SuggestedChange(ctx context.Context, repositoryID int64, url string) (*locate.Change, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[*locate.Change], `
		SELECT found #> '{later_changes,0}' FROM locations WHERE repository_id = $1 AND found #>> '{note,url}' = $2 LIMIT 1`, repositoryID, url)
}
