package standin

import (
	"fmt"
	"strings"
	"time"
)

// The shapes of GitHub's JSON.
type (
	accountJSON struct {
		ID    int64  `json:"id"`
		Login string `json:"login"`
		Type  string `json:"type"`
	}
	installationJSON struct {
		ID      int64       `json:"id"`
		Account accountJSON `json:"account,omitzero"`
	}
	// briefRepoJSON is a repository in the events about installations.
	briefRepoJSON struct {
		ID       int64  `json:"id"`
		FullName string `json:"full_name"`
		Private  bool   `json:"private"`
	}
	appJSON struct {
		ID   int64  `json:"id"`
		Slug string `json:"slug"`
	}
	repoJSON struct {
		ID            int64  `json:"id"`
		FullName      string `json:"full_name"`
		Private       bool   `json:"private"`
		Archived      bool   `json:"archived"`
		DefaultBranch string `json:"default_branch"`
		// Permissions are the caller's, if that is a person.
		Permissions map[string]bool `json:"permissions,omitempty"`
	}
	labelJSON struct {
		Name string `json:"name"`
	}
	issueJSON struct {
		ID          int64       `json:"id"`
		Number      int         `json:"number"`
		URL         string      `json:"html_url"`
		Title       string      `json:"title"`
		Body        *string     `json:"body"`
		User        accountJSON `json:"user"`
		State       string      `json:"state"`
		StateReason *string     `json:"state_reason"`
		Locked      bool        `json:"locked"`
		Labels      []labelJSON `json:"labels"`
		Comments    int         `json:"comments"`
		CreatedAt   time.Time   `json:"created_at"`
		UpdatedAt   time.Time   `json:"updated_at"`
		ClosedAt    *time.Time  `json:"closed_at"`
		PullRequest *struct{}   `json:"pull_request,omitempty"`
	}
	commentJSON struct {
		ID        int64             `json:"id"`
		URL       string            `json:"html_url"`
		NodeID    string            `json:"node_id"`
		Body      string            `json:"body"`
		User      accountJSON       `json:"user"`
		CreatedAt time.Time         `json:"created_at"`
		UpdatedAt time.Time         `json:"updated_at"`
		Reactions map[string]int    `json:"reactions,omitzero"`
		App       *appJSON          `json:"performed_via_github_app"`
		Minimized map[string]string `json:"minimized,omitempty"`
	}
)

func (r *Repo) json() repoJSON {
	return repoJSON{r.ID, r.name, r.private, r.archived, defaultBranch, nil}
}

func (r *Repo) briefJSON() briefRepoJSON { return briefRepoJSON{r.ID, r.name, r.private} }

func (i *Issue) json() issueJSON {
	s := i.state
	j := issueJSON{
		ID: i.id, Number: i.Number, URL: i.url(), Title: s.Title, User: i.repo.hub.account(s.Author), State: "open", Locked: s.Locked,
		Labels: i.labelsJSON(), Comments: len(s.Comments), CreatedAt: s.CreatedAt, UpdatedAt: s.UpdatedAt,
	}
	if i.changes != nil {
		j.PullRequest = &struct{}{}
	}
	if s.Body != "" {
		j.Body = &s.Body
	}
	if s.CloseReason != "" {
		j.StateReason = &s.CloseReason
	}
	if !s.ClosedAt.IsZero() {
		j.State, j.ClosedAt = "closed", &s.ClosedAt
	}
	if i.repo.hub.terse {
		return j.terse()
	}
	return j
}

func (i *Issue) labelsJSON() []labelJSON {
	labels := []labelJSON{}
	for _, name := range i.state.Labels {
		labels = append(labels, labelJSON{name})
	}
	return labels
}

func (i *Issue) url() string { return fmt.Sprint(i.repo.url(), "/issues/", i.Number) }

func (i *Issue) commentJSON(c Comment) commentJSON {
	h := i.repo.hub
	j := commentJSON{URL: i.CommentURL(c.ID), ID: c.ID, NodeID: fmt.Sprint(commentNode, c.ID), Body: c.Body, User: h.account(c.Author), CreatedAt: c.CreatedAt, UpdatedAt: c.UpdatedAt}
	j.Reactions = map[string]int{"+1": 0, "-1": 0}
	if c.Reaction != "" {
		j.Reactions[c.Reaction]++
	}
	if c.HiddenAs != "" {
		j.Minimized = map[string]string{"reason": c.HiddenAs}
	}
	if slug, isApp := strings.CutSuffix(c.Author, "[bot]"); isApp {
		j.App = &appJSON{AppID + 1, slug}
		if c.Author == BotLogin {
			j.App.ID = AppID
		}
	}
	if h.terse {
		return j.terse()
	}
	return j
}
