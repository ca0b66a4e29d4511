// Package view answers the dashboard's questions for one person.
//
// Each answer is a value that a page renders and the API encodes, so the two
// cannot disagree; their JSON forms are public, and described in
// schemas/openapi.yaml. Everything starts from a [View], which holds only the
// repositories that the person may see. A count comes with the query that lists
// the issues behind it.
package view

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
	"github.com/dejaplan/dejaplan/internal/store"
)

// ErrNotFound is returned alike for what does not exist and what may not be seen.
var ErrNotFound = store.ErrNotFound

// A Refusal is why something that a person asked for was not done, in words for them.
type Refusal struct {
	Reason string
	// Field is the id of the form's field that is at fault, if one is.
	Field string
}

func (r Refusal) Error() string { return r.Reason }

// A View is what one person sees at one moment.
type View struct {
	// Repositories are all those that the person may see.
	Repositories []store.Repository

	db      store.DB
	catalog *catalog.Catalog
	origin  origin
	// draft is the id of a trial's signature, while that is in the catalog.
	draft string
	// host is the address of GitHub's pages.
	host  string
	login string
	now   time.Time
	// shown are those that the view is narrowed to, and filter says so as a query.
	shown  []store.Repository
	filter string
}

// Open returns a person's view of the repositories in a scope, which are on the GitHub at host.
func Open(ctx context.Context, db store.DB, signatures *catalog.Catalog, host, login string, scope store.Scope) (View, error) {
	repos, err := db.RepositoriesIn(ctx, scope)
	if err != nil {
		return View{}, fmt.Errorf("listing the repositories: %w", err)
	}
	v := View{Repositories: repos, db: db, catalog: signatures, host: host, login: login, now: time.Now().UTC(), shown: repos}
	v.origin, err = v.loadOrigin(ctx)
	return v, err
}

// Within narrows a view to the repository OWNER/NAME, unless that is empty.
func (v View) Within(name string) (View, error) {
	if name == "" {
		return v, nil
	}
	repo, err := v.repository(name)
	v.shown = []store.Repository{repo}
	v.filter = query.Write(query.Repo, repo.Name)
	return v, err
}

// repositoryWithID returns one of those in view, or the zero one.
func (v View) repositoryWithID(id int64) store.Repository {
	for _, repo := range v.shown {
		if repo.ID == id {
			return repo
		}
	}
	return store.Repository{}
}

func (v View) repository(name string) (store.Repository, error) {
	i := slices.IndexFunc(v.Repositories, func(r store.Repository) bool { return strings.EqualFold(r.Name, name) })
	if i < 0 {
		return store.Repository{}, ErrNotFound
	}
	return v.Repositories[i], nil
}

func (v View) scope() store.Scope { return store.ScopeOf(v.shown...) }

// all is the search for every report in view.
func (v View) all() search.Search { return v.db.Search(v.scope(), query.Query{}) }

func (v View) parse(text string) (query.Query, error) {
	q, err := query.Parse(text, v.now)
	return q.AskedBy(v.login), err
}

func (v View) search(text string) (search.Search, error) {
	q, err := v.parse(text)
	return v.db.Search(v.scope(), q), err
}

// A Figure is a number of issues, and the query that lists them.
type Figure struct {
	Count int    `json:"count"`
	Query string `json:"query"`
}

func (v View) figure(count int, terms ...string) Figure {
	return Figure{count, query.Join(v.filter, query.Join(terms...))}
}

// count fills in some figures from their own queries, in one pass.
func (v View) count(ctx context.Context, wanted map[*Figure]string) error {
	var figures []*Figure
	var queries []query.Query
	for figure, text := range wanted {
		q, err := v.parse(text)
		if err != nil {
			return fmt.Errorf("the query %q: %s", text, err.Error())
		}
		figures = append(figures, figure)
		queries = append(queries, q)
	}
	counts, err := v.all().Count(ctx, queries...)
	if err != nil {
		return fmt.Errorf("counting reports: %w", err)
	}
	for i, figure := range figures {
		*figure = v.figure(counts[i], wanted[figure])
	}
	return nil
}

// A List is the first few issues of a figure.
type List struct {
	Figure

	Issues []search.Report `json:"issues"`
}

const listLength = 5

// fill fetches the issues of lists that have been counted.
func (v View) fill(ctx context.Context, lists ...*List) error {
	for _, list := range lists {
		list.Issues = []search.Report{}
		if list.Count == 0 {
			continue
		}
		s, err := v.search(list.Query)
		if err != nil {
			return err
		}
		list.Issues, err = s.Page(ctx, 0, listLength)
		if err != nil {
			return fmt.Errorf("listing %q: %w", list.Query, err)
		}
	}
	return nil
}

// A Paging is one page's place in a list. Pages count from 1.
type Paging struct {
	Page    int `json:"page"`
	PerPage int `json:"per_page"`
	Total   int `json:"total"`
}

func (p Paging) offset() int { return (p.Page - 1) * p.PerPage }

// Pages returns how many pages there are.
func (p Paging) Pages() int { return (p.Total + p.PerPage - 1) / p.PerPage }

// Overshoot returns the last page, if p is past it.
func (p Paging) Overshoot() (last int, past bool) {
	last = max(p.Pages(), 1)
	return last, p.Page > last
}

// unlessMissing is for a row that may well not exist.
func unlessMissing(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
