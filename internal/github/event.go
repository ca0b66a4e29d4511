package github

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// An EventName is the X-GitHub-Event header of a delivery.
type EventName string

// The events that the bot acts on.
const (
	IssuesEvent       EventName = "issues"
	CommentEvent      EventName = "issue_comment"
	InstallationEvent EventName = "installation"
	RepositoriesEvent EventName = "installation_repositories"
	RepositoryEvent   EventName = "repository"
	PushEvent         EventName = "push"
	PullRequestEvent  EventName = "pull_request"
	ReleaseEvent      EventName = "release"
	CheckRunEvent     EventName = "check_run"
	CheckSuiteEvent   EventName = "check_suite"
)

// An Event is what the bot keeps of a webhook's payload.
type Event struct {
	Name         EventName `json:"dejaplan_event"`
	Action       string    `json:"action"`
	Sender       Account   `json:"sender"`
	Installation struct {
		ID int64 `json:"id"`
		// Account is only in the events about installations.
		Account Account `json:"account,omitzero"`
	} `json:"installation"`

	Repository Repository `json:"repository,omitzero"`
	Issue      Issue      `json:"issue,omitzero"`
	Comment    Comment    `json:"comment,omitzero"`
	Label      Label      `json:"label,omitzero"`
	Changes    struct {
		// These are set when an issue was "opened" by being transferred.
		OldIssue *struct {
			Number int `json:"number"`
		} `json:"old_issue,omitempty"`
		OldRepository Repository `json:"old_repository,omitzero"`
	} `json:"changes,omitzero"`

	// Ref is the branch or tag of a push.
	Ref         string `json:"ref,omitempty"`
	PullRequest struct {
		Number int `json:"number"`
		Head   struct {
			SHA string `json:"sha"`
		} `json:"head"`
	} `json:"pull_request,omitzero"`

	CheckRun   checked `json:"check_run,omitzero"`
	CheckSuite checked `json:"check_suite,omitzero"`

	Release struct {
		Tag   string `json:"tag_name"`
		Draft bool   `json:"draft,omitempty"`
	} `json:"release,omitzero"`

	Repositories []Repository `json:"repositories,omitempty"`
	Added        []Repository `json:"repositories_added,omitempty"`
	Removed      []Repository `json:"repositories_removed,omitempty"`
}

// checked is a check run, or a suite of them.
type checked struct {
	Commit string `json:"head_sha"`
}

// Owner returns the account that the App is installed on.
func (e *Event) Owner() string {
	owner, _, _ := strings.Cut(e.Repository.FullName, "/")
	return cmp.Or(e.Installation.Account.Login, owner)
}

// ParseEvent reads a payload. It returns nil for a well-formed event that the
// bot has no use for.
func ParseEvent(name EventName, payload []byte) (*Event, error) {
	switch name {
	case IssuesEvent, CommentEvent, InstallationEvent, RepositoriesEvent, RepositoryEvent, PushEvent, PullRequestEvent, ReleaseEvent, CheckRunEvent, CheckSuiteEvent:
	default:
		return nil, malformed(decode(payload, &struct{}{}))
	}
	var e Event
	if err := decode(payload, &e); err != nil {
		return nil, malformed(err)
	}
	e.Name = name
	if !e.useful() {
		return nil, nil
	}
	return &e, e.check()
}

func (e *Event) useful() bool {
	switch e.Name {
	case PushEvent:
		return e.Ref == "refs/heads/"+e.Repository.DefaultBranch
	case PullRequestEvent:
		return e.Action == "opened" || e.Action == "synchronize" || e.Action == "reopened"
	case CheckRunEvent, CheckSuiteEvent:
		return e.Action == "rerequested"
	case ReleaseEvent:
		return !e.Release.Draft || e.Action == "unpublished"
	default:
		return e.Issue.PullRequest == nil
	}
}

func malformed(err error) error {
	if err != nil {
		return fmt.Errorf("the payload is not the JSON that GitHub sends: %w", err)
	}
	return nil
}

func (e *Event) check() error {
	switch {
	case e.Installation.ID == 0:
		return errors.New("the payload has no installation.id; the webhook must be a GitHub App's")
	case e.Name != InstallationEvent && e.Name != RepositoriesEvent && (e.Repository.ID == 0 || e.Repository.FullName == ""):
		return errors.New("the payload has no repository.id or repository.full_name")
	}
	return e.checkIssue()
}

func (e *Event) checkIssue() error {
	switch aboutIssue := e.Name == IssuesEvent || e.Name == CommentEvent; {
	case aboutIssue && (e.Issue.Number <= 0 || e.Issue.Number >= 1<<31):
		return errors.New("the payload has no valid issue.number")
	case e.Name == CommentEvent && e.Comment.ID == 0:
		return errors.New("the payload has no comment.id")
	}
	return nil
}
