package view

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// doubts returns the probable slips in a query. The values that it names are usually
// among its own results, so all the reports are surveyed only if those leave a doubt.
func (v View) doubts(ctx context.Context, text string, results search.Survey) ([]query.Doubt, error) {
	if doubts := query.Doubts(text, v.vocabulary(results)); len(doubts) == 0 {
		return doubts, nil
	}
	all, err := v.all().Survey(ctx, 0, 0)
	return query.Doubts(text, v.vocabulary(all)), err
}

// vocabulary returns the names in a survey, with those of the repositories and the catalog.
func (v View) vocabulary(survey search.Survey) query.Vocabulary {
	known := query.Vocabulary{}
	for _, field := range []query.Field{query.Signature, query.Provider, query.Resource, query.Attribute} {
		known[field] = slices.Sorted(maps.Keys(survey.Facets[field]))
	}
	for _, s := range v.Known() {
		known[query.Signature] = append(known[query.Signature], s.ID)
	}
	known[query.Claim] = known[query.Signature]
	for _, repo := range v.Repositories {
		known[query.Repo] = append(known[query.Repo], namesOf(repo.Name)...)
	}
	return known
}

// ShortName drops what the names of providers' repositories have in common.
func ShortName(repo string) string { return strings.TrimPrefix(path.Base(repo), "terraform-provider-") }

// namesOf returns all that a person may call a repository, in lower case.
func namesOf(repo string) []string {
	repo = strings.ToLower(repo)
	return []string{ShortName(repo), path.Base(repo), repo}
}
