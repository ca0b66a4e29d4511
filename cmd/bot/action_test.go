package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
)

const provider = "acme/terraform-provider-google"

// newRunner returns a repository to which "bot init" has added the Action at a ref. The
// Action has one release, v1.2.3, whose files the test can change.
func newRunner(t *testing.T, ref string) (*runner, fstest.MapFS) {
	t.Helper()
	bot, err := exec.LookPath("bot")
	must(t, err)
	// As scripts/dist names them. The program is a script, which spares each job unpacking the real one.
	name, program := fmt.Sprintf("dejaplan_1.2.3_%s_%s", runtime.GOOS, runtime.GOARCH), fmt.Sprintf("#!/bin/sh\nexec %q \"$@\"\n", bot)
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	must(t, errors.Join(files.AddFS(fstest.MapFS{name + "/bot": {Data: []byte(program), Mode: 0o755}}), files.Close(), zipped.Close()))
	release := fstest.MapFS{
		name + ".tar.gz": {Data: archive.Bytes()},
		"checksums.txt":  {Data: fmt.Appendf(nil, "%x  %s.tar.gz\n", sha256.Sum256(archive.Bytes()), name)},
	}
	server := httptest.NewServer(http.StripPrefix("/acme/dejaplan/releases/download/v1.2.3", http.FileServerFS(release)))
	t.Cleanup(server.Close)

	r := &runner{T: t, hub: hubtest.New(t), name: provider, server: server.URL}
	r.repo = r.hub.Install().AddRepo(provider)
	dir := t.TempDir()
	output(t, nil, "bot", "init", "--action", "acme/dejaplan@"+ref, dir)
	for _, path := range []string{".github/workflows/dejaplan.yml", ".github/dejaplan.yml"} {
		text, err := os.ReadFile(filepath.Join(dir, path))
		must(t, err)
		r.repo.Push(path, strings.Replace(string(text), "release_notices: false", "release_notices: true", 1))
	}
	return r, release
}

func (r *runner) settle() {
	for _, event := range r.hub.Take() {
		if !r.handle(event) {
			r.Fatalf("the job for %s failed:\n%s", event.Event, r.log)
		}
	}
}

// lifeOfABug plays a bug from its first report to its return, and gives the labels and the comments
// of all its issues after each step.
func lifeOfABug(hub *fakehub.Hub, repo *fakehub.Repo, settle func()) (seen []string) {
	var issues []*fakehub.Issue
	file := func(version string) {
		issues = append(issues, repo.Open("reporter", "It fails", rt.Versions("1.9.5", "google", version)+rt.Uncatalogued))
	}
	for step, act := range []func(){
		func() { file("6.29.1") },
		func() { file("6.29.1") },
		func() { issues = append(issues, repo.Open("reporter", "A wish", "Please add a resource.")) },
		func() { issues[0].Comment("maintainer", "As a workaround, write the duration in seconds.") },
		func() { file("6.29.0") },
		func() { issues[3].Comment("reporter", "/dejaplan wrong") },
		func() { issues[3].Comment("maintainer", "/dejaplan reset") },
		func() { issues[3].RemoveLabel("maintainer", "possible-duplicate") },
		func() { issues[0].CloseByPull("maintainer", repo, "topic.go") },
		func() { repo.Publish(fakehub.Release{Tag: "v6.30.0", Notes: repo.GeneratedNotes()}) },
		func() { file("6.29.1") },
		func() { file("6.31.0") },
		func() { issues[0].Reopen("maintainer") },
	} {
		act()
		settle()
		for _, issue := range issues {
			state := issue.State()
			shows := fmt.Sprintln("step", step, "issue", issue.Number, slices.Sorted(slices.Values(state.Labels)))
			for _, c := range state.Comments {
				shows += fmt.Sprintln(c.Body, c.Reaction)
			}
			seen = append(seen, regexp.MustCompile(regexp.QuoteMeta(hub.URL)+`|issuecomment-\d+|\n<!-- dejaplan: rests on .*-->`).ReplaceAllString(shows, ""))
		}
	}
	return seen
}

func TestWorkflowAndServiceAgreeThroughABugsLife(t *testing.T) {
	t.Parallel()
	pgtest.SkipIfShort(t)
	r, _ := newRunner(t, "v1.2.3")
	r.repo.Publish(fakehub.Release{Tag: "v6.29.1"})
	byAction := lifeOfABug(r.hub, r.repo, r.settle)
	for _, want := range []string{"general advice", "same problem as #1", "issues/1#)", "no longer applies", "not in a release yet", "has been released", "upgrade to 6.30.0", "possible-regression"} {
		if !strings.Contains(strings.Join(byAction, ""), want) {
			t.Errorf("the Action never said %q", want)
		}
	}

	hub, database := hubtest.New(t), pgtest.Migrated(t)
	installation := hub.Install()
	repo := installation.AddRepo(provider)
	repo.Push(".github/dejaplan.yml", r.repo.Files("")[".github/dejaplan.yml"])
	repo.Publish(fakehub.Release{Tag: "v6.29.1"})
	installation.Announce("created")
	service := serve(t, hub, "DATABASE_URL="+database, "HOURLY_WRITE_CAP=1000")
	db, err := store.Open(t.Context(), database, 2)
	must(t, err)
	t.Cleanup(db.Close)
	settle := func() {
		await(t, "the service to settle", func() bool {
			pending, errJobs := db.Jobs().PendingJobs(t.Context())
			sent, errSend := hub.Flush(t.Context(), service.address)
			must(t, errors.Join(errJobs, errSend))
			return pending+sent == 0
		})
	}
	settle()
	if diff := cmp.Diff(lifeOfABug(hub, repo, settle), byAction); diff != "" {
		t.Errorf("-service +Action:\n%s", diff)
	}
}

func TestActionRunsNoArchiveWithAnotherChecksum(t *testing.T) {
	t.Parallel()
	r, release := newRunner(t, "v1.2.3")
	release["checksums.txt"].Data[0] ^= 1
	r.hub.Take()
	issue := r.repo.Open("reporter", "It fails", rt.Uncatalogued)
	if r.handle(r.hub.Take()[0]) || !strings.Contains(r.log, "::error") || !strings.Contains(r.log, "checksum") || len(issue.State().Labels) > 0 {
		t.Errorf("got the log:\n%s", r.log)
	}
}

func TestActionIsBuiltForARefWithNoRelease(t *testing.T) {
	t.Parallel()
	skipIfShort(t, "to build the program")
	r, _ := newRunner(t, "main")
	r.repo.Open("reporter", "It fails", rt.Versions("1.9.5", "google", "3.50.0")+rt.RoundedID)
	r.settle()
	want := map[string]string{"verdict": "fixed", "signature": "google-large-number-precision", "fixed_in": "3.51.1", "duplicate_of": "", "similar": ""}
	if diff := cmp.Diff(want, r.outputs); diff != "" || !strings.Contains(r.log, "built from source") {
		t.Errorf("%s\n%s", diff, r.log)
	}
}

func TestActionPassesActionlint(t *testing.T) {
	t.Parallel()
	need(t, "actionlint")
	dir := t.TempDir()
	output(t, nil, "bot", "init", dir)
	generated := filepath.Join(dir, ".github/workflows/dejaplan.yml")
	workflow, errWorkflow := os.ReadFile(generated)
	composite, errComposite := os.ReadFile(checkout + "action.yml")
	// It checks an action.yml when a workflow of the same repository uses it.
	local := filepath.Join(dir, ".github/workflows/local.yml")
	must(t, errors.Join(errWorkflow, errComposite, os.Mkdir(filepath.Join(dir, ".git"), 0o700), os.WriteFile(filepath.Join(dir, "action.yml"), composite, 0o600),
		os.WriteFile(local, regexp.MustCompile(`dejaplan/dejaplan@\S+`).ReplaceAll(workflow, []byte("./")), 0o600)))
	output(t, nil, "actionlint", generated, local)
	output(t, nil, "shellcheck", checkout+"scripts/action-download")
}
