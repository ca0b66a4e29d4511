package store

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/report"
)

// An IssueRef identifies an issue, whatever its repository is called.
type IssueRef struct {
	RepositoryID int64 `json:"repository_id"`
	Number       int   `json:"number"`
}

// An Issue is an issue as it is stored.
type Issue struct {
	Ref            IssueRef
	InstallationID int64
	Thread         classify.Thread
	Source         report.Source
	// Watched is set if it was filed while the App was installed.
	Watched bool
	// Gone is set once it is deleted or transferred.
	Gone bool
}

// Name returns the issue's name on GitHub.
func (i Issue) Name() github.IssueName {
	return github.IssueName{Repo: i.Source.Repo, Number: i.Ref.Number}
}

// A Sighting says how far to trust one copy of an issue.
type Sighting struct {
	// Latest is set if this copy beats a stored one of the same second, which
	// is as fine as GitHub's times go.
	Latest bool
	// Filed is set if the copy came with the news that the issue was filed.
	Filed bool
}

// SaveIssue records a copy of an issue, unless a newer one is stored, and
// reports whether that changed anything a decision rests on.
func (db DB) SaveIssue(ctx context.Context, repositoryID int64, issue github.Issue, seen Sighting) (changed bool, err error) {
	var closedAt time.Time
	if issue.State == "closed" {
		closedAt = cmp.Or(issue.ClosedAt, issue.UpdatedAt)
	} else {
		issue.StateReason = ""
	}
	err = db.conn.QueryRow(ctx, `
		WITH old AS (SELECT * FROM issues WHERE (repository_id, number) = ($1, $2)),
		saved AS (
			INSERT INTO issues AS i (repository_id, number, author, title, body, created_at, updated_at, closed_at, close_reason, locked)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
			ON CONFLICT (repository_id, number) DO UPDATE SET
				title = $4, body = $5, updated_at = $7, closed_at = $8, close_reason = $9, locked = $10
			WHERE NOT i.gone AND (i.updated_at < $7 OR i.updated_at = $7 AND $11)
			RETURNING *)
		SELECT EXISTS (
			SELECT title, body, closed_at, close_reason, locked FROM saved
			EXCEPT SELECT title, body, closed_at, close_reason, locked FROM old)`,
		repositoryID, issue.Number, issue.User.Login, issue.Title, issue.Body, issue.CreatedAt, issue.UpdatedAt,
		orNull(closedAt), issue.StateReason, issue.Locked, seen.Latest).Scan(&changed)
	if err != nil || !seen.Filed {
		return changed, err
	}
	return true, db.exec(ctx, `UPDATE issues SET seen_filed = true WHERE (repository_id, number) = ($1, $2)`, repositoryID, issue.Number)
}

// ForgetIssue deletes the text of an issue that has left its repository.
func (db DB) ForgetIssue(ctx context.Context, ref IssueRef) error {
	return db.exec(ctx, `
		WITH comments AS (DELETE FROM comments WHERE (repository_id, number) = ($1, $2))
		UPDATE issues SET gone = true, author = '', title = '', body = '' WHERE (repository_id, number) = ($1, $2)`,
		ref.RepositoryID, ref.Number)
}

// Issue returns an issue with its author's comments.
func (db DB) Issue(ctx context.Context, ref IssueRef) (Issue, error) {
	i := Issue{Ref: ref, Thread: classify.Thread{Number: ref.Number}}
	var closedAt *time.Time
	err := db.conn.QueryRow(ctx, `
		SELECT r.installation_id, r.full_name, i.title, i.body, i.created_at, i.closed_at, i.close_reason, i.locked,
			i.seen_filed OR i.created_at >= r.watched_since, i.gone,
			ARRAY(SELECT c.body FROM comments c
				WHERE (c.repository_id, c.number, c.author) = (i.repository_id, i.number, i.author) AND NOT c.deleted
				ORDER BY c.created_at, c.id)
		FROM issues i JOIN repositories r ON r.id = i.repository_id
		WHERE (i.repository_id, i.number) = ($1, $2)`, ref.RepositoryID, ref.Number).Scan(
		&i.InstallationID, &i.Source.Repo, &i.Source.Title, &i.Source.Body, &i.Thread.CreatedAt, &closedAt, &i.Thread.Reason,
		&i.Thread.Locked, &i.Watched, &i.Gone, &i.Source.FollowUps)
	i.Thread.ClosedAt = orZero(closedAt)
	return i, err
}

// A Comment is a person's comment as it is stored.
type Comment struct {
	github.Comment

	Deleted bool
	// Occurrence is what a comment shows, if it is not the issue's author's.
	Occurrence *explain.Record
}

// SaveComment records a comment, unless a newer copy is stored. A deleted one
// stays as an empty row, so that a late delivery cannot bring it back.
func (db DB) SaveComment(ctx context.Context, ref IssueRef, c Comment, seen Sighting) error {
	if c.Deleted {
		c.Body, c.Occurrence = "", nil
	}
	return db.exec(ctx, `
		INSERT INTO comments AS c (id, repository_id, number, author, body, created_at, updated_at, deleted, occurrence)
		SELECT $3, repository_id, number, $4, $5, $6, $7, $8, $9 FROM issues WHERE (repository_id, number) = ($1, $2) AND NOT gone
		ON CONFLICT (id) DO UPDATE SET body = $5, updated_at = $7, deleted = $8, occurrence = $9
		WHERE NOT c.deleted AND ($8 OR c.updated_at < $7 OR c.updated_at = $7 AND $10)`,
		ref.RepositoryID, ref.Number, c.ID, c.User.Login, c.Body, c.CreatedAt, c.UpdatedAt, c.Deleted, c.Occurrence, seen.Latest)
}

// Occurrences returns what other people's comments on an issue show.
func (db DB) Occurrences(ctx context.Context, ref IssueRef) ([]explain.Record, error) {
	return collect(ctx, db, pgx.RowTo[explain.Record], `
		SELECT occurrence FROM comments WHERE (repository_id, number) = ($1, $2) AND occurrence IS NOT NULL
		ORDER BY created_at, id`, ref.RepositoryID, ref.Number)
}
