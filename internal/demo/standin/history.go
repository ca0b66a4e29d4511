package standin

import (
	"hash/fnv"
	"net/http"
	"strings"
	"time"
)

// This file has what GitHub remembers of who did what.

// account returns an account, whose id stays the same when its login changes.
func (h *Hub) account(login string) accountJSON {
	id := fnv.New32a()
	id.Write([]byte(h.firstLogin(login)))
	if strings.HasSuffix(login, "[bot]") {
		return accountJSON{int64(id.Sum32()), login, "Bot"}
	}
	return accountJSON{int64(id.Sum32()), login, "User"}
}

func (h *Hub) firstLogin(login string) string {
	if first, renamed := h.firstLogins[login]; renamed {
		return first
	}
	return login
}

// RenameAccount changes a login, on all that the account has written. There is no
// delivery for that. Whoever uses the old login afterwards is someone else.
func (h *Hub) RenameAccount(from, to string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.firstLogins[to], h.firstLogins[from] = h.firstLogin(from), "successor of "+from
	for _, repo := range h.repos {
		for _, issue := range repo.filed {
			if issue.state.Author == from {
				issue.state.Author = to
			}
			for at, c := range issue.state.Comments {
				if c.Author == from {
					issue.state.Comments[at].Author = to
				}
			}
		}
	}
}

// RenameLabel renames a label on every issue that has it. No issue gets a delivery or an event.
func (r *Repo) RenameLabel(from, to string) {
	r.locked(func() {
		label := r.labels[strings.ToLower(from)]
		delete(r.labels, strings.ToLower(from))
		label.Name = to
		r.labels[strings.ToLower(to)] = label
		for _, issue := range r.filed {
			if at := issue.labelIndex(from); at >= 0 {
				issue.state.Labels[at] = to
			}
		}
	})
}

type issueEventJSON struct {
	Event     string      `json:"event"`
	Actor     accountJSON `json:"actor"`
	Label     labelJSON   `json:"label,omitzero"`
	CreatedAt time.Time   `json:"created_at"`
}

func (i *Issue) record(event, by, label string) {
	i.events = append(i.events, issueEventJSON{event, i.repo.hub.account(by), labelJSON{label}, now()})
}

// Age moves all that has happened on the issue into the past.
func (i *Issue) Age(by time.Duration) {
	i.repo.locked(func() {
		times := []*time.Time{&i.state.CreatedAt, &i.state.UpdatedAt, &i.state.ClosedAt, &i.editedAt}
		for at := range i.state.Comments {
			times = append(times, &i.state.Comments[at].CreatedAt, &i.state.Comments[at].UpdatedAt)
		}
		for at := range i.events {
			times = append(times, &i.events[at].CreatedAt)
		}
		for _, t := range times {
			if !t.IsZero() {
				*t = t.Add(-by)
			}
		}
	})
}

func (h *Hub) listEvents(r *http.Request, issue *Issue) answer {
	return page(h, r, issue.events, func(e issueEventJSON) issueEventJSON { return e })
}
