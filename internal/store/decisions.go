package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// LockRepository makes the rest of a transaction the only one that decides in a
// repository. Without it, two first reports of a bug would not see each other.
func (db DB) LockRepository(ctx context.Context, id int64) error {
	return db.exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, fmt.Sprint("repository ", id))
}

// SaveOutcome records a decision and its plan, for an issue as it was loaded. It returns
// the other issues whose decisions may change with this one.
func (db DB) SaveOutcome(ctx context.Context, issue Issue, o triage.Outcome) (affected []IssueRef, err error) {
	ref := issue.Ref
	// The plan has counted the events that were loaded. Any that came since stay for the next.
	var batch pgx.Batch
	batch.Queue(`
		UPDATE issues SET grants = $3, filing_counted = $4, applied = nullif(applied, $5),
			text_before = CASE WHEN NOT gone AND (title, body) <> ($6, $7) THEN ARRAY[$6, $7] END
		WHERE (repository_id, number) = ($1, $2)`,
		ref.RepositoryID, ref.Number, o.Plan.Grants, issue.FiledSinceInstall, issue.Applied, issue.Source.Title, issue.Source.Body)
	for _, c := range issue.editedComments {
		batch.Queue(`UPDATE comments SET body_before = nullif($2, follow_up(body, occurrence)) WHERE id = $1`, c.ID, c.Body)
	}
	if err := db.conn.SendBatch(ctx, &batch).Close(); err != nil {
		return nil, err
	}
	if o.Command != nil {
		if err := db.saveCommand(ctx, ref, *o.Command); err != nil {
			return nil, err
		}
	}
	if err := db.SaveBotState(ctx, ref, issue.Bot, o.Bot); err != nil {
		return nil, err
	}
	return db.saveDecision(ctx, issue, o)
}

func (db DB) saveDecision(ctx context.Context, issue Issue, o triage.Outcome) (affected []IssueRef, err error) {
	ref, d, record := issue.Ref, o.Decision, explain.NewRecord(o.Decision, o.Advice.Advice)
	// The influence is a digest of all that other issues' decisions depend on, but for the
	// wording. That seldom changes one, so [DB.TakeReworded] deals with many edits at once.
	profile := d.Profile()
	reworded := !slices.Equal(profile.Words, issue.Profile.Words) || !slices.Equal(profile.TitleWords, issue.Profile.TitleWords)
	profile.Words, profile.TitleWords = nil, nil
	facts, err := json.Marshal(struct {
		Profile     classify.Profile
		Keys        []string
		Thread      classify.Thread
		DuplicateOf *int
	}{profile, d.Keys(), inUTC(issue.Thread), record.DuplicateOf})
	if err != nil {
		return nil, err
	}
	influence, text := sha256.Sum256(facts), issue.Source.Title+"\x00"+issue.Source.Body
	for _, c := range issue.Source.FollowUps {
		text += "\x00" + c.Text
	}
	textDigest := sha256.Sum256([]byte(text))

	sameToOthers, err := one(ctx, db, pgx.RowTo[bool], `
		WITH saved AS (
			INSERT INTO decisions AS d (repository_id, number, verdict, signature, duplicate_of, profile, record, influence, text_digest, catalog_revision, parser_version, held, weights)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
			ON CONFLICT (repository_id, number) DO UPDATE SET
				verdict = $3, signature = $4, duplicate_of = $5, profile = $6, record = $7, influence = $8, text_digest = $9,
				catalog_revision = $10, parser_version = $11, held = $12, weights = $13, reworded = d.influence = $8 AND (d.reworded OR $14), decided_at = now())
		SELECT EXISTS (SELECT FROM decisions WHERE (repository_id, number) = ($1, $2) AND influence = $8)`,
		ref.RepositoryID, ref.Number, d.Verdict, record.Signature, record.DuplicateOf, d.Profile(), record, influence[:], textDigest[:],
		d.Revision, report.ParserVersion, o.Plan.Hold, classify.WeightsDigest, reworded)
	if err != nil || sameToOthers {
		return nil, err
	}
	return db.reindex(ctx, issue, d)
}

// TakeReworded returns the issues that are compared with one whose wording has changed
// since the last call.
func (db DB) TakeReworded(ctx context.Context) (affected []IssueRef, err error) {
	reworded, err := collect(ctx, db, pgx.RowToStructByPos[IssueRef], `
		UPDATE decisions SET reworded = false
		WHERE (repository_id, number) IN (SELECT repository_id, number FROM decisions WHERE reworded FOR UPDATE SKIP LOCKED) RETURNING repository_id, number`)
	for _, ref := range reworded {
		more, err := db.dependants(ctx, ref, places{}, "")
		if err != nil {
			return nil, err
		}
		affected = append(affected, more...)
	}
	slices.SortFunc(affected, func(a, b IssueRef) int { return cmp.Or(cmp.Compare(a.RepositoryID, b.RepositoryID), a.Number-b.Number) })
	return slices.Compact(affected), err
}

// DecidedByAnotherBuild reports whether any issue was last decided with another parser or other weights.
func (db DB) DecidedByAnotherBuild(ctx context.Context) (bool, error) {
	return one(ctx, db, pgx.RowTo[bool], `
		SELECT EXISTS (SELECT FROM decisions JOIN issues USING (repository_id, number) WHERE (parser_version, weights) <> ($1, $2) AND NOT gone)`,
		report.ParserVersion, classify.WeightsDigest)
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
