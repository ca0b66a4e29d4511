package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"

	gogithub "github.com/google/go-github/v62/github"

	"github.com/dejaplan/dejaplan/internal/action"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/step"
)

// A scratch is the repository under trial, with how to undo each thing that has been done to it.
type scratch struct {
	config

	// api does what a maintainer does. bot is Dejaplan's own client, whose reading of GitHub is on trial.
	api         *gogithub.Client
	bot         *github.Client
	owner, name string
	branch      string

	// labels and lastRun are from before the trial.
	labels  []*gogithub.Label
	lastRun int64

	undos []undo
}

type undo struct {
	what string
	do   func(context.Context) (*gogithub.Response, error)
}

// open returns the repository, unless it may be someone's real one, or is unfit for the trial. It changes nothing.
func open(ctx context.Context, c config) (*scratch, error) {
	s := &scratch{config: c, api: gogithub.NewClient(nil).WithAuthToken(c.token)}
	s.owner, s.name, _ = strings.Cut(c.repo, "/")
	switch {
	case s.owner == "" || s.name == "":
		return nil, errors.New("name a scratch repository as OWNER/NAME")
	case c.token == "":
		return nil, errors.New("GITHUB_TOKEN is not set; it must be an administrator's of the scratch repository, and be allowed to change workflows")
	}
	var errURL, errClient error
	s.api.BaseURL, errURL = url.Parse(strings.TrimSuffix(c.apiURL, "/") + "/")
	s.bot, errClient = github.NewWorkflowClient(c.apiURL, "", c.token, nil)
	if err := cmp.Or(errURL, errClient); err != nil {
		return nil, fmt.Errorf("GITHUB_API_URL: %w", err)
	}
	if err := s.checkFit(ctx); err != nil {
		return nil, fmt.Errorf("not using %s: %w", c.repo, err)
	}

	runs, errRuns := s.runs(ctx)
	if len(runs) > 0 {
		s.lastRun = runs[0].GetID()
	}
	labels, errLabels := s.listLabels(ctx)
	s.labels = labels
	return s, cmp.Or(errRuns, errLabels)
}

func (s *scratch) checkFit(ctx context.Context) error {
	repo, _, err := s.api.Repositories.Get(ctx, s.owner, s.name)
	if err != nil {
		return err
	}
	s.branch = repo.GetDefaultBranch()
	for address, more := "", true; more; more = address != "" {
		page, err := s.bot.IssuePage(ctx, s.repo, address)
		if err != nil {
			return fmt.Errorf("listing its issues: %w", err)
		}
		if slices.ContainsFunc(page.Items, func(i github.Issue) bool { return i.PullRequest == nil }) {
			return errors.New("it has issues; use a new, empty repository")
		}
		address = page.Next
	}
	releases, err := s.bot.ReleasePage(ctx, s.repo, "")
	switch {
	case err != nil:
		return fmt.Errorf("listing its releases: %w", err)
	case len(releases.Items) > 0:
		return errors.New("it has releases; use a new, empty repository")
	case report.ProviderOf(s.repo) == "":
		return errors.New("only a provider's releases fix its bugs, so give it a name such as terraform-provider-scratch")
	case repo.GetPrivate():
		return errors.New("it is private, so its workflow could not download the Action's release from it")
	case !repo.GetPermissions()["admin"]:
		return errors.New("the token is not an administrator's, so it could not delete the issues afterwards")
	}
	return nil
}

// releaseWorkflow has the name that Dejaplan's workflow follows, but for its letter case.
const releaseWorkflow = `name: RELEASE
on: {release: {types: [published]}}
permissions: {}
jobs: {nothing: {runs-on: ubuntu-latest, steps: [run: "true"]}}
`

// install publishes the Action in the repository, and adds the workflow that uses it by its commit.
func (s *scratch) install(ctx context.Context) error {
	s.say("Building the Action, and publishing it in %s.", s.repo)
	assets, err := s.build(ctx)
	if err != nil {
		return err
	}
	commit, err := s.copyFiles(ctx, s.checkout, "action.yml", "scripts/action-download")
	if err != nil {
		return err
	}
	if err := s.publish(ctx, &gogithub.RepositoryRelease{TagName: new(actionVersion), TargetCommitish: &commit}, assets); err != nil {
		return err
	}

	dir, err := os.MkdirTemp("", "dejaplan-live-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // It is a temporary folder.
	cmd := exec.CommandContext(ctx, "go", "run", "./cmd/bot", "init", "--action", s.repo+"@"+commit+" # "+actionVersion, dir)
	cmd.Dir = s.checkout
	if printed, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("bot init: %w\n%s", err, printed)
	}
	if _, err := s.addFile(ctx, "", ".github/dejaplan.yml", "first_aid: true\nrelease_notices: true\n"); err != nil {
		return err
	}
	if _, err := s.addFile(ctx, "", ".github/workflows/release.yml", releaseWorkflow); err != nil {
		return err
	}
	_, err = s.copyFiles(ctx, dir, action.WorkflowPaths()[0])
	return err
}

// copyFiles commits some of a folder's files to the default branch, and returns the last commit.
func (s *scratch) copyFiles(ctx context.Context, dir string, paths ...string) (commit string, _ error) {
	for _, path := range paths {
		content, err := fs.ReadFile(os.DirFS(dir), path)
		if err != nil {
			return "", err
		}
		commit, err = s.addFile(ctx, "", path, string(content))
		if err != nil {
			return "", err
		}
	}
	return commit, nil
}

// addFile commits a file to a branch or, for "", to the default one. GitHub refuses to replace a file in this way.
func (s *scratch) addFile(ctx context.Context, branch, path, content string) (commit string, _ error) {
	file := &gogithub.RepositoryContentFileOptions{Message: new("Add " + path), Content: []byte(content)}
	if branch != "" {
		file.Branch = &branch
	}
	added, _, err := s.api.Repositories.CreateFile(ctx, s.owner, s.name, path, file)
	if err != nil {
		return "", fmt.Errorf("adding %s: %w", path, err)
	}
	s.later(path, func(ctx context.Context) (*gogithub.Response, error) {
		req, err := s.api.NewRequest(http.MethodDelete, "repos/"+s.repo+"/contents/"+path, map[string]string{"message": "Remove " + path, "sha": added.Content.GetSHA()})
		if err != nil {
			return nil, err
		}
		return s.api.Do(ctx, req, nil)
	})
	return added.GetSHA(), nil
}

// publish publishes a release. It is a draft until it has its files, since an immutable release takes none later.
func (s *scratch) publish(ctx context.Context, release *gogithub.RepositoryRelease, assets map[string][]byte) error {
	tag := release.GetTagName()
	release.Draft = new(true)
	release, _, err := s.api.Repositories.CreateRelease(ctx, s.owner, s.name, release)
	if err != nil {
		return fmt.Errorf("drafting the release %s: %w", tag, err)
	}
	s.deleteRefLater("tags/" + tag)
	s.later("the release "+tag, func(ctx context.Context) (*gogithub.Response, error) {
		return s.api.Repositories.DeleteRelease(ctx, s.owner, s.name, release.GetID())
	})
	address, _, _ := strings.Cut(release.GetUploadURL(), "{")
	for name, content := range assets {
		req, err := s.api.NewUploadRequest(address+"?name="+url.QueryEscape(name), bytes.NewReader(content), int64(len(content)), "application/octet-stream")
		if err == nil {
			_, err = s.api.Do(ctx, req, nil)
		}
		if err != nil {
			return fmt.Errorf("uploading %s: %w", name, err)
		}
	}
	if _, _, err := s.api.Repositories.EditRelease(ctx, s.owner, s.name, release.GetID(), &gogithub.RepositoryRelease{Draft: new(false)}); err != nil {
		return fmt.Errorf("publishing the release %s: %w", tag, err)
	}
	return nil
}

// runs returns the runs of workflows since the trial began, newest first.
func (s *scratch) runs(ctx context.Context) ([]*gogithub.WorkflowRun, error) {
	list, _, err := s.api.Actions.ListRepositoryWorkflowRuns(ctx, s.owner, s.name, &gogithub.ListWorkflowRunsOptions{ListOptions: gogithub.ListOptions{PerPage: 100}})
	if err != nil {
		return nil, fmt.Errorf("listing the runs: %w", err)
	}
	return slices.DeleteFunc(list.WorkflowRuns, func(r *gogithub.WorkflowRun) bool { return r.GetID() <= s.lastRun }), nil
}

func (s *scratch) listLabels(ctx context.Context) ([]*gogithub.Label, error) {
	labels, _, err := s.api.Issues.ListLabels(ctx, s.owner, s.name, &gogithub.ListOptions{PerPage: 100})
	return labels, step.Wrap("listing the labels", err)
}

// graphQL makes a query, and decodes its data.
func graphQL[Data any](ctx context.Context, s *scratch, query string, variables map[string]any) (data Data, _ *gogithub.Response, _ error) {
	address := strings.TrimSuffix(s.api.BaseURL.String(), "v3/") + "graphql"
	req, err := s.api.NewRequest(http.MethodPost, address, map[string]any{"query": query, "variables": variables})
	if err != nil {
		return data, nil, err
	}
	var answer struct {
		Data   Data
		Errors []struct{ Message string }
	}
	resp, err := s.api.Do(ctx, req, &answer)
	if err == nil && len(answer.Errors) > 0 {
		err = errors.New(answer.Errors[0].Message)
	}
	return answer.Data, resp, err
}

func (s *scratch) say(format string, args ...any) { fmt.Fprintf(s.out, format+"\n", args...) }
