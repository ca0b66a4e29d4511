package search

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// A Report is an issue as lists show it. Its JSON form is public.
type Report struct {
	RepositoryID int64               `json:"-"`
	Repo         string              `json:"repo"`
	Number       int                 `json:"number"`
	Title        string              `json:"title"`
	CreatedAt    time.Time           `json:"created_at"`
	State        string              `json:"state"`
	Verdict      classify.Verdict    `json:"verdict"`
	Mentioned    bool                `json:"mentioned"`
	Signature    *string             `json:"signature"`
	DuplicateOf  *int                `json:"duplicate_of"`
	Fix          *explain.Fix        `json:"fix"`
	Held         *policy.Hold        `json:"held"`
	Judged       *feedback.Judgement `json:"judged"`
	Provider     *string             `json:"provider"`
	Version      *string             `json:"version"`
	CLI          *string             `json:"cli"`
	CLIVersion   *string             `json:"cli_version"`
	Resources    []string            `json:"resources"`
	Attributes   []string            `json:"attributes"`
	Violations   []string            `json:"violations"`
	Relations    []string            `json:"relations"`
	Frames       []string            `json:"frames"`
}

// Ref returns the issue's key.
func (r Report) Ref() github.IssueRef {
	return github.IssueRef{RepositoryID: r.RepositoryID, Number: r.Number}
}

// Refs returns part of the search's results, in its order.
func (s Search) Refs(ctx context.Context, offset, limit int) ([]github.IssueRef, error) {
	var p params
	sql := `SELECT repository_id, number` + s.from(&p) + s.orderBy() + `OFFSET ` + p.add(offset) + ` LIMIT ` + p.add(limit)
	return pg.All(ctx, s.conn, pgx.RowToStructByName[github.IssueRef], sql, p...)
}

// Reports returns those of some issues that are in the search's scope, in the
// order given.
func (s Search) Reports(ctx context.Context, refs []github.IssueRef) ([]Report, error) {
	var repositories []int64
	var numbers []int
	for _, ref := range refs {
		repositories = append(repositories, ref.RepositoryID)
		numbers = append(numbers, ref.Number)
	}
	return pg.All(ctx, s.conn, pgx.RowToStructByName[Report], `
		SELECT repository_id, number, i.title, r.created_at, verdict, mentioned, resources, attributes, violations, relations, frames,
			(SELECT full_name FROM repositories WHERE id = repository_id) AS repo,
			CASE WHEN closed THEN 'closed' ELSE 'open' END AS state,
			nullif(signature, '') AS signature, nullif(original, number) AS duplicate_of,
			nullif(held, '') AS held, nullif(judgement, '') AS judged,
			nullif(provider, '') AS provider, nullif(version, '') AS version,
			nullif(tool, '') AS cli, nullif(tool_version, '') AS cli_version,
			(SELECT nullif(record -> 'fix', 'null') FROM decisions d WHERE (d.repository_id, d.number) = (r.repository_id, r.number)) AS fix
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
	return pg.One(ctx, s.conn, pgx.RowTo[[]int], sql, p...)
}

// A Survey is one page of a search's results, and what all of them have in common.
type Survey struct {
	Page  []github.IssueRef
	Total int
	// Facets count the results by field and value, with versions by release line.
	// Repositories counts them by id.
	Facets       map[query.Field]map[string]int
	Repositories map[int64]int
	// Filed is when each was.
	Filed []time.Time
}

// Survey reads through all of the search's results once.
func (s Search) Survey(ctx context.Context, offset, limit int) (Survey, error) {
	var p params
	sql := `SELECT repository_id, number, created_at, facets` + s.from(&p) + s.orderBy()
	rows, err := s.conn.Query(ctx, sql, p...)
	if err != nil {
		return Survey{}, err
	}
	var (
		survey = Survey{Facets: map[query.Field]map[string]int{}, Repositories: map[int64]int{}}
		counts = map[string]int{}
		ref    github.IssueRef
		filed  time.Time
		facets string
	)
	_, err = pgx.ForEachRow(rows, []any{&ref.RepositoryID, &ref.Number, &filed, &facets}, func() error {
		survey.Total++
		if survey.Total > offset && len(survey.Page) < limit {
			survey.Page = append(survey.Page, ref)
		}
		survey.Repositories[ref.RepositoryID]++
		survey.Filed = append(survey.Filed, filed)
		for facet := range strings.SplitSeq(facets, "\n") {
			counts[facet]++
		}
		return nil
	})
	for facet, count := range counts {
		field, value, _ := strings.Cut(facet, ":")
		if survey.Facets[query.Field(field)] == nil {
			survey.Facets[query.Field(field)] = map[string]int{}
		}
		survey.Facets[query.Field(field)][value] = count
	}
	return survey, err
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
		SELECT repository_id, claim AS signature,
			count(*) FILTER (WHERE judgement = 'agreement') AS agreed, count(*) FILTER (WHERE judgement = 'disagreement') AS disagreed,
			count(*) FILTER (WHERE judgement = 'miss') AS missed, count(*) FILTER (WHERE judgement = '') AS unreviewed` + s.from(&p) + `
			AND (judgement <> '' OR signature <> '' OR original <> number)
		GROUP BY repository_id, claim`
	return pg.All(ctx, s.conn, pgx.RowToStructByName[Score], sql, p...)
}

// A HoldCount counts a repository's open issues that are held for one reason.
type HoldCount struct {
	RepositoryID int64
	Hold         policy.Hold
	Count        int
}

// Holds counts the search's open results that do not show their decisions.
func (s Search) Holds(ctx context.Context) ([]HoldCount, error) {
	var p params
	sql := `SELECT repository_id, held AS hold, count(*)` + s.from(&p) + `AND held <> '' AND NOT closed GROUP BY repository_id, held`
	return pg.All(ctx, s.conn, pgx.RowToStructByName[HoldCount], sql, p...)
}
