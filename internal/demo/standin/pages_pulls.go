package standin

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

type (
	pullView struct {
		Repo        string
		Number      int
		Title, Body string
		Changes     map[string]string
		Checks      []Check
		Merged      bool
	}
	fileView struct{ Repo, Path, Content string }
)

// Line returns a line of a changed file, or "" if there is none such.
func (v pullView) Line(path string, number int) string {
	if lines := strings.Split(v.Changes[path], "\n"); 1 <= number && number <= len(lines) {
		return lines[number-1]
	}
	return ""
}

func (r *Repo) pull(number string) *Pull {
	pulls := r.Pulls()
	if i := slices.IndexFunc(pulls, func(p *Pull) bool { return strconv.Itoa(p.issue.Number) == number }); i >= 0 {
		return pulls[i]
	}
	return nil
}

// pullPage shows a pull request with its checks, and lets it be changed and merged.
func pullPage(w http.ResponseWriter, r *http.Request, repo *Repo) {
	p := repo.pull(r.PathValue("number"))
	switch {
	case p == nil:
		notFoundPage(w, r)
	case r.Method == http.MethodGet:
		commit, changes := p.Head()
		view := pullView{Repo: repoName(r), Number: p.issue.Number, Changes: changes, Checks: repo.Checks(commit)}
		repo.locked(func() { view.Title, view.Body, view.Merged = p.issue.state.Title, p.issue.state.Body, p.merged })
		render(w, "pull", view)
	default:
		// Merging commits first, so that an edit is never lost.
		_, changes := p.Head()
		for path, content := range changes {
			if field := "file:" + path; r.PostForm.Has(field) && typed(r, field) != content {
				p.Push(path, typed(r, field))
			}
		}
		if r.PostForm.Has("merge") {
			p.Merge()
		}
		seeIssue(w, r, p.issue)
	}
}

func typed(r *http.Request, field string) string {
	return strings.ReplaceAll(r.PostFormValue(field), "\r\n", "\n")
}

// editPage proposes a change to a file, or a new one.
func editPage(w http.ResponseWriter, r *http.Request, repo *Repo) {
	if r.Method == http.MethodPost {
		var number int
		repo.locked(func() {
			changes := map[string]string{r.PostFormValue("path"): typed(r, "content")}
			number = repo.openPull(visitor, "", changeTitle(changes), "", changes).issue.Number
		})
		http.Redirect(w, r, fmt.Sprintf("/%s/pull/%d", repoName(r), number), http.StatusSeeOther) //nolint:gosec // The repository exists.
		return
	}
	view := fileView{repoName(r), r.FormValue("filename"), r.FormValue("value")}
	if path := r.PathValue("path"); path != "" {
		repo.locked(func() { view.Path, view.Content = path, repo.trees[""][path] })
	}
	render(w, "edit", view)
}
