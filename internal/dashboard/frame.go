package dashboard

import (
	"net/url"
	"slices"
	"strconv"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// A frame is what every page has around its own data.
type frame struct {
	Page    string
	Notice  string
	Login   string
	Token   string
	View    view.View
	Failure *failure

	// Back is where to go from a failure.
	Back string

	// Outcome is what came of the form that led here. Posted is set if the page is the
	// very answer to that form.
	Outcome view.FormResult
	Posted  bool

	url  *url.URL
	sent url.Values
}

// Here is the page's own address.
func (f frame) Here() string { return f.url.RequestURI() }

// Param returns one of the address's parameters.
func (f frame) Param(name string) string { return f.url.Query().Get(name) }

// With returns the page's address with one parameter changed, on the first page
// unless that is the parameter.
func (f frame) With(name, value string) string {
	params := f.url.Query()
	params.Del("page")
	params.Set(name, value)
	if value == "" {
		params.Del(name)
	}
	return (&url.URL{Path: f.url.Path, RawQuery: params.Encode()}).String()
}

// Others returns the address's parameters that a new search keeps.
func (f frame) Others() url.Values {
	params := f.url.Query()
	params.Del("q")
	params.Del("page")
	return params
}

// A field is a form's field, with the mistake that was found in it.
type field struct{ ID, Value, Mistake string }

// Field returns a field with its usual value or, after a mistake in it, with what was typed.
func (f frame) Field(id, value string) field {
	typed := field{ID: id, Value: value}
	if f.Outcome.Field == id {
		typed.Value, typed.Mistake = f.Outcome.Typed, f.Outcome.Stopped
	}
	if f.sent.Get("verb") == id {
		typed.Value = f.sent.Get("argument")
	}
	return typed
}

// A cardFrame is what the template of a card needs.
type cardFrame struct {
	Token string
	Card  view.Card
}

// Of returns a card, with the token for its form.
func (f frame) Of(c view.Card) cardFrame { return cardFrame{f.Token, c} }

// Chosen reports whether an issue was ticked in the form that was refused.
func (f frame) Chosen(choice string) bool { return slices.Contains(f.sent["issue"], choice) }

// Keep returns a path, narrowed to the same repository as this page.
func (f frame) Keep(path string) string { return withParam(path, "repo", f.Param("repo")) }

// A tab is a link among alternatives.
type tab struct {
	Name, URL string
	Current   bool
}

// Tabs returns the main navigation.
func (f frame) Tabs() []tab {
	filter := ""
	if repo := f.Param("repo"); repo != "" {
		filter = query.Write(query.Repo, repo)
	}
	return []tab{
		{"Overview", f.Keep("/"), f.Page == "overview"},
		{"Review", withParam("/review", "q", filter), f.Page == "review" || f.Page == "card"},
		{"Issues", issuesURL(filter), f.Page == "issues" || f.Page == "issue"},
		{"Waiting", withParam("/waiting", "q", filter), f.Page == "waiting"},
		{"Bugs", f.Keep("/bugs"), f.Page == "bugs" || f.Page == "bug"},
		{"Try it", f.Keep("/try"), f.Page == "try"},
		{"Status", f.Keep("/status"), f.Page == "status"},
	}
}

// A pager leads to a page's neighbours. An address is empty if there is none.
type pager struct {
	view.Paging

	Previous, Next string
}

// Pager returns the pager of a list.
func (f frame) Pager(p view.Paging) pager {
	links := pager{Paging: p}
	if p.Page > 1 {
		links.Previous = f.With("page", strconv.Itoa(p.Page-1))
	}
	if p.Page < p.Pages() {
		links.Next = f.With("page", strconv.Itoa(p.Page+1))
	}
	return links
}

// Toggle returns the link that adds a term to the page's query, or takes it out.
func (f frame) Toggle(term string) tab {
	text, had := query.Toggle(f.Param("q"), term)
	return tab{URL: f.With("q", text), Current: had}
}

// Around returns the page's query in three parts, of which the second is a mistake.
func (f frame) Around(fault *query.Error) [3]string {
	text := []rune(f.Param("q"))
	return [3]string{string(text[:fault.Start]), string(text[fault.Start:fault.End]), string(text[fault.End:])}
}
