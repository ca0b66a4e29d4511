package fakehub

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

type (
	pullView struct {
		Repo    string
		Number  int
		Changes map[string]string
		Checks  []Check
		Merged  bool
	}
	fileView struct{ Repo, Path, Content string }
)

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
		http.NotFound(w, r)
	case r.Method == http.MethodGet:
		commit, changes := p.Head()
		view := pullView{Repo: repoName(r), Number: p.issue.Number, Changes: changes, Checks: repo.Checks(commit)}
		repo.locked(func() { view.Merged = p.merged })
		render(w, "pull", view)
	default:
		if path := r.PostFormValue("path"); path != "" {
			p.Push(path, typed(r))
		} else {
			p.Merge()
		}
		seeIssue(w, r, p.issue)
	}
}

func typed(r *http.Request) string {
	return strings.ReplaceAll(r.PostFormValue("content"), "\r\n", "\n")
}

// editPage proposes a change to a file, or a new one.
func editPage(w http.ResponseWriter, r *http.Request, repo *Repo) {
	if r.Method == http.MethodPost {
		var number int
		repo.locked(func() {
			number = repo.openPull(visitor, "", map[string]string{r.PostFormValue("path"): typed(r)}).issue.Number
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
