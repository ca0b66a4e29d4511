package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
)

// This file reads what an export says beyond the report: comments, and what closed the issue.

type pull struct {
	Number int    `json:"number"`
	URL    string `json:"url"`
	// State is in an export from GraphQL, and not in one from gh.
	State string `json:"state"`
}

type comment struct {
	Author      account `json:"author"`
	Association string  `json:"authorAssociation"`
	Body        string  `json:"body"`
	CreatedAt   string  `json:"createdAt"`
	URL         string  `json:"url"`
	Minimized   bool    `json:"isMinimized"`
	Edited      bool    `json:"includesCreatedEdit"`
	Reactions   []struct {
		Content string `json:"content"`
		Users   struct {
			Count int `json:"totalCount"`
		} `json:"users"`
	} `json:"reactionGroups"`
}

// maintains stands in for asking GitHub about someone's rights.
func maintains(association string) bool {
	return slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, association)
}

// isBot goes by the name, since gh leaves "[bot]" off a comment's author.
func (a account) isBot() bool {
	return a.Bot || a.Login == "github-actions" || a.Login == "stale" || strings.HasSuffix(a.Login, "[bot]") || strings.HasPrefix(a.Login, "app/")
}

func (r record) readHistory(issue *ExportedIssue) error {
	address := cmp.Or(r.HTMLURL, r.URL, fmt.Sprintf("https://github.com/%s/issues/%d", issue.Repo, issue.Number))
	issue.host = classify.HostOf(address)
	h := &issue.History
	issue.posts = []learn.Post{{Repo: issue.Repo, Markdown: issue.Body, Note: learn.Note{
		Issue: issue.Number, URL: address, At: issue.CreatedAt, Opening: true, Author: issue.Author, Maintainer: maintains(r.Association),
	}}}
	for _, p := range r.Pulls {
		own := p.URL == "" || issue.Repo == "" || strings.Contains(strings.ToLower(p.URL), strings.ToLower("/"+issue.Repo+"/pull/"))
		if own && issue.Closed() {
			p.URL = cmp.Or(p.URL, address)
			issue.pulls = append(issue.pulls, p)
		}
	}
	if strings.EqualFold(cmp.Or(r.Reason, r.ReasonREST), "reopened") {
		h.ReopenedAt = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC) // An export does not say when, so it may be after anything.
	}
	if !strings.HasPrefix(string(r.Comments), "[") {
		return nil
	}
	var comments []comment
	if err := json.Unmarshal(r.Comments, &comments); err != nil {
		return fmt.Errorf("comments: %w", explainJSON(err))
	}
	for _, c := range comments {
		at, err := parseTime(c.CreatedAt)
		if err != nil && c.CreatedAt != "" {
			return fmt.Errorf("comments: %w", err)
		}
		if c.Minimized {
			continue
		}
		if c.Author.Login == r.Author.Login && r.Author.Login != "" {
			issue.FollowUps = append(issue.FollowUps, report.FollowUp{Text: c.Body, At: at})
		}
		// With no date, there is no telling who could have read it.
		if !at.IsZero() {
			issue.posts = append(issue.posts, learn.Post{Repo: issue.Repo, Markdown: c.Body, ByBot: c.Author.isBot(), Edited: c.Edited, Note: learn.Note{
				Issue: issue.Number, URL: cmp.Or(c.URL, address), At: at, Author: c.Author.Login, Maintainer: maintains(c.Association), Votes: c.votes(),
			}})
		}
	}
	return nil
}

func (c comment) votes() (votes int) {
	for _, r := range c.Reactions {
		votes += r.Users.Count * map[string]int{"THUMBS_UP": +1, "THUMBS_DOWN": -1}[r.Content]
	}
	return votes
}

// closer returns those of the issue's pull requests that are known to be merged. An export also
// lists one that is still open, and gh does not say which that is. Release notes that name it do.
func (issue ExportedIssue) closer(releases []learn.Release) (c learn.Closer) {
	for _, p := range issue.pulls {
		released := slices.ContainsFunc(releases, func(r learn.Release) bool { return slices.Contains(r.Named, p.Number) })
		if strings.EqualFold(p.State, "merged") || p.State == "" && released {
			c.Pulls = append(c.Pulls, p.Number)
			c.URL = p.URL
		}
	}
	return c
}

// A repoPost names a post in any of an export's repositories. The repository's name is in lower case.
type repoPost struct {
	repo string
	learn.PostID
}

// uneditedPosts returns the posts that a maintainer's command can accept as a workaround. An export
// does not say when a comment was edited, so that may have been after the command.
func uneditedPosts(issues []ExportedIssue) map[repoPost]bool {
	unedited := map[repoPost]bool{}
	for _, issue := range issues {
		for _, p := range issue.posts {
			_, id, _ := strings.Cut(p.URL, "#issuecomment-")
			comment, err := strconv.ParseInt(id, 10, 64)
			if !p.Edited && (p.Opening || err == nil) {
				unedited[repoPost{strings.ToLower(issue.Repo), learn.PostID{Issue: issue.Number, Comment: comment}}] = true
			}
		}
	}
	return unedited
}

// notes returns what the posts say, maintainers' commands among it.
func (issue ExportedIssue) notes(acceptable map[repoPost]bool) (notes []learn.Note) {
	var commands policy.Commands
	for i, p := range issue.posts {
		notes = append(notes, learn.Vet(p.Notes(), issue.Author, nil)...)
		if p.Opening || !p.Maintainer {
			continue
		}
		for _, c := range command.Parse(p.Markdown, issue.Repo) {
			said := policy.GivenCommand{Command: c, Speaker: policy.Speaker{By: p.Author, Maintainer: true}, At: p.At, CommentID: int64(i)}
			if c.Post != (learn.PostID{}) && !acceptable[repoPost{strings.ToLower(issue.Repo), c.Post}] {
				said = said.Withdraw()
			}
			commands = commands.With(said)
		}
	}
	return append(notes, commands.Fold().Notes(issue.Number, func(id int64) string { return issue.posts[id].URL })...)
}
