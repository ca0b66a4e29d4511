package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A Text is as much of a stored issue as it takes to match it again.
type Text struct {
	Ref    github.IssueRef
	Issue  classify.Filing
	Source report.Source
	// Decided is set if it has a stored decision.
	Decided bool
}

const selectTexts = `
	SELECT repository_id, number, r.full_name, d.number IS NOT NULL, i.title, i.body,
		(SELECT json_agg(json_build_object('Text', c.body) ORDER BY c.created_at, c.id) FROM comments c
			WHERE (c.repository_id, c.number) = (i.repository_id, i.number) AND follow_up(c.body, c.occurrence) <> ''),
		coalesce(k.wrong, false), coalesce(k.signature, '')
	FROM issues i LEFT JOIN decisions d USING (repository_id, number) LEFT JOIN corrections k USING (repository_id, number)
		JOIN repositories r ON r.id = repository_id
	WHERE NOT i.gone AND `

func scanText(row pgx.CollectableRow) (t Text, err error) {
	err = row.Scan(&t.Ref.RepositoryID, &t.Ref.Number, &t.Issue.Repo, &t.Decided,
		&t.Source.Title, &t.Source.Body, &t.Source.FollowUps, &t.Issue.Correction.Wrong, &t.Issue.Correction.Signature)
	t.Issue.Number, t.Source.Repo = t.Ref.Number, t.Issue.Repo
	return t, err
}

// Texts returns a page of the issues in a scope, from after the given one.
// It is empty at the end.
func (db DB) Texts(ctx context.Context, scope Scope, after github.IssueRef, withUnrelated bool) ([]Text, error) {
	return pg.All(ctx, db.conn, scanText, selectTexts+`(repository_id, number) > ($1, $2) AND ($3 OR d.verdict <> 'none') AND repository_id = ANY ($4)
		ORDER BY repository_id, number LIMIT 200`, after.RepositoryID, after.Number, withUnrelated, scope)
}

// ClusterTexts returns an original and the first other reports of its bug.
func (db DB) ClusterTexts(ctx context.Context, original github.IssueRef) ([]Text, error) {
	return pg.All(ctx, db.conn, scanText, selectTexts+`repository_id = $1 AND $2 IN (number, d.duplicate_of, d.bug)
		ORDER BY number <> $2, number LIMIT 50`, original.RepositoryID, original.Number)
}
