package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
)

// This file reads what an export says beyond the report: comments, and what closed the issue.

type pull struct {
	Number int    `json:"number"`
	URL    string `json:"url"`
}

type comment struct {
	Author      account `json:"author"`
	Association string  `json:"authorAssociation"`
	Body        string  `json:"body"`
	CreatedAt   string  `json:"createdAt"`
	URL         string  `json:"url"`
	Minimized   bool    `json:"isMinimized"`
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

func (r record) readHistory(issue *Issue) error {
	address := cmp.Or(r.HTMLURL, r.URL, fmt.Sprintf("https://github.com/%s/issues/%d", issue.Repo, issue.Number))
	h := &issue.History
	issue.posts = []learn.Post{{Repo: issue.Repo, Markdown: issue.Body, Note: learn.Note{
		Issue: issue.Number, URL: address, At: issue.CreatedAt, Opening: true, Author: issue.Author, Maintainer: maintains(r.Association),
	}}}
	for _, p := range r.Pulls {
		if p.URL == "" || issue.Repo == "" || strings.Contains(strings.ToLower(p.URL), strings.ToLower("/"+issue.Repo+"/pull/")) {
			h.Closer.Pulls, h.Closer.URL = append(h.Closer.Pulls, p.Number), cmp.Or(p.URL, address)
		}
	}
	if !issue.Closed() {
		h.Closer = learn.Closer{}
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
		if c.Author.Login == r.Author.Login && r.Author.Login != "" {
			issue.FollowUps = append(issue.FollowUps, report.FollowUp{Text: c.Body, At: at})
		}
		// With no date, there is no telling who could have read it.
		if !c.Minimized && !at.IsZero() {
			issue.posts = append(issue.posts, learn.Post{Repo: issue.Repo, Markdown: c.Body, ByBot: c.Author.isBot(), Note: learn.Note{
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

// notes returns what the posts say, maintainers' commands among it.
func (issue Issue) notes() (notes []learn.Note) {
	var commands policy.Commands
	for i, c := range issue.posts {
		said := command.Parse(c.Markdown, issue.Repo)
		if len(said) == 0 || c.Opening {
			notes = append(notes, learn.Vet(c.Notes(), nil)...)
		} else if c.Maintainer {
			for _, one := range said {
				commands = commands.With(policy.Said{Command: one, Speaker: policy.Speaker{By: c.Author, Maintainer: true}, At: c.At, CommentID: int64(i)})
			}
		}
	}
	return append(notes, commands.Fold().Notes(issue.Number, func(id int64) string { return issue.posts[id].URL })...)
}
