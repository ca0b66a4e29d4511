package github

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"

	gogithub "github.com/google/go-github/v62/github"
)

// A Client calls GitHub as one installation.
type Client struct{ api *gogithub.Client }

// An IssueName locates an issue for the API.
type IssueName struct {
	Repo   string // OWNER/NAME
	Number int
}

func (n IssueName) String() string { return fmt.Sprintf("%s#%d", n.Repo, n.Number) }

func (n IssueName) path() string { return fmt.Sprintf("repos/%s/issues/%d", n.Repo, n.Number) }

func (n IssueName) commentPath(id int64) string {
	return fmt.Sprintf("repos/%s/issues/comments/%d", n.Repo, id)
}

// Issue fetches an issue.
func (c *Client) Issue(ctx context.Context, name IssueName) (Issue, error) {
	issue, _, err := call[Issue](ctx, c, http.MethodGet, name.path(), nil)
	return issue, err
}

// Comments fetches all of an issue's comments, oldest first.
func (c *Client) Comments(ctx context.Context, name IssueName) ([]Comment, error) {
	var all []Comment
	for next := name.path() + "/comments?per_page=100"; next != ""; {
		page, following, err := call[[]Comment](ctx, c, http.MethodGet, next, nil)
		if err != nil {
			return nil, err
		}
		all, next = append(all, page...), following
	}
	return all, nil
}

// PostComment adds a comment. It is the one call that is not safe to repeat.
func (c *Client) PostComment(ctx context.Context, name IssueName, body string) (Comment, error) {
	comment, _, err := call[Comment](ctx, c, http.MethodPost, name.path()+"/comments", &request{Body: body})
	return comment, err
}

// EditComment replaces a comment's text.
func (c *Client) EditComment(ctx context.Context, name IssueName, id int64, body string) error {
	return c.send(ctx, http.MethodPatch, name.commentPath(id), &request{Body: body})
}

// DeleteComment deletes a comment, if it is still there.
func (c *Client) DeleteComment(ctx context.Context, name IssueName, id int64) error {
	return unlessMissing(c.send(ctx, http.MethodDelete, name.commentPath(id), nil))
}

// AddLabels adds to an issue's labels, and leaves the others be.
func (c *Client) AddLabels(ctx context.Context, name IssueName, labels []string) error {
	return c.send(ctx, http.MethodPost, name.path()+"/labels", &request{Labels: labels})
}

// RemoveLabel removes a label, if the issue still has it. go-github's own
// method does not escape the name, and would remove "c" for "c#".
func (c *Client) RemoveLabel(ctx context.Context, name IssueName, label string) error {
	return unlessMissing(c.send(ctx, http.MethodDelete, name.path()+"/labels/"+url.PathEscape(label), nil))
}

func unlessMissing(err error) error {
	if Missing(err) {
		return nil
	}
	return err
}

// A request is the body of a write.
type request struct {
	Body   string   `json:"body,omitempty"`
	Labels []string `json:"labels,omitempty"`
}

// send makes a call whose answer is of no interest.
func (c *Client) send(ctx context.Context, method, path string, body *request) error {
	_, _, err := c.do(ctx, method, path, body)
	return err
}

// call makes a call and decodes its answer. For a list, next is the address of
// the following page, if there is one.
func call[T any](ctx context.Context, c *Client, method, path string, body *request) (answer T, next string, err error) {
	data, next, err := c.do(ctx, method, path, body)
	if err == nil {
		err = decode(data, &answer)
	}
	return answer, next, err
}

var nextLink = regexp.MustCompile(`<([^>]+)>; *rel="next"`)

func (c *Client) do(ctx context.Context, method, path string, body *request) (data []byte, next string, err error) {
	req, err := c.api.NewRequest(method, path, nil)
	if body != nil {
		req, err = c.api.NewRequest(method, path, body)
	}
	if err != nil {
		return nil, "", err
	}
	if req.URL.Host != c.api.BaseURL.Host {
		return nil, "", fmt.Errorf("not following a link to %s with the installation's token", req.URL.Host)
	}
	var answer bytes.Buffer
	resp, err := c.api.Do(ctx, req, &answer)
	if spent, ok := errors.AsType[*gogithub.RateLimitError](err); ok {
		return nil, "", until(spent.Rate.Reset.Time) // The last answer left no calls, so none was made.
	} else if err != nil {
		return nil, "", err
	}
	// The link is followed as it stands: it can hold a cursor that go-github drops.
	if m := nextLink.FindStringSubmatch(resp.Header.Get("Link")); m != nil {
		next = m[1]
	}
	return answer.Bytes(), next, nil
}
