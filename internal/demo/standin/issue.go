package standin

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// An Issue is an issue on the Hub. Its methods do what people do on GitHub.
type Issue struct {
	Number int

	repo    *Repo
	id      int64
	state   State
	events  []issueEventJSON
	deleted bool
	closing closing
	// editedAt is when its opening post last was.
	editedAt time.Time
	// movedTo is set once it is transferred.
	movedTo *Issue
	// changes are a pull request's files, and nil for an issue.
	changes map[string]string
}

// A closing is how an issue was last closed.
type closing struct {
	by       string
	original *Issue
	merge    *commit
	// reopenedAt is when it was last reopened.
	reopenedAt time.Time
}

// A State is how an issue looks.
type State struct {
	Author, Title, Body            string
	CreatedAt, UpdatedAt, ClosedAt time.Time
	CloseReason                    string
	Locked                         bool
	Labels                         []string
	Comments                       []Comment
}

// A Comment is a comment on an issue.
type Comment struct {
	ID                   int64
	Author, Body         string
	CreatedAt, UpdatedAt time.Time
	// Editor is who last edited it, and Reaction is the App's.
	Editor, Reaction string
	// HiddenAs is the reason for which it is hidden, if it is.
	HiddenAs string
}

// State returns a copy of how the issue looks now.
func (i *Issue) State() (s State) {
	i.repo.locked(func() { s = i.snapshot() })
	return s
}

func (i *Issue) snapshot() State {
	s := i.state
	s.Labels, s.Comments = slices.Clone(s.Labels), slices.Clone(s.Comments)
	return s
}

// BotComments returns the comments that the App or a workflow wrote.
func (s State) BotComments() []Comment {
	return slices.DeleteFunc(slices.Clone(s.Comments), func(c Comment) bool { return c.Author != BotLogin && c.Author != WorkflowLogin })
}

func (i *Issue) change(action, by string, f func(*State)) {
	i.repo.locked(func() {
		f(&i.state)
		i.state.UpdatedAt = now()
		i.emit(action, by)
	})
}

// Edit replaces the body.
func (i *Issue) Edit(by, body string) {
	i.repo.locked(func() {
		changes := &changesJSON{Body: map[string]string{"from": i.state.Body}}
		i.state.Body, i.state.UpdatedAt, i.editedAt = body, now(), now()
		i.repo.emit("issues", event{Action: "edited", Sender: i.repo.hub.account(by), Issue: new(i.json()), Changes: changes})
	})
}

// Close closes the issue as "completed", "not_planned" or "duplicate".
func (i *Issue) Close(by, reason string) { i.close(reason, closing{by: by}) }

// CloseAsDuplicate closes the issue as a duplicate of another, which can be in any repository.
func (i *Issue) CloseAsDuplicate(by string, original *Issue) {
	i.close("duplicate", closing{by: by, original: original})
}

func (i *Issue) close(reason string, c closing) {
	i.change("closed", c.by, func(s *State) {
		c.reopenedAt = i.closing.reopenedAt
		s.ClosedAt, s.CloseReason, i.closing = now(), reason, c
	})
}

// Reopen reopens the issue.
func (i *Issue) Reopen(by string) {
	i.change("reopened", by, func(s *State) {
		s.ClosedAt, s.CloseReason, i.closing = time.Time{}, "reopened", closing{reopenedAt: now()}
		i.record("reopened", by, "")
	})
}

// Lock locks the conversation, for Apps too.
func (i *Issue) Lock(by string) { i.change("locked", by, func(s *State) { s.Locked = true }) }

// Delete deletes the issue.
func (i *Issue) Delete(by string) { i.change("deleted", by, func(*State) { i.deleted = true }) }

// Transfer moves the issue, with its labels and comments, to another repository.
func (i *Issue) Transfer(by string, to *Repo) *Issue {
	i.change("transferred", by, func(s *State) {
		i.movedTo = to.add(to.lastNumber+1, s.CreatedAt, "", "", "")
		i.record("transferred", by, "")
		i.movedTo.state, i.movedTo.events = i.snapshot(), i.events
		to.emit("issues", event{Action: "opened", Sender: i.repo.hub.account(by), Issue: new(i.movedTo.json()), Changes: &changesJSON{OldIssue: new(i.json()), OldRepository: i.repo.json()}})
		s.Comments = nil
	})
	return i.movedTo
}

// AddLabel adds a label.
func (i *Issue) AddLabel(by, name string) { i.repo.locked(func() { i.addLabel(by, name) }) }

// RemoveLabel removes a label.
func (i *Issue) RemoveLabel(by, name string) { i.repo.locked(func() { i.removeLabel(by, name) }) }

// Comment adds a comment and returns its id.
func (i *Issue) Comment(by, body string) (id int64) {
	i.repo.locked(func() { id = i.addComment(by, body).ID })
	return id
}

// EditComment replaces a comment's text.
func (i *Issue) EditComment(by string, id int64, body string) {
	i.repo.locked(func() { i.editComment(by, i.commentIndex(id), body) })
}

// HideComment hides a comment for a reason such as "spam". GitHub sends no event for that.
func (i *Issue) HideComment(id int64, reason string) {
	i.repo.locked(func() { i.state.Comments[i.commentIndex(id)].HiddenAs = reason })
}

// CommentURL returns the address of one of the issue's comments or, for 0, of the issue.
func (i *Issue) CommentURL(id int64) string {
	if id == 0 {
		return i.url()
	}
	return fmt.Sprint(i.url(), "#issuecomment-", id)
}

// DeleteComment deletes a comment.
func (i *Issue) DeleteComment(by string, id int64) {
	i.repo.locked(func() { i.deleteComment(by, i.commentIndex(id)) })
}

func (i *Issue) labelIndex(name string) int {
	return slices.IndexFunc(i.state.Labels, func(l string) bool { return strings.EqualFold(l, name) })
}

func (i *Issue) addLabel(by, name string) {
	if _, exists := i.repo.labels[strings.ToLower(name)]; !exists {
		i.repo.labels[strings.ToLower(name)] = Label{Name: name, Color: "ededed"}
	}
	if i.labelIndex(name) < 0 {
		i.state.Labels, i.state.UpdatedAt = append(i.state.Labels, name), now()
		i.emitLabel("labeled", by, name)
	}
}

func (i *Issue) removeLabel(by, name string) (found bool) {
	at := i.labelIndex(name)
	if at >= 0 {
		i.state.Labels, i.state.UpdatedAt = slices.Delete(i.state.Labels, at, at+1), now()
		i.emitLabel("unlabeled", by, name)
	}
	return at >= 0
}

func (i *Issue) commentIndex(id int64) int {
	return slices.IndexFunc(i.state.Comments, func(c Comment) bool { return c.ID == id })
}

func (i *Issue) addComment(by, body string) Comment {
	c := Comment{ID: i.repo.hub.nextID(), Author: by, Body: body, CreatedAt: now(), UpdatedAt: now()}
	i.state.Comments, i.state.UpdatedAt = append(i.state.Comments, c), c.CreatedAt
	i.emitComment("created", by, c)
	return c
}

func (i *Issue) editComment(by string, at int, body string) Comment {
	c := &i.state.Comments[at]
	changes := &changesJSON{Body: map[string]string{"from": c.Body}}
	c.Body, c.UpdatedAt, c.Editor = body, now(), by
	i.repo.emit("issue_comment", event{Action: "edited", Sender: i.repo.hub.account(by), Issue: new(i.json()), Comment: new(i.commentJSON(*c)), Changes: changes})
	return *c
}

func (i *Issue) deleteComment(by string, at int) {
	c := i.state.Comments[at]
	i.state.Comments = slices.Delete(i.state.Comments, at, at+1)
	if by != c.Author {
		i.record("comment_deleted", by, "")
	}
	i.emitComment("deleted", by, c)
}
