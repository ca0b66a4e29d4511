package system_test

import (
	"net/http"
	"strings"
	"testing"

	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const ownPath = ".github/dejaplan/topic.yaml"

func TestOwnSignaturesApplyToTheirRepositoryAlone(t *testing.T) {
	w := newWorld(t)
	before := w.file(rt.Uncatalogued)
	w.expectCheck(w.repo, w.repo.Propose("stranger", map[string]string{ownPath: topicSignature}), "success", "Gains a match (1)", "Write it in seconds.")
	w.expectCheck(w.repo, w.repo.Propose("stranger", map[string]string{ownPath: topicSignature + "typo: 1"}), "failure", ownPath+" 7 7")

	w.repo.Push(ownPath, topicSignature)
	w.settle()
	w.expect(before, asUpstream, "")
	after := w.file(rt.Uncatalogued)
	w.expect(after, asKnown, "Write it in seconds.")
	elsewhere := w.installation.AddRepo("hashicorp/other").Open("reporter", "It fails", rt.Uncatalogued)
	w.settle()
	w.expect(elsewhere, asNew, "")

	v := w.signIn("maintainer")
	v.expectPage(v.get(pageOf(after)), http.StatusOK, "Matches", "/bugs/topic")
	v.expectPage(v.get("/bugs/topic"), http.StatusOK, googleRepo+"/edit/main/"+ownPath)

	// A mistake leaves the last good ones in force.
	w.repo.Push(ownPath, "title: [")
	w.settle()
	w.expect(w.file(rt.Uncatalogued), asKnown, "Write it in seconds.")
	if problem := w.status().SignaturesProblem; !strings.Contains(problem, ownPath+":1: not valid YAML") {
		t.Errorf("the problem is %q", problem)
	}
	v.expectPage(v.get("/status"), http.StatusOK, "not valid YAML")

	w.repo.Push(ownPath, "")
	w.settle()
	w.expect(after, asRepeat, sameAs(before))
}
