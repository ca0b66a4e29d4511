package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub/acttest"
	"github.com/dejaplan/dejaplan/internal/needs"

	"github.com/google/go-cmp/cmp"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
)

const (
	provider = "acme/terraform-provider-google"
	// releasedCommit is that of the Action's one release, v1.2.3.
	releasedCommit = "0123456789abcdef0123456789abcdef01234567"
)

// An installed is a repository to which "bot init" has added the Action.
type installed struct {
	*acttest.Runner

	hub          *fakehub.Hub
	repo, action *fakehub.Repo
	// release has the files of that release, which a test can change.
	release map[string][]byte
}

func install(t *testing.T, ref string) installed {
	t.Helper()
	bot, err := exec.LookPath("bot")
	must(t, err)
	r := installed{hub: hubtest.New(t), release: acttest.Archives(t, "v1.2.3", bot)}
	r.repo, r.action = r.hub.Install().AddRepo(provider), r.hub.Install().AddRepo("acme/dejaplan")
	r.Runner = acttest.New(t, r.hub, r.repo)
	copyFiles(t, r.action, checkout, "action.yml", "scripts/action-download")
	r.action.Publish(fakehub.Release{Tag: "v1.2.3", Commit: releasedCommit, Assets: r.release})

	dir := t.TempDir()
	output(t, nil, "bot", "init", "--action", "acme/dejaplan@"+ref, dir)
	copyFiles(t, r.repo, dir, ".github/workflows/dejaplan.yml", ".github/dejaplan.yml")
	r.replaceIn(".github/dejaplan.yml", "release_notices: false", "release_notices: true")
	// A later step shows the outputs.
	r.replaceIn(".github/workflows/dejaplan.yml", "\n\n  check:", `
        id: dejaplan
      - run: echo "outputs ${{ steps.dejaplan.outputs.verdict }} ${{ steps.dejaplan.outputs.signature }} ${{ steps.dejaplan.outputs.fixed_in }}"

  check:`)
	r.hub.Take()
	return r
}

func copyFiles(t *testing.T, to *fakehub.Repo, dir string, paths ...string) {
	t.Helper()
	for _, path := range paths {
		text, err := os.ReadFile(filepath.Join(dir, path))
		must(t, err)
		to.Push(path, string(text))
	}
}

func (r installed) replaceIn(path, old, replacement string) {
	r.repo.Push(path, strings.Replace(r.repo.Files("")[path], old, replacement, 1))
}

var (
	daily  = fakehub.Sign("", "schedule", []byte(`{"schedule": "17 5 * * *"}`))
	byHand = fakehub.Sign("", "workflow_dispatch", []byte(`{}`))
)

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
	r := install(t, releasedCommit)
	r.repo.Publish(fakehub.Release{Tag: "v6.29.1"})
	byAction := lifeOfABug(r.hub, r.repo, func() { r.Settle() })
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
	r := install(t, releasedCommit)
	r.release["checksums.txt"][0] ^= 1
	issue := r.repo.Open("reporter", "It fails", rt.Uncatalogued)
	// The reporter is not mailed a failure, and a maintainer is.
	if log := r.Settle(); !strings.Contains(log, "does not have the checksum") || len(issue.State().Labels) > 0 {
		t.Errorf("got the log:\n%s", log)
	}
	if result := r.Handle(daily); !result.Failed {
		t.Errorf("the daily run passed:\n%s", result.Log)
	}
}

func TestActionIsDownloadedForAReleaseAndOtherwiseBuilt(t *testing.T) {
	t.Parallel()
	const downloaded, built = "Downloaded Dejaplan v1.2.3", "built from source"
	for ref, want := range map[string]string{releasedCommit: downloaded, "v1.2.3": downloaded, strings.Repeat("a", 40): built, "v1": built} {
		t.Run(ref, func(t *testing.T) {
			t.Parallel()
			r := install(t, ref)
			// As with a release, the program that is built only starts the real one.
			r.action.Push("go.mod", "module example.com/action")
			r.action.Push("cmd/bot/main.go", `package main; import ("os"; "os/exec")
				func main() { cmd := exec.Command("bot", os.Args[1:]...); cmd.Stdout = os.Stdout; if cmd.Run() != nil { os.Exit(1) } }`)
			r.action.Publish(fakehub.Release{Tag: "v1", Commit: strings.Repeat("a", 40), Assets: r.release})
			r.hub.Take()
			r.repo.Open("reporter", "It fails", rt.Versions("1.9.5", "google", "3.50.0")+rt.RoundedID)
			log := r.Settle()
			if !strings.Contains(log, want) || !strings.Contains(log, "| outputs fixed google-large-number-precision 3.51.1") {
				t.Errorf("got the log:\n%s", log)
			}
		})
	}
}

func TestAMistakeInTheSettingsFailsOnlyMaintainersRuns(t *testing.T) {
	t.Parallel()
	r := install(t, releasedCommit)
	r.repo.Propose("stranger", map[string]string{".github/dejaplan.yml": "mode: lable"})
	proposed := r.hub.Take()[0]
	r.repo.Pulls()[0].Merge()
	r.hub.Take()
	r.repo.Open("reporter", "It fails", rt.Uncatalogued)
	for name, c := range map[string]struct {
		event fakehub.Delivery
		fails bool
	}{
		"the pull request": {proposed, true},
		"a report":         {r.hub.Take()[0], false},
		"the daily run":    {daily, true},
		"a release":        {acttest.Completed("release", "push"), true},
	} {
		if result := r.Handle(c.event); result.Failed != c.fails || !strings.Contains(result.Log, `unknown mode "lable"`) {
			t.Errorf("%s: failed is %v, with the log:\n%s", name, result.Failed, result.Log)
		}
	}
	// Anyone's pull request can have a workflow of that name.
	if result := r.Handle(acttest.Completed("Release", "pull_request")); result.Failed || strings.Contains(result.Log, "lable") {
		t.Errorf("after a pull request's workflow, got the log:\n%s", result.Log)
	}
}

func TestActionPassesActionlint(t *testing.T) {
	t.Parallel()
	needs.Program(t, "actionlint")
	dir := t.TempDir()
	output(t, nil, "bot", "init", "--action", "acme/dejaplan@"+releasedCommit, dir)
	generated := filepath.Join(dir, ".github/workflows/dejaplan.yml")
	workflow, errWorkflow := os.ReadFile(generated)
	composite, errComposite := os.ReadFile(checkout + "action.yml")
	// It checks an action.yml when a workflow of the same repository uses it.
	local := filepath.Join(dir, ".github/workflows/local.yml")
	must(t, errors.Join(errWorkflow, errComposite, os.Mkdir(filepath.Join(dir, ".git"), 0o700), os.WriteFile(filepath.Join(dir, "action.yml"), composite, 0o600),
		os.WriteFile(local, regexp.MustCompile(`acme/dejaplan@\S+`).ReplaceAll(workflow, []byte("./")), 0o600)))
	output(t, nil, "actionlint", generated, local)
	output(t, nil, "shellcheck", checkout+"scripts/action-download")
}

// A version such as go.mod's own would have setup-go install exactly that one, with none of the later patches.
func TestGoIsSetUpAtItsLatestPatch(t *testing.T) {
	t.Parallel()
	minor := regexp.MustCompile(`^\d+\.\d+`).FindString(instruction(t, "go.mod", "go "))
	files, err := filepath.Glob(checkout + ".github/workflows/*.yml")
	must(t, err)
	latest := regexp.MustCompile(`actions/setup-go@.*\n *with:\n *go-version: "` + minor + `"\n *check-latest: true`)
	for _, file := range append(files, checkout+"action.yml") {
		text, err := os.ReadFile(file)
		must(t, err)
		if len(latest.FindAll(text, -1)) != bytes.Count(text, []byte("actions/setup-go")) {
			t.Errorf("%s does not set up the latest Go %s", file, minor)
		}
	}
}
