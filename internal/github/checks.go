package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	gogithub "github.com/google/go-github/v62/github"
)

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
	runs, err := getAll[struct {
		ExternalID string     `json:"external_id"`
		Pulls      []numbered `json:"pull_requests"`
	}](ctx, c, fmt.Sprintf("repos/%s/commits/%s/check-runs?per_page=100&app_id=%d", repo, url.PathEscape(commit), c.app.ID), "check_runs")
	for _, run := range runs {
		if number, err := strconv.Atoi(run.ExternalID); err == nil {
			return number, nil
		}
		if len(run.Pulls) > 0 { // An earlier release made this one.
			return run.Pulls[0].Number, nil
		}
	}
	return 0, err
}
