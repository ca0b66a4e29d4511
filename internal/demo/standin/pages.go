package standin

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

//go:embed pages.html
var pagesHTML string

var templates = template.Must(template.New("").Funcs(template.FuncMap{"markdown": markdown}).Parse(pagesHTML))

// visitor is who the web pages act as.
const visitor = "you"

type (
	repoView struct {
		Name   string
		Issues []issueView
	}
	issueView struct {
		State

		Repo   string
		Number int
	}
)

// pages is just enough of GitHub's site to file an issue and read the answer, to close
// it, to publish a release, and to change a file by pull request.
func (h *Hub) pages() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { render(w, "index", h.overview()) })
	mux.HandleFunc("GET /{owner}/{repo}/issues/new", h.repoPage(func(w http.ResponseWriter, r *http.Request, _ *Repo) {
		render(w, "new", repoName(r))
	}))
	mux.HandleFunc("POST /{owner}/{repo}/issues/new", h.repoPage(func(w http.ResponseWriter, r *http.Request, repo *Repo) {
		seeIssue(w, r, repo.Open(visitor, r.PostFormValue("title"), r.PostFormValue("body")))
	}))
	mux.HandleFunc("GET /{owner}/{repo}/issues/{number}", h.issuePage(func(w http.ResponseWriter, r *http.Request, issue *Issue) {
		if issue.changes != nil {
			http.Redirect(w, r, fmt.Sprint("../pull/", issue.Number), http.StatusFound)
			return
		}
		render(w, "issue", issueView{issue.State(), repoName(r), issue.Number})
	}))
	mux.HandleFunc("POST /{owner}/{repo}/issues/{number}", h.issuePage(func(w http.ResponseWriter, r *http.Request, issue *Issue) {
		switch state := r.PostFormValue("state"); {
		case state == "open":
			issue.Reopen(visitor)
		case state == "merged":
			issue.CloseByPull(visitor, issue.repo, "provider.go")
		case state != "":
			issue.Close(visitor, state)
		case r.PostFormValue("comment") != "":
			issue.Comment(visitor, r.PostFormValue("comment"))
		default:
			issue.Edit(visitor, r.PostFormValue("body"))
		}
		seeIssue(w, r, issue)
	}))
	mux.HandleFunc("/{owner}/{repo}/releases/new", h.repoPage(newReleasePage))
	mux.HandleFunc("GET /{owner}/{repo}/releases/tag/{tag}", h.repoPage(releasePage))
	mux.HandleFunc("/{owner}/{repo}/blob/HEAD/{path...}", h.repoPage(editPage))
	mux.HandleFunc("/{owner}/{repo}/blob/{sha}/{path...}", h.repoPage(sourcePage))
	mux.HandleFunc("/{owner}/{repo}/pull/{number}", h.repoPage(pullPage))
	mux.HandleFunc("/{owner}/{repo}/new/"+defaultBranch, h.repoPage(editPage))
	mux.HandleFunc("/{owner}/{repo}/edit/"+defaultBranch+"/{path...}", h.repoPage(editPage))
	mux.HandleFunc("/", notFoundPage)
	return http.MaxBytesHandler(http.NewCrossOriginProtection().Handler(mux), 1<<20)
}

func notFoundPage(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(http.StatusNotFound)
	render(w, "failure", "Page not found")
}

func repoName(r *http.Request) string { return r.PathValue("owner") + "/" + r.PathValue("repo") }

func seeIssue(w http.ResponseWriter, r *http.Request, issue *Issue) {
	http.Redirect(w, r, strconv.Itoa(issue.Number), http.StatusSeeOther)
}

func (h *Hub) repoPage(serve func(http.ResponseWriter, *http.Request, *Repo)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		repo, _ := h.repo(repoName(r))
		h.mu.Unlock()
		if err := r.ParseForm(); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		} else if repo == nil {
			notFoundPage(w, r)
		} else {
			serve(w, r, repo)
		}
	}
}

func (h *Hub) issuePage(serve func(http.ResponseWriter, *http.Request, *Issue)) http.HandlerFunc {
	return h.repoPage(func(w http.ResponseWriter, r *http.Request, repo *Repo) {
		number, _ := strconv.Atoi(r.PathValue("number"))
		issue := repo.Issue(number)
		if issue == nil {
			notFoundPage(w, r)
			return
		}
		serve(w, r, issue)
	})
}

func (h *Hub) overview() []repoView {
	h.mu.Lock()
	defer h.mu.Unlock()
	var views []repoView
	for _, repo := range h.repos {
		view := repoView{Name: repo.name}
		const latest = 20
		numbers := slices.Sorted(maps.Keys(repo.issues))
		for _, number := range slices.Backward(numbers[max(len(numbers)-latest, 0):]) {
			view.Issues = append(view.Issues, issueView{repo.issues[number].snapshot(), repo.name, number})
		}
		views = append(views, view)
	}
	return views
}

func render[T any](w http.ResponseWriter, name string, data T) {
	var page bytes.Buffer
	if err := templates.ExecuteTemplate(&page, name, data); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = page.WriteTo(w) // The browser may be gone.
}

var (
	renderer  = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithHardWraps()))
	reference = regexp.MustCompile(`([ (>])#(\d+)\b`)
	smallText = regexp.MustCompile(`(?m)^<sub>(.*)</sub>$`)
)

// markdown renders a body much as GitHub does, with no raw HTML.
func markdown(source string) (template.HTML, error) {
	var out strings.Builder
	if err := renderer.Convert([]byte(smallText.ReplaceAllString(source, "###### $1")), &out); err != nil {
		return "", fmt.Errorf("rendering Markdown: %w", err)
	}
	return template.HTML(reference.ReplaceAllString(out.String(), `$1<a href=../issues/$2>#$2</a>`)), nil //nolint:gosec // goldmark has escaped it.
}
