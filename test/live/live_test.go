package main

import (
	"context"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/acttest"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
)

const scratchName = "acme/terraform-provider-scratch"

// A trial is a scratch repository on the stand-in.
type trial struct {
	config

	hub     *fakehub.Hub
	hosted  *fakehub.Repo
	printed *strings.Builder
}

func newTrial(t *testing.T, name string) trial {
	t.Helper()
	hub, printed := hubtest.New(t), new(strings.Builder)
	repo := hub.Install().AddRepo(name)
	repo.Push("README.md", "Scratch")
	return trial{config{repo: name, token: repo.OwnersToken(), apiURL: hub.APIURL, checkout: "../..", poll: time.Second, out: printed}, hub, repo, printed}
}

// play runs the trial, with act as the runner of its workflows and a program as the Action.
func (tr trial) play(t *testing.T, runner *acttest.Runner, program string) error {
	t.Helper()
	tr.build = func(context.Context) (map[string][]byte, error) {
		return acttest.Archives(t, actionVersion, program), nil
	}
	done := make(chan error)
	go func() { done <- run(t.Context(), tr.config) }()
	for {
		select {
		case err := <-done:
			return err
		case <-tr.hub.Posted():
			for _, event := range tr.hub.Take() {
				if result := runner.Handle(event); result.Failed {
					t.Log(result.Log)
				}
			}
		}
	}
}

func (tr trial) expectClean(t *testing.T) {
	t.Helper()
	if files, labels := tr.hosted.Files(""), tr.hosted.Labels(); len(files) != 1 || len(labels) > 0 {
		t.Errorf("it left the files %v and the labels %v", slices.Collect(maps.Keys(files)), labels)
	}
	// That refuses a repository with an issue or a release.
	if _, err := open(t.Context(), tr.config); err != nil {
		t.Errorf("it could not be run again: %v", err)
	}
}

func TestTrialAgainstTheStandIn(t *testing.T) {
	t.Parallel()
	tr := newTrial(t, scratchName)
	runner := acttest.New(t, tr.hub, tr.hosted)
	program := filepath.Join(t.TempDir(), "bot")
	if printed, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "../../cmd/bot").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}

	err := tr.play(t, runner, program)
	printed := tr.printed.String()
	t.Log(printed)
	if err != nil || strings.Count(printed, "\nok ") != 5 || strings.Count(printed, "\nyes ") != 4 || !strings.Contains(printed, "\nno    Does \"workflows:\"") {
		t.Errorf("got %v", err)
	}
	tr.expectClean(t)
}

func TestAFailedTrialSaysSoAndCleansUp(t *testing.T) {
	t.Parallel()
	tr := newTrial(t, scratchName)
	if err := tr.play(t, acttest.New(t, tr.hub, tr.hosted), "false"); err == nil || !strings.Contains(err.Error(), "the run of Dejaplan for release has failed") {
		t.Errorf("got %v", err)
	}
	tr.expectClean(t)
}

func TestOnlyAScratchRepositoryIsUsed(t *testing.T) {
	t.Parallel()
	for want, arrange := range map[string]func(*trial){
		"it has issues":           func(tr *trial) { tr.hosted.Open("reporter", "A real one", "").Close("maintainer", "completed") },
		"it has releases":         func(tr *trial) { tr.hosted.Publish(fakehub.Release{Tag: "v1.0.0"}) },
		"it is private":           func(tr *trial) { tr.hosted.Announce("privatized") },
		"give it a name":          func(tr *trial) { *tr = newTrial(t, "acme/scratch") },
		"as OWNER/NAME":           func(tr *trial) { tr.repo = "" },
		"GITHUB_TOKEN is not set": func(tr *trial) { tr.token = "" },
	} {
		tr := newTrial(t, scratchName)
		arrange(&tr)
		if err := run(t.Context(), tr.config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if calls := tr.hub.Calls(); slices.ContainsFunc(calls, func(call string) bool { return !strings.HasPrefix(call, "GET ") }) {
			t.Errorf("%s: it made the calls %q", want, calls)
		}
	}
}
