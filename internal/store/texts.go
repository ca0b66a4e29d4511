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
	github.IssueRef
	report.Source
	// Bug is the issue that stood for its bug when it was last decided, or 0 if it never was.
	// Signature is the one that it had then, if any.
	Bug       int
	Signature string
}

// Filing returns where the text was filed.
func (t Text) Filing() classify.Filing { return classify.Filing{Repo: t.Repo, Number: t.Number} }

const selectTexts = `
	SELECT repository_id, number, r.full_name AS repo, title, body, coalesce(d.bug, d.number, 0) AS bug, coalesce(d.signature, '') AS signature,
		(SELECT json_agg(json_build_object('Text', c.body) ORDER BY c.created_at, c.id) FROM comments c
			WHERE (c.repository_id, c.number) = (i.repository_id, i.number) AND c.body <> '') AS follow_ups
	FROM issues i LEFT JOIN decisions d USING (repository_id, number) JOIN repositories r ON r.id = repository_id
	WHERE NOT i.gone AND `

// Texts returns a page of the issues in a scope, from after the given one. It is empty at the end.
func (db DB) Texts(ctx context.Context, scope Scope, after github.IssueRef, withUnrelated bool) ([]Text, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[Text], selectTexts+`(repository_id, number) > ($1, $2) AND repository_id = ANY ($4)
		AND ($3 OR d.verdict <> 'none' OR d.bug IS NOT NULL)
		ORDER BY repository_id, number LIMIT 200`, after.RepositoryID, after.Number, withUnrelated, scope)
}

// ClusterTexts returns an original and the first other reports of its bug, as far as no signature matches them.
func (db DB) ClusterTexts(ctx context.Context, original github.IssueRef) ([]Text, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[Text], selectTexts+`repository_id = $1 AND $2 IN (number, d.duplicate_of, d.bug) AND d.signature IS NULL
		ORDER BY number <> $2, number LIMIT 50`, original.RepositoryID, original.Number)
}
