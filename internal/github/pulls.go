package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// A Change is what a pull request does to one file.
type Change struct {
	Path   string `json:"filename"`
	Status string `json:"status"`
	// Previous is the old path of a file that is renamed or copied.
	Previous string `json:"previous_filename"`
}

// Removed reports whether the file is deleted.
func (c Change) Removed() bool { return c.Status == "removed" }

// Renamed reports whether the file at Previous is gone.
func (c Change) Renamed() bool { return c.Status == "renamed" }

// Changes lists the files that a pull request changes.
func (c *Client) Changes(ctx context.Context, pull IssueName) ([]Change, error) {
	return getAll[Change](ctx, c, changesPage(pull), "")
}

func changesPage(pull IssueName) string {
	return fmt.Sprintf("repos/%s/pulls/%d/files?per_page=100", pull.Repo, pull.Number)
}

// Head returns the latest commit of a pull request.
func (c *Client) Head(ctx context.Context, pull IssueName) (string, error) {
	answer, err := call[struct {
		Head struct {
			SHA string `json:"sha"`
		} `json:"head"`
	}](ctx, c, http.MethodGet, fmt.Sprintf("repos/%s/pulls/%d", pull.Repo, pull.Number), nil)
	return answer.Head.SHA, err
}

type numbered struct {
	Number int `json:"number"`
}

// PullFrom returns the latest pull request from a branch, open or not, or 0.
func (c *Client) PullFrom(ctx context.Context, repo, branch string) (int, error) {
	owner, _, _ := strings.Cut(repo, "/")
	pulls, err := call[[]numbered](ctx, c, http.MethodGet, "repos/"+repo+"/pulls?state=all&head="+url.QueryEscape(owner+":"+branch), nil)
	if len(pulls) == 0 {
		return 0, err
	}
	return pulls[0].Number, nil
}

// A NewPull is a pull request to be opened.
type NewPull struct {
	Title string `json:"title"`
	Body  string `json:"body"`
	Head  string `json:"head"`
	Base  string `json:"base"`
}

// OpenPull opens a pull request, and returns its number.
func (c *Client) OpenPull(ctx context.Context, repo string, pull NewPull) (int, error) {
	opened, err := call[numbered](ctx, c, http.MethodPost, "repos/"+repo+"/pulls", pull)
	return opened.Number, err
}
