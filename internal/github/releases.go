package github

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// A Release is a release, or a draft of one.
type Release struct {
	Tag         string    `json:"tag_name"`
	URL         string    `json:"html_url,omitempty"`
	Notes       string    `json:"body,omitempty"`
	Draft       bool      `json:"draft,omitempty"`
	Prerelease  bool      `json:"prerelease,omitempty"`
	PublishedAt time.Time `json:"published_at,omitzero"`
}

// IsFull reports whether it is published, and not as a pre-release.
func (r Release) IsFull() bool { return !r.Draft && !r.Prerelease }

// ReleasePage fetches a page of a repository's releases, newest first. The first page is at the address "".
// GitHub lists no more than 1,000, and refuses the page after those.
func (c *Client) ReleasePage(ctx context.Context, repo, address string) (Page[Release], error) {
	return getPage[Release](ctx, c, cmp.Or(address, "repos/"+repo+"/releases?per_page=100"), "")
}

// TagContains reports whether a commit is part of a tag's history.
func (c *Client) TagContains(ctx context.Context, repo, tag, commit string) (bool, error) {
	comparison, err := call[struct {
		Status string `json:"status"`
	}](ctx, c, http.MethodGet, fmt.Sprintf("repos/%s/compare/%s...%s?per_page=1", repo, url.PathEscape(tag), url.PathEscape(commit)), nil)
	return comparison.Status == "behind" || comparison.Status == "identical", err
}

// ClosingFiles returns the paths that were changed by the pull request or the commit that closed
// an issue, or none if there are too many to list at once. A pull request that was rebased has
// several commits, so its last does not tell.
func (c *Client) ClosingFiles(ctx context.Context, repo string, closing Closing) (paths []string, err error) {
	var files []Change
	if closing.Pull != 0 {
		files, err = call[[]Change](ctx, c, http.MethodGet, changesPage(IssueName{repo, closing.Pull}), nil)
	} else {
		files, err = c.commitChanges(ctx, repo, closing.Commit)
	}
	const fullPage = 100
	if err != nil || len(files) >= fullPage {
		return nil, err
	}
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	return paths, nil
}

func (c *Client) commitChanges(ctx context.Context, repo, commit string) ([]Change, error) {
	changed, err := call[struct {
		Files []Change `json:"files"`
	}](ctx, c, http.MethodGet, "repos/"+repo+"/commits/"+url.PathEscape(commit), nil)
	return changed.Files, err
}
