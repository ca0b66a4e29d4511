package store

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
)

// A LabelState says whose a label on an issue is. A label that the bot has no
// record of has the empty state.
type LabelState string

// The states. The bot removes only what is its own, and never adds again what
// was declined.
const (
	Adding   LabelState = "adding" // the bot may or may not have added it
	Ours     LabelState = "ours"
	Removing LabelState = "removing" // the bot may or may not have removed it
	Theirs   LabelState = "theirs"   // someone else added it
	Declined LabelState = "declined" // someone else removed it
)

// Labels returns the states of an issue's labels, by lower-case name.
func (db DB) Labels(ctx context.Context, ref IssueRef) (map[string]LabelState, error) {
	rows, err := db.conn.Query(ctx, `SELECT name, state FROM labels WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number)
	if err != nil {
		return nil, err
	}
	var (
		name   string
		state  LabelState
		states = map[string]LabelState{}
	)
	_, err = pgx.ForEachRow(rows, []any{&name, &state}, func() error {
		states[name] = state
		return nil
	})
	return states, err
}

// SetLabels records the state of labels. Declined is final.
func (db DB) SetLabels(ctx context.Context, ref IssueRef, state LabelState, names ...string) error {
	lowered := make([]string, len(names))
	for i, name := range names {
		lowered[i] = strings.ToLower(name)
	}
	if state == "" {
		return db.exec(ctx, `
			DELETE FROM labels WHERE (repository_id, number) = ($1, $2) AND name = ANY ($3) AND state <> 'declined'`,
			ref.RepositoryID, ref.Number, lowered)
	}
	return db.exec(ctx, `
		INSERT INTO labels (repository_id, number, name, state) SELECT $1, $2, unnest($3::text[]), $4
		ON CONFLICT (repository_id, number, name) DO UPDATE SET state = $4 WHERE labels.state <> 'declined'`,
		ref.RepositoryID, ref.Number, lowered, state)
}

// A Reply is what is known of the bot's comment on an issue.
type Reply struct {
	// CommentID is 0 until a comment is known to exist.
	CommentID int64
	// Body is empty while it is not known what the comment says.
	Body string
	// Unanswered counts the posts whose outcome is unknown. Until UnsureUntil,
	// one of them may still land.
	Unanswered  int
	UnsureUntil time.Time
	// Overruled is set for good once a person deletes or rewrites the comment.
	Overruled bool
}

// Reply returns the record of the bot's comment, which is zero if there is none.
func (db DB) Reply(ctx context.Context, ref IssueRef) (r Reply, err error) {
	err = db.conn.QueryRow(ctx, `
		SELECT comment_id, body, unanswered, unsure_until, overruled
		FROM replies WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number).Scan(
		(*zeronull.Int8)(&r.CommentID), &r.Body, &r.Unanswered, (*zeronull.Timestamptz)(&r.UnsureUntil), &r.Overruled)
	if errors.Is(err, ErrNotFound) {
		return Reply{}, nil
	}
	return r, err
}

// SaveReply records the bot's comment.
func (db DB) SaveReply(ctx context.Context, ref IssueRef, r Reply) error {
	return db.exec(ctx, `
		INSERT INTO replies (repository_id, number, comment_id, body, unanswered, unsure_until, overruled)
		VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (repository_id, number) DO UPDATE SET
			comment_id = $3, body = $4, unanswered = $5, unsure_until = $6, overruled = replies.overruled OR $7`,
		ref.RepositoryID, ref.Number, zeronull.Int8(r.CommentID), r.Body, r.Unanswered, zeronull.Timestamptz(r.UnsureUntil), r.Overruled)
}

// OverruleReply records that a person deleted or rewrote the bot's comment.
func (db DB) OverruleReply(ctx context.Context, ref IssueRef) error {
	return db.exec(ctx, `
		INSERT INTO replies (repository_id, number, overruled) VALUES ($1, $2, true)
		ON CONFLICT (repository_id, number) DO UPDATE SET overruled = true`, ref.RepositoryID, ref.Number)
}

// DoubtReply has the issue's comments looked through again if GitHub announces
// one of the bot's that is not the one on record. It reports whether it did.
func (db DB) DoubtReply(ctx context.Context, ref IssueRef, commentID int64) (bool, error) {
	tag, err := db.conn.Exec(ctx, `
		UPDATE replies SET unanswered = greatest(unanswered, 1)
		WHERE (repository_id, number) = ($1, $2) AND comment_id IS DISTINCT FROM $3`, ref.RepositoryID, ref.Number, commentID)
	return tag.RowsAffected() > 0, err
}

// KnownLabels returns the default labels that a repository is known to have.
func (db DB) KnownLabels(ctx context.Context, repositoryID int64) ([]string, error) {
	return collect(ctx, db, pgx.RowTo[string], `SELECT name FROM repository_labels WHERE repository_id = $1`, repositoryID)
}

// AddKnownLabel records that a label need not be created.
func (db DB) AddKnownLabel(ctx context.Context, repositoryID int64, name string) error {
	return db.exec(ctx, `INSERT INTO repository_labels VALUES ($1, $2) ON CONFLICT DO NOTHING`, repositoryID, name)
}

// MayBeOurs reports whether the bot added the label, or tried to.
func MayBeOurs(state LabelState) bool {
	return state == Ours || state == Adding || state == Removing
}
