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

// AskForLocation queues a jobs.Locate, unless one for the issue is waiting already.
func (db DB) AskForLocation(ctx context.Context, ref github.IssueRef, login string) error {
	return db.Tx(ctx, func(tx DB) error {
		asked, err := pg.All(ctx, tx.conn, pgx.RowTo[int], `
			INSERT INTO locations AS l (repository_id, number, asked_by) VALUES ($1, $2, $3)
			ON CONFLICT (repository_id, number) DO UPDATE SET asked_by = $3, asked_at = now(), found = NULL
			WHERE l.found IS NOT NULL OR l.asked_at < now() - interval '10 minutes' RETURNING number`, ref.RepositoryID, ref.Number, login)
		if err != nil || len(asked) == 0 {
			return err
		}
		return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Locate{IssueRef: ref})
	})
}

// SaveLocated stores a jobs.Locate's outcome, and has the issue decided with it.
func (db DB) SaveLocated(ctx context.Context, ref github.IssueRef, found Located) error {
	return db.Tx(ctx, func(tx DB) error {
		if err := tx.exec(ctx, `UPDATE locations SET found = $3`+here, ref.RepositoryID, ref.Number, found); err != nil {
			return err
		}
		return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconcile{IssueRef: ref, Cause: "the source was searched"})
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
