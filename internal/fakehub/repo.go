package fakehub

import (
	"maps"
	"time"
)

// An Access is the level of one of the App's permissions.
type Access int

// The levels.
const (
	NoAccess Access = iota
	Read
	Write
)

// An Installation is the App installed on an account.
type Installation struct {
	ID int64

	hub         *Hub
	permissions map[string]Access
	suspended   bool
}

// Install installs the App with the permissions that it asks for. It announces
// nothing, as if the delivery had been lost.
func (h *Hub) Install() *Installation {
	h.mu.Lock()
	defer h.mu.Unlock()
	return &Installation{ID: h.nextID(), hub: h, permissions: map[string]Access{"metadata": Read, "issues": Write}}
}

// Grant changes a permission for tokens that are minted from now on.
func (in *Installation) Grant(permission string, access Access) {
	in.hub.mu.Lock()
	defer in.hub.mu.Unlock()
	in.permissions = maps.Clone(in.permissions)
	in.permissions[permission] = access
}

// Announce sends the installation event with the given action, such as
// "created", "suspend" or "deleted".
func (in *Installation) Announce(action string) {
	in.hub.mu.Lock()
	defer in.hub.mu.Unlock()
	in.suspended = action == "suspend" || action == "deleted"
	e := event{Action: action, Sender: account("owner"), Installation: installationJSON{in.ID}}
	for _, repo := range in.hub.repos {
		if repo.installation == in {
			e.Repositories = append(e.Repositories, repo.json())
		}
	}
	in.hub.emit("installation", e)
}

// A Repo is a repository that the App is installed on.
type Repo struct {
	ID int64

	hub          *Hub
	installation *Installation
	name         string
	formerNames  []string
	issues       map[int]*Issue
	lastNumber   int
}

// AddRepo creates the repository OWNER/NAME.
func (in *Installation) AddRepo(name string) *Repo {
	in.hub.mu.Lock()
	defer in.hub.mu.Unlock()
	repo := &Repo{ID: in.hub.nextID(), hub: in.hub, installation: in, name: name, issues: map[int]*Issue{}}
	in.hub.repos = append(in.hub.repos, repo)
	return repo
}

// Rename gives the repository another name; the old one redirects.
func (r *Repo) Rename(name string) {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	r.formerNames, r.name = append(r.formerNames, r.name), name
	r.emit("repository", event{Action: "renamed", Sender: account("owner")})
}

// Open files an issue.
func (r *Repo) Open(author, title, body string) *Issue {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	issue := r.add(r.lastNumber+1, now(), author, title, body)
	issue.emit("opened", author)
	return issue
}

// AddOld adds an issue that was filed at some earlier time, with no delivery.
// Later issues get higher numbers.
func (r *Repo) AddOld(number int, filed time.Time, title, body string) *Issue {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	return r.add(number, filed.UTC().Truncate(time.Second), "reporter", title, body)
}

func (r *Repo) add(number int, filed time.Time, author, title, body string) *Issue {
	issue := &Issue{Number: number, repo: r, id: r.hub.nextID(), state: State{
		Author: author, Title: title, Body: body, CreatedAt: filed, UpdatedAt: filed,
	}}
	r.issues[number], r.lastNumber = issue, max(r.lastNumber, number)
	return issue
}
