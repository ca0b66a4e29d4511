package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
)

// This file stands in for GitHub's runner. It runs the workflow that "bot init" writes, and action.yml.

type workflow struct {
	On   map[string]yaml.RawMessage
	Jobs map[string]struct {
		If          string
		Permissions map[string]string
		Steps       []step
	}
}

type step struct {
	ID, If, Uses, Run string
	Env               map[string]string
}

type compositeAction struct {
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []step }
}

// A runner runs one repository's workflow.
type runner struct {
	*testing.T

	hub  *fakehub.Hub
	repo *fakehub.Repo
	name string
	// server has the Action's releases.
	server string
	// log and outputs are those of the last job.
	log     string
	outputs map[string]string
}

func parseYAML[T any](t *testing.T, text string) (parsed T) {
	t.Helper()
	must(t, yaml.Unmarshal([]byte(text), &parsed))
	return parsed
}

// evaluate knows the few conditions that the two files have, and fails the test on any other.
func (r *runner) evaluate(condition string, values map[string]string) bool {
	for term := range strings.SplitSeq(condition, " && ") {
		name, negated := strings.CutPrefix(term, "!")
		holds := term == "" || negated && values[name] == ""
		if m := regexp.MustCompile(`^(\S+) ([=!]=) '(.*)'$`).FindStringSubmatch(term); m != nil {
			holds = (values[m[1]] == m[3]) == (m[2] == "==")
		} else if term != "" && !negated {
			r.Fatalf("the runner cannot evaluate %q", term)
		}
		if !holds {
			return false
		}
	}
	return true
}

func expand(text string, values map[string]string) string {
	return regexp.MustCompile(`\$\{\{ .*? }}`).ReplaceAllStringFunc(text, func(expression string) string { return values[strings.Trim(expression, "${} ")] })
}

// handle runs the jobs that an event starts, and reports whether they all passed.
func (r *runner) handle(event fakehub.Delivery) (passed bool) {
	var payload struct {
		Action string
		Sender struct{ Login string }
	}
	must(r.T, json.Unmarshal(event.Payload, &payload))
	w := parseYAML[workflow](r.T, r.repo.Files("")[".github/workflows/dejaplan.yml"])
	trigger, listens := w.On[event.Event]
	var types []string
	if payload.Action != "" {
		types = parseYAML[struct{ Types []string }](r.T, string(trigger)).Types
	}
	if !listens || types != nil && !slices.Contains(types, payload.Action) || payload.Sender.Login == fakehub.WorkflowLogin {
		return true
	}
	for _, job := range w.Jobs {
		if r.evaluate(job.If, map[string]string{"github.event_name": event.Event}) && !r.runJob(event, job.Steps, job.Permissions) {
			return false
		}
	}
	return true
}

func (r *runner) runJob(event fakehub.Delivery, steps []step, permissions map[string]string) (passed bool) {
	temp, workspace := r.TempDir(), r.TempDir()
	must(r.T, os.WriteFile(filepath.Join(temp, "event.json"), event.Payload, 0o600))
	actionPath, err := filepath.Abs(checkout)
	must(r.T, err)
	env := []string{
		"GITHUB_EVENT_NAME=" + event.Event, "GITHUB_EVENT_PATH=" + filepath.Join(temp, "event.json"), "GITHUB_REPOSITORY=" + r.name,
		"GITHUB_API_URL=" + r.hub.APIURL, "GITHUB_GRAPHQL_URL=" + r.hub.URL + "/api/graphql", "GITHUB_SERVER_URL=" + r.server,
		"GITHUB_WORKSPACE=" + workspace, "GITHUB_ACTION_PATH=" + actionPath, "GITHUB_STEP_SUMMARY=" + filepath.Join(temp, "summary"),
		"RUNNER_TEMP=" + temp, "RUNNER_OS=" + runtime.GOOS, "RUNNER_ARCH=" + strings.Replace(runtime.GOARCH, "amd64", "X64", 1),
	}
	r.log = ""
	for _, s := range steps {
		repository, ref, _ := strings.Cut(s.Uses, "@")
		if repository != "actions/checkout" {
			return r.runAction(env, map[string]string{"github.action_repository": repository, "github.action_ref": ref, "github.token": r.repo.WorkflowToken(permissions)})
		}
		for path, content := range r.repo.Files("") {
			must(r.T, os.MkdirAll(filepath.Dir(filepath.Join(workspace, path)), 0o700))
			must(r.T, os.WriteFile(filepath.Join(workspace, path), []byte(content), 0o600))
		}
	}
	return false
}

func (r *runner) runAction(env []string, values map[string]string) (passed bool) {
	text, err := os.ReadFile(checkout + "action.yml")
	must(r.T, err)
	composite := parseYAML[compositeAction](r.T, string(text))
	for _, s := range composite.Runs.Steps {
		if strings.Contains(s.Run, "${{") {
			r.Errorf("an expression is pasted into the script %q", s.Run)
		}
		if !r.evaluate(s.If, values) || strings.HasPrefix(s.Uses, "actions/setup-go@") {
			continue
		}
		outputs := filepath.Join(r.TempDir(), "outputs")
		cmd := exec.CommandContext(r.Context(), "bash", "-eo", "pipefail", "-c", s.Run)
		cmd.Env = slices.Concat(os.Environ(), env, []string{"GITHUB_OUTPUT=" + outputs})
		for _, name := range slices.Sorted(maps.Keys(s.Env)) {
			cmd.Env = append(cmd.Env, name+"="+expand(s.Env[name], values))
		}
		printed, err := cmd.CombinedOutput()
		r.log += string(printed)
		if err != nil {
			return false
		}
		set, _ := os.ReadFile(outputs) // A step need not set any.
		for line := range strings.Lines(string(set)) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			values[fmt.Sprintf("steps.%s.outputs.%s", s.ID, name)] = value
		}
	}
	r.outputs = map[string]string{}
	for name, output := range composite.Outputs {
		r.outputs[name] = expand(output.Value, values)
	}
	return true
}
