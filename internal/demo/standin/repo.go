package standin

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// A Repo is a repository that the App is installed on.
type Repo struct {
	ID int64

	hub                        *Hub
	installation               *Installation
	name                       string
	formerNames                []string
	private, archived, removed bool

	issues     map[int]*Issue
	filed      []*Issue
	lastNumber int
	labels     map[string]Label
	roles      map[string]string
	// trees holds the files of each commit, branch and folder, and under "" those of the default branch.
	trees  map[string]map[string]string
	checks []Check
	pulls  []*Pull
	// commits are oldest first, and releases newest first.
	commits  []*commit
	releases []Release
}

// A Label is a label of a repository.
type Label struct {
	Name        string `json:"name"`
	Color       string `json:"color"`
	Description string `json:"description"`
}

// A Check is a check run.
type Check struct {
	Name       string `json:"name"`
	Commit     string `json:"head_sha"`
	ExternalID string `json:"external_id"`
	Status     string `json:"status"`
	Conclusion string `json:"conclusion"`
	Output     struct {
		Title       string `json:"title"`
		Summary     string `json:"summary"`
		Annotations []struct {
			Path      string `json:"path"`
			StartLine int    `json:"start_line"`
			EndLine   int    `json:"end_line"`
			Level     string `json:"annotation_level"`
			Message   string `json:"message"`
		} `json:"annotations"`
	} `json:"output"`
}

// AddRepo creates the repository OWNER/NAME, in which "maintainer" and the web
// pages' visitor have the role maintain.
func (in *Installation) AddRepo(name string) *Repo {
	in.hub.mu.Lock()
	defer in.hub.mu.Unlock()
	repo := &Repo{
		ID: in.hub.nextID(), hub: in.hub, installation: in, name: name, issues: map[int]*Issue{}, labels: map[string]Label{},
		roles: map[string]string{"maintainer": "maintain", visitor: "maintain"}, trees: map[string]map[string]string{"": {}},
	}
	in.hub.repos = append(in.hub.repos, repo)
	return repo
}

func (r *Repo) locked(f func()) {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	f()
}

// SetRole gives someone the role read, triage, write, maintain or admin, or
// with "" none.
func (r *Repo) SetRole(login, role string) { r.locked(func() { r.roles[login] = role }) }

// Rename gives the repository another name; the old one redirects.
func (r *Repo) Rename(name string) {
	r.locked(func() { r.formerNames, r.name = append(r.formerNames, r.name), name })
	r.Announce("renamed")
}

// Announce carries out and sends an action of the repository event, such as
// "archived", "unarchived", "privatized" or "deleted".
func (r *Repo) Announce(action string) {
	r.locked(func() {
		r.archived = action == "archived" || r.archived && action != "unarchived"
		r.private, r.removed = r.private || action == "privatized", action == "deleted"
		r.emit("repository", event{Action: action, Sender: r.hub.account("owner")})
	})
}

// Select adds the repository to those that the App may use, or removes it.
func (r *Repo) Select(selected bool) {
	r.locked(func() {
		e := event{Action: "added", Sender: r.hub.account("owner"), Installation: r.installation.json(), Added: []briefRepoJSON{r.briefJSON()}, Removed: []briefRepoJSON{}}
		r.removed = !selected
		if r.removed {
			e.Action, e.Added, e.Removed = "removed", e.Removed, e.Added
		}
		r.hub.emit("installation_repositories", e)
	})
}

// Push commits a file to the default branch. With no content it deletes the file.
func (r *Repo) Push(path, content string) {
	r.locked(func() {
		r.trees[""][path] = content
		if content == "" {
			delete(r.trees[""], path)
		}
		r.emit("push", event{Sender: r.hub.account("maintainer"), Ref: "refs/heads/" + defaultBranch})
	})
}

// Files returns the files of a commit or, for "", of the default branch.
func (r *Repo) Files(commit string) (files map[string]string) {
	r.locked(func() { files = maps.Clone(r.trees[commit]) })
	return files
}

// Checks returns the check runs on a commit.
func (r *Repo) Checks(commit string) (checks []Check) {
	r.locked(func() {
		checks = slices.DeleteFunc(slices.Clone(r.checks), func(c Check) bool { return c.Commit != commit })
	})
	return checks
}

// Rerun presses "Re-run" for a commit's checks: for all of them, or for one.
func (r *Repo) Rerun(commit string, all bool) {
	r.locked(func() {
		name, e := "check_run", event{Action: "rerequested", Sender: r.hub.account("maintainer"), CheckRun: map[string]string{"head_sha": commit}}
		if all {
			name, e.CheckSuite, e.CheckRun = "check_suite", e.CheckRun, nil
		}
		r.emit(name, e)
	})
}

// Labels returns the repository's labels, by lower-case name.
func (r *Repo) Labels() (labels map[string]Label) {
	r.locked(func() { labels = maps.Clone(r.labels) })
	return labels
}

// Issue returns an issue by its number, or nil.
func (r *Repo) Issue(number int) (issue *Issue) {
	r.locked(func() { issue = r.issues[number] })
	return issue
}

// Open files an issue.
func (r *Repo) Open(author, title, body string) (issue *Issue) {
	r.locked(func() {
		issue = r.add(r.lastNumber+1, now(), author, title, body)
		issue.emit("opened", author)
	})
	return issue
}

// AddOld adds an issue that "reporter" filed at some earlier time, with no
// delivery. The number 0 is the next one, and later issues get higher numbers.
func (r *Repo) AddOld(number int, filed time.Time, title, body string) (issue *Issue) {
	r.locked(func() {
		issue = r.add(cmp.Or(number, r.lastNumber+1), filed.UTC().Truncate(time.Second), "reporter", title, body)
	})
	return issue
}

// AddOldPull is AddOld for a pull request.
func (r *Repo) AddOldPull(number int, filed time.Time, body string) {
	pull := r.AddOld(number, filed, "A change", body)
	r.locked(func() { pull.changes = map[string]string{} })
}

func (r *Repo) add(number int, filed time.Time, author, title, body string) *Issue {
	issue := &Issue{Number: number, repo: r, id: r.hub.nextID(), state: State{
		Author: author, Title: title, Body: body, CreatedAt: filed, UpdatedAt: filed,
	}}
	r.issues[number], r.filed, r.lastNumber = issue, append(r.filed, issue), max(r.lastNumber, number)
	return issue
}

// Restore adds an issue as another Hub had it, ids and all, with no delivery.
func (r *Repo) Restore(number int, id int64, s State) (issue *Issue) {
	r.locked(func() {
		issue = r.add(number, s.CreatedAt, s.Author, s.Title, s.Body)
		issue.id, issue.state, r.hub.lastID = id, s, max(r.hub.lastID, id)
		for _, c := range s.Comments {
			r.hub.lastID = max(r.hub.lastID, c.ID)
		}
	})
	return issue
}
