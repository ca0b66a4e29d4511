package github

import (
	"cmp"
	"strings"
	"time"
)

// The types here hold only the fields that the bot uses, under GitHub's names.
// They serve for API responses and webhook payloads alike.

// An Account is a person, an organisation or an App's bot user.
type Account struct {
	ID    int64  `json:"id,omitempty"`
	Login string `json:"login"`
	Type  string `json:"type,omitempty"`
}

// Is reports whether two accounts are the same. A login can be changed, so it is
// compared only if an id is missing, as it is in what earlier releases stored.
func (a Account) Is(other Account) bool {
	if a.ID == 0 || other.ID == 0 {
		return a.Login == other.Login
	}
	return a.ID == other.ID
}

// IsBot reports whether the account belongs to an App.
func (a Account) IsBot() bool { return a.Type == "Bot" }

// A Repository is known by its ID, since its name can change.
type Repository struct {
	ID       int64  `json:"id"`
	FullName string `json:"full_name"`
	Private  bool   `json:"private"`
	// These two are not in the lists of an installation's events.
	Archived      *bool  `json:"archived,omitempty"`
	DefaultBranch string `json:"default_branch,omitempty"`
}

// A Label is a label on an issue.
type Label struct {
	Name string `json:"name"`
}

// An IssueRef identifies an issue, whatever its repository is called.
type IssueRef struct {
	RepositoryID int64 `json:"repository_id"`
	Number       int   `json:"number"`
}

// An Issue is an issue or a pull request.
type Issue struct {
	ID          int64     `json:"id"`
	Number      int       `json:"number"`
	URL         string    `json:"html_url,omitempty"`
	Title       string    `json:"title"`
	Body        string    `json:"body"`
	User        Account   `json:"user"`
	State       string    `json:"state"`
	StateReason string    `json:"state_reason,omitempty"`
	Locked      bool      `json:"locked,omitempty"`
	Labels      []Label   `json:"labels,omitempty"`
	Assignees   []Account `json:"assignees,omitempty"`
	Comments    *int      `json:"comments,omitempty"`
	CreatedAt   time.Time `json:"created_at"`
	UpdatedAt   time.Time `json:"updated_at"`
	ClosedAt    time.Time `json:"closed_at,omitzero"`
	PullRequest *struct{} `json:"pull_request,omitempty"`
}

// RepoURL returns the address of a repository, given that of one of its issues or comments.
func RepoURL(issueURL string) string {
	return issueURL[:max(strings.LastIndex(issueURL, "/issues/"), 0)]
}

// LabelNames returns the names of the issue's labels.
func (i Issue) LabelNames() []string {
	names := make([]string, len(i.Labels))
	for n, label := range i.Labels {
		names[n] = label.Name
	}
	return names
}

// AssigneeLogins returns the logins of the people to whom the issue is assigned.
func (i Issue) AssigneeLogins() []string {
	logins := make([]string, len(i.Assignees))
	for n, account := range i.Assignees {
		logins[n] = account.Login
	}
	return logins
}

// HasNoComments reports whether GitHub has said that the issue has none.
func (i Issue) HasNoComments() bool { return i.Comments != nil && *i.Comments == 0 }

// ClosedTime returns when the issue was closed, or the zero time if it is open.
func (i Issue) ClosedTime() time.Time {
	if i.State != "closed" {
		return time.Time{}
	}
	return cmp.Or(i.ClosedAt, i.UpdatedAt)
}

// A Comment is a comment on an issue.
type Comment struct {
	ID        int64     `json:"id"`
	NodeID    string    `json:"node_id,omitempty"`
	Body      string    `json:"body"`
	User      Account   `json:"user"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
	URL       string    `json:"html_url,omitempty"`
	Reactions struct {
		Up   int `json:"+1"`
		Down int `json:"-1"`
	} `json:"reactions,omitzero"`
	App struct {
		ID int64 `json:"id"`
	} `json:"performed_via_github_app,omitzero"`
	// Minimized is set if it is hidden, as spam or as outdated for example.
	Minimized *struct{} `json:"minimized,omitempty"`
}

// Text returns what the comment says. A hidden one says nothing.
func (c Comment) Text() string {
	if c.Minimized != nil {
		return ""
	}
	return c.Body
}

// Edited reports whether the comment has changed since it was posted.
func (c Comment) Edited() bool { return c.UpdatedAt.After(c.CreatedAt) }

// WrittenBy reports whether an App wrote c under its own name, and not on
// behalf of a person.
func (c Comment) WrittenBy(appID int64) bool { return c.User.IsBot() && c.App.ID == appID }

// ByWorkflow reports whether some workflow wrote c, and began it with a marker.
func (c Comment) ByWorkflow(marker string) bool {
	return c.User.Login == WorkflowLogin && strings.HasPrefix(c.Body, marker)
}
