package store

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/query"
)

// A Report is an issue as lists show it. Its JSON form is public.
type Report struct {
	Ref         IssueRef         `json:"-"`
	Repo        string           `json:"repo"`
	Number      int              `json:"number"`
	Title       string           `json:"title"`
	CreatedAt   time.Time        `json:"created_at"`
	State       string           `json:"state"`
	Verdict     classify.Verdict `json:"verdict"`
	Mentioned   bool             `json:"mentioned"`
	Signature   *string          `json:"signature"`
	DuplicateOf *int             `json:"duplicate_of"`
	Held        *Hold            `json:"held"`
	Judged      *Judgement       `json:"judged"`
	Provider    *string          `json:"provider"`
	Version     *string          `json:"version"`
	CLI         *string          `json:"cli"`
	CLIVersion  *string          `json:"cli_version"`
	Resources   []string         `json:"resources"`
	Attributes  []string         `json:"attributes"`
	Violations  []string         `json:"violations"`
	Relations   []string         `json:"relations"`
}

// Refs returns part of the search's results, in its order.
func (s Search) Refs(ctx context.Context, offset, limit int) ([]IssueRef, error) {
	var p params
	sql := `SELECT repository_id, number` + s.from(&p) + s.orderBy() + `OFFSET ` + p.add(offset) + ` LIMIT ` + p.add(limit)
	return collect(ctx, s.db, pgx.RowToStructByPos[IssueRef], sql, p...)
}

// Reports returns those of some issues that are in the search's scope, in the
// order given.
func (s Search) Reports(ctx context.Context, refs []IssueRef) ([]Report, error) {
	repositories, numbers := make([]int64, len(refs)), make([]int, len(refs))
	for i, ref := range refs {
		repositories[i], numbers[i] = ref.RepositoryID, ref.Number
	}
	return collect(ctx, s.db, func(row pgx.CollectableRow) (r Report, err error) {
		err = row.Scan(&r.Ref.RepositoryID, &r.Number, &r.Repo, &r.Title, &r.CreatedAt, &r.State, &r.Verdict, &r.Mentioned,
			&r.Signature, &r.DuplicateOf, &r.Held, &r.Judged, &r.Provider, &r.Version, &r.CLI, &r.CLIVersion,
			&r.Resources, &r.Attributes, &r.Violations, &r.Relations)
		r.Ref.Number = r.Number
		return r, err
	}, `
		SELECT repository_id, number, (SELECT full_name FROM repositories WHERE id = repository_id), i.title, r.created_at,
			CASE WHEN closed THEN 'closed' ELSE 'open' END, verdict, mentioned, nullif(signature, ''), nullif(original, number),
			nullif(held, ''), nullif(judgement, ''), nullif(provider, ''), nullif(version, ''), nullif(tool, ''), nullif(tool_version, ''),
			resources, attributes, violations, relations
		FROM unnest($2::bigint[], $3::integer[]) WITH ORDINALITY AS wanted (repository_id, number, place)
			JOIN reports r USING (repository_id, number) JOIN issues i USING (repository_id, number)
		WHERE repository_id = ANY ($1) ORDER BY place`, s.scope, repositories, numbers)
}

// Page returns part of the search's results.
func (s Search) Page(ctx context.Context, offset, limit int) ([]Report, error) {
	refs, err := s.Refs(ctx, offset, limit)
	if err != nil {
		return nil, err
	}
	return s.Reports(ctx, refs)
}

// Count returns how many of the search's results each of some queries selects.
func (s Search) Count(ctx context.Context, queries ...query.Query) ([]int, error) {
	var p params
	counts := make([]string, len(queries))
	for i, q := range queries {
		counts[i] = "count(*) FILTER (WHERE " + p.matches(q) + ")"
	}
	sql := `SELECT ARRAY[` + strings.Join(counts, ", ") + `]` + s.from(&p)
	return one(ctx, s.db, pgx.RowTo[[]int], sql, p...)
}

// A Facet counts the results that have one value of a field.
type Facet struct {
	Field query.Field
	Value string
	Count int
}

// Facets returns the commonest values of each field among the search's results,
// commonest first. Versions are counted by release line. The counts of
// [query.Is], which are open and closed, add up to the whole.
func (s Search) Facets(ctx context.Context, perField int) ([]Facet, error) {
	// One pass counts whole lists, of which there are few distinct ones, and only
	// those are taken apart.
	var p params
	sql := `
		WITH sets AS (
			SELECT closed, verdict, repository_id, signature, provider, version_line, tool, tool_line,
				resources, attributes, violations, relations, count(*) AS n` + s.from(&p) + `
			GROUP BY GROUPING SETS ((closed, verdict, repository_id, signature, provider), version_line, (tool, tool_line),
				resources, attributes, (violations, relations))),
		counts AS (
			SELECT field, value, sum(n) AS n, row_number() OVER (PARTITION BY field ORDER BY sum(n) DESC, value COLLATE "C") AS place
			FROM (
				SELECT f.*, n FROM sets, LATERAL (VALUES
					('is', CASE WHEN closed THEN 'closed' ELSE 'open' END), ('verdict', verdict), ('signature', signature), ('provider', provider),
					('repo', (SELECT full_name FROM repositories WHERE id = repository_id))) AS f (field, value) WHERE closed IS NOT NULL
				UNION ALL SELECT 'version', version_line, n FROM sets WHERE version_line <> ''
				UNION ALL SELECT tool, tool_line, n FROM sets WHERE tool_line <> ''
				UNION ALL SELECT 'resource', unnest(resources), n FROM sets WHERE resources IS NOT NULL
				UNION ALL SELECT 'attribute', unnest(attributes), n FROM sets WHERE attributes IS NOT NULL
				UNION ALL SELECT 'violation', unnest(violations), n FROM sets WHERE violations IS NOT NULL
				UNION ALL SELECT 'relation', unnest(relations), n FROM sets WHERE relations IS NOT NULL
			) AS pairs WHERE value <> '' GROUP BY field, value)
		SELECT field, value, n FROM counts WHERE place <= ` + p.add(perField) + ` ORDER BY field, place`
	return collect(ctx, s.db, pgx.RowToStructByPos[Facet], sql, p...)
}

// A Score counts the issues of one signature by what people made of them. The
// signature is empty for links that rest on no signature.
type Score struct {
	RepositoryID int64
	Signature    string
	Agreed       int
	Disagreed    int
	Missed       int
	// Unreviewed counts the claims that nobody has judged.
	Unreviewed int
}

// Scores returns the scores of the search's results.
func (s Search) Scores(ctx context.Context) ([]Score, error) {
	var p params
	sql := `
		SELECT repository_id, claim, count(*) FILTER (WHERE judgement = 'agreement'), count(*) FILTER (WHERE judgement = 'disagreement'),
			count(*) FILTER (WHERE judgement = 'miss'), count(*) FILTER (WHERE judgement = '')` + s.from(&p) + `
			AND (judgement <> '' OR signature <> '' OR original <> number)
		GROUP BY repository_id, claim`
	return collect(ctx, s.db, pgx.RowToStructByPos[Score], sql, p...)
}

// A HoldCount counts a repository's open issues that are held for one reason.
type HoldCount struct {
	RepositoryID int64
	Hold         Hold
	Count        int
}

// Holds counts the search's open results that do not show their decisions.
func (s Search) Holds(ctx context.Context) ([]HoldCount, error) {
	var p params
	sql := `SELECT repository_id, held, count(*)` + s.from(&p) + `AND held <> '' AND NOT closed GROUP BY repository_id, held`
	return collect(ctx, s.db, pgx.RowToStructByPos[HoldCount], sql, p...)
}
