package dashboard

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/store/query"
)

//go:embed templates
var templateFiles embed.FS

// templates holds each page, with the layout and the parts, by name. One is parsed
// when it is first shown: together they would be a quarter of the service's heap.
type templates map[string]func() (*template.Template, error)

func findTemplates(l links) (templates, error) {
	files, err := fs.Glob(templateFiles, "templates/*.html")
	if err != nil {
		return nil, err
	}
	pages := templates{}
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".html")
		pages[name] = sync.OnceValues(func() (*template.Template, error) {
			return template.New("").Funcs(functions(l)).ParseFS(templateFiles, "templates/parts/*.html", file)
		})
	}
	return pages, nil
}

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

	url *url.URL
}

func render[T any](d *Dashboard, r *request, name string, data T, f *failure) error {
	layout, err := d.pages[name]()
	if err != nil {
		return err
	}
	var page bytes.Buffer
	err = layout.ExecuteTemplate(&page, "layout", struct {
		frame

		Data T
	}{frame{name, d.config.Notice, r.login, r.session.FormToken(), r.view, f, localPath(r.Request.PostForm.Get("back")), r.Request.URL}, data})
	if err != nil {
		return err
	}
	status := http.StatusOK
	if f != nil {
		status = f.Status
	}
	r.Data(status, "text/html; charset=utf-8", page.Bytes())
	return nil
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
	if params.Set(name, value); value == "" {
		params.Del(name)
	}
	return (&url.URL{Path: f.url.Path, RawQuery: params.Encode()}).String()
}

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
		{"Issues", issuesURL(filter), f.Page == "issues" || f.Page == "issue"},
		{"Waiting", withParam("/waiting", "q", filter), f.Page == "waiting"},
		{"Clusters", f.Keep("/clusters"), f.Page == "clusters"},
		{"Signatures", f.Keep("/signatures"), f.Page == "signatures" || f.Page == "signature"},
		{"Try it", f.Keep("/try"), f.Page == "try"},
		{"Status", "/status", f.Page == "status"},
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
		links.Previous = f.With("page", strconv.Itoa(max(min(p.Page-1, p.Pages()), 1)))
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

// AroundFault returns the page's query in three parts, of which the second is
// the mistake.
func (f frame) AroundFault() [3]string {
	text, fault := []rune(f.Param("q")), f.Failure.Fault
	return [3]string{string(text[:fault.Start]), string(text[fault.Start:fault.End]), string(text[fault.End:])}
}
