package system_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// draft has a signature drafted for an issue, and returns the pull request and its file.
func (w *world) draft(repo *fakehub.Repo, issue *fakehub.Issue) (pull *fakehub.Pull, path, source string) {
	w.Helper()
	before := len(repo.Pulls())
	if answer := w.say(issue, "maintainer", "/dejaplan catalog"); len(repo.Pulls()) != before+1 {
		w.Fatalf("the answer is %q", answer)
	}
	pull = repo.Pulls()[before]
	commit, changes := pull.Head()
	w.expectCheck(repo, commit, "success", "Gains a match")
	path = slices.Collect(maps.Keys(changes))[0]
	return pull, path, changes[path]
}

func TestADraftKeepsTheSchemasNamesAndNoKeyOfTheReporters(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	paths := map[string]bool{}
	for attribute, want := range map[string]string{
		".settings[0].edition": "settings.edition", ".settings[0].disk_size": "settings.disk_size",
		".metadata.labels.big_customer": "metadata.labels.*", ".manifest.spec.customer_a": "manifest.*",
	} {
		_, path, source := w.draft(repo, w.file(rt.Result("google_sql_thing", rt.Changed(attribute, "a", "b"))))
		if !strings.Contains(source, "attribute: "+want+"\n") || strings.Contains(source, "customer") || paths[path] {
			t.Errorf("the draft %s is:\n%s", path, source)
		}
		paths[path] = true
	}
}

func TestADraftTakesNoReportFromAnotherSignature(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	// The signature rules this report out by its version alone.
	ruledOut, matched := w.file(rt.Versions("0.13.0", "google", "3.50.0")+rt.RoundedID), w.file(beforeFix)
	pull, _, _ := w.draft(repo, ruledOut)
	pull.Merge()
	w.settle()
	w.expect(matched, asFixed, "please upgrade to 3.51.1")
	w.expect(ruledOut, asUpstream, "")
}

func TestADraftHasWhatWasLearned(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	original, duplicate := w.file(on("6.29.1")), w.file(on("6.29.1"))
	id := original.Comment("maintainer", "Workaround: apply twice.")
	w.fix(original)
	w.release("v6.30.0")
	back := w.file(on("6.31.0"))
	w.fix(back)
	w.release("v6.32.0")
	pull, _, source := w.draft(repo, duplicate)
	if !strings.Contains(source, "\nfixed_in: {provider: 6.30.0}\n") || !strings.Contains(source, fmt.Sprint("#issuecomment-", id)) || strings.Contains(source, "twice") {
		t.Errorf("the draft is:\n%s", source)
	}
	pull.Merge()
	w.settle()
	w.expect(duplicate, asFixed, upgradeTo630)
	w.expect(w.file(on("6.31.0")), asFixed, "please upgrade to 6.32.0")
	w.expect(duplicate, asFixed, fmt.Sprint("#issuecomment-", id))
}

func TestNoDraftForAReportThatIsMarkedWrong(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	issue := w.file(beforeFix)
	w.say(issue, "maintainer", "/dejaplan wrong")
	if got := w.say(issue, "maintainer", "/dejaplan catalog"); !strings.Contains(got, "marked as wrong") || len(repo.Pulls()) > 0 {
		t.Errorf("got %q", got)
	}
}

func TestABrokenFileIsNamedAsWhatBlocksTheNextChange(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	const broken = "catalog/broken.yaml"
	repo.Push(broken, "title: [")
	w.settle()
	w.expectCheck(repo, repo.Propose("stranger", map[string]string{topicPath: topicSignature}), "neutral", broken+" blocks it", "/blob/HEAD/"+broken)
	w.expectCheck(repo, repo.Propose("stranger", map[string]string{topicPath: topicSignature, broken: ""}), "success")
	v := w.signIn("maintainer")
	v.expectPage(v.get("/status"), http.StatusOK, "/acme/catalog/blob/HEAD/"+broken, "blocks every later change")
}
