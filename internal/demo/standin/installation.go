package standin

import (
	"maps"
	"slices"
	"strings"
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

var levels = []string{NoAccess: "", Read: "read", Write: "write"}

// An Installation is the App installed on an account.
type Installation struct {
	ID int64

	hub                *Hub
	permissions        map[string]Access
	suspended, deleted bool

	// The primary rate limit.
	limit, used int
	window      time.Duration
	reset       time.Time
}

// Install installs the App with the permissions that it asks for. It announces
// nothing, as if the delivery had been lost.
func (h *Hub) Install() *Installation {
	h.mu.Lock()
	defer h.mu.Unlock()
	in := &Installation{ID: h.nextID(), hub: h, limit: 5000, window: time.Hour, permissions: map[string]Access{}}
	for name, level := range h.app.Permissions {
		in.permissions[name] = Access(slices.Index(levels, level))
	}
	h.installations = append(h.installations, in)
	return in
}

// Grant changes a permission for tokens that are minted from now on.
func (in *Installation) Grant(permission string, access Access) {
	in.hub.mu.Lock()
	defer in.hub.mu.Unlock()
	in.permissions = maps.Clone(in.permissions)
	in.permissions[permission] = access
}

// SetRateLimit allows so many calls in each window of time.
func (in *Installation) SetRateLimit(calls int, window time.Duration) {
	in.hub.mu.Lock()
	defer in.hub.mu.Unlock()
	in.limit, in.window, in.reset = calls, window, time.Time{}
}

// Announce carries out and sends an action of the installation event: "created",
// "suspend", "unsuspend", "new_permissions_accepted" or "deleted".
func (in *Installation) Announce(action string) {
	in.hub.mu.Lock()
	defer in.hub.mu.Unlock()
	in.suspended, in.deleted = action == "suspend" || action == "deleted", action == "deleted"
	e := event{Action: action, Sender: in.hub.account("owner"), Installation: in.json()}
	for _, repo := range in.hub.repos {
		if repo.installation == in && !repo.removed {
			e.Repositories = append(e.Repositories, repo.briefJSON())
		}
	}
	in.hub.emit("installation", e)
}

// json gives the installation as being on the owner of its first repository.
func (in *Installation) json() installationJSON {
	owner := "owner"
	if at := slices.IndexFunc(in.hub.repos, func(r *Repo) bool { return r.installation == in }); at >= 0 {
		owner, _, _ = strings.Cut(in.hub.repos[at].name, "/")
	}
	return installationJSON{in.ID, in.hub.account(owner)}
}

// SelectOnly changes the installation from all repositories to only one. The delivery does not
// say which were left out.
func (in *Installation) SelectOnly(kept *Repo) {
	kept.locked(func() {
		for _, repo := range in.hub.repos {
			repo.removed = repo.removed || repo.installation == in && repo != kept
		}
		in.hub.emit("installation_repositories", event{
			Action: "removed", Sender: in.hub.account("owner"), Installation: in.json(), Added: []briefRepoJSON{}, Removed: []briefRepoJSON{},
		})
	})
}
