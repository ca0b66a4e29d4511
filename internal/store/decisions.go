package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/report"
)

// LockRepository makes the rest of a transaction the only one that decides in a
// repository. Without it, two first reports of a bug would not see each other.
func (db DB) LockRepository(ctx context.Context, id int64) error {
	return db.exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, fmt.Sprint("repository ", id))
}

// A Change is how a decision differs from the one before it.
type Change struct {
	// First is set if there was none, and then Text, Rules and Owed are not.
	First bool
	// Text is set if the issue's own text is new, Facts if what is read from it
	// is, Rules if the catalog or the parser is, and Advice if the labels or the
	// comment are.
	Text, Facts, Rules, Advice bool
	// Owed is set if writes for the earlier decision were still to be made.
	Owed bool
	// Affected are the other issues whose decisions may change with it.
	Affected []IssueRef
}

// SaveDecision records a decision and indexes its issue.
func (db DB) SaveDecision(ctx context.Context, issue Issue, d *classify.Decision, record explain.Record) (change Change, err error) {
	ref, profile := issue.Ref, d.Profile()
	facts, err := json.Marshal(struct {
		Profile     classify.Profile
		Thread      classify.Thread
		DuplicateOf *int
		Gone        bool
	}{profile, inUTC(issue.Thread), record.DuplicateOf, issue.Gone})
	if err != nil {
		return change, err
	}
	influence := sha256.Sum256(facts)
	text := sha256.Sum256([]byte(strings.Join(append([]string{issue.Source.Title, issue.Source.Body}, issue.Source.FollowUps...), "\x00")))

	var (
		before       explain.Record
		sameToOthers bool
	)
	err = db.conn.QueryRow(ctx, `
		SELECT record, influence = $3, text_digest <> $4, (catalog_revision, parser_version) <> ($5, $6), held = 'queued'
		FROM decisions WHERE (repository_id, number) = ($1, $2)`,
		ref.RepositoryID, ref.Number, influence[:], text[:], d.Revision, report.ParserVersion).Scan(&before, &sameToOthers, &change.Text, &change.Rules, &change.Owed)
	if change.First = errors.Is(err, ErrNotFound); err != nil && !change.First {
		return change, err
	}
	change.Facts = !reflect.DeepEqual(before.Diagnostics, record.Diagnostics) || !reflect.DeepEqual(before.OtherErrors, record.OtherErrors)
	change.Advice = before.Advice().Digest() != record.Advice().Digest()

	err = db.exec(ctx, `
		INSERT INTO decisions (repository_id, number, verdict, signature, duplicate_of, profile, record, influence, text_digest, catalog_revision, parser_version)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
		ON CONFLICT (repository_id, number) DO UPDATE SET
			verdict = $3, signature = $4, duplicate_of = $5, profile = $6, record = $7, influence = $8, text_digest = $9,
			catalog_revision = $10, parser_version = $11, decided_at = now()`,
		ref.RepositoryID, ref.Number, d.Verdict, record.Signature, record.DuplicateOf, profile, record, influence[:], text[:], d.Revision, report.ParserVersion)
	if err == nil && !sameToOthers {
		change.Affected, err = db.reindex(ctx, issue, d)
	}
	return change, err
}

// inUTC makes a thread's digest the same on every replica.
func inUTC(t classify.Thread) classify.Thread {
	t.CreatedAt, t.ClosedAt = t.CreatedAt.UTC(), t.ClosedAt.UTC()
	return t
}

// Decision returns the stored decision on an issue.
func (db DB) Decision(ctx context.Context, ref IssueRef) (record explain.Record, err error) {
	err = db.conn.QueryRow(ctx, `SELECT record FROM decisions WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number).Scan(&record)
	return record, err
}
