package fakehub

import (
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

// An Issue is a test's handle on a [standin.HostedIssue]. Its methods do what people do on GitHub.
type Issue struct {
	Number int

	hub  *Hub
	core *standin.HostedIssue
}

// issue returns the handle of what get returns with the lock held, or nil.
func (h *Hub) issue(get func() *standin.HostedIssue) *Issue {
	core := locked(h, get)
	if core == nil {
		return nil
	}
	return &Issue{core.Number, h, core}
}

// Issue returns an issue by its number, or nil.
func (r *Repo) Issue(number int) *Issue {
	return r.hub.issue(func() *standin.HostedIssue { return r.core.ByNumber[number] })
}

// Open files an issue.
func (r *Repo) Open(author, title, body string) *Issue {
	return r.hub.issue(func() *standin.HostedIssue { return r.core.Open(author, title, body) })
}

// AddOld adds an issue that "reporter" filed at some earlier time, with no delivery. The number 0 is the next one.
func (r *Repo) AddOld(number int, filed time.Time, title, body string) *Issue {
	return r.hub.issue(func() *standin.HostedIssue { return r.core.Add(number, filed, "reporter", title, body) })
}

// AddOldPull is AddOld for a pull request.
func (r *Repo) AddOldPull(number int, filed time.Time, body string) {
	r.hub.Do(func() { r.core.Add(number, filed, "reporter", "A change", body).MakePull() })
}

// Restore adds an issue as another Hub had it, ids and all, with no delivery.
func (r *Repo) Restore(number int, id int64, s State) *Issue {
	return r.hub.issue(func() *standin.HostedIssue {
		issue := r.core.Add(number, s.CreatedAt, s.Author, s.Title, s.Body)
		issue.ID = id
		issue.State = s
		r.hub.LastID = max(r.hub.LastID, id)
		for _, c := range s.Comments {
			r.hub.LastID = max(r.hub.LastID, c.ID)
		}
		return issue
	})
}

// State returns a copy of how the issue looks now.
func (i *Issue) State() State { return locked(i.hub, i.snapshot) }

func (i *Issue) snapshot() State {
	s := i.core.State
	s.Labels = slices.Clone(s.Labels)
	s.Comments = slices.Clone(s.Comments)
	return s
}

// Edit replaces the body.
func (i *Issue) Edit(by, body string) { i.hub.Do(func() { i.core.Edit(by, body) }) }

// Close closes the issue as "completed", "not_planned" or "duplicate".
func (i *Issue) Close(by, reason string) { i.hub.Do(func() { i.core.Close(by, reason) }) }

// CloseAsDuplicate closes the issue as a duplicate of another, which can be in any repository.
func (i *Issue) CloseAsDuplicate(by string, original *Issue) {
	i.hub.Do(func() { i.core.CloseAsDuplicate(by, original.core) })
}

// CloseByPull merges a pull request that changes some files and closes the issue, and returns its number.
func (i *Issue) CloseByPull(by string, in *Repo, files ...string) int {
	return locked(i.hub, func() int { return i.core.CloseByPull(by, in.core, files...) })
}

// Reopen reopens the issue.
func (i *Issue) Reopen(by string) { i.hub.Do(func() { i.core.Reopen(by) }) }

// Lock locks the conversation, for Apps too.
func (i *Issue) Lock(by string) {
	i.hub.Do(func() {
		i.core.Locked = true
		i.core.Updated("locked", by, standin.Object{})
	})
}

// Delete deletes the issue.
func (i *Issue) Delete(by string) {
	i.hub.Do(func() {
		i.core.Deleted = true
		i.core.Updated("deleted", by, standin.Object{})
	})
}

// Transfer moves the issue, with its labels and comments, to another repository.
func (i *Issue) Transfer(by string, to *Repo) *Issue {
	return i.hub.issue(func() *standin.HostedIssue {
		i.core.Record("transferred", by, "")
		moved := to.core.Add(0, i.core.CreatedAt, "", "", "")
		moved.State = i.snapshot()
		moved.Timeline = i.core.Timeline
		changes := standin.Object{"old_issue": i.core.JSON(), "old_repository": i.core.Repo.JSON()}
		moved.Emit("issues", "opened", by, standin.Object{"changes": changes})

		i.core.MovedTo = moved
		i.core.Comments = nil
		i.core.Updated("transferred", by, standin.Object{})
		return moved
	})
}

// AddLabel adds a label.
func (i *Issue) AddLabel(by, name string) { i.hub.Do(func() { i.core.AddLabel(by, name) }) }

// Assign makes some people the issue's assignees.
func (i *Issue) Assign(by string, logins ...string) {
	i.hub.Do(func() {
		action := "assigned"
		if len(logins) < len(i.core.Assignees) {
			action = "unassigned"
		}
		i.core.Assignees = logins
		i.core.Updated(action, by, standin.Object{})
	})
}

// RemoveLabel removes a label.
func (i *Issue) RemoveLabel(by, name string) { i.hub.Do(func() { i.core.RemoveLabel(by, name) }) }

// Comment adds a comment and returns its id.
func (i *Issue) Comment(by, body string) int64 {
	return locked(i.hub, func() int64 { return i.core.Comment(by, body).ID })
}

// EditComment replaces a comment's text.
func (i *Issue) EditComment(by string, id int64, body string) {
	i.hub.Do(func() { i.core.EditComment(by, i.core.FindComment(id), body) })
}

// HideComment hides a comment for a reason such as "spam". GitHub sends no event for that.
func (i *Issue) HideComment(id int64, reason string) {
	i.hub.Do(func() { i.core.FindComment(id).HiddenAs = reason })
}

// DeleteComment deletes a comment.
func (i *Issue) DeleteComment(by string, id int64) {
	i.hub.Do(func() { i.core.DeleteComment(by, *i.core.FindComment(id)) })
}

// CommentURL returns the address of one of the issue's comments or, for 0, of the issue.
func (i *Issue) CommentURL(id int64) string {
	return locked(i.hub, func() string { return i.core.CommentURL(id) })
}

// Age moves all that has happened on the issue into the past.
func (i *Issue) Age(by time.Duration) {
	age := func(times ...*time.Time) {
		for _, t := range times {
			if !t.IsZero() {
				*t = t.Add(-by)
			}
		}
	}
	i.hub.Do(func() {
		age(&i.core.CreatedAt, &i.core.UpdatedAt, &i.core.ClosedAt, &i.core.EditedAt)
		for at := range i.core.Comments {
			age(&i.core.Comments[at].CreatedAt, &i.core.Comments[at].UpdatedAt)
		}
		for at := range i.core.Timeline {
			age(&i.core.Timeline[at].CreatedAt)
		}
	})
}
