package github

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// A Post is a comment, or an issue's opening post.
type Post struct {
	// Text is empty if there is no such post, or it is hidden.
	Text      string
	UpdatedAt time.Time
	// Changed is set if the text may have been another at the time that was asked about.
	Changed bool
}

// Post fetches one of an issue's comments or, for 0, its opening post, and finds out whether
// it has changed since some time.
func (c *Client) Post(ctx context.Context, name IssueName, commentID int64, since time.Time) (post Post, err error) {
	if commentID == 0 {
		post, err = c.openingPost(ctx, name, since)
	} else {
		post, err = c.comment(ctx, name, commentID, since)
	}
	if Missing(err) || Refused(err, http.StatusMovedPermanently) {
		return Post{}, nil
	}
	return post, err
}

func (c *Client) comment(ctx context.Context, name IssueName, id int64, since time.Time) (Post, error) {
	comments, err := c.Comments(ctx, name)
	if err != nil {
		return Post{}, fmt.Errorf("fetching the comments of %s: %w", name, err)
	}
	for _, comment := range comments {
		// A pull request's comments are listed under its number too, but no event tells of their edits.
		if comment.ID == id && !strings.Contains(comment.URL, "/pull/") {
			return Post{comment.Text(), comment.UpdatedAt, comment.UpdatedAt.After(since)}, nil
		}
	}
	return Post{}, nil
}

func (c *Client) openingPost(ctx context.Context, name IssueName, since time.Time) (Post, error) {
	issue, err := c.Issue(ctx, name)
	if err != nil {
		return Post{}, fmt.Errorf("fetching %s: %w", name, err)
	}
	if issue.PullRequest != nil {
		return Post{}, nil
	}
	post := Post{Text: issue.Body, UpdatedAt: issue.UpdatedAt}
	if !issue.UpdatedAt.After(since) {
		return post, nil
	}
	// That time also moves with each comment and label.
	editedAt, err := c.lastEditedAt(ctx, name)
	withheld := Refused(err, http.StatusOK)
	if err != nil && !withheld {
		return Post{}, fmt.Errorf("asking when %s was edited: %w", name, err)
	}
	post.Changed = withheld || editedAt.After(since)
	return post, nil
}
