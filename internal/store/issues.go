package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
)

// An Arrival says how far to trust one copy of an issue or a comment.
type Arrival struct {
	// GitHub's times go to the second. Latest is set if this copy beats a stored
	// one of the same second that arrived before it.
	Latest bool
	// At is when it arrived; zero is now.
	At time.Time
	// Filed is set if the copy came with the news that the issue was filed.
	Filed bool
	// PassedOver is set if its text is about something else, so that it gets no job. Its
	// filing then gives no grant, even if a later catalog matches it.
	PassedOver bool
}

// SaveIssues records copies of issues, each unless a newer one is stored, and
// reports whether that changed anything that a plan rests on. Of the labels, that is one
// coming off, since it may have been a hold label.
func (db DB) SaveIssues(ctx context.Context, repositoryID int64, seen Arrival, issues ...github.Issue) (changed bool, err error) {
	var batch pgx.Batch
	for _, issue := range issues {
		closedAt, reopened := issue.ClosedTime(), issue.StateReason == "reopened"
		if closedAt.IsZero() {
			issue.StateReason = ""
		}
		batch.Queue(`
			WITH old AS (SELECT * FROM issues WHERE (repository_id, number) = ($1, $2)),
			saved AS (
				INSERT INTO issues AS i (repository_id, number, github_id, author, title, body, created_at, updated_at, closed_at, close_reason, locked, labels, heard_at, passed_over, author_id, url, reopened_at)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, CASE WHEN $13 THEN coalesce($14, clock_timestamp()) ELSE '-infinity' END, $15, $16,
					$17, CASE WHEN $18 THEN $8::timestamptz END)
				ON CONFLICT (repository_id, number) DO UPDATE SET
					title = $5, body = $6, updated_at = $8, closed_at = $9, close_reason = $10, locked = $11, heard_at = excluded.heard_at,
					author = $4, author_id = coalesce(nullif($16, 0), i.author_id), url = $17,
					reopened_at = CASE WHEN i.closed_at IS NOT NULL AND $9 IS NULL THEN $8 ELSE coalesce(i.reopened_at, excluded.reopened_at) END,
					labels = CASE WHEN i.updated_at = $8 AND i.labels_at > excluded.heard_at THEN i.labels ELSE $12 END
				WHERE NOT i.gone AND (i.updated_at, i.heard_at) < ($8, excluded.heard_at)
				RETURNING *)
			SELECT EXISTS (
				SELECT title, body, closed_at, close_reason, locked FROM saved
				EXCEPT SELECT title, body, closed_at, close_reason, locked FROM old) OR EXISTS (SELECT FROM old, saved WHERE NOT old.labels <@ saved.labels)`,
			repositoryID, issue.Number, issue.ID, issue.User.Login, issue.Title, issue.Body, issue.CreatedAt, issue.UpdatedAt,
			zeronull.Timestamptz(closedAt), issue.StateReason, issue.Locked, issue.LabelNames(), seen.Latest, zeronull.Timestamptz(seen.At), seen.PassedOver, issue.User.ID,
			issue.URL, reopened,
		).QueryRow(func(row pgx.Row) error {
			var differs bool
			err := row.Scan(&differs)
			changed = changed || differs || seen.Filed
			return err
		})
		if seen.Filed {
			batch.Queue(`UPDATE issues SET seen_filed = true WHERE (repository_id, number) = ($1, $2)`, repositoryID, issue.Number)
		}
	}
	err = db.conn.SendBatch(ctx, &batch).Close()
	return changed, err
}

// SaveIssueLabels records the labels that came with a "labeled" or "unlabeled" event.
// They win over a stored copy of the same second, though the event's text does not.
func (db DB) SaveIssueLabels(ctx context.Context, repositoryID int64, issue github.Issue, at time.Time) error {
	return db.exec(ctx, `
		UPDATE issues SET labels = $3, labels_at = $5
		WHERE (repository_id, number) = ($1, $2) AND NOT gone AND (updated_at, greatest(heard_at, labels_at)) < ($4, $5)`,
		repositoryID, issue.Number, issue.LabelNames(), issue.UpdatedAt, at)
}

// ForgetIssue deletes the text of an issue that has left its repository.
func (db DB) ForgetIssue(ctx context.Context, ref github.IssueRef) error {
	if err := db.keepForTransfer(ctx, ref); err != nil {
		return err
	}
	return db.exec(ctx, `
		WITH comments AS (DELETE FROM comments WHERE (repository_id, number) = ($1, $2)),
		orders AS (DELETE FROM orders WHERE (repository_id, number) = ($1, $2)),
		requests AS (DELETE FROM requests WHERE (repository_id, number) = ($1, $2)),
		locations AS (DELETE FROM locations WHERE (repository_id, number) = ($1, $2)),
		replies AS (UPDATE replies SET body = '' WHERE (repository_id, number) = ($1, $2)),
		actions AS (UPDATE actions SET detail = '' WHERE (repository_id, number) = ($1, $2))
		UPDATE issues SET gone = true, author = '', author_id = 0, title = '', body = '', labels = '{}', closing = NULL, rights = NULL, notice = NULL WHERE (repository_id, number) = ($1, $2)`,
		ref.RepositoryID, ref.Number)
}

// SaveGoneIssue records an issue that left its repository before the bot ever saw it.
func (db DB) SaveGoneIssue(ctx context.Context, ref github.IssueRef) error {
	return db.exec(ctx, `
		INSERT INTO issues (repository_id, number, github_id, author, title, body, created_at, updated_at, close_reason, locked, labels, heard_at, gone)
		VALUES ($1, $2, 0, '', '', '', 'epoch', 'epoch', '', false, '{}', now(), true) ON CONFLICT DO NOTHING`, ref.RepositoryID, ref.Number)
}

// CarryOver records that an issue was transferred. Labels that people removed stay
// removed, and corrections other than a link stay in force.
func (db DB) CarryOver(ctx context.Context, from, to github.IssueRef, at time.Time) error {
	if err := db.keepForTransfer(ctx, from); err != nil {
		return err
	}
	return db.exec(ctx, `
		WITH moved AS (UPDATE issues SET transferred_at = $5 WHERE (repository_id, number) = ($3, $4)),
		labels AS (
			INSERT INTO labels SELECT $3, $4, name, CASE state WHEN 'ours' THEN 'adding' ELSE state END, role
			FROM labels WHERE (repository_id, number) = ($1, $2) AND state <> 'theirs' ON CONFLICT DO NOTHING),
		replies AS (
			INSERT INTO replies (repository_id, number, unanswered, overruled) SELECT $3, $4, 1, overruled
			FROM replies WHERE (repository_id, number) = ($1, $2) ON CONFLICT DO NOTHING)
		INSERT INTO corrections (repository_id, number, wrong, signature, ignored, by_maintainer, comment_id)
		SELECT $3, $4, wrong, signature, ignored, by_maintainer, 0
		FROM corrections WHERE (repository_id, number) = ($1, $2) ON CONFLICT DO NOTHING`,
		from.RepositoryID, from.Number, to.RepositoryID, to.Number, at)
}

// SetTransferredAt records when an issue came from another repository or, for the zero
// time, that it did not.
func (db DB) SetTransferredAt(ctx context.Context, ref github.IssueRef, at time.Time) error {
	return db.exec(ctx, `UPDATE issues SET transferred_at = greatest(transferred_at, $3, '-infinity') WHERE (repository_id, number) = ($1, $2)`,
		ref.RepositoryID, ref.Number, zeronull.Timestamptz(at))
}

// SetAuthorEditedAt records the time of an edit that no plan has counted yet or, for the
// zero time, that the edit was not the author's.
func (db DB) SetAuthorEditedAt(ctx context.Context, ref github.IssueRef, at time.Time) error {
	return db.exec(ctx, `UPDATE issues SET edited_at = $3 WHERE (repository_id, number) = ($1, $2) AND text_before IS NOT NULL`,
		ref.RepositoryID, ref.Number, zeronull.Timestamptz(at))
}

// RepositoriesWithIssue names the repositories of a scope that have an issue of a number.
func (db DB) RepositoriesWithIssue(ctx context.Context, scope Scope, number int) ([]string, error) {
	return pg.All(ctx, db.conn, pgx.RowTo[string], `
		SELECT full_name FROM repositories JOIN issues ON repository_id = id WHERE id = ANY ($1) AND number = $2 AND NOT gone ORDER BY 1`, scope, number)
}
