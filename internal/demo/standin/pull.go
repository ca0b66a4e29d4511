package standin

import (
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// A Pull is what a pull request has beyond an issue.
type Pull struct {
	Issue *HostedIssue
	// Head is its latest commit. In its Changes, a file with no content is deleted.
	Head    string
	Changes Tree
	Merged  bool

	branch string
	// merge is set if it closed an issue.
	merge *commit
}

// MakePull turns the issue into a pull request that changes nothing yet.
func (i *HostedIssue) MakePull() *Pull {
	i.Pull = &Pull{Issue: i, Changes: Tree{}}
	return i.Pull
}

// Propose opens a pull request that changes some files, with the title that GitHub suggests.
func (r *Repo) Propose(author string, changes Tree) *Pull {
	title := "Update " + strings.Join(slices.Sorted(maps.Keys(changes)), ", ")
	p := r.Add(0, Now(), author, title, "").MakePull()
	p.Push("opened", changes)
	return p
}

// Pulls returns the pull requests, oldest first.
func (r *Repo) Pulls() (pulls []*Pull) {
	for _, issue := range r.Filed {
		if issue.Pull != nil {
			pulls = append(pulls, issue.Pull)
		}
	}
	return pulls
}

// Push has the author add a commit, and sends the action "opened" or "synchronize".
func (p *Pull) Push(action string, changes Tree) {
	repo := p.Issue.Repo
	maps.Copy(p.Changes, changes)
	p.Head = rand.Text()
	repo.Trees[p.Head] = maps.Clone(repo.Trees[""])
	apply(repo.Trees[p.Head], p.Changes)
	repo.Emit("pull_request", action, p.Issue.Author, Object{"pull_request": p.json()})
}

// Merge brings the changes to the default branch.
func (p *Pull) Merge() {
	p.Merged = true
	p.Issue.Repo.Push(p.Changes)
}

// MergeClosing is Merge for a pull request that closes an issue.
func (p *Pull) MergeClosing(by string, issue *HostedIssue) {
	p.merge = p.Issue.Repo.addCommit(p.Issue.Title, slices.Collect(maps.Keys(p.Changes)))
	p.Merge()
	issue.close("completed", closing{by: by, pull: p})
}

// Line returns a line of a changed file, or "" if there is none such.
func (p *Pull) Line(path string, number int) string {
	lines := strings.Split(p.Changes[path], "\n")
	if number < 1 || number > len(lines) {
		return ""
	}
	return lines[number-1]
}

func (p *Pull) json() Object { return Object{"number": p.Issue.Number, "head": Object{"sha": p.Head}} }

func onPull(handle func(*http.Request, *Pull) Answer) RepoHandler {
	return onIssue(func(r *http.Request, issue *HostedIssue) Answer {
		if issue.Pull == nil {
			return NotFound()
		}
		return handle(r, issue.Pull)
	})
}

func getPull(_ *http.Request, p *Pull) Answer { return Reply(http.StatusOK, p.json()) }

func listChanges(r *http.Request, p *Pull) Answer {
	return Page(p.Issue.Repo.hub, r, slices.Sorted(maps.Keys(p.Changes)), func(path string) Object {
		if p.Changes[path] == "" {
			return Object{"filename": path, "status": "removed"}
		}
		return Object{"filename": path, "status": "modified"}
	})
}

func listPulls(r *http.Request, repo *Repo) Answer {
	_, branch, filtered := strings.Cut(r.URL.Query().Get("head"), ":")
	pulls := filter(repo.Pulls(), func(p *Pull) bool { return !filtered || p.branch == branch })
	slices.Reverse(pulls)
	return Page(repo.hub, r, pulls, (*Pull).json)
}

func createPull(r *http.Request, repo *Repo) Answer {
	body, ok := Decode[struct{ Title, Body, Head, Base string }](r.Body)
	changes := maps.Clone(repo.Trees[body.Head])
	maps.DeleteFunc(changes, func(path, content string) bool { return repo.Trees[""][path] == content })
	exists := slices.ContainsFunc(repo.Pulls(), func(p *Pull) bool { return p.branch == body.Head })
	if !ok || exists || len(changes) == 0 || body.Title == "" || body.Base != defaultBranch {
		return Invalid()
	}
	p := repo.Add(0, Now(), repo.hub.token(r).Login, body.Title, body.Body).MakePull()
	p.branch = body.Head
	p.Push("opened", changes)
	return Reply(http.StatusCreated, p.json())
}
