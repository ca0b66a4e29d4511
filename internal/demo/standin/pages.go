package standin

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// The web pages act as Visitor, who maintains every repository, or as Reporter, who has no rights.
const (
	Visitor  = "you"
	Reporter = "a-reporter"
)

// A Sample is an issue that a repository's page offers to file.
type Sample struct{ Name, Title, Body string }

// pages is just enough of GitHub's site to file an issue and read the answer, to close
// it, to publish a release, and to change a file by pull request.
func (h *Hub) pages() http.Handler {
	const repo = "/{owner}/{repo}"
	mux := h.Routes(map[string]Handler{
		"/":                          notFoundPage,
		"GET /{$}":                   func(*http.Request) Answer { return render("index", h) },
		repo + "/issues/new":         h.repoPage(newIssuePage),
		repo + "/issues/{number}":    h.repoPage(issuePage),
		repo + "/pull/{number}":      h.repoPage(pullPage),
		repo + "/commit/{sha}":       h.repoPage(commitPage),
		repo + "/releases/new":       h.repoPage(newReleasePage),
		repo + "/releases/tag/{tag}": h.repoPage(releasePage),

		repo + "/blob/{sha}/{path...}":                 h.repoPage(sourcePage),
		repo + "/blob/HEAD/{path...}":                  h.repoPage(editPage),
		repo + "/new/" + defaultBranch:                 h.repoPage(editPage),
		repo + "/edit/" + defaultBranch + "/{path...}": h.repoPage(editPage),
	})
	return http.MaxBytesHandler(http.NewCrossOriginProtection().Handler(mux), 1<<20)
}

// toDashboard leads to the same path on the App's dashboard.
func (h *Hub) toDashboard(r *http.Request) Answer {
	return redirect(http.StatusSeeOther, h.Dashboard+"/"+r.PathValue("path"))
}

func notFoundPage(*http.Request) Answer {
	a := render("failure", "Page not found")
	a.Status = http.StatusNotFound
	return a
}

func (h *Hub) repoPage(handle RepoHandler) Handler {
	return func(r *http.Request) Answer {
		if err := r.ParseForm(); err != nil {
			return plainText(http.StatusBadRequest, err.Error())
		}
		repo := h.repoAt(r)
		if repo == nil {
			return notFoundPage(r)
		}
		return handle(r, repo)
	}
}

// Latest returns the issues that the first page lists, newest first.
func (r *Repo) Latest() (issues []*HostedIssue) {
	const most = 12
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(r.ByNumber))) {
		issues = append(issues, r.ByNumber[number])
	}
	return issues[:min(len(issues), most)]
}

// see sends the browser to an issue or a pull request.
func see(issue *HostedIssue) Answer {
	section := "issues"
	if issue.Pull != nil {
		section = "pull"
	}
	return redirect(http.StatusSeeOther, fmt.Sprintf("/%s/%s/%d", issue.Repo.Name, section, issue.Number))
}

// newIssuePage starts with the sample that the address names, or else with the first.
func newIssuePage(r *http.Request, repo *Repo) Answer {
	if r.Method == http.MethodPost {
		return see(repo.Open(Reporter, r.PostFormValue("title"), r.PostFormValue("body")))
	}
	page := struct {
		Repo   *Repo
		Chosen Sample
	}{Repo: repo}
	for i, sample := range repo.Samples {
		if i == 0 || sample.Name == r.FormValue("sample") {
			page.Chosen = sample
		}
	}
	return render("new", page)
}

// issuePage shows an issue, and lets it be edited, commented on, closed and reopened.
func issuePage(r *http.Request, repo *Repo) Answer {
	issue := repo.issueAt(r)
	state := r.PostFormValue("state")
	switch {
	case issue == nil:
		return notFoundPage(r)
	case issue.Pull != nil: // It has a page of its own.
	case r.Method != http.MethodPost:
		return render("issue", issue)
	case state == "open":
		issue.Reopen(Visitor)
	case state == "merged":
		issue.CloseByPull(Visitor, repo, "provider.go")
	case state != "":
		issue.Close(Visitor, state)
	case r.PostFormValue("as") == "author":
		issue.Comment(issue.Author, r.PostFormValue("comment"))
	case r.PostFormValue("as") == "stranger":
		issue.Comment("someone-else", r.PostFormValue("comment"))
	case r.PostFormValue("comment") != "":
		issue.Comment(Visitor, r.PostFormValue("comment"))
	default:
		issue.Edit(issue.Author, r.PostFormValue("body"))
	}
	return see(issue)
}

// pullPage shows a pull request with its checks, and lets it be changed and merged.
func pullPage(r *http.Request, repo *Repo) Answer {
	issue := repo.issueAt(r)
	if issue == nil || issue.Pull == nil {
		return notFoundPage(r)
	}
	if r.Method != http.MethodPost {
		return render("pull", issue)
	}
	// Merging commits first, so that an edit is never lost.
	for path, content := range issue.Pull.Changes {
		if field := "file:" + path; r.PostForm.Has(field) && typed(r, field) != content {
			issue.Pull.Push("synchronize", Tree{path: typed(r, field)})
		}
	}
	if r.PostForm.Has("merge") {
		issue.Pull.Merge()
	}
	return see(issue)
}

func typed(r *http.Request, field string) string {
	return strings.ReplaceAll(r.PostFormValue(field), "\r\n", "\n")
}

// editPage proposes a change to a file, or a new one.
func editPage(r *http.Request, repo *Repo) Answer {
	if r.Method == http.MethodPost {
		pull := repo.Propose(Visitor, Tree{r.PostFormValue("path"): typed(r, "content")})
		return see(pull.Issue)
	}
	file := struct{ Repo, Path, Content string }{repo.Name, r.FormValue("filename"), r.FormValue("value")}
	if path := r.PathValue("path"); path != "" {
		file.Path = path
		file.Content = repo.Trees[""][path]
	}
	return render("edit", file)
}

// sourcePage shows a file of a commit, with its lines numbered.
func sourcePage(r *http.Request, repo *Repo) Answer {
	text, exists := repo.Trees[r.PathValue("sha")][r.PathValue("path")]
	if !exists {
		return notFoundPage(r)
	}
	var numbered strings.Builder
	for n, line := range strings.Split(text, "\n") {
		fmt.Fprintf(&numbered, "%4d  %s\n", n+1, line)
	}
	return plainText(http.StatusOK, numbered.String())
}

// commitPage shows what a commit changed.
func commitPage(r *http.Request, repo *Repo) Answer {
	at := slices.IndexFunc(repo.commits, func(c *commit) bool { return c.sha == r.PathValue("sha") })
	if at < 0 {
		return notFoundPage(r)
	}
	c, before := repo.commits[at], Tree{}
	if at > 0 {
		before = repo.Trees[repo.commits[at-1].sha]
	}
	page := struct{ Subject, Diff string }{Subject: c.subject}
	for _, path := range c.touched {
		page.Diff += string(diff.Diff(path, []byte(before[path]), path, []byte(repo.Trees[c.sha][path])))
	}
	return render("commit", page)
}

// A releaseForm is the page of a new release, with what was typed if that was refused.
type releaseForm struct {
	Repo                *Repo
	Tag, Notes, Mistake string
}

func newReleasePage(r *http.Request, repo *Repo) Answer {
	if r.Method != http.MethodPost {
		return render("new release", releaseForm{Repo: repo, Tag: repo.nextTag(), Notes: repo.GeneratedNotes()})
	}
	tag, notes := strings.TrimSpace(r.PostFormValue("tag")), r.PostFormValue("notes")
	if repo.Release(tag) != nil {
		refusal := render("new release", releaseForm{repo, tag, notes, "A release has this tag already."})
		refusal.Status = http.StatusUnprocessableEntity
		return refusal
	}
	repo.Publish(Release{Tag: tag, Notes: notes, Prerelease: r.PostFormValue("prerelease") != ""})
	return redirect(http.StatusSeeOther, "/"+repo.Name+"/releases/tag/"+url.PathEscape(tag))
}

// nextTag returns the minor version after the latest release's, or "" if there is no telling.
func (r *Repo) nextTag() string {
	if len(r.Releases) == 0 {
		return ""
	}
	var major, minor int
	if _, err := fmt.Sscanf(r.Releases[0].Tag, "v%d.%d", &major, &minor); err != nil {
		return ""
	}
	return fmt.Sprintf("v%d.%d.0", major, minor+1)
}

func releasePage(r *http.Request, repo *Repo) Answer {
	release := repo.Release(r.PathValue("tag"))
	if release == nil {
		return notFoundPage(r)
	}
	return render("release", struct {
		*Release

		Repo *Repo
	}{release, repo})
}
