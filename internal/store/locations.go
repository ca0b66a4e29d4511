package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/locate"
)

// A LocateJob looks for an issue's error in the provider's source.
type LocateJob struct{ IssueRef }

// Kind implements river.JobArgs.
func (LocateJob) Kind() string { return "locate" }

// A Location is a maintainer's request for that, with its outcome. Found is nil until there is one.
type Location struct {
	IssueRef

	AskedBy string
	AskedAt time.Time
	Found   *Located
}

// Located is the outcome of a [LocateJob]. It is stored as JSON.
type Located struct {
	locate.Answer

	// Tag is that of the reporter's version, or "" if the default branch was read instead.
	Tag    string `json:"tag"`
	Commit string `json:"commit"`
	// Problem is set, in place of all else, if there is no answer.
	Problem string `json:"problem"`
}

// AskForLocation queues a LocateJob, unless one for the issue is waiting already.
func (db DB) AskForLocation(ctx context.Context, ref IssueRef, login string) error {
	return db.Tx(ctx, func(tx DB) error {
		asked, err := collect(ctx, tx, pgx.RowTo[int], `
			INSERT INTO locations AS l (repository_id, number, asked_by) VALUES ($1, $2, $3)
			ON CONFLICT (repository_id, number) DO UPDATE SET asked_by = $3, asked_at = now(), found = NULL
			WHERE l.found IS NOT NULL OR l.asked_at < now() - interval '10 minutes' RETURNING number`, ref.RepositoryID, ref.Number, login)
		if err != nil || len(asked) == 0 {
			return err
		}
		return tx.Enqueue(ctx, BulkQueue, LocateJob{ref})
	})
}

// SaveLocated stores a LocateJob's outcome.
func (db DB) SaveLocated(ctx context.Context, ref IssueRef, found Located) error {
	return db.exec(ctx, `UPDATE locations SET found = $3 WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number, found)
}

// Locations returns the requests for those of some issues that have one.
func (db DB) Locations(ctx context.Context, refs ...IssueRef) (map[IssueRef]Location, error) {
	found, err := collect(ctx, db, pgx.RowToStructByPos[Location], `
		SELECT repository_id, number, asked_by, asked_at, found FROM locations
		JOIN jsonb_to_recordset($1) AS wanted (repository_id bigint, number integer) USING (repository_id, number)`, refs)
	byRef := map[IssueRef]Location{}
	for _, l := range found {
		byRef[l.IssueRef] = l
	}
	return byRef, err
}
