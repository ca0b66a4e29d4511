package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// LockRepository makes the rest of a transaction the only one that decides in a
// repository. Without it, two first reports of a bug would not see each other.
func (db DB) LockRepository(ctx context.Context, id int64) error {
	return db.exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, fmt.Sprint("repository ", id))
}

// SaveOutcome records a decision and its plan, for an issue as it was loaded. It returns
// the other issues whose decisions may change with this one.
func (db DB) SaveOutcome(ctx context.Context, issue StoredIssue, o triage.Outcome) (affected []github.IssueRef, err error) {
	ref := issue.Ref
	// The plan has counted the events that were loaded. Any that came since stay for the next.
	var batch pgx.Batch
	var closing *triage.Closing
	if !o.Answers.Closing.At.IsZero() {
		closing = &o.Answers.Closing
	}
	batch.Queue(`
		UPDATE issues SET grants = $3, filing_counted = $4, applied = nullif(applied, $5),
			text_before = CASE WHEN NOT gone AND (title, body) <> ($6, $7) THEN ARRAY[$6, $7] END,
			closing = CASE WHEN NOT gone THEN coalesce($8, closing) END, rights = CASE WHEN NOT gone THEN $9::jsonb END
		WHERE (repository_id, number) = ($1, $2)`,
		ref.RepositoryID, ref.Number, o.Plan.Grants, issue.FiledSinceInstall, issue.Applied, issue.Source.Title, issue.Source.Body, closing, o.Answers.Rights)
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
	if o.Revised != nil && !issue.Thread.Gone {
		if err := db.saveHistory(ctx, ref, *o.Revised); err != nil {
			return nil, fmt.Errorf("saving the revised commands: %w", err)
		}
	}
	if err := db.SaveBotState(ctx, ref, issue.Bot, o.Bot); err != nil {
		return nil, err
	}
	return db.saveDecision(ctx, issue, o)
}

func (db DB) saveDecision(ctx context.Context, issue StoredIssue, o triage.Outcome) (affected []github.IssueRef, err error) {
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
		Bug         int
		Learned     learn.Known
	}{profile, d.Keys(), inUTC(issue.Thread), record.DuplicateOf, d.Bug.Original, d.Learned})
	if err != nil {
		return nil, err
	}
	influence, text := sha256.Sum256(facts), issue.Source.Title+"\x00"+issue.Source.Body
	for _, c := range issue.Source.FollowUps {
		text += "\x00" + c.Text
	}
	textDigest := sha256.Sum256([]byte(text))

	// The issue that stands for a bug learns from its reports, so it is decided again when one
	// with notes joins or leaves, or changes them.
	var sameToOthers bool
	var bugs []int
	err = db.conn.QueryRow(ctx, `
		WITH old AS (SELECT influence, bug, notes FROM decisions WHERE (repository_id, number) = ($1, $2)),
		saved AS (
			INSERT INTO decisions AS d (repository_id, number, verdict, signature, duplicate_of, profile, record, influence, text_digest, catalog_revision, parser_version, held, weights, bug, notes, known)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, nullif($15::integer, $2), $16, nullif($17::jsonb, '{}'))
			ON CONFLICT (repository_id, number) DO UPDATE SET
				verdict = $3, signature = $4, duplicate_of = $5, profile = $6, record = $7, influence = $8, text_digest = $9,
				catalog_revision = $10, parser_version = $11, held = $12, weights = $13, reworded = d.influence = $8 AND (d.reworded OR $14),
				bug = excluded.bug, notes = $16, known = excluded.known, decided_at = now()
			RETURNING bug, notes),
		changed AS ((SELECT bug, notes FROM old EXCEPT TABLE saved) UNION (TABLE saved EXCEPT SELECT bug, notes FROM old))
		SELECT EXISTS (SELECT FROM old WHERE influence = $8), ARRAY(SELECT DISTINCT bug FROM changed WHERE bug IS NOT NULL AND notes IS NOT NULL)`,
		ref.RepositoryID, ref.Number, d.Verdict, record.Signature, record.DuplicateOf, d.Profile(), record, influence[:], textDigest[:],
		d.Revision(), report.ParserVersion, o.Plan.Hold, classify.WeightsDigest, reworded, d.Bug.Original, o.Notes, d.Learned).Scan(&sameToOthers, &bugs)
	if err != nil {
		return nil, err
	}
	judged, err := db.Feedback(ctx, ref)
	if err != nil {
		return nil, err
	}
	err = search.Index(ctx, db.conn, search.Entry{Ref: ref, Thread: issue.Thread, Decision: d, Record: record, Hold: o.Plan.Hold, Judged: feedback.Decisive(judged), Text: strings.ReplaceAll(text, "\x00", " ")})
	if err == nil && !sameToOthers {
		affected, err = db.reindex(ctx, issue, d)
	}
	for _, number := range bugs {
		affected = append(affected, github.IssueRef{RepositoryID: ref.RepositoryID, Number: number})
	}
	return affected, err
}

// TakeReworded returns the issues that are compared with one whose wording has changed
// since the last call.
func (db DB) TakeReworded(ctx context.Context) (affected []github.IssueRef, err error) {
	reworded, err := pg.All(ctx, db.conn, pgx.RowToStructByPos[github.IssueRef], `
		UPDATE decisions SET reworded = false
		WHERE (repository_id, number) IN (SELECT repository_id, number FROM decisions WHERE reworded FOR UPDATE SKIP LOCKED) RETURNING repository_id, number`)
	for _, ref := range reworded {
		more, err := db.dependants(ctx, ref, places{}, "")
		if err != nil {
			return nil, err
		}
		affected = append(affected, more...)
	}
	slices.SortFunc(affected, func(a, b github.IssueRef) int {
		return cmp.Or(cmp.Compare(a.RepositoryID, b.RepositoryID), a.Number-b.Number)
	})
	return slices.Compact(affected), err
}

// DecidedByAnotherBuild reports whether any issue was last decided with another parser or other weights.
func (db DB) DecidedByAnotherBuild(ctx context.Context) (bool, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[bool], `
		SELECT EXISTS (SELECT FROM decisions JOIN issues USING (repository_id, number) WHERE (parser_version, weights) <> ($1, $2) AND NOT gone)`,
		report.ParserVersion, classify.WeightsDigest)
}

// inUTC makes a thread's digest the same on every replica.
func inUTC(t classify.Thread) classify.Thread {
	t.CreatedAt, t.ClosedAt = t.CreatedAt.UTC(), t.ClosedAt.UTC()
	return t
}

// Decision returns the stored decision on an issue.
func (db DB) Decision(ctx context.Context, ref github.IssueRef) (record explain.Record, err error) {
	err = db.conn.QueryRow(ctx, `SELECT record FROM decisions WHERE (repository_id, number) = ($1, $2)`, ref.RepositoryID, ref.Number).Scan(&record)
	return record, err
}

// Known returns what the threads of some issues teach.
func (db DB) Known(ctx context.Context, refs ...github.IssueRef) (map[github.IssueRef]learn.Known, error) {
	rows, err := db.conn.Query(ctx, `
		SELECT repository_id, number, d.known FROM jsonb_populate_recordset(NULL::decisions, $1) AS wanted JOIN decisions d USING (repository_id, number)
		WHERE d.known IS NOT NULL`, refs)
	if err != nil {
		return nil, err
	}
	var (
		all   = map[github.IssueRef]learn.Known{}
		ref   github.IssueRef
		known learn.Known
	)
	_, err = pgx.ForEachRow(rows, []any{&ref.RepositoryID, &ref.Number, &known}, func() error {
		all[ref], known = known, learn.Known{}
		return nil
	})
	return all, err
}
