package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pg"
)

// An Import is how far the reading of a repository's history has come.
type Import struct {
	RepositoryID int64
	Step         int64
	// NextPage is the address of the next page of issues: empty for the first,
	// and nil after the last.
	NextPage *string
	Issues   int
	// Reached is when the latest issue so far was filed.
	Reached *time.Time
	Problem string
	// CommentsOf is an issue whose comments are still to fetch, or 0.
	CommentsOf   int
	CommentsPage string
}

// Finished reports whether nothing is left to fetch.
func (i Import) Finished() bool { return i.NextPage == nil && i.CommentsOf == 0 }

// StartImport starts a repository's import if it has never had one. With resume
// set, it also sets one going again that may have stopped.
func (db DB) StartImport(ctx context.Context, repositoryID int64, resume bool) error {
	return db.Tx(ctx, func(tx DB) error {
		steps, err := pg.All(ctx, tx.conn, pgx.RowTo[int64], `
			INSERT INTO imports AS i (repository_id) VALUES ($1)
			ON CONFLICT (repository_id) DO UPDATE SET step = i.step + 1 
			WHERE $2 AND (i.finished_at IS NULL OR EXISTS (SELECT FROM import_comments WHERE repository_id = $1))
			RETURNING step`, repositoryID, resume)
		if err != nil || len(steps) == 0 {
			return err
		}
		return tx.Jobs().Enqueue(ctx, jobs.ImportQueue, jobs.Import{RepositoryID: repositoryID, Step: steps[0]}, jobs.Releases{RepositoryID: repositoryID})
	})
}

const selectImports = `
	SELECT i.repository_id, i.step, i.next_page, i.issues, i.reached, i.problem, coalesce(c.number, 0) AS comments_of, coalesce(c.next_page, '') AS comments_page
	FROM imports i LEFT JOIN LATERAL (
		SELECT * FROM import_comments WHERE repository_id = i.repository_id ORDER BY number LIMIT 1) c ON true
	WHERE i.repository_id = ANY ($1)`

// Import returns a repository's import, or ErrNotFound if none has started.
func (db DB) Import(ctx context.Context, repositoryID int64) (Import, error) {
	return pg.One(ctx, db.conn, pgx.RowToStructByName[Import], selectImports, Scope{repositoryID})
}

// Imports returns the imports that have started in a scope.
func (db DB) Imports(ctx context.Context, scope Scope) ([]Import, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[Import], selectImports, scope)
}

// ImportTurn claims an installation's next call for an import, or returns how
// long there is to wait for it.
func (db DB) ImportTurn(ctx context.Context, installationID int64, interval time.Duration) (wait time.Duration, err error) {
	return pg.One(ctx, db.conn, pgx.RowTo[time.Duration], `
		WITH claimed AS (
			UPDATE installations SET next_import_at = now() + $2 WHERE id = $1 AND next_import_at <= now() RETURNING id)
		SELECT CASE WHEN EXISTS (TABLE claimed) THEN '0' ELSE greatest(next_import_at, now() + '1 ms') - now() END
		FROM installations WHERE id = $1`, installationID, interval)
}

// AdvanceImport ends a step: it runs save and records the import's new state in
// one transaction, and queues the next step. If another job has ended this step
// already, it does nothing.
func (db DB) AdvanceImport(ctx context.Context, repositoryID int64, next Import, save func(tx DB) error) error {
	return db.Tx(ctx, func(tx DB) error {
		tag, err := tx.conn.Exec(ctx, `
			UPDATE imports SET step = step + 1, next_page = $3, issues = $4, reached = $5, problem = ''
			WHERE repository_id = $1 AND step = $2`, repositoryID, next.Step, next.NextPage, next.Issues, next.Reached)
		if err != nil || tag.RowsAffected() == 0 {
			return err
		}
		if err := save(tx); err != nil {
			return err
		}
		return tx.Jobs().Enqueue(ctx, jobs.ImportQueue, jobs.Import{RepositoryID: repositoryID, Step: next.Step + 1})
	})
}

// FinishImport records that an import has nothing left to fetch.
func (db DB) FinishImport(ctx context.Context, repositoryID int64) error {
	return db.exec(ctx, `UPDATE imports SET finished_at = now() WHERE repository_id = $1`, repositoryID)
}

// SetImportProblem records why an import is not getting on.
func (db DB) SetImportProblem(ctx context.Context, repositoryID int64, problem string) error {
	return db.exec(ctx, `UPDATE imports SET problem = $2 WHERE repository_id = $1`, repositoryID, problem)
}

// WantComments has the import fetch an issue's comments from a page on.
func (db DB) WantComments(ctx context.Context, ref github.IssueRef, page string) error {
	return db.exec(ctx, `
		INSERT INTO import_comments VALUES ($1, $2, $3) ON CONFLICT (repository_id, number) DO UPDATE SET next_page = $3`,
		ref.RepositoryID, ref.Number, page)
}

// GotComments records that all of an issue's comments have been fetched.
func (db DB) GotComments(ctx context.Context, ref github.IssueRef) error {
	return db.exec(ctx, `WITH wanted AS (DELETE FROM import_comments`+here+`) UPDATE issues SET comments_read = true`+here+`AND NOT comments_read`,
		ref.RepositoryID, ref.Number)
}
