package view

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/store/query"
)

// Results are one page of what a query selects.
type Results struct {
	Paging

	Query  string         `json:"query"`
	Sort   query.Sort     `json:"sort"`
	Issues []store.Report `json:"issues"`
	Facets []Facet        `json:"facets"`
	// Unrelated are stored issues that the query names by number, but that are
	// not reports and so cannot be among the results.
	Unrelated []IssueName `json:"-"`
}

// An IssueName names an issue.
type IssueName struct {
	Repo   string
	Number int
}

// A Facet is the commonest values of one field among all the results.
type Facet struct {
	Field  query.Field  `json:"field"`
	Values []FacetValue `json:"values"`
}

// A FacetValue counts the results that have a value, which Term asks for.
type FacetValue struct {
	Value string `json:"value"`
	Count int    `json:"count"`
	Term  string `json:"term"`
}

const facetLength = 6

var facetFields = []query.Field{
	query.Verdict, query.Is, query.Repo, query.Signature, query.Resource, query.Attribute,
	query.Provider, query.Version, query.Terraform, query.OpenTofu, query.Violation, query.Relation,
}

// Search runs a query. If that is at fault, the error is a [*query.Error].
func (v View) Search(ctx context.Context, text string, paging Paging) (r Results, err error) {
	r = Results{Paging: paging, Query: text, Sort: query.Newest, Facets: []Facet{}}
	q, err := query.Parse(text, v.now)
	if err != nil {
		return r, err
	}
	if q.Sort != "" {
		r.Sort = q.Sort
	}
	s := v.db.Search(v.scope(), q)
	survey, err := s.Survey(ctx, paging.offset(), paging.PerPage)
	if err != nil {
		return r, err
	}
	r.Total, survey.Facets[query.Repo] = survey.Total, map[string]int{}
	for _, repo := range v.shown {
		if count := survey.Repositories[repo.ID]; count > 0 {
			survey.Facets[query.Repo][repo.Name] += count
		}
	}
	for _, field := range facetFields {
		if counts := survey.Facets[field]; len(counts) > 0 {
			r.Facets = append(r.Facets, newFacet(field, counts))
		}
	}
	if r.Issues, err = s.Reports(ctx, survey.Page); err == nil && r.Total == 0 && len(q.Terms) > 0 {
		r.Unrelated, err = v.numbered(ctx, q.Terms[0])
	}
	return r, err
}

func newFacet(field query.Field, counts map[string]int) Facet {
	facet := Facet{Field: field}
	values := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, value := range values[:min(len(values), facetLength)] {
		facet.Values = append(facet.Values, FacetValue{value, counts[value], query.Write(field, value)})
	}
	return facet
}

func (v View) numbered(ctx context.Context, term query.Term) (names []IssueName, err error) {
	number, ok := term.Any[0].(query.Number)
	if !ok || term.Negated || number.Field != query.Issue {
		return nil, nil
	}
	repos, err := v.db.RepositoriesWithIssue(ctx, v.scope(), number.Value)
	for _, repo := range repos {
		names = append(names, IssueName{repo, number.Value})
	}
	return names, err
}

// Export returns all that a query selects. It holds no connection between one
// batch and the next, so a slow reader keeps nobody waiting.
func (v View) Export(ctx context.Context, text string) (iter.Seq2[[]store.Report, error], error) {
	s, err := v.search(text)
	if err != nil {
		return nil, err
	}
	refs, err := s.Refs(ctx, 0, math.MaxInt32)
	return func(yield func([]store.Report, error) bool) {
		for batch := range slices.Chunk(refs, 1000) {
			if !yield(s.Reports(ctx, batch)) {
				return
			}
		}
	}, err
}
