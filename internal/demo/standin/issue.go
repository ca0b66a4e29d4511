package standin

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// A HostedIssue is an issue or a pull request on the Hub. Its methods do what people do on GitHub.
type HostedIssue struct {
	State

	ID       int64
	Number   int
	Repo     *Repo
	Timeline []TimelineEvent
	// EditedAt is when its opening post last was. Revisions has each of that post's texts, from its first edit on.
	EditedAt  time.Time
	Revisions []Revision
	Deleted   bool
	// MovedTo is set once it is transferred.
	MovedTo *HostedIssue
	// Pull is nil for an issue.
	Pull *Pull

	closing    closing
	reopenedAt time.Time
}

// A Revision is an opening post as someone left it.
type Revision struct {
	By, Body string
	At       time.Time
}

// A closing is how an issue was last closed.
type closing struct {
	by       string
	original *HostedIssue
	pull     *Pull
}

// A State is how an issue looks.
type State struct {
	Author, Title, Body            string
	CreatedAt, UpdatedAt, ClosedAt time.Time
	CloseReason                    string
	Locked                         bool
	Labels, Assignees              []string
	Comments                       []Comment
}

// A TimelineEvent is something that happened to an issue. Only those about labels have a Label.
type TimelineEvent struct {
	Kind, Actor, Label string
	// CommentAuthor is whose comment was deleted.
	CommentAuthor string
	CreatedAt     time.Time
}

// Record adds to the issue's timeline.
func (i *HostedIssue) Record(kind, by, label string) {
	i.Timeline = append(i.Timeline, TimelineEvent{Kind: kind, Actor: by, Label: label, CreatedAt: Now()})
}

// Emit sends an event about the issue.
func (i *HostedIssue) Emit(event, action, sender string, payload Object) {
	payload["issue"] = i.JSON()
	i.Repo.Emit(event, action, sender, payload)
}

// Updated notes that the issue has just changed, and sends the action that says how.
func (i *HostedIssue) Updated(action, by string, payload Object) {
	i.UpdatedAt = Now()
	i.Emit("issues", action, by, payload)
}

// bodyChange is what the event of an edit says of the old text.
func bodyChange(from string) Object { return Object{"body": Object{"from": from}} }

// Edit replaces the body.
func (i *HostedIssue) Edit(by, body string) {
	if i.Revisions == nil {
		i.Revisions = []Revision{{i.Author, i.Body, i.CreatedAt}}
	}
	changes := bodyChange(i.Body)
	i.Body = body
	i.EditedAt = Now()
	i.Revisions = append(i.Revisions, Revision{by, body, i.EditedAt})
	i.Updated("edited", by, Object{"changes": changes})
}

// Close closes the issue as "completed", "not_planned" or "duplicate".
func (i *HostedIssue) Close(by, reason string) { i.close(reason, closing{by: by}) }

// CloseAsDuplicate closes the issue as a duplicate of another, which can be in any repository.
func (i *HostedIssue) CloseAsDuplicate(by string, original *HostedIssue) {
	i.close("duplicate", closing{by: by, original: original})
}

// CloseByPull merges a pull request that closes the issue, and returns its number. The pull
// request is in the given repository. It is rebased, and has a commit for each of some files.
func (i *HostedIssue) CloseByPull(by string, in *Repo, files ...string) (number int) {
	pull := in.Add(0, Now(), by, "Fix: "+i.Title, "").MakePull()
	for _, path := range files {
		pull.Changes[path] = "changed"
	}
	lastFile := files[max(len(files)-1, 0):]
	pull.merge = in.addCommit("", lastFile)
	pull.Merged = true
	i.close("completed", closing{by: by, pull: pull})
	return pull.Issue.Number
}

func (i *HostedIssue) close(reason string, c closing) {
	i.ClosedAt = Now()
	i.CloseReason = reason
	i.closing = c
	i.Updated("closed", c.by, Object{})
}

// ClosingPull returns the pull request that closed the issue, or nil.
func (i *HostedIssue) ClosingPull() *Pull { return i.closing.pull }

// Reopen reopens the issue.
func (i *HostedIssue) Reopen(by string) {
	i.ClosedAt = time.Time{}
	i.CloseReason = "reopened"
	i.closing = closing{}
	i.reopenedAt = Now()
	i.Record("reopened", by, "")
	i.Updated("reopened", by, Object{})
}

// LabelIndex returns the place of a label among the issue's, or -1.
func (i *HostedIssue) LabelIndex(name string) int {
	return slices.IndexFunc(i.Labels, func(l string) bool { return strings.EqualFold(l, name) })
}

// AddLabel adds a label, and creates it in the repository if need be.
func (i *HostedIssue) AddLabel(by, name string) {
	if _, exists := i.Repo.Labels[strings.ToLower(name)]; !exists {
		i.Repo.Labels[strings.ToLower(name)] = Label{Name: name, Color: "ededed"}
	}
	if i.LabelIndex(name) < 0 {
		i.Labels = append(i.Labels, name)
		i.Record("labeled", by, name)
		i.Updated("labeled", by, Object{"label": labelJSON(name)})
	}
}

// RemoveLabel removes a label, and reports whether the issue had it.
func (i *HostedIssue) RemoveLabel(by, name string) bool {
	at := i.LabelIndex(name)
	if at < 0 {
		return false
	}
	i.Labels = slices.Delete(i.Labels, at, at+1)
	i.Record("unlabeled", by, name)
	i.Updated("unlabeled", by, Object{"label": labelJSON(name)})
	return true
}

func labelJSON(name string) Object { return Object{"name": name} }

// Status returns "open" or "closed".
func (s State) Status() string {
	if s.ClosedAt.IsZero() {
		return "open"
	}
	return "closed"
}

func (i *HostedIssue) url() string { return fmt.Sprint(i.Repo.url(), "/issues/", i.Number) }

// JSON returns the issue as the API shows it.
func (i *HostedIssue) JSON() Object {
	j := Object{
		"id": i.ID, "node_id": i.nodeID(), "number": i.Number, "html_url": i.url(),
		"title": i.Title, "body": orNull(i.Body), "user": i.Repo.hub.account(i.Author),
		"state": i.Status(), "state_reason": orNull(i.CloseReason), "locked": i.Locked,
		"labels": listOf(i.Labels, labelJSON), "assignees": listOf(i.Assignees, i.Repo.hub.account), "comments": len(i.Comments),
		"created_at": i.CreatedAt, "updated_at": i.UpdatedAt, "closed_at": orNull(i.ClosedAt),
	}
	if i.Pull != nil {
		j["pull_request"] = Object{}
	}
	i.Repo.hub.Outgoing("", j)
	return j
}
