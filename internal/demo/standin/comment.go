package standin

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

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

// BotComments returns the comments that the App or a workflow wrote.
func (s State) BotComments() []Comment {
	return filter(s.Comments, func(c Comment) bool { return c.Author == BotLogin || c.Author == WorkflowLogin })
}

// FindComment returns one of the issue's comments, or nil.
func (i *HostedIssue) FindComment(id int64) *Comment {
	if at := slices.IndexFunc(i.Comments, func(c Comment) bool { return c.ID == id }); at >= 0 {
		return &i.Comments[at]
	}
	return nil
}

// Comment adds a comment.
func (i *HostedIssue) Comment(by, body string) Comment {
	now := Now()
	c := Comment{ID: i.Repo.hub.NextID(), Author: by, Body: body, CreatedAt: now, UpdatedAt: now}
	i.Comments = append(i.Comments, c)
	i.UpdatedAt = now
	i.Emit("issue_comment", "created", by, Object{"comment": i.commentJSON(c)})
	return c
}

// EditComment replaces the text of one of the issue's comments.
func (i *HostedIssue) EditComment(by string, c *Comment, body string) {
	changes := bodyChange(c.Body)
	c.Body = body
	c.UpdatedAt = Now()
	c.Editor = by
	i.Emit("issue_comment", "edited", by, Object{"comment": i.commentJSON(*c), "changes": changes})
}

// DeleteComment deletes one of the issue's comments.
func (i *HostedIssue) DeleteComment(by string, c Comment) {
	i.Comments = filter(i.Comments, func(other Comment) bool { return other.ID != c.ID })
	if by != c.Author {
		i.Timeline = append(i.Timeline, TimelineEvent{Kind: "comment_deleted", Actor: by, CommentAuthor: c.Author, CreatedAt: Now()})
	}
	i.Emit("issue_comment", "deleted", by, Object{"comment": i.commentJSON(c)})
}

// CommentURL returns the address of one of the issue's comments or, for 0, of the issue.
func (i *HostedIssue) CommentURL(id int64) string {
	if id == 0 {
		return i.url()
	}
	return fmt.Sprint(i.url(), "#issuecomment-", id)
}

func (i *HostedIssue) commentJSON(c Comment) Object {
	reactions := map[string]int{"+1": 0, "-1": 0}
	if c.Reaction != "" {
		reactions[c.Reaction]++
	}
	j := Object{
		"id": c.ID, "node_id": fmt.Sprint(commentNode, c.ID), "html_url": i.CommentURL(c.ID),
		"body": c.Body, "user": i.Repo.hub.account(c.Author), "performed_via_github_app": appOf(c.Author),
		"reactions": reactions, "created_at": c.CreatedAt, "updated_at": c.UpdatedAt,
	}
	if c.HiddenAs != "" {
		j["minimized"] = Object{"reason": c.HiddenAs}
	}
	i.Repo.hub.Outgoing("", j)
	return j
}

// appOf returns the App that has a login, or nil for a person's.
func appOf(login string) Object {
	slug, isApp := strings.CutSuffix(login, "[bot]")
	switch {
	case !isApp:
		return nil
	case login == BotLogin:
		return Object{"id": AppID, "slug": slug}
	default:
		return Object{"id": AppID + 1, "slug": slug}
	}
}
