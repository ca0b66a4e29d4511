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

	git := func(args ...string) string {
		out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", w.checkoutDir, "-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...).Output()
		w.must(err)
		return strings.TrimSpace(string(out))
	}
	git("init")
	for _, c := range locatetest.History {
		w.must(os.WriteFile(filepath.Join(w.checkoutDir, locatetest.File), []byte(c.Source), 0o600))
		git("add", ".")
		git("commit", "--message", c.Subject)
		git("tag", c.Tag)
	}
	issue := w.file(locatetest.Regression)
	w.expectIn(w.last.summary, "At v1.1.0:", "/blob/"+git("rev-parse", "v1.1.0")+"/"+locatetest.File+"#L", "The schema of `note`", `Trim the \<b>note (#8)`, "/pull/8")
	if comment := issue.State().Comments[0].Body; strings.Contains(comment, locatetest.File) {
		t.Errorf("the public comment has a place: %s", comment)
	}
	w.file(rt.Result("google_note", rt.Changed(".note", "a", "b")))
	w.expectIn(w.last.summary, "At the commit that was checked out:")
}
