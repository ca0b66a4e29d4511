package view

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// A Facet is the commonest values of one field among all the results.
type Facet struct {
	Field  query.Field  `json:"field"`
	Values []FacetValue `json:"values"`
	// More counts the values that are left out.
	More int `json:"more"`
}

// A FacetValue counts the results that have a value, which Term asks for.
type FacetValue struct {
	Value string `json:"value"`
	Count int    `json:"count"`
	Term  string `json:"term"`
}

const facetLength = 6

var facetFields = []query.Field{
	query.Verdict, query.Is, query.Since, query.Repo, query.Class, query.Signature, query.Resource, query.Attribute, query.Frame,
	query.Provider, query.Version, query.Terraform, query.OpenTofu, query.Violation, query.Relation,
}

// periods are the values of the facet "since", in days.
var periods = map[string]int{"7d": 7, "30d": 30, "90d": 90, "365d": 365}

func (v View) facets(survey search.Survey, whole query.Field) []Facet {
	counts := maps.Clone(survey.Facets)
	counts[query.Repo], counts[query.Since] = map[string]int{}, map[string]int{}
	for _, repo := range v.shown {
		counts[query.Repo][repo.Name] += survey.Repositories[repo.ID]
	}
	for period, days := range periods {
		start, count := v.now.AddDate(0, 0, -days), 0
		for _, filed := range survey.Filed {
			if !filed.Before(start) {
				count++
			}
		}
		counts[query.Since][period] = count
	}

	facets := []Facet{}
	for _, field := range facetFields {
		if facet := newFacet(field, counts[field], field == whole); len(facet.Values) > 0 {
			facets = append(facets, facet)
		}
	}
	return facets
}

func newFacet(field query.Field, counts map[string]int, whole bool) Facet {
	order := func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	if field == query.Since {
		order = func(a, b string) int { return periods[a] - periods[b] }
	}
	facet := Facet{Field: field}
	for _, value := range slices.SortedFunc(maps.Keys(counts), order) {
		switch {
		case counts[value] == 0:
		case whole || len(facet.Values) < facetLength:
			facet.Values = append(facet.Values, FacetValue{value, counts[value], query.Write(field, value)})
		default:
			facet.More++
		}
	}
	return facet
}
