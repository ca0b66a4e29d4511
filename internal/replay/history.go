package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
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

// A post is a comment as the App and the Action get it.
type post struct {
	github.Comment

	byMaintainer bool
}

// undated is when an issue was reopened, or a comment edited. An export does not say, so it may be after anything.
var undated = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// maintains stands in for asking GitHub about someone's rights.
func maintains(association string) bool {
	return slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, association)
}

// isBot goes by the name, since gh leaves "[bot]" off a comment's author.
func (a account) isBot() bool {
	return a.Bot || a.Login == "github-actions" || a.Login == "stale" || strings.HasSuffix(a.Login, "[bot]") || strings.HasPrefix(a.Login, "app/")
}

func (r record) readHistory(issue *ExportedIssue) error {
	issue.address = cmp.Or(r.HTMLURL, r.URL, fmt.Sprintf("https://github.com/%s/issues/%d", issue.Repo, issue.Number))
	issue.byMaintainer = maintains(r.Association)
	for _, p := range r.Pulls {
		own := p.URL == "" || issue.Repo == "" || strings.Contains(strings.ToLower(p.URL), strings.ToLower("/"+issue.Repo+"/pull/"))
		if own && issue.Closed() {
			p.URL = cmp.Or(p.URL, issue.address)
			issue.pulls = append(issue.pulls, p)
		}
	}
	if strings.EqualFold(cmp.Or(r.Reason, r.ReasonREST), "reopened") {
		issue.History.ReopenedAt = undated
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
		p := post{c.asOnGitHub(at, issue.address), maintains(c.Association)}
		if r.Author.Login != "" && triage.IsFollowUp(p.Comment, github.Account{Login: r.Author.Login}) {
			issue.FollowUps = append(issue.FollowUps, report.FollowUp{Text: c.Body, At: at})
		}
		// With no date, there is no telling who could have read it.
		if !at.IsZero() {
			issue.posts = append(issue.posts, p)
		}
	}
	return nil
}

func (c comment) asOnGitHub(at time.Time, issueURL string) github.Comment {
	g := github.Comment{Body: c.Body, User: github.Account{Login: c.Author.Login}, CreatedAt: at, URL: cmp.Or(c.URL, issueURL)}
	if c.Author.isBot() {
		g.User.Type = "Bot"
	}
	if c.Edited {
		g.UpdatedAt = undated
	}
	for _, r := range c.Reactions {
		switch r.Content {
		case "THUMBS_UP":
			g.Reactions.Up += r.Users.Count
		case "THUMBS_DOWN":
			g.Reactions.Down += r.Users.Count
		}
	}
	return g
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
		repo := strings.ToLower(issue.Repo)
		unedited[repoPost{repo, learn.PostID{Issue: issue.Number}}] = true
		for _, p := range issue.posts {
			_, id, _ := strings.Cut(p.URL, "#issuecomment-")
			if comment, err := strconv.ParseInt(id, 10, 64); err == nil && !p.Edited() {
				unedited[repoPost{repo, learn.PostID{Issue: issue.Number, Comment: comment}}] = true
			}
		}
	}
	return unedited
}

// notes returns what the posts say, maintainers' commands among it.
func (issue ExportedIssue) notes(acceptable map[repoPost]bool) []learn.Note {
	opening := learn.Post{Repo: issue.Repo, Markdown: issue.Body, Note: learn.Note{
		Issue: issue.Number, URL: issue.address, At: issue.CreatedAt, Opening: true, Author: issue.Author, Maintainer: issue.byMaintainer,
	}}
	notes := learn.Vet(opening.Notes(), issue.Author, nil)
	var commands policy.Commands
	for i, p := range issue.posts {
		own := triage.NotesIn(p.Comment, github.IssueName{Repo: issue.Repo, Number: issue.Number})
		notes = append(notes, learn.Vet(own, issue.Author, map[string]bool{p.User.Login: p.byMaintainer})...)
		if !p.byMaintainer {
			continue
		}
		pending, _ := triage.CommandsIn(p.Comment, issue.Repo)
		for _, c := range pending.Commands {
			said := policy.GivenCommand{Command: c, Speaker: policy.Speaker{By: p.User.Login, Maintainer: true}, At: p.CreatedAt, CommentID: int64(i + 1)}
			if c.Post != (learn.PostID{}) && !acceptable[repoPost{strings.ToLower(issue.Repo), c.Post}] {
				said = said.Withdraw()
			}
			commands = commands.With(said)
		}
	}
	return append(notes, commands.Fold().Notes(issue.Number, func(id int64) string { return issue.posts[id-1].URL })...)
}
