package system_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/locate/locatetest"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func TestDashboardFindsTheLinesWhenAsked(t *testing.T) {
	w := newWorld(t)
	w.configure("first_aid: true")
	var commits []string
	for _, c := range locatetest.History {
		commits = append(commits, w.repo.Commit(c.Subject, map[string]string{locatetest.File: c.Source}))
		w.repo.Publish(fakehub.Release{Tag: c.Tag})
	}
	original, duplicate := w.file(locatetest.Regression), w.file(locatetest.Regression)
	v := w.signIn("maintainer")
	v.expectPage(v.get(pageOf(original)), http.StatusOK, "Search the source")
	if calls := strings.Join(w.calls(), " "); strings.Contains(calls, "tarball") {
		t.Errorf("the source was fetched unasked: %s", calls)
	}
	search := func(issue *fakehub.Issue) response {
		v.post(pageOf(issue), "locate", "true")
		w.settle()
		return v.get(pageOf(issue))
	}

	line := w.hub.URL + "/" + googleRepo + "/blob/" + commits[1] + "/" + locatetest.File + "#L13"
	page := search(original)
	v.expectPage(page, http.StatusOK, "v1.1.0", line, "/commit/"+commits[1], "Trim the <b>note", "/pull/8")
	if strings.Contains(page.body, "<b>note") || strings.Contains(page.body, commits[0]) || strings.Contains(page.body, commits[2]) {
		t.Errorf("got markup, or a commit from outside the two versions:\n%s", page.body)
	}
	v.expectPage(v.get(pageOf(duplicate)), http.StatusOK, line)
	v.expectPage(v.get(fmt.Sprint("/bugs/", googleRepo, "/", original.Number)), http.StatusOK, line)
	w.expectStored("ResourcesMap", false)
	w.expect(duplicate, "inconsistent-plan possible-duplicate", "same problem")
	if comment := duplicate.State().Comments[0].Body; strings.Contains(comment, locatetest.File) {
		t.Errorf("the comment has a place: %s", comment)
	}

	unversioned := w.file(rt.Result("google_note", rt.Changed(".note", "a", "b")))
	v.expectPage(search(unversioned), http.StatusOK, "the default branch", "/blob/"+commits[2])
	v.expectPage(search(w.file(rt.Uncatalogued)), http.StatusOK, "its name may be computed: google_pubsub_topic")
	w.hub.FailOnce("GET /tarball/"+commits[1], fakehub.Refuse(http.StatusBadGateway, "Bad Gateway"))
	v.expectPage(search(duplicate), http.StatusOK, "No place was found", "502", "Search again")

	w.installation.AddRepo("acme/other").SetRole("outsider", "admin")
	w.installation.Announce("created")
	w.settle()
	outsider := w.signIn("outsider")
	outsider.expectPage(outsider.get(pageOf(original)), http.StatusNotFound)
	outsider.expectPage(outsider.post(pageOf(original), "locate", "true"), http.StatusNotFound)
}
