package github

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

// A Commit is a commit's hash and the first line of its message.
type Commit struct {
	SHA, Message string
	Parents      []string
}

// Commits returns the latest commits that lead to a ref, or for "" to the default branch, newest
// first. With a path, they are those that touched it.
func (c *Client) Commits(ctx context.Context, repo, ref, path string, most int) (commits []Commit, _ error) {
	query := url.Values{"per_page": {fmt.Sprint(most)}}
	for name, value := range map[string]string{"sha": ref, "path": path} {
		if value != "" {
			query.Set(name, value)
		}
	}
	listed, err := call[[]struct {
		SHA    string `json:"sha"`
		Commit struct {
			Message string `json:"message"`
		} `json:"commit"`
		Parents []struct {
			SHA string `json:"sha"`
		} `json:"parents"`
	}](ctx, c, http.MethodGet, "repos/"+repo+"/commits?"+query.Encode(), nil)
	for _, one := range listed {
		c := Commit{SHA: one.SHA, Message: one.Commit.Message}
		for _, parent := range one.Parents {
			c.Parents = append(c.Parents, parent.SHA)
		}
		commits = append(commits, c)
	}
	return commits, err
}

// Archive opens a commit's files as a tar.gz. GitHub redirects to another host for that, which
// is not given the token: for a private repository, the address has one of its own.
func (c *Client) Archive(ctx context.Context, repo, commit string) (io.ReadCloser, error) {
	err := c.send(ctx, http.MethodGet, "repos/"+repo+"/tarball/"+url.PathEscape(commit), nil)
	redirect, ok := errors.AsType[*Error](err)
	if !ok || redirect.Status != http.StatusFound {
		return nil, errors.Join(errors.New("GitHub did not say where the archive is"), err)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, redirect.location, nil)
	if err != nil {
		return nil, errors.New("GitHub gave a malformed address for the archive")
	}
	// A transport's errors, unlike a client's, do not have that address in them.
	resp, err := statedErrors{}.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	return resp.Body, nil
}
