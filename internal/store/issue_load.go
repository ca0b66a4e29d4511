package store

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A StoredIssue is an issue as it is stored.
type StoredIssue struct {
	triage.Snapshot

	Ref        github.IssueRef
	Repository Repository
	GitHubID   int64
	// Hold is as of the last plan.
	Hold policy.Hold
	// EventsSince is how far back an edit or an unheard command still counts.
	EventsSince time.Time
	// MayBeTransferred is set if neither its filing nor a transfer was delivered.
	MayBeTransferred bool

	// editedComments are those of the author's whose change no plan has counted.
	editedComments []followUp
}

// A followUp is a comment by the issue's author. Before is nil unless it has changed
// since the last plan, and either text is empty if the comment is not there.
type followUp struct {
	ID      int64     `json:"id"`
	Body    string    `json:"body"`
	Before  *string   `json:"before"`
	At      time.Time `json:"at"`
	Written time.Time `json:"written"`
}

// Issue returns all that is stored about an issue.
func (db DB) Issue(ctx context.Context, ref github.IssueRef) (StoredIssue, error) {
	repo, err := db.Repository(ctx, ref.RepositoryID)
	if err != nil {
		return StoredIssue{}, err
	}
	return db.IssueIn(ctx, repo, ref.Number)
}

// IssueIn is Issue for a repository that is loaded already.
func (db DB) IssueIn(ctx context.Context, repo Repository, number int) (StoredIssue, error) {
	i := StoredIssue{Ref: github.IssueRef{RepositoryID: repo.ID, Number: number}, Repository: repo}
	i.Repo, i.SettingsStale, i.Source.Repo, i.Thread.Number = repo.Policy(), repo.SettingsStale, repo.Name, number
	var (
		textBefore []string
		editedAt   time.Time
		followUps  []followUp
		comment    = &i.Bot.Comment
	)
	const here = ` WHERE (repository_id, number) = ($1, $2) `
	err := db.conn.QueryRow(ctx, `
		SELECT github_id, author_id, author, title, i.body, created_at, updated_at, closed_at, close_reason, locked, labels, gone, coalesce(closing, '{}'), CASE WHEN parser_version >= 3 THEN profile ELSE '{}' END, -- Earlier ones have no dates.
			url, reopened_at, rights, noticed, coalesce(notice, '{}'), EXISTS (SELECT FROM import_comments`+here+`),
			(SELECT jsonb_agg(note ORDER BY created_at, id) FROM comments, jsonb_array_elements(notes) AS note`+here+`),
			seen_filed OR created_at >= $3, greatest(transferred_at, now() - $4::interval), coalesce(held, ''), coalesce(grants, '{}'), coalesce(applied, '{}'),
			nullif(transferred_at, '-infinity'), transferred_at IS NULL AND NOT seen_filed,
			NOT passed_over AND coalesce(NOT filing_counted, d.number IS NULL OR held = 'queued' AND grants IS NULL), text_before, edited_at,
			r.comment_id, coalesce(r.body, ''), CASE WHEN unanswered > 0 THEN coalesce(unsure_until, created_at) END, coalesce(overruled, false),
			(SELECT json_agg(json_build_object('id', id, 'body', follow_up(body, occurrence), 'before', body_before, 'at', updated_at, 'written', created_at) ORDER BY created_at, id)
				FROM comments`+here+`AND (follow_up(body, occurrence) <> '' OR body_before IS NOT NULL)),
			(SELECT json_object_agg(name, json_build_object('State', state, 'Role', role)) FROM labels`+here+`),
			coalesce((SELECT `+commandHistory+` FROM corrections`+here+`), '{}'), (`+selectResponses+`), (`+selectPending+`)
		FROM issues i LEFT JOIN decisions d USING (repository_id, number) LEFT JOIN replies r USING (repository_id, number)`+here,
		repo.ID, number, repo.WatchedSince, policy.GrantLife).Scan(
		&i.GitHubID, &i.Author.ID, &i.Author.Login, &i.Source.Title, &i.Source.Body, &i.Thread.CreatedAt, &i.UpdatedAt,
		(*zeronull.Timestamptz)(&i.Thread.ClosedAt), &i.Thread.Reason, &i.Thread.Locked, &i.Labels, &i.Thread.Gone, &i.Answers.Closing, &i.Profile,
		&i.URL, (*zeronull.Timestamptz)(&i.ReopenedAt), &i.Answers.Rights, &i.Bot.Noticed, &i.Bot.Notice, &i.AwaitsImport, &i.Notes,
		&i.FiledSinceInstall, &i.EventsSince, &i.Hold, &i.Grants, &i.Applied,
		(*zeronull.Timestamptz)(&i.TransferredAt), &i.MayBeTransferred,
		&i.NewlyFiled, &textBefore, (*zeronull.Timestamptz)(&editedAt),
		(*zeronull.Int8)(&comment.ID), &comment.Body, (*zeronull.Timestamptz)(&comment.UnsureUntil), &comment.Overruled,
		&followUps, &i.Bot.Labels, &i.Commands, &i.Bot.Responses, &i.Pending)
	if err != nil {
		return i, err
	}
	for name, label := range i.Bot.Labels {
		i.Bot.Labels[name] = policy.BotLabel{State: label.State, Role: cmp.Or(label.Role, i.Repo.Settings.LabelNamed(name))}
	}
	i.URL = cmp.Or(i.URL, fmt.Sprintf("https://github.com/%s/issues/%d", repo.Name, number))
	i.assemble(textBefore, editedAt, followUps)
	i.Posts, err = db.workaroundPosts(ctx, i)
	return i, err
}

// assemble completes the issue's text, and works out what it was before its recent edits.
// An older change is taken as part of both: if it is only found now, an "any update?"
// from the author must not get the credit for it.
func (i *StoredIssue) assemble(textBefore []string, editedAt time.Time, followUps []followUp) {
	edit := triage.Edit{Before: report.Source{Repo: i.Source.Repo, Title: i.Source.Title, Body: i.Source.Body}}
	if textBefore != nil && editedAt.After(i.EventsSince) {
		edit.Before.Title, edit.Before.Body, edit.At = textBefore[0], textBefore[1], editedAt
	}
	for _, c := range followUps {
		before := c.Body
		if c.Before != nil {
			i.editedComments = append(i.editedComments, c)
		}
		if c.Before != nil && c.At.After(i.EventsSince) {
			before = *c.Before
			if c.At.After(edit.At) {
				edit.At = c.At
			}
		}
		if before != "" {
			edit.Before.FollowUps = append(edit.Before.FollowUps, report.FollowUp{Text: before, At: c.Written})
		}
		if c.Body != "" {
			i.Source.FollowUps = append(i.Source.FollowUps, report.FollowUp{Text: c.Body, At: c.Written})
		}
	}
	if textBefore != nil && edit.At.IsZero() {
		edit.Before.Title, edit.Before.Body = textBefore[0], textBefore[1]
	}
	if textBefore != nil || !edit.At.IsZero() {
		i.Edit = &edit
	}
}

// Neighbour returns what the reconciler asks about another issue, or ErrNotFound.
func (db DB) Neighbour(ctx context.Context, ref github.IssueRef) (n triage.Neighbour, err error) {
	err = db.conn.QueryRow(ctx, `
		SELECT NOT gone, coalesce(verdict, 'none'), coalesce(d.signature, ''), coalesce(d.duplicate_of, 0), CASE WHEN gone THEN 0 ELSE coalesce(c.duplicate_of, 0) END
		FROM issues LEFT JOIN decisions d USING (repository_id, number) LEFT JOIN corrections c USING (repository_id, number)
		WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number).Scan(&n.Exists, &n.Claim.Verdict, &n.Claim.Signature, &n.Claim.DuplicateOf, &n.LinkedTo)
	return n, err
}
