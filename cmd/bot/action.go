package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/dejaplan/dejaplan/internal/action"
	"github.com/dejaplan/dejaplan/internal/github"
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
