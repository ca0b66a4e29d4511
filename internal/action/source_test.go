package action_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/locate/locatetest"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func TestSummaryShowsWhereInTheSource(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	w.checkoutDir = t.TempDir()
	w.file(locatetest.Regression)
	w.expectIn(w.last.summary, "Not found:", "not a git checkout")

	git := w.commitAll(locatetest.File, locatetest.History)
	issue := w.file(locatetest.Regression)
	w.expectIn(w.last.summary, "At v1.1.0:", "/blob/"+git("rev-parse", "v1.1.0")+"/"+locatetest.File+"#L", "The schema of `note`", "`Trim the <b>note (#8)`", "/pull/8")
	if comment := issue.State().Comments[0].Body; strings.Contains(comment, locatetest.File) {
		t.Errorf("the public comment has a place: %s", comment)
	}
	w.file(rt.Result("google_note", rt.Changed(".note", "a", "b")))
	w.expectIn(w.last.summary, "At the commit that was checked out:")
}

func TestSummarySuggestsTheReleaseThatChangedACrashsLine(t *testing.T) {
	w := newWorld(t, allKinds)
	w.checkoutDir = t.TempDir()
	git := w.commitAll(locatetest.CrashFile, locatetest.CrashHistory)
	issue := w.file(locatetest.Crash)
	w.expectIn(w.last.summary, "At v1.0.0:", locatetest.CrashFile+"#L4", "/commit/"+git("rev-parse", "v1.2.0"),
		"Perhaps fixed in 1.2.0: the code that crashed was changed in that release, by #9.", "`/dejaplan fixed 1.2.0`")
	if comment := issue.State().Comments[0].Body; strings.Contains(comment, "1.2.0") {
		t.Errorf("the reporter is told of a suggestion: %s", comment)
	}
	w.say(issue, "maintainer", "/dejaplan fixed none")
	if strings.Contains(w.last.summary, "Perhaps fixed") {
		t.Errorf("it is still suggested:\n%s", w.last.summary)
	}
}

func TestASparseCheckoutFetchesNothing(t *testing.T) {
	w := newWorld(t, "")
	w.checkoutDir = t.TempDir()
	git := w.commitAll("internal/"+locatetest.File, locatetest.History)
	git("config", "uploadpack.allowFilter", "true")
	sparse := t.TempDir()
	git("clone", "--filter=blob:none", "--sparse", "file://"+w.checkoutDir, sparse)
	w.checkoutDir = sparse

	before := git("count-objects", "--verbose")
	w.expect(w.file(locatetest.Regression), plain, "")
	w.expectIn(w.last.summary, "without sparse-checkout")
	if after := git("count-objects", "--verbose"); after != before {
		t.Errorf("the clone had:\n%s\nand now has:\n%s", before, after)
	}
}

// commitAll makes the checkout a repository with the history of one file, and returns a way to run git there.
func (w *world) commitAll(file string, history []locatetest.Commit) (git func(...string) string) {
	git = func(args ...string) string {
		out, err := exec.CommandContext(w.Context(), "git", append([]string{"-C", w.checkoutDir, "-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...).Output()
		w.must(err)
		return strings.TrimSpace(string(out))
	}
	git("init")
	path := filepath.Join(w.checkoutDir, file)
	w.must(os.MkdirAll(filepath.Dir(path), 0o750))
	for _, c := range history {
		w.must(os.WriteFile(path, []byte(c.Source), 0o600))
		git("add", ".")
		git("commit", "--message", c.Subject)
		git("tag", c.Tag)
	}
	return git
}
