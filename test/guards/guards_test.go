// Package guards_test shows that two tests can fail: the random histories, and the fault test.
// It takes one guard at a time out of a copy of the product, and expects the test to complain.
package guards_test

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var withChaos = flag.Bool("chaos", false, "also run the fault test without each of its guards, which takes minutes")

// A guard is a piece of code whose loss a test must notice.
type guard struct {
	name, file string
	// code must be in the file exactly once, and without takes its place.
	code, without string
	complaint     string
}

var ofHistories = []guard{
	{"the need for a grant", "policy/rules.go", "return p.First && !p.grant.permits()\n", "return false\n", "NO GRANT"},
	{"a grant's expiry", "policy/grants.go", "f.Now.After(g.Until)", "false", "NO GRANT"},
	{"the rules' ending of a grant", "policy/grants.go", "case effect == endsGrant:", "case false:", "NO GRANT"},
	{"the check that a link is not a new catalog's", "policy/grants.go", "g.Judge != f.Advice.Judge", "false", "NO GRANT"},
	{"the check that the author changed the advice", "triage/preview.go", "adviceBefore.Key != facts.Advice.Key", `adviceBefore.Judge != ""`, "NO GRANT"},
	{"the check that an issue is younger than the installation", "triage/heard.go", "!s.Thread.CreatedAt.Before(h.WatchedSince)", "true", "NO GRANT"},
	{"counting a filing once", "triage/heard.go", " && !h.FilingCounted", "", "NO GRANT"},
	{"the wait for a post that got no answer", "policy/seen.go", "f.Now.After(c.UnsureUntil)", "true", "SECOND COMMENT"},
	{"leaving a deleted or rewritten comment alone", "policy/writes.go", "case c.Overruled, ", "case ", "REMOVED AND BACK"},
	{"leaving a removed label off under a new name", "policy/writes.go", "!f.Bot.declined(f.Repo.Settings.LabelNamed(name))", "true", "REMOVED AND BACK"},
	{"the refusal of a circle", "triage/commands.go", "next == e.issue.Thread.Number", "false", "CIRCLE"},
	{"coming back for a write that had to wait", "triage/perform.go", "case len(r.plan.Writes) > 0:", "case false:", "PLANS AGAIN"},
	{"the order in which commands were given", "policy/commands.go", "slices.SortedStableFunc(slices.Values(c.Given), GivenCommand.Compare)", "c.Given", "ORDER OF COMMANDS"},
	{"an answer's approval of what its card showed", "triage/reconcile.go", "r.issue.Applied = approval", "_ = approval", "UNLIKE THE CARD"},
	{"keeping a dismissed suggestion away", "classify/link.go", " && !d.dismisses(n)", "", "ASKED AGAIN"},
	{"taking a decision's fix from its bug", "explain/fix.go", "return newFix(d.Bug.Fix, lacking)", "return NewFix(d.Bug.Outranked); _ = lacking", "PAGE UNLIKE COMMENT"},
}

var ofChaos = []guard{
	{"the wait for a post that got no answer", "policy/seen.go", "f.Now.After(c.UnsureUntil)", "true", "DOUBLED"},
	{"deciding later issues again when an earlier one arrives", "service/state.go", "s.job.Number)}, affected)", "s.job.Number)}, affected[:0])", "OUT OF DATE"},
	{"the sweep's catching up", "ingest/sweep.go", "jobs.BulkQueue, next...)", "jobs.BulkQueue, next[:0]...)", "UNLIKE THE REPLAY"},
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// remove returns a file for "go test -overlay" that takes the guard out. It fails if the guard has moved.
func (g guard) remove(t *testing.T) (overlay string) {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("../../internal", g.file))
	must(t, err)
	source, err := os.ReadFile(path)
	must(t, err)
	if n := strings.Count(string(source), g.code); n != 1 {
		t.Fatalf("%s has %q %d times, and not once. If %s has moved, say where it is now.", g.file, g.code, n, g.name)
	}
	changed, overlay := filepath.Join(t.TempDir(), "changed.go"), filepath.Join(t.TempDir(), "overlay.json")
	must(t, os.WriteFile(changed, []byte(strings.Replace(string(source), g.code, g.without, 1)), 0o600))
	replace, err := json.Marshal(map[string]map[string]string{"Replace": {path: changed}})
	must(t, err)
	must(t, os.WriteFile(overlay, replace, 0o600))
	return overlay
}

// expectComplaints runs a test without each of some guards, if run is set. Otherwise it only checks that they are in place.
func expectComplaints(t *testing.T, guards []guard, run bool, test ...string) {
	t.Helper()
	for _, g := range guards {
		t.Run(g.name, func(t *testing.T) {
			t.Parallel()
			overlay := g.remove(t)
			if !run {
				return
			}
			cmd := exec.CommandContext(t.Context(), "go", append([]string{"test", "-overlay", overlay, "-vet", "off", "-count", "1", "-timeout", "15m"}, test...)...)
			cmd.Dir = "../.."
			output, err := cmd.CombinedOutput()
			said := regexp.MustCompile(g.complaint + `.{0,100}`).Find(output)
			if err == nil || said == nil {
				t.Fatalf("without %s, the test did not complain of %s:\n%s", g.name, g.complaint, output[max(len(output)-2000, 0):])
			}
			t.Logf("%s", said)
		})
	}
}

func TestHistoriesWithoutGuards(t *testing.T) {
	expectComplaints(t, ofHistories, !testing.Short(), "./internal/triage", "-run", "^TestHistories$", "-histories", "30000")
}

func TestChaosWithoutGuards(t *testing.T) {
	expectComplaints(t, ofChaos, *withChaos, "./cmd/bot", "-run", "^TestChaos$", "-chaos.issues", "200")
}
