package standin

import (
	"fmt"
	"maps"
	"net/http"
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
	ID                 int64
	Suspended, Deleted bool
	Rate               RateLimit

	hub         *Hub
	permissions map[string]string
}

// Install installs the App with the permissions that it asks for. It announces
// nothing, as if the delivery had been lost.
func (h *Hub) Install() *Installation {
	in := &Installation{ID: h.NextID(), Rate: RateLimit{Calls: 5000, Window: time.Hour}, hub: h, permissions: maps.Clone(h.App.Permissions)}
	h.installations = append(h.installations, in)
	return in
}

// Grant changes a permission for tokens that are minted from now on.
func (in *Installation) Grant(permission string, access Access) {
	in.permissions[permission] = levels[access]
	if access == NoAccess {
		delete(in.permissions, permission)
	}
}

func (in *Installation) covers(repo *Repo) bool { return repo.Installation == in && !repo.Removed }

// Emit sends an event about the installation.
func (in *Installation) Emit(event, action string, payload Object) {
	payload["installation"] = in.json()
	in.hub.emit(event, action, "owner", payload)
}

// Announce sends an action of the installation event.
func (in *Installation) Announce(action string) {
	in.Emit("installation", action, Object{"repositories": listOf(filter(in.hub.Repositories, in.covers), (*Repo).BriefJSON)})
}

// json gives the installation as being on the owner of its first repository.
func (in *Installation) json() Object {
	owner := "owner"
	if first := find(in.hub.Repositories, func(r *Repo) bool { return r.Installation == in }); first != nil {
		owner, _, _ = strings.Cut(first.Name, "/")
	}
	j := Object{
		"id": in.ID, "account": in.hub.account(owner), "html_url": fmt.Sprint(in.hub.URL, "/settings/installations/", in.ID),
		"permissions": in.permissions, "suspended_at": nil,
	}
	if in.Suspended {
		j["suspended_at"] = "2025-01-01T00:00:00Z"
	}
	return j
}

// installationAt returns the installation whose id is in a request's path, or nil.
func (h *Hub) installationAt(r *http.Request) *Installation {
	return find(h.installations, func(in *Installation) bool { return in.ID == PathNumber(r, "id") })
}

func (h *Hub) listInstallations(r *http.Request) Answer {
	present := filter(h.installations, func(in *Installation) bool { return !in.Deleted })
	return Page(h, r, present, (*Installation).json)
}

func (h *Hub) listInstalled(r *http.Request, t Token) Answer {
	return Page(h, r, filter(h.Repositories, t.Installation.covers), (*Repo).JSON)
}
