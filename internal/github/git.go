package github

import (
	"context"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
)

// An Entry is a file or a folder in a repository.
type Entry struct {
	Path string `json:"path"`
	Type string `json:"type"`
	SHA  string `json:"sha"`
	Size int    `json:"size"`
}

// Folder returns the git id of a folder at the top of the default branch, or ""
// if there is none.
func (c *Client) Folder(ctx context.Context, repo, name string) (string, error) {
	entries, err := call[[]Entry](ctx, c, http.MethodGet, "repos/"+repo+"/contents/", nil)
	for _, e := range entries {
		if e.Path == name && e.Type == "dir" {
			return e.SHA, nil
		}
	}
	return "", err
}

// List lists a folder at a commit or, for "", on the default branch.
func (c *Client) List(ctx context.Context, repo, folder, commit string) ([]Entry, error) {
	return call[[]Entry](ctx, c, http.MethodGet, contentsAt(repo, folder, commit), nil)
}

// Files lists the files in a git tree and its subtrees.
func (c *Client) Files(ctx context.Context, repo, tree string) (files []Entry, err error) {
	listing, err := call[struct {
		Entries   []Entry `json:"tree"`
		Truncated bool    `json:"truncated"`
	}](ctx, c, http.MethodGet, "repos/"+repo+"/git/trees/"+tree+"?recursive=1", nil)
	if listing.Truncated {
		return nil, errors.New("the folder has more files than GitHub will list")
	}
	for _, e := range listing.Entries {
		if e.Type == "blob" {
			files = append(files, e)
		}
	}
	return files, err
}

// A File is a file in a repository.
type File struct {
	Size int
	// Content is empty for a file over a megabyte.
	Content []byte
}

func contentsPath(repo, path string) string {
	return (&url.URL{Path: "repos/" + repo + "/contents/" + path}).EscapedPath()
}

func contentsAt(repo, path, commit string) string {
	if commit == "" {
		return contentsPath(repo, path)
	}
	return contentsPath(repo, path) + "?ref=" + url.QueryEscape(commit)
}

// File fetches a file at a commit or a branch or, for "", from the default branch.
func (c *Client) File(ctx context.Context, repo, path, commit string) (File, error) {
	return c.getFile(ctx, contentsAt(repo, path, commit))
}

func (c *Client) getFile(ctx context.Context, address string) (File, error) {
	file, err := call[struct {
		Size    int    `json:"size"`
		Content string `json:"content"`
	}](ctx, c, http.MethodGet, address, nil)
	if err != nil {
		return File{}, err
	}
	content, err := base64.StdEncoding.DecodeString(file.Content)
	return File{max(file.Size, len(content)), content}, err
}

// Blob fetches a file by its git id.
func (c *Client) Blob(ctx context.Context, repo, sha string) ([]byte, error) {
	file, err := c.getFile(ctx, "repos/"+repo+"/git/blobs/"+sha)
	return file.Content, err
}

// BranchHead returns a branch's latest commit, or "" if there is no such branch.
func (c *Client) BranchHead(ctx context.Context, repo, branch string) (string, error) {
	ref, err := call[struct {
		Object struct {
			SHA string `json:"sha"`
		} `json:"object"`
	}](ctx, c, http.MethodGet, "repos/"+repo+"/git/ref/heads/"+branch, nil)
	return ref.Object.SHA, unlessMissing(err)
}

// CreateBranch starts a branch at a commit.
func (c *Client) CreateBranch(ctx context.Context, repo, branch, commit string) error {
	return c.send(ctx, http.MethodPost, "repos/"+repo+"/git/refs", map[string]string{"ref": "refs/heads/" + branch, "sha": commit})
}

// AddFile commits a new file to a branch.
func (c *Client) AddFile(ctx context.Context, repo, branch, path, content, message string) error {
	return c.send(ctx, http.MethodPut, contentsPath(repo, path), map[string]string{
		"branch": branch, "message": message, "content": base64.StdEncoding.EncodeToString([]byte(content)),
	})
}
