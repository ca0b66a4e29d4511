package github

import (
	"cmp"
	"context"
)

// WorkflowLogin is the account under which every workflow writes, ours and the repository's others.
const WorkflowLogin = "github-actions[bot]"

// A Gate is given each call to make. It may refuse, or try more than once. IsRead is set for a call that changes nothing.
type Gate func(ctx context.Context, isRead bool, try func() error) error

// NewWorkflowClient returns the client for a workflow's GITHUB_TOKEN. With no graphQLURL, that
// is found beside the REST API.
func NewWorkflowClient(apiURL, graphQLURL, token string, gate Gate) (*Client, error) {
	base, err := parseAPIURL(apiURL)
	if err != nil {
		return nil, err
	}
	c := newClient(base, withToken(token))
	c.gate = gate
	c.graphQLURL = cmp.Or(graphQLURL, c.graphQLURL)
	return c, nil
}

// WorkflowRunEvent follows another workflow. A release that a workflow publishes with its own
// token starts no workflow, so for the Action this is the only word of it.
const WorkflowRunEvent EventName = "workflow_run"

// These start a workflow at a set time, and by hand.
const (
	ScheduleEvent EventName = "schedule"
	DispatchEvent EventName = "workflow_dispatch"
)

// A WorkflowEvent is the payload that a workflow is given.
type WorkflowEvent struct {
	Event

	// Before is the issue as it was before an "edited", and CommentBefore the comment.
	Before        Issue
	CommentBefore Comment
}

// ParseWorkflowEvent reads the file at GITHUB_EVENT_PATH.
func ParseWorkflowEvent(name EventName, payload []byte) (e WorkflowEvent, err error) {
	var edit struct {
		Changes map[string]struct {
			From string `json:"from"`
		} `json:"changes"`
	}
	if err := decode(payload, &e.Event); err != nil {
		return e, malformed(err)
	}
	if err := decode(payload, &edit); err != nil {
		return e, malformed(err)
	}
	e.Name = name
	e.Before = e.Issue
	e.CommentBefore = e.Comment
	if title, changed := edit.Changes["title"]; changed && name == IssuesEvent {
		e.Before.Title = title.From
	}
	if body, changed := edit.Changes["body"]; changed && name == IssuesEvent {
		e.Before.Body = body.From
	}
	if body, changed := edit.Changes["body"]; changed && name == CommentEvent {
		e.CommentBefore.Body = body.From
	}
	return e, e.checkIssue()
}
