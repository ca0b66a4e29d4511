// Package acttest runs the workflows of a repository on the stand-in, with nektos/act as the runner.
//
// It does only what GitHub does before a runner has a job: it picks the workflows that an event
// starts, and gives each job a token. act runs the rest on this machine, with no container. Every
// address that act is given is the stand-in's, and every action comes from a folder.
package acttest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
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
	"testing/fstest"

	"github.com/goccy/go-yaml"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/needs"
)

// A Runner runs one repository's workflows.
type Runner struct {
	tb   testing.TB
	hub  *fakehub.Hub
	repo *fakehub.Repo
}

// New returns a Runner. It skips the test if act is not installed, except in CI.
func New(tb testing.TB, hub *fakehub.Hub, repo *fakehub.Repo) *Runner {
	tb.Helper()
	needs.Program(tb, "act")
	return &Runner{tb, hub, repo}
}

// A Result is that of all the runs which an event started.
type Result struct {
	Failed bool
	Log    string
}

type workflow struct {
	Name string
	On   map[string]yaml.RawMessage
	Jobs map[string]struct{ Permissions map[string]string }
}

// Settle handles the events that are waiting on the stand-in. None of the runs may fail.
func (r *Runner) Settle() (log string) {
	r.tb.Helper()
	for _, event := range r.hub.Take() {
		result := r.Handle(event)
		if result.Failed {
			r.tb.Errorf("a run for %s failed:\n%s", event.Event, result.Log)
		}
		log += result.Log
	}
	return log
}

// Handle runs the workflows that an event starts, and then any that follow those.
func (r *Runner) Handle(event fakehub.Delivery) (result Result) {
	files := r.repo.Files("")
	for _, name := range slices.Sorted(maps.Keys(files)) {
		var w workflow
		if !strings.HasPrefix(name, ".github/workflows/") || !r.succeeds(yaml.Unmarshal([]byte(files[name]), &w)) || !r.starts(event, w) {
			continue
		}
		passed := true
		for id, job := range w.Jobs {
			log, err := r.runJob(event, files, name, id, r.repo.WorkflowToken(job.Permissions))
			result.Log += log
			passed = passed && err == nil
		}
		r.repo.AddRun(fakehub.Run{Workflow: w.Name, Event: event.Event, Passed: passed})
		after := r.Handle(Completed(w.Name, event.Event))
		result = Result{result.Failed || !passed || after.Failed, result.Log + after.Log}
	}
	return result
}

// Completed returns the event for the end of a workflow's run, which another event had started.
func Completed(workflow, event string) fakehub.Delivery {
	return fakehub.Sign("", "workflow_run", fmt.Appendf(nil, `{"action": "completed", "workflow_run": {"name": %q, "event": %q}}`, workflow, event))
}

func (r *Runner) starts(event fakehub.Delivery, w workflow) bool {
	var payload struct {
		Action string
		Run    struct{ Name string } `json:"workflow_run"`
	}
	var filter struct{ Types, Workflows []string }
	trigger, listens := w.On[event.Event]
	if !listens || event.Sender() == fakehub.WorkflowLogin || !r.succeeds(json.Unmarshal(event.Payload, &payload)) {
		return false
	}
	if payload.Action != "" && !r.succeeds(yaml.Unmarshal(trigger, &filter)) {
		return false
	}
	return (filter.Types == nil || slices.Contains(filter.Types, payload.Action)) && (filter.Workflows == nil || slices.Contains(filter.Workflows, payload.Run.Name))
}

func (r *Runner) succeeds(err error) bool {
	if err != nil {
		r.tb.Error(err)
	}
	return err == nil
}

func (r *Runner) runJob(event fakehub.Delivery, files map[string]string, workflow, job, token string) (log string, _ error) {
	var pull struct {
		Request struct{ Head struct{ SHA string } } `json:"pull_request"`
	}
	if json.Unmarshal(event.Payload, &pull) == nil && pull.Request.Head.SHA != "" {
		files = r.repo.Files(pull.Request.Head.SHA)
	}
	checkout, scratch := r.folder(files), r.folder(map[string]string{"event.json": string(event.Payload)})
	args := []string{
		event.Event, "--workflows", workflow, "--job", job, "--eventpath", filepath.Join(scratch, "event.json"), "--actor", event.Sender(),
		"-P", "ubuntu-latest=-self-hosted", "--no-cache-server", "--action-offline-mode", "--action-cache-path", scratch, "--no-skip-checkout",
		"--container-daemon-socket", "-", "--secret", "GITHUB_TOKEN=" + token,
		"--env", "GITHUB_SERVER_URL=" + r.hub.URL, "--env", "GITHUB_API_URL=" + r.hub.APIURL, "--env", "GITHUB_GRAPHQL_URL=" + r.hub.URL + "/api/graphql",
		"--env", "GITHUB_REPOSITORY=" + r.repo.Name(), "--env", "CHECKED_OUT=" + checkout,
	}
	cmd := exec.CommandContext(r.tb.Context(), "act", append(args, r.actionsIn(files[workflow])...)...)
	cmd.Dir, cmd.Env = checkout, append(os.Environ(), "ACT_DISABLE_VERSION_CHECK=1")
	printed, err := cmd.CombinedOutput()
	return string(printed), err
}

var uses = regexp.MustCompile(`(?m)^[ -]*uses: (\S+)@(\S+)`)

// GitHub's own actions would need Node.js and the network. What they do is this.
var imitations = map[string]string{
	"actions/checkout": `cp -R "$CHECKED_OUT/." "$GITHUB_WORKSPACE"`,
	"actions/setup-go": "go version",
}

// actionsIn returns the flags that give act each action that a workflow or an action uses. A repository on
// the stand-in gives the files of that commit or else of its default branch.
func (r *Runner) actionsIn(text string) (flags []string) {
	for _, m := range uses.FindAllStringSubmatch(text, -1) {
		name, ref := m[1], m[2]
		files := map[string]string{"action.yml": fmt.Sprintf("runs: {using: composite, steps: [{shell: bash, run: %q}]}", imitations[name])}
		if imitations[name] == "" {
			files = r.hub.Repo(name).Files(ref)
		}
		if files == nil {
			files = r.hub.Repo(name).Files("")
		}
		flags = append(flags, "--local-repository", name+"@"+ref+"="+r.folder(files))
		flags = append(flags, r.actionsIn(files["action.yml"])...)
	}
	return flags
}

func (r *Runner) folder(files map[string]string) string {
	tree, dir := fstest.MapFS{}, r.tb.TempDir()
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	r.succeeds(os.CopyFS(dir, tree))
	return dir
}

// Archives returns the files of a release of the Action for this machine, named as scripts/dist
// names them. Its program only starts another, which spares each job unpacking the real one.
func Archives(tb testing.TB, version, program string) map[string][]byte {
	tb.Helper()
	name := fmt.Sprintf("dejaplan_%s_%s_%s", strings.TrimPrefix(version, "v"), runtime.GOOS, runtime.GOARCH)
	script := &fstest.MapFile{Data: fmt.Appendf(nil, "#!/bin/sh\nexec %q \"$@\"\n", program), Mode: 0o755}
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	if err := errors.Join(files.AddFS(fstest.MapFS{name + "/bot": script}), files.Close(), zipped.Close()); err != nil {
		tb.Fatal(err)
	}
	return map[string][]byte{
		name + ".tar.gz": archive.Bytes(),
		"checksums.txt":  fmt.Appendf(nil, "%x  %s.tar.gz\n", sha256.Sum256(archive.Bytes()), name),
	}
}
