package store

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/dejaplan/dejaplan/internal/classify"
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
	Ref        IssueRef
	Repository Repository
	GitHubID   int64
	Author     string
	Thread     classify.Thread
	Source     report.Source
	Labels     []string
	// FiledSinceInstall is set if it was filed while the App was installed.
	FiledSinceInstall bool
	// Gone is set once it is deleted or transferred.
	Gone bool
	// PassedOver is set if it was stored with no decision, and has the same title and body.
	PassedOver bool
	// NewsAt is when it was filed or, if later, when its text last called for other advice.
	NewsAt   time.Time
	Withheld Withheld
	// WithheldBy is a label that holds first writes back, whatever the settings
	// say of it by now.
	WithheldBy string
	Approval   Approval
	Correction Correction
}

// Name returns the issue's name on GitHub.
func (i Issue) Name() github.IssueName {
	return github.IssueName{Repo: i.Repository.Name, Number: i.Ref.Number}
}

// A Sighting says how far to trust one copy of an issue or a comment.
type Sighting struct {
	// GitHub's times go to the second. Latest is set if this copy beats a stored
	// one of the same second that arrived before it.
	Latest bool
	// At is when it arrived; zero is now.
	At time.Time
	// Filed is set if the copy came with the news that the issue was filed.
	Filed bool
	// PassedOver is set if its text is about something else, and gets no decision.
	PassedOver bool
}

// SaveIssues records copies of issues, each unless a newer one is stored, and
// reports whether that changed anything a decision rests on.
func (db DB) SaveIssues(ctx context.Context, repositoryID int64, seen Sighting, issues ...github.Issue) (changed bool, err error) {
	var batch pgx.Batch
	for _, issue := range issues {
		var closedAt time.Time
		if issue.State == "closed" {
			closedAt = cmp.Or(issue.ClosedAt, issue.UpdatedAt)
		} else {
			issue.StateReason = ""
		}
		batch.Queue(`
			WITH old AS (SELECT * FROM issues WHERE (repository_id, number) = ($1, $2)),
			saved AS (
				INSERT INTO issues AS i (repository_id, number, github_id, author, title, body, created_at, updated_at, closed_at, close_reason, locked, labels, heard_at, passed_over)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, CASE WHEN $13 THEN coalesce($14, clock_timestamp()) ELSE '-infinity' END, $15)
				ON CONFLICT (repository_id, number) DO UPDATE SET
					title = $5, body = $6, updated_at = $8, closed_at = $9, close_reason = $10, locked = $11, heard_at = excluded.heard_at,
					passed_over = CASE WHEN (i.title, i.body) = ($5, $6) THEN i.passed_over ELSE $15 END,
					labels = CASE WHEN i.updated_at = $8 AND i.labels_at > excluded.heard_at THEN i.labels ELSE $12 END
				WHERE NOT i.gone AND (i.updated_at, i.heard_at) < ($8, excluded.heard_at)
				RETURNING *)
			SELECT EXISTS (
				SELECT title, body, closed_at, close_reason, locked FROM saved
				EXCEPT SELECT title, body, closed_at, close_reason, locked FROM old)`,
			repositoryID, issue.Number, issue.ID, issue.User.Login, issue.Title, issue.Body, issue.CreatedAt, issue.UpdatedAt,
			zeronull.Timestamptz(closedAt), issue.StateReason, issue.Locked, issue.LabelNames(), seen.Latest, zeronull.Timestamptz(seen.At), seen.PassedOver,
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

// SaveIssueLabels records the labels of a copy that is the latest of its second
// only where labels are concerned.
func (db DB) SaveIssueLabels(ctx context.Context, repositoryID int64, issue github.Issue, at time.Time) error {
	return db.exec(ctx, `
		UPDATE issues SET labels = $3, labels_at = $5
		WHERE (repository_id, number) = ($1, $2) AND NOT gone AND (updated_at, greatest(heard_at, labels_at)) < ($4, $5)`,
		repositoryID, issue.Number, issue.LabelNames(), issue.UpdatedAt, at)
}

// ForgetIssue deletes the text of an issue that has left its repository.
func (db DB) ForgetIssue(ctx context.Context, ref IssueRef) error {
	return db.exec(ctx, `
		WITH comments AS (DELETE FROM comments WHERE (repository_id, number) = ($1, $2)),
		orders AS (DELETE FROM orders WHERE (repository_id, number) = ($1, $2)),
		requests AS (DELETE FROM requests WHERE (repository_id, number) = ($1, $2)),
		replies AS (UPDATE replies SET body = '' WHERE (repository_id, number) = ($1, $2)),
		actions AS (UPDATE actions SET detail = '' WHERE (repository_id, number) = ($1, $2))
		UPDATE issues SET gone = true, author = '', title = '', body = '', labels = '{}' WHERE (repository_id, number) = ($1, $2)`,
		ref.RepositoryID, ref.Number)
}

// CarryOver gives a transferred issue what people had decided at its old place.
// The bot's comment has moved too, and is found again by a look at the issue.
func (db DB) CarryOver(ctx context.Context, from, to IssueRef) error {
	return db.exec(ctx, `
		WITH labels AS (
			INSERT INTO labels SELECT $3, $4, name, CASE state WHEN 'ours' THEN 'adding' ELSE state END
			FROM labels WHERE (repository_id, number) = ($1, $2) AND state <> 'theirs' ON CONFLICT DO NOTHING),
		replies AS (
			INSERT INTO replies (repository_id, number, unanswered, overruled) SELECT $3, $4, 1, overruled
			FROM replies WHERE (repository_id, number) = ($1, $2) ON CONFLICT DO NOTHING)
		INSERT INTO corrections (repository_id, number, wrong, signature, ignored, by_maintainer, comment_id)
		SELECT $3, $4, wrong, signature, ignored, by_maintainer, 0
		FROM corrections WHERE (repository_id, number) = ($1, $2) ON CONFLICT DO NOTHING`,
		from.RepositoryID, from.Number, to.RepositoryID, to.Number)
}

// RepositoriesWithIssue names the repositories of a scope that have an issue of a number.
func (db DB) RepositoriesWithIssue(ctx context.Context, scope Scope, number int) ([]string, error) {
	return collect(ctx, db, pgx.RowTo[string], `
		SELECT full_name FROM repositories JOIN issues ON repository_id = id WHERE id = ANY ($1) AND number = $2 AND NOT gone ORDER BY 1`, scope, number)
}

// followUps selects the comments that count as part of the report of the issue i.
const followUps = `ARRAY(SELECT c.body FROM comments c
	WHERE (c.repository_id, c.number, c.author) = (i.repository_id, i.number, i.author) AND NOT c.deleted
	ORDER BY c.created_at, c.id)`

// Issue returns an issue with its author's comments.
func (db DB) Issue(ctx context.Context, ref IssueRef) (i Issue, err error) {
	i = Issue{Ref: ref, Thread: classify.Thread{Number: ref.Number}}
	if i.Repository, err = db.Repository(ctx, ref.RepositoryID); err != nil {
		return i, err
	}
	err = db.conn.QueryRow(ctx, `
		SELECT github_id, author, title, body, created_at, closed_at, close_reason, locked, labels,
			seen_filed OR created_at >= $3, gone, passed_over, greatest(news_at, created_at), withheld, withheld_by, approved, commanded,
			`+followUps+`
		FROM issues i WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number, i.Repository.WatchedSince).Scan(
		&i.GitHubID, &i.Author, &i.Source.Title, &i.Source.Body, &i.Thread.CreatedAt, (*zeronull.Timestamptz)(&i.Thread.ClosedAt), &i.Thread.Reason, &i.Thread.Locked, &i.Labels,
		&i.FiledSinceInstall, &i.Gone, &i.PassedOver, &i.NewsAt, &i.Withheld, &i.WithheldBy, &i.Approval.Digest, &i.Approval.Commanded, &i.Source.FollowUps)
	if err != nil {
		return i, err
	}
	i.Source.Repo = i.Repository.Name
	i.Correction, err = db.correction(ctx, ref)
	return i, err
}
