package standin

import (
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

const defaultBranch = "main"

// A Pull is a pull request. In its changes, a file with no content is deleted.
type Pull struct {
	issue          *Issue
	branch, commit string
	merged         bool
}

// Propose opens a pull request that changes some files, and returns its commit.
func (r *Repo) Propose(author string, changes map[string]string) (commit string) {
	r.locked(func() { commit = r.openPull(author, "", changeTitle(changes), "", changes).commit })
	return commit
}

// Pulls returns the pull requests, oldest first.
func (r *Repo) Pulls() (pulls []*Pull) {
	r.locked(func() { pulls = slices.Clone(r.pulls) })
	return pulls
}

// changeTitle is the title that GitHub suggests.
func changeTitle(changes map[string]string) string {
	return "Update " + strings.Join(slices.Sorted(maps.Keys(changes)), ", ")
}

func (r *Repo) openPull(author, branch, title, body string, changes map[string]string) *Pull {
	p := &Pull{issue: r.add(r.lastNumber+1, now(), author, title, body), branch: branch}
	p.issue.changes, r.pulls = map[string]string{}, append(r.pulls, p)
	p.push("opened", author, changes)
	return p
}

func (p *Pull) push(action, author string, changes map[string]string) {
	r := p.issue.repo
	p.commit = rand.Text()
	r.trees[p.commit] = maps.Clone(r.trees[""])
	maps.Copy(p.issue.changes, changes)
	p.applyTo(r.trees[p.commit])
	r.emit("pull_request", event{Action: action, Sender: r.hub.account(author), PullRequest: new(p.json())})
}

func (p *Pull) json() pullJSON { return pullJSON{p.issue.Number, map[string]string{"sha": p.commit}} }

func (p *Pull) applyTo(files map[string]string) {
	maps.Copy(files, p.issue.changes)
	maps.DeleteFunc(files, func(_, content string) bool { return content == "" })
}

// Head returns the latest commit, and the changes up to it.
func (p *Pull) Head() (commit string, changes map[string]string) {
	p.issue.repo.locked(func() { commit, changes = p.commit, maps.Clone(p.issue.changes) })
	return commit, changes
}

// Push has the author add a commit that changes a file.
func (p *Pull) Push(path, content string) {
	p.issue.repo.locked(func() { p.push("synchronize", p.issue.state.Author, map[string]string{path: content}) })
}

// Merge brings the changes to the default branch.
func (p *Pull) Merge() {
	r := p.issue.repo
	r.locked(func() {
		p.applyTo(r.trees[""])
		p.merged = true
		r.emit("push", event{Sender: r.hub.account("maintainer"), Ref: "refs/heads/" + defaultBranch})
	})
}

func (h *Hub) listChanges(r *http.Request, pull *Issue) answer {
	return page(h, r, slices.Sorted(maps.Keys(pull.changes)), func(path string) map[string]string {
		if pull.changes[path] == "" {
			return map[string]string{"filename": path, "status": "removed"}
		}
		return map[string]string{"filename": path, "status": "modified"}
	})
}

func getPull(r *http.Request, repo *Repo) answer {
	for _, p := range repo.pulls {
		if strconv.Itoa(p.issue.Number) == r.PathValue("number") {
			return reply(http.StatusOK, p.json())
		}
	}
	return notFound()
}

func listPulls(r *http.Request, repo *Repo) answer {
	_, branch, filtered := strings.Cut(r.URL.Query().Get("head"), ":")
	found := []pullJSON{}
	for _, p := range slices.Backward(repo.pulls) {
		if !filtered || p.branch == branch {
			found = append(found, p.json())
		}
	}
	return reply(http.StatusOK, found)
}

func createPull(r *http.Request, repo *Repo) answer {
	pull, _ := decode[map[string]string](r)
	changes := maps.Clone(repo.trees[pull["head"]])
	maps.DeleteFunc(changes, func(path, content string) bool { return repo.trees[""][path] == content })
	if len(changes) == 0 || pull["title"] == "" || pull["base"] != defaultBranch ||
		slices.ContainsFunc(repo.pulls, func(p *Pull) bool { return p.branch == pull["head"] }) {
		return invalid()
	}
	return reply(http.StatusCreated, repo.openPull(BotLogin, pull["head"], pull["title"], pull["body"], changes).json())
}
