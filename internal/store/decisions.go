package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// LockRepository makes the rest of a transaction the only one that decides in a
// repository. Without it, two first reports of a bug would not see each other.
func (db DB) LockRepository(ctx context.Context, id int64) error {
	return db.exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, fmt.Sprint("repository ", id))
}

// SaveOutcome records a decision and its plan, for an issue as it was loaded or last saved. It returns
// the other issues whose decisions may change with this one.
func (db DB) SaveOutcome(ctx context.Context, was StoredIssue, o triage.Outcome) (affected []github.IssueRef, err error) {
	if err := db.savePlanned(ctx, was, o.Snapshot); err != nil {
		return nil, step.Wrap("saving the grants", err)
	}
	if !reflect.DeepEqual(was.Commands, o.Snapshot.Commands) {
		if err := db.saveHistory(ctx, was.Ref, o.Snapshot.Commands); err != nil {
			return nil, step.Wrap("saving the history of commands", err)
		}
	}
	if o.Command != nil {
		if err := db.saveCommand(ctx, was.Ref, *o.Command); err != nil {
			return nil, step.Wrap("saving the command's result", err)
		}
	}
	if err := db.SaveBotState(ctx, was.Ref, was.Bot, o.Snapshot.Bot); err != nil {
		return nil, step.Wrap("saving the record of Dejaplan's writes", err)
	}

	record := explain.NewRecord(o.Decision, o.Facts.Advice.Advice)
	affected, err = db.saveDecision(ctx, was, o, record)
	if err != nil {
		return nil, step.Wrap("saving the decision's row", err)
	}
	judged, err := db.Feedback(ctx, was.Ref)
	if err != nil {
		return nil, step.Wrap("loading the feedback", err)
	}
	entry := search.Entry{
		Ref: was.Ref, Thread: was.Thread, Decision: o.Decision, Record: record, Hold: o.Plan.Hold, Judged: feedback.Decisive(judged),
		Questions: review.Questions(o.Decided), Text: wholeText(was.Source), Retracted: o.Snapshot.Bot.Comment.Body == advice.Retraction,
	}
	return affected, step.Wrap("indexing it for the dashboard", search.Index(ctx, db.conn, entry))
}

// savePlanned records that a plan has counted the events that were loaded. Any that came since stay
// for the next: a text that is no longer the planned one keeps that as its text before.
func (db DB) savePlanned(ctx context.Context, was StoredIssue, planned triage.Snapshot) error {
	var closing *triage.Closing
	if !planned.Answers.Closing.At.IsZero() {
		closing = &planned.Answers.Closing
	}
	var batch pgx.Batch
	batch.Queue(`
		UPDATE issues SET grants = $3, filing_counted = $4, applied = CASE WHEN applied = $5 THEN '{}' ELSE applied END,
			text_before = CASE WHEN NOT gone AND (title, body) <> ($6, $7) THEN ARRAY[$6, $7] END,
			closing = CASE WHEN NOT gone THEN coalesce($8, closing) END, rights = CASE WHEN NOT gone THEN $9::jsonb END`+here,
		was.Ref.RepositoryID, was.Ref.Number, planned.Grants, was.FiledSinceInstall, was.Applied, was.Source.Title, was.Source.Body, closing, planned.Answers.Rights)
	for _, c := range was.editedComments {
		batch.Queue(`UPDATE comments SET body_before = nullif($2, body) WHERE id = $1`, c.ID, c.Body)
	}
	return db.conn.SendBatch(ctx, &batch).Close()
}

func wholeText(s report.Source) string {
	parts := []string{s.Title, s.Body}
	for _, c := range s.FollowUps {
		parts = append(parts, c.Text)
	}
	return strings.Join(parts, " ")
}

// influenceOf returns a digest of all that other issues' decisions depend on, but for the wording. That
// seldom changes one, so [DB.TakeReworded] deals with many edits at once.
func influenceOf(d *classify.Decision, thread classify.Thread) ([]byte, error) {
	c := d.Candidate(thread)
	c.Profile.Words, c.Profile.TitleWords = nil, nil
	c.CreatedAt, c.ClosedAt = c.CreatedAt.UTC(), c.ClosedAt.UTC() // The digest is then the same on every replica.
	facts, err := json.Marshal(struct {
		classify.Candidate
		Keys []string
	}{c, d.Keys()})
	digest := sha256.Sum256(facts)
	return digest[:], err
}

func (db DB) saveDecision(ctx context.Context, was StoredIssue, o triage.Outcome, record explain.Record) (affected []github.IssueRef, err error) {
	ref, d, profile := was.Ref, o.Decision, o.Profile()
	influence, err := influenceOf(d, was.Thread)
	if err != nil {
		return nil, err
	}
	reworded := !slices.Equal(profile.Words, was.Profile.Words) || !slices.Equal(profile.TitleWords, was.Profile.TitleWords)

	type change struct {
		SameInfluence bool
		// The issue that stands for a bug learns from its reports, so it is decided again when one
		// with notes joins or leaves, or changes them.
		Originals []int
	}
	changed, err := pg.One(ctx, db.conn, pgx.RowToStructByName[change], `
		WITH old AS (SELECT influence, bug, notes FROM decisions`+here+`),
		saved AS (
			INSERT INTO decisions AS d (repository_id, number, verdict, signature, duplicate_of, profile, record, influence, catalog_revision, parser_version, held, weights, bug, notes, known)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, nullif($13::integer, $2), $14, nullif($15::jsonb, '{}'))
			ON CONFLICT (repository_id, number) DO UPDATE SET
				verdict = $3, signature = $4, duplicate_of = $5, profile = $6, record = $7, influence = $8,
				catalog_revision = $9, parser_version = $10, held = $11, weights = $12, bug = excluded.bug, notes = $14, known = excluded.known,
				reworded = d.influence = $8 AND (d.reworded OR $16), decided_at = now()
			RETURNING bug, notes),
		changed AS ((SELECT bug, notes FROM old EXCEPT TABLE saved) UNION (TABLE saved EXCEPT SELECT bug, notes FROM old))
		SELECT EXISTS (SELECT FROM old WHERE influence = $8) AS same_influence,
			ARRAY(SELECT DISTINCT bug FROM changed WHERE bug IS NOT NULL AND notes IS NOT NULL) AS originals`,
		ref.RepositoryID, ref.Number, d.Verdict, record.Signature, record.DuplicateOf, profile, record, influence,
		d.Revision(), report.ParserVersion, o.Plan.Hold, classify.WeightsDigest, d.Bug.Original, o.Notes, d.Learned, reworded)
	if err == nil && !changed.SameInfluence {
		affected, err = db.reindex(ctx, was, d)
	}
	for _, number := range changed.Originals {
		affected = append(affected, github.IssueRef{RepositoryID: ref.RepositoryID, Number: number})
	}
	return affected, err
}

// TakeReworded returns the issues that are compared with one whose wording has changed
// since the last call.
func (db DB) TakeReworded(ctx context.Context) (affected []github.IssueRef, err error) {
	reworded, err := pg.All(ctx, db.conn, pgx.RowToStructByName[github.IssueRef], `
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

// Decision returns the stored decision on an issue.
func (db DB) Decision(ctx context.Context, ref github.IssueRef) (record explain.Record, err error) {
	err = db.conn.QueryRow(ctx, `SELECT record FROM decisions`+here, ref.RepositoryID, ref.Number).Scan(&record)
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
