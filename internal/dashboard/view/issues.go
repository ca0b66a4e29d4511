package view

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// Results are one page of what a query selects.
type Results struct {
	Paging

	Query  string          `json:"query"`
	Sort   query.Sort      `json:"sort"`
	Issues []search.Report `json:"issues"`
	Facets []Facet         `json:"facets"`
	Doubts []query.Doubt   `json:"doubts"`
	// Unrelated are stored issues that the query names by number, but that are
	// not reports and so cannot be among the results.
	Unrelated []IssueName `json:"-"`
}

// An IssueName names an issue.
type IssueName struct {
	Repo   string `json:"repo"`
	Number int    `json:"number"`
}

// Search runs a query. If that is at fault, the error is a [*query.Error]. The facet of
// the field whole has all its values.
func (v View) Search(ctx context.Context, text string, paging Paging, whole query.Field) (r Results, err error) {
	q, err := v.parse(text)
	r = Results{Paging: paging, Query: text, Sort: cmp.Or(q.Sort, query.Newest)}
	if err != nil {
		return r, err
	}
	s := v.db.Search(v.scope(), q)
	survey, err := s.Survey(ctx, paging.offset(), paging.PerPage)
	if err != nil {
		return r, fmt.Errorf("searching: %w", err)
	}
	r.Total = survey.Total
	r.Facets = v.facets(survey, whole)
	r.Issues, err = s.Reports(ctx, survey.Page)
	if err != nil {
		return r, fmt.Errorf("listing the results: %w", err)
	}
	if r.Total == 0 && len(q.Terms) > 0 {
		r.Unrelated, err = v.numbered(ctx, q.Terms[0])
		if err != nil {
			return r, fmt.Errorf("looking for the issue by its number: %w", err)
		}
	}
	r.Doubts, err = v.doubts(ctx, text, survey)
	return r, err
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
func (v View) Export(ctx context.Context, text string) (iter.Seq2[[]search.Report, error], error) {
	s, err := v.search(text)
	if err != nil {
		return nil, err
	}
	refs, err := s.Refs(ctx, 0, math.MaxInt32)
	return func(yield func([]search.Report, error) bool) {
		for batch := range slices.Chunk(refs, 1000) {
			if !yield(s.Reports(ctx, batch)) {
				return
			}
		}
	}, err
}
