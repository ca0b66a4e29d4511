package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	gogithub "github.com/google/go-github/v62/github"
)

// Repository fetches a repository by its id, whatever it is called by now.
func (c *Client) Repository(ctx context.Context, id int64) (Repository, error) {
	return call[Repository](ctx, c, http.MethodGet, fmt.Sprint("repositories/", id), nil)
}

// Repositories lists those that the installation covers.
func (c *Client) Repositories(ctx context.Context) ([]Repository, error) {
	return getAll[Repository](ctx, c, "installation/repositories?per_page=100", "repositories")
}

// CanTriage reports whether someone has triage rights or more in a repository.
func (c *Client) CanTriage(ctx context.Context, repo, login string) (bool, error) {
	rights, err := call[struct {
		// Permission shows maintain as write, and triage as read.
		Permission string `json:"permission"`
		Role       string `json:"role_name"`
		User       struct {
			// Permissions tell what a custom role is built on.
			Permissions map[string]bool `json:"permissions"`
		} `json:"user"`
	}](ctx, c, http.MethodGet, "repos/"+repo+"/collaborators/"+url.PathEscape(login)+"/permission", nil)
	return rights.Permission == "admin" || rights.Permission == "write" || rights.Role == "triage" || rights.User.Permissions["triage"], unlessMissing(err)
}

// HasLabel reports whether a repository has a label.
func (c *Client) HasLabel(ctx context.Context, repo, name string) (bool, error) {
	err := c.send(ctx, http.MethodGet, "repos/"+repo+"/labels/"+url.PathEscape(name), nil)
	return err == nil, unlessMissing(err)
}

// CreateLabel creates a label in a repository.
func (c *Client) CreateLabel(ctx context.Context, repo, name, colour, description string) error {
	return c.send(ctx, http.MethodPost, "repos/"+repo+"/labels", gogithub.Label{Name: &name, Color: &colour, Description: &description})
}
