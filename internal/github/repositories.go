package github

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	gogithub "github.com/google/go-github/v62/github"
)

// Repository fetches a repository by its id, whatever it is called by now.
func (c *Client) Repository(ctx context.Context, id int64) (Repository, error) {
	return call[Repository](ctx, c, http.MethodGet, fmt.Sprint("repositories/", id), nil)
}

// Repositories lists those that the installation covers.
func (c *Client) Repositories(ctx context.Context) ([]Repository, error) {
	return getAllUnder[Repository](ctx, c, "installation/repositories?per_page=100", "repositories")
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
	file, err := call[struct {
		Size    int    `json:"size"`
		Content string `json:"content"`
	}](ctx, c, http.MethodGet, contentsAt(repo, path, commit), nil)
	if err != nil {
		return File{}, err
	}
	content, err := base64.StdEncoding.DecodeString(file.Content)
	return File{max(file.Size, len(content)), content}, err
}

// A Check is the result of checking a commit. It fails if it has annotations.
type Check struct {
	Name, Commit   string
	Title, Summary string
	Annotations    []Annotation
	// Warns keeps a check that passes from being shown as green.
	Warns bool
}

// An Annotation is a failure at a line of a file.
type Annotation struct {
	Path    string
	Line    int
	Message string
}

// maxAnnotations is the most that GitHub takes in one call.
const maxAnnotations = 50

// CreateCheck adds a completed check run to a pull request's commit.
func (c *Client) CreateCheck(ctx context.Context, pull IssueName, check Check) error {
	run := gogithub.CreateCheckRunOptions{
		Name: check.Name, ExternalID: new(strconv.Itoa(pull.Number)), HeadSHA: check.Commit, Status: new("completed"), Conclusion: new("success"),
		Output: &gogithub.CheckRunOutput{Title: &check.Title, Summary: &check.Summary},
	}
	if check.Warns {
		run.Conclusion = new("neutral")
	}
	for _, a := range check.Annotations[:min(len(check.Annotations), maxAnnotations)] {
		run.Conclusion = new("failure")
		run.Output.Annotations = append(run.Output.Annotations, &gogithub.CheckRunAnnotation{
			Path: &a.Path, StartLine: &a.Line, EndLine: &a.Line, AnnotationLevel: new("failure"), Message: &a.Message,
		})
	}
	return c.send(ctx, http.MethodPost, "repos/"+pull.Repo+"/check-runs", run)
}

// CheckedPull returns the pull request for which the bot checked a commit, or 0. GitHub itself
// does not say that for one from a fork, so each check run has the number in its external_id.
func (c *Client) CheckedPull(ctx context.Context, repo, commit string) (int, error) {
	runs, err := getAllUnder[struct {
		ExternalID string     `json:"external_id"`
		Pulls      []numbered `json:"pull_requests"`
	}](ctx, c, fmt.Sprintf("repos/%s/commits/%s/check-runs?per_page=100&app_id=%d", repo, url.PathEscape(commit), c.app.ID), "check_runs")
	for _, run := range runs {
		if number, err := strconv.Atoi(run.ExternalID); err == nil {
			return number, nil
		} else if len(run.Pulls) > 0 { // An earlier release made this one.
			return run.Pulls[0].Number, nil
		}
	}
	return 0, err
}
