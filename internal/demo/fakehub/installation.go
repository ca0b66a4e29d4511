package fakehub

import (
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

// An Installation is the App installed on an account.
type Installation struct {
	ID int64

	hub  *Hub
	core *standin.Installation
}

// Install installs the App, and announces nothing.
func (h *Hub) Install() *Installation {
	core := locked(h, h.Hub.Install)
	return &Installation{core.ID, h, core}
}

// AddRepo creates the repository OWNER/NAME, in which "maintainer" has the role maintain.
func (in *Installation) AddRepo(name string) *Repo {
	return in.hub.repo(func() *standin.Repo { return in.core.AddRepo(name) })
}

// Grant changes a permission for tokens that are minted from now on.
func (in *Installation) Grant(permission string, access Access) {
	in.hub.Do(func() { in.core.Grant(permission, access) })
}

// SetRateLimit allows so many calls in each window of time.
func (in *Installation) SetRateLimit(calls int, window time.Duration) {
	in.hub.Do(func() { in.core.Rate = standin.RateLimit{Calls: calls, Window: window} })
}

// Announce carries out and sends an action of the installation event: "created",
// "suspend", "unsuspend", "new_permissions_accepted" or "deleted".
func (in *Installation) Announce(action string) {
	in.hub.Do(func() {
		in.core.Deleted = action == "deleted"
		in.core.Suspended = action == "deleted" || action == "suspend"
		in.core.Announce(action)
	})
}
