package store

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// A delivery can record a person's removal while a job is at work on the issue. So a
// declined label and an overruled comment stay so, whatever is saved over them.
const saveLabel = `
	INSERT INTO labels (repository_id, number, name, state, role) VALUES ($1, $2, $3, $4, $5)
	ON CONFLICT (repository_id, number, name) DO UPDATE SET state = $4 WHERE labels.state <> 'declined'`

// SaveBotState stores how the record of the bot's writes differs from what it was.
func (db DB) SaveBotState(ctx context.Context, ref github.IssueRef, was, is policy.BotState) error {
	var batch pgx.Batch
	for name := range was.Labels {
		if _, kept := is.Labels[name]; !kept {
			batch.Queue(`DELETE FROM labels WHERE (repository_id, number, name) = ($1, $2, $3) AND state <> 'declined'`, ref.RepositoryID, ref.Number, name)
		}
	}
	for name, label := range is.Labels {
		if label != was.Labels[name] {
			batch.Queue(saveLabel, ref.RepositoryID, ref.Number, name, label.State, label.Role)
		}
	}
	if c := is.Comment; c != was.Comment {
		batch.Queue(`
			INSERT INTO replies (repository_id, number, comment_id, body, unsure_until, overruled) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (repository_id, number) DO UPDATE SET comment_id = $3, body = $4, unsure_until = $5, overruled = replies.overruled OR $6`,
			ref.RepositoryID, ref.Number, zeronull.Int8(c.ID), c.Body, zeronull.Timestamptz(c.UnsureUntil), c.Overruled)
	}
	if is.Noticed != was.Noticed || is.Notice != was.Notice || !is.NoticeUnsureUntil.Equal(was.NoticeUnsureUntil) {
		batch.Queue(`UPDATE issues SET noticed = noticed OR $3, notice = $4, notice_unsure_until = $5`+here,
			ref.RepositoryID, ref.Number, is.Noticed, is.Notice, zeronull.Timestamptz(is.NoticeUnsureUntil))
	}
	if !slices.Equal(was.Responses, is.Responses) {
		// Another job may have added an answer since these were loaded, which must stay.
		for _, r := range was.Responses {
			batch.Queue(`UPDATE commands SET react = false, answer = CASE answer WHEN $2 THEN '' ELSE answer END WHERE comment_id = $1`, r.CommentID, r.Answer)
		}
		for _, r := range is.Responses {
			batch.Queue(`UPDATE commands SET react = $2, answer = coalesce(nullif($3, ''), answer) WHERE comment_id = $1`, r.CommentID, r.React, r.Answer)
		}
	}
	if batch.Len() == 0 {
		return nil
	}
	return db.conn.SendBatch(ctx, &batch).Close()
}

// DeclineLabel records that a person removed a label.
func (db DB) DeclineLabel(ctx context.Context, ref github.IssueRef, name string, role advice.Label) error {
	return db.exec(ctx, saveLabel, ref.RepositoryID, ref.Number, strings.ToLower(name), policy.Declined, role)
}

func (db DB) botLabels(ctx context.Context, ref github.IssueRef) (map[string]policy.BotLabel, error) {
	type row struct {
		Name string
		policy.BotLabel
	}
	rows, err := pg.All(ctx, db.conn, pgx.RowToStructByName[row], `SELECT name, state, role FROM labels`+here, ref.RepositoryID, ref.Number)
	labels := map[string]policy.BotLabel{}
	for _, r := range rows {
		labels[r.Name] = r.BotLabel
	}
	return labels, err
}

// OverruleComment records that a person deleted or rewrote the bot's comment.
func (db DB) OverruleComment(ctx context.Context, ref github.IssueRef) error {
	return db.exec(ctx, `
		INSERT INTO replies (repository_id, number, overruled) VALUES ($1, $2, true)
		ON CONFLICT (repository_id, number) DO UPDATE SET overruled = true`, ref.RepositoryID, ref.Number)
}

// SetNoticed records that an issue has had a release notice.
func (db DB) SetNoticed(ctx context.Context, ref github.IssueRef) error {
	return db.exec(ctx, `UPDATE issues SET noticed = true`+here, ref.RepositoryID, ref.Number)
}

// ReviveComment undoes [DB.OverruleComment] on an issue whose comment is the Action's. An
// earlier release recorded those so, to leave them alone. The next look shows if a person has rewritten it.
func (db DB) ReviveComment(ctx context.Context, ref github.IssueRef) error {
	return db.exec(ctx, `UPDATE replies SET overruled = false`+here+`AND comment_id IS NULL`, ref.RepositoryID, ref.Number)
}
