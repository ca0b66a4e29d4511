package github

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"

	gogithub "github.com/google/go-github/v62/github"
)

// An IssueName locates an issue for the API.
type IssueName struct {
	Repo   string // OWNER/NAME
	Number int
}

func (n IssueName) String() string { return fmt.Sprintf("%s#%d", n.Repo, n.Number) }

func (n IssueName) path() string { return fmt.Sprintf("repos/%s/issues/%d", n.Repo, n.Number) }

func (n IssueName) commentsPage() string { return n.path() + "/comments?per_page=100" }

func (n IssueName) commentPath(id int64) string {
	return fmt.Sprintf("repos/%s/issues/comments/%d", n.Repo, id)
}

// Issue fetches an issue.
func (c *Client) Issue(ctx context.Context, name IssueName) (Issue, error) {
	return call[Issue](ctx, c, http.MethodGet, name.path(), nil)
}

// IssuePage fetches a page of a repository's issues and pull requests, oldest
// first. The first page is at the address "".
func (c *Client) IssuePage(ctx context.Context, repo, address string) (Page[Issue], error) {
	return getPage[Issue](ctx, c, cmp.Or(address, issuesPage(repo)), "")
}

// UpdatedPage is IssuePage for those that were updated since a time. They are in
// the order of filing, which an update during the listing does not change.
func (c *Client) UpdatedPage(ctx context.Context, repo string, since time.Time, address string) (Page[Issue], error) {
	return getPage[Issue](ctx, c, cmp.Or(address, issuesPage(repo)+"&since="+since.UTC().Format(time.RFC3339)), "")
}

// LatestBy fetches the first page of the issues and pull requests that someone opened, newest first.
func (c *Client) LatestBy(ctx context.Context, repo, login string) (Page[Issue], error) {
	return getPage[Issue](ctx, c, "repos/"+repo+"/issues?state=all&per_page=100&creator="+url.QueryEscape(login), "")
}

// OpenIssue files an issue. It is not safe to repeat.
func (c *Client) OpenIssue(ctx context.Context, repo, title, body string) (Issue, error) {
	return call[Issue](ctx, c, http.MethodPost, "repos/"+repo+"/issues", gogithub.IssueRequest{Title: &title, Body: &body})
}

// EditIssue replaces an issue's body, and changes nothing else.
func (c *Client) EditIssue(ctx context.Context, name IssueName, body string) error {
	return c.send(ctx, http.MethodPatch, name.path(), gogithub.IssueRequest{Body: &body})
}

func issuesPage(repo string) string {
	return "repos/" + repo + "/issues?state=all&sort=created&direction=asc&per_page=100"
}

// CommentPage fetches a page of an issue's comments, oldest first.
func (c *Client) CommentPage(ctx context.Context, name IssueName, address string) (Page[Comment], error) {
	return getPage[Comment](ctx, c, cmp.Or(address, name.commentsPage()), "")
}

// Comments fetches all of an issue's comments, oldest first.
func (c *Client) Comments(ctx context.Context, name IssueName) ([]Comment, error) {
	return getAll[Comment](ctx, c, name.commentsPage(), "")
}

// PostComment adds a comment. It is not safe to repeat.
func (c *Client) PostComment(ctx context.Context, name IssueName, body string) (Comment, error) {
	return call[Comment](ctx, c, http.MethodPost, name.path()+"/comments", gogithub.IssueComment{Body: &body})
}

// EditComment replaces a comment's text.
func (c *Client) EditComment(ctx context.Context, name IssueName, id int64, body string) error {
	return c.send(ctx, http.MethodPatch, name.commentPath(id), gogithub.IssueComment{Body: &body})
}

// DeleteComment deletes a comment, if it is still there.
func (c *Client) DeleteComment(ctx context.Context, name IssueName, id int64) error {
	return unlessMissing(c.send(ctx, http.MethodDelete, name.commentPath(id), nil))
}

// React gives a comment a thumbs-up, if it is still there.
func (c *Client) React(ctx context.Context, name IssueName, id int64) error {
	return unlessMissing(c.send(ctx, http.MethodPost, name.commentPath(id)+"/reactions", gogithub.Reaction{Content: new("+1")}))
}

// AddLabels adds to an issue's labels, and leaves the others be.
func (c *Client) AddLabels(ctx context.Context, name IssueName, labels []string) error {
	return c.send(ctx, http.MethodPost, name.path()+"/labels", map[string][]string{"labels": labels})
}

// RemoveLabel removes a label, if the issue still has it. go-github's own
// method does not escape the name, and would remove "c" for "c#".
func (c *Client) RemoveLabel(ctx context.Context, name IssueName, label string) error {
	return unlessMissing(c.send(ctx, http.MethodDelete, name.path()+"/labels/"+url.PathEscape(label), nil))
}
