package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/triage"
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
	// PassedOver is as in [triage.Heard].
	PassedOver bool
}

// A nullTime is zero for SQL's null.
type nullTime = zeronull.Timestamptz

// An issueCopy is the part of an issue's row that follows GitHub.
type issueCopy struct {
	AuthorID                 int64
	Author, Title, Body, URL string
	UpdatedAt                time.Time
	ClosedAt, ReopenedAt     nullTime
	CloseReason              classify.CloseReason
	Locked, Gone, SeenFiled  bool
	Labels, Assignees        []string
	// HeardAt and LabelsAt are when the copy, and its labels and assignees, arrived. They order copies of one second.
	HeardAt, LabelsAt nullTime
	// TextBefore is the title and the body, if they have changed since the last plan.
	TextBefore []string
	EditedAt   nullTime
}

const copyColumns = `author_id, author, title, body, url, updated_at, closed_at, reopened_at, close_reason, locked, gone, seen_filed,
	labels, heard_at, labels_at, text_before, edited_at, assignees`

// args returns the arguments $1 and $2 for an issue, and then those for copyColumns.
func (c issueCopy) args(ref github.IssueRef) []any {
	return []any{
		ref.RepositoryID, ref.Number,
		c.AuthorID, c.Author, c.Title, c.Body, c.URL, c.UpdatedAt, c.ClosedAt, c.ReopenedAt, c.CloseReason, c.Locked, c.Gone, c.SeenFiled,
		c.Labels, c.HeardAt, c.LabelsAt, c.TextBefore, c.EditedAt, c.Assignees,
	}
}

const copyValues = `$3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20`

func newCopy(issue github.Issue, seen Arrival) issueCopy {
	c := issueCopy{
		AuthorID: issue.User.ID, Author: issue.User.Login, Title: issue.Title, Body: issue.Body, URL: issue.URL, UpdatedAt: issue.UpdatedAt,
		ClosedAt: nullTime(issue.ClosedTime()), Locked: issue.Locked, SeenFiled: seen.Filed, Labels: issue.LabelNames(), Assignees: issue.AssigneeLogins(),
	}
	if !issue.ClosedTime().IsZero() {
		c.CloseReason = classify.CloseReason(issue.StateReason)
	}
	if issue.StateReason == "reopened" {
		c.ReopenedAt = nullTime(issue.UpdatedAt)
	}
	if seen.Latest {
		c.HeardAt = nullTime(cmp.Or(seen.At, time.Now()))
	}
	return c
}

func (c issueCopy) revision() triage.Revision {
	r := triage.Revision{Text: triage.Text{Title: c.Title, Body: c.Body}, ChangedAt: time.Time(c.EditedAt)}
	if c.TextBefore != nil {
		r.Before = &triage.Text{Title: c.TextBefore[0], Body: c.TextBefore[1]}
	}
	return r
}

// replacedBy returns what to store once another copy has arrived, in a repository that was last swept at some time.
func (c issueCopy) replacedBy(next issueCopy, sweptAt time.Time) issueCopy {
	c.SeenFiled = c.SeenFiled || next.SeenFiled
	if c.Gone || cmp.Or(next.UpdatedAt.Compare(c.UpdatedAt), time.Time(next.HeardAt).Compare(time.Time(c.HeardAt))) <= 0 {
		return c
	}
	next.SeenFiled, next.LabelsAt = c.SeenFiled, c.LabelsAt
	next.AuthorID = cmp.Or(next.AuthorID, c.AuthorID)
	next.ReopenedAt = cmp.Or(c.ReopenedAt, next.ReopenedAt)
	if !time.Time(c.ClosedAt).IsZero() && time.Time(next.ClosedAt).IsZero() {
		next.ReopenedAt = nullTime(next.UpdatedAt)
	}
	if next.UpdatedAt.Equal(c.UpdatedAt) && time.Time(c.LabelsAt).After(time.Time(next.HeardAt)) {
		next.Labels, next.Assignees = c.Labels, c.Assignees
	}

	// Only an edit's own delivery tells its time, since the issue's may be that of a later
	// comment. Until that arrives, the edit has the earliest time at which it can have been made.
	earliest := slices.MaxFunc([]time.Time{c.UpdatedAt, sweptAt}, time.Time.Compare)
	text := c.revision().Changed(next.revision().Text, earliest)
	next.EditedAt = nullTime(text.ChangedAt)
	if text.Before != nil {
		next.TextBefore = []string{text.Before.Title, text.Before.Body}
	}
	return next
}

// changesPlan reports whether a copy differs from an earlier one in what a plan rests on. Of the
// labels, that is one coming off, since it may have been a hold label.
func (c issueCopy) changesPlan(was issueCopy) bool {
	lostLabel := slices.ContainsFunc(was.Labels, func(name string) bool { return !slices.Contains(c.Labels, name) })
	sameState := time.Time(c.ClosedAt).Equal(time.Time(was.ClosedAt)) && c.CloseReason == was.CloseReason && c.Locked == was.Locked
	return lostLabel || !sameState || c.Title != was.Title || c.Body != was.Body
}

// SaveIssue records a copy of an issue unless a newer one is stored, and reports whether the issue needs a new plan.
func (db DB) SaveIssue(ctx context.Context, repositoryID int64, seen Arrival, issue github.Issue) (changed bool, err error) {
	ref, arrived := github.IssueRef{RepositoryID: repositoryID, Number: issue.Number}, newCopy(issue, seen)
	// If it has no comments so far, deliveries will bring them all.
	inserted, err := db.conn.Exec(ctx, `
		INSERT INTO issues (repository_id, number, `+copyColumns+`, github_id, created_at, passed_over, comments_read)
		VALUES ($1, $2, `+copyValues+`, $21, $22, $23, $24) ON CONFLICT DO NOTHING`,
		append(arrived.args(ref), issue.ID, issue.CreatedAt, seen.PassedOver, seen.Filed || issue.HasNoComments())...)
	if err != nil || inserted.RowsAffected() > 0 {
		return true, step.Wrap("adding the issue", err)
	}

	type lockedRow struct {
		issueCopy
		SweptAt nullTime
	}
	err = db.Tx(ctx, func(tx DB) error {
		stored, err := pg.One(ctx, tx.conn, pgx.RowToStructByName[lockedRow], `
			SELECT `+copyColumns+`, (SELECT swept_at FROM repositories WHERE id = $1) FROM issues`+here+`FOR NO KEY UPDATE`, ref.RepositoryID, ref.Number)
		if err != nil {
			return err
		}
		merged := stored.replacedBy(arrived, time.Time(stored.SweptAt))
		changed = seen.Filed || merged.changesPlan(stored.issueCopy)
		return tx.exec(ctx, `UPDATE issues SET (`+copyColumns+`) = (`+copyValues+`)`+here, merged.args(ref)...)
	})
	return changed, step.Wrap("updating the issue", err)
}

// here selects the rows about the issue in $1 and $2.
const here = ` WHERE (repository_id, number) = ($1, $2) `

// SaveIssueLabels records the labels and the assignees that came with an event about either.
// They win over a stored copy of the same second, though the event's text does not.
func (db DB) SaveIssueLabels(ctx context.Context, repositoryID int64, issue github.Issue, at time.Time) error {
	return db.exec(ctx, `
		UPDATE issues SET labels = $3, labels_at = $5, assignees = $6`+here+`AND NOT gone AND (updated_at, greatest(heard_at, labels_at, '-infinity')) < ($4, $5)`,
		repositoryID, issue.Number, issue.LabelNames(), issue.UpdatedAt, at, issue.AssigneeLogins())
}

// SetAuthorEditedAt records the time of an edit that no plan has counted yet or, for the
// zero time, that the edit was not the author's.
func (db DB) SetAuthorEditedAt(ctx context.Context, ref github.IssueRef, at time.Time) error {
	return db.exec(ctx, `UPDATE issues SET edited_at = $3`+here+`AND text_before IS NOT NULL`, ref.RepositoryID, ref.Number, nullTime(at))
}

// RepositoriesWithIssue names the repositories of a scope that have an issue of a number.
func (db DB) RepositoriesWithIssue(ctx context.Context, scope Scope, number int) ([]string, error) {
	return pg.All(ctx, db.conn, pgx.RowTo[string], `
		SELECT full_name FROM repositories JOIN issues ON repository_id = id WHERE id = ANY ($1) AND number = $2 AND NOT gone ORDER BY 1`, scope, number)
}

// Titles returns those of some issues.
func (db DB) Titles(ctx context.Context, refs ...github.IssueRef) (map[github.IssueRef]string, error) {
	type row struct {
		github.IssueRef
		Title string
	}
	rows, err := pg.All(ctx, db.conn, pgx.RowToStructByName[row], `
		SELECT repository_id, number, title FROM issues
		JOIN jsonb_to_recordset(coalesce($1::jsonb, '[]')) AS wanted (repository_id bigint, number integer) USING (repository_id, number)`, refs)
	titles := map[github.IssueRef]string{}
	for _, r := range rows {
		titles[r.IssueRef] = r.Title
	}
	return titles, err
}
