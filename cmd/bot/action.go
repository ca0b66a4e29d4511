package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/action"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/release"
)

// An actionCommand is given all of these by GitHub's runner, except the token.
type actionCommand struct {
	EventName  string `env:"GITHUB_EVENT_NAME" required:"" help:"The event that started the workflow." placeholder:"NAME"`
	EventPath  string `env:"GITHUB_EVENT_PATH" required:"" help:"The event's payload." placeholder:"FILE"`
	Repository string `env:"GITHUB_REPOSITORY" required:"" help:"The repository." placeholder:"OWNER/NAME"`
	Token      string `env:"GITHUB_TOKEN" help:"The workflow's token." placeholder:"TOKEN"`
	APIURL     string `env:"GITHUB_API_URL" name:"api-url" default:"https://api.github.com" help:"The REST API."`
	GraphQLURL string `env:"GITHUB_GRAPHQL_URL" name:"graphql-url" help:"The GraphQL API." placeholder:"URL"`
	Workspace  string `env:"GITHUB_WORKSPACE" help:"A checkout of the repository, if there is one." placeholder:"DIR"`
	Summary    string `env:"GITHUB_STEP_SUMMARY" help:"The file to add the step's summary to." placeholder:"FILE"`
	Output     string `env:"GITHUB_OUTPUT" help:"The file to add the step's outputs to." placeholder:"FILE"`
}

// Validate is called by kong.
func (cmd actionCommand) Validate() error {
	if err := checkRepo("GITHUB_REPOSITORY", cmd.Repository); err != nil {
		return err
	}
	if cmd.EventName != "" && cmd.Token == "" {
		return errors.New("GITHUB_TOKEN is not set; give the step `GITHUB_TOKEN: ${{ github.token }}`")
	}
	return nil
}

func (cmd actionCommand) Run(ctx context.Context, c console) (err error) {
	job := action.Job{
		EventName: github.EventName(cmd.EventName), Repo: cmd.Repository, Token: cmd.Token, APIURL: cmd.APIURL, GraphQLURL: cmd.GraphQLURL,
		Sleep: time.Sleep, Log: c.out,
	}
	job.Payload, err = os.ReadFile(cmd.EventPath)
	if err != nil {
		return fmt.Errorf("GITHUB_EVENT_PATH: %w", err)
	}
	job.Catalog, err = loadCatalog("")
	if err != nil {
		return err
	}
	// The workspace is there even if nothing was checked out. A checkout has at least the workflow.
	if _, err := os.Stat(filepath.Join(cmd.Workspace, ".github")); cmd.Workspace != "" && err == nil {
		// A pull request's symbolic link must not lead out of the checkout.
		root, err := os.OpenRoot(cmd.Workspace)
		if err != nil {
			return err
		}
		defer root.Close()
		job.Checkout, job.CheckoutDir = root.FS(), cmd.Workspace
	}
	summary, errSummary := appendTo(cmd.Summary)
	outputs, errOutputs := appendTo(cmd.Output)
	if err := errors.Join(errSummary, errOutputs); err != nil {
		return err
	}
	job.Summary, job.Outputs = summary, outputs
	return errors.Join(action.Run(ctx, job), summary.Close(), outputs.Close())
}

// appendTo opens one of the runner's files or, for "", one that keeps nothing.
func appendTo(name string) (io.WriteCloser, error) {
	return os.OpenFile(cmp.Or(name, os.DevNull), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
}

//go:embed init/*.yml
var initFiles embed.FS

type initCommand struct {
	Dir    string `arg:"" default:"." help:"The checkout of the provider's repository."`
	Action string `help:"Where the workflow gets the Action. The default is this release of dejaplan/dejaplan." placeholder:"OWNER/NAME@REF"`
}

var actionName = regexp.MustCompile(`^[\w.-]+/[\w.-]+@[\w./-]+$`)

// Validate is called by kong.
func (cmd initCommand) Validate() error {
	if cmd.Action != "" && !actionName.MatchString(cmd.Action) {
		return fmt.Errorf("--action is %q; write it as OWNER/NAME@REF, such as dejaplan/dejaplan@v1.0.0", cmd.Action)
	}
	return nil
}

func (cmd initCommand) Run(c console) error {
	if err := checkFolder(cmd.Dir); err != nil {
		return err
	}
	if cmd.Action == "" {
		cmd.Action = "dejaplan/dejaplan@main"
		if _, released := release.ParseFull(buildVersion()); released {
			cmd.Action = "dejaplan/dejaplan@" + buildVersion()
		}
	}
	workflow := []string{".github/workflows/dejaplan.yml", ".github/workflows/dejaplan.yaml"}
	if err := errors.Join(cmd.create(c, "init/workflow.yml", workflow), cmd.create(c, "init/settings.yml", settings.Paths())); err != nil {
		return err
	}
	if strings.HasSuffix(cmd.Action, "@main") {
		fmt.Fprintln(c.out, "The Action at @main is built from source on every run, which takes a few minutes. To spare that, name a release in the workflow.")
	}
	return c.print(`
Next:
  1. To watch before Dejaplan writes anything, set "mode: observe" in .github/dejaplan.yml.
  2. Commit both files, and merge them into the default branch. No secret is needed.
  3. When an issue is filed, the Actions tab has a run named Dejaplan. Its summary says what was decided, and why.
`)
}

// create writes a file under the first of its names, unless it is there under any.
func (cmd initCommand) create(c console, template string, names []string) error {
	for _, name := range names {
		path := filepath.Join(cmd.Dir, name)
		if _, err := os.Lstat(path); err == nil {
			fmt.Fprintln(c.out, "Kept", path, "as it is, since it exists already.")
			return nil
		}
	}
	text, err := initFiles.ReadFile(template)
	path := filepath.Join(cmd.Dir, names[0])
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755) //nolint:gosec // It is part of a repository.
	}
	if err == nil {
		err = os.WriteFile(path, []byte(strings.ReplaceAll(string(text), "OWNER/NAME@REF", cmd.Action)), 0o644) //nolint:gosec // Likewise.
	}
	if err == nil {
		fmt.Fprintln(c.out, "Wrote", path)
	}
	return err
}
