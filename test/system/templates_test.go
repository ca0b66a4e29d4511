package system_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// A template's mistake shows only when its branch is taken. So this breaks all that it can
// at once, and then asks for every page of the dashboard and of the stand-in.
func TestEveryTemplateRendersItsFailures(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	overruled, unknown := w.file(beforeFix), w.file(rt.Uncatalogued)
	overruled.DeleteComment("maintainer", overruled.State().BotComments()[0].ID)
	overruled.RemoveLabel("maintainer", "fix-released")
	w.configure("mode: approve")
	waiting := w.file(afterFix)
	w.configure("mode: nonsense")
	w.repo.Push(ownPath, "title: [")
	catalogs.Propose("stranger", map[string]string{topicPath: strings.Replace(topicSignature, "same_time", "sometime", 1)})
	w.settle()
	catalogs.Push("catalog/broken.yaml", "title: [")
	w.repo.Publish(fakehub.Release{Tag: "v7.0.0-beta1", Prerelease: true})
	w.settle()
	w.must(w.store.SetPaused(t.Context(), true))
	v := w.signIn("maintainer")
	v.command(unknown, "catalog", "")
	w.failJob(unknown, "GitHub answered 403: Resource not accessible by integration")
	w.failJob(unknown, "GitHub answered 502")
	w.exec(`UPDATE imports SET next_page = '', problem = 'GitHub answered 500'`)
	w.exec(`UPDATE installations SET limited_until = now() + interval '1 hour'`)

	seen := map[string]bool{}
	expect := func(template string, r response, status int, says ...string) {
		t.Helper()
		seen[template] = true
		v.expectPage(r, status, says...)
	}
	const ok, bad, refused, missing = http.StatusOK, http.StatusBadRequest, http.StatusUnprocessableEntity, http.StatusNotFound
	expect("overview", v.get("/"), ok, "Not healthy", "stopped all writes", "The import of old issues is stuck", "own known bugs")
	expect("status", v.get("/status"), ok, "waiting until", "Retry after fixing", "Retry now",
		googleRepo+"/blob/HEAD/.github/dejaplan.yml", googleRepo+"/blob/HEAD/"+ownPath, catalogRepo+"/blob/HEAD/catalog/broken.yaml")
	expect("status", v.post("/status/jobs/999999/retry"), refused, "no longer among", `name="back" value="/status"`)
	for _, list := range []string{"review", "issues", "waiting", "bugs"} {
		expect(list, v.get("/"+list+"?q=verdit:new"), bad, "<mark>verdit:</mark>")
		expect(list, v.get("/"+list+"?q=provider:gogle"), ok, "<mark>gogle</mark>")
	}
	expect("card", v.post("/review"+strings.TrimPrefix(pageOf(unknown), "/issues")+"/gone", "reply", "yes"), refused, "this suggestion is out of date")
	expect("waiting", v.post("/waiting"), refused, "No issue was chosen", "Writes are stopped")
	expect("bugs", v.get("/bugs"), ok, "I may not write for this issue")
	expect("bug", v.get(bugPageOf(unknown)), ok, "I may not write for this issue", "Add to catalog")
	expect("issue", v.get(pageOf(overruled)), ok, "deleted or rewrote the comment", "Removed by a person")
	expect("issue", v.get(pageOf(waiting)), ok, "cannot be written now", "For now nothing is written")
	expect("issue", v.get(pageOf(unknown)), ok, "refused")
	for _, verb := range []string{"match", "duplicate", "fixed", "workaround"} {
		expect("issue", v.post(pageOf(unknown), "verb", verb), refused, fmt.Sprintf(`id=%q aria-invalid="true"`, verb), `id="mistake"`)
	}
	expect("bugs", v.get("/bugs?catalog=true&q=zebra"), ok, "No bug in the catalog matches")
	expect("failure", v.get("/bugs?catalog=maybe"), bad, "true or false")
	expect("bug", v.get("/bugs/google-endpoints-config-id"), ok, "None of your issues matches")
	expect("try", v.post("/try", "text", beforeFix, "repo", googleRepo, "signature", "title: a: b"), ok, "Line 1", "writes are stopped")
	expect("try", v.post("/try", "signature", topicSignature, "id", "a/b"), refused, `id="id" aria-invalid`)
	expect("try", v.post("/try", "text", strings.Repeat("x", 17<<20)), http.StatusRequestEntityTooLarge, "2 MiB", "<textarea")
	expect("failure", v.get("/bugs/none"), missing, "Not found")
	expect("signin", w.anonymous().submit("/try", nil), ok, "nothing was done")

	onHub := func(path string) response { return v.get(w.hub.URL + path) }
	expect("stand-in pull", onHub("/"+catalogRepo+"/pull/1"), ok, "failure", topicPath+":4", "<mark>match: {resource", "<textarea")
	expect("stand-in failure", onHub("/"+googleRepo+"/pull/1"), missing, "See its issues")
	expect("stand-in index", onHub("/"), ok, "It fails")
	expect("stand-in new", onHub("/"+googleRepo+"/issues/new"), ok, "Submit new issue")
	overruled.Close("maintainer", "not_planned")
	expect("stand-in issue", onHub(fmt.Sprintf("/%s/issues/%d", googleRepo, overruled.Number)), ok, "Reopen")
	expect("stand-in edit", onHub("/"+catalogRepo+"/blob/HEAD/catalog/broken.yaml"), ok, "title: [")
	expect("stand-in new release", onHub("/"+googleRepo+"/releases/new"), ok, "Publish release")
	expect("stand-in release", onHub("/"+googleRepo+"/releases/tag/v7.0.0-beta1"), ok, "Pre-release")
	expect("stand-in commit", onHub("/"+googleRepo+"/commit/"+w.repo.Commit("Add a <check>", map[string]string{"a.go": "package a\n"})), ok, "Add a <check>", "package a")
	expect("stand-in authorize", w.anonymous().get("/auth/start"), ok, "Authorize")
	expect("stand-in install", onHub("/apps/dejaplan/installations/new"), ok, "Install")
	expect("stand-in register", v.submit(w.hub.URL+"/settings/apps/new", url.Values{"manifest": {
		`{"name": "Acme", "url": "https://example.com", "redirect_url": "https://example.com", "hook_attributes": {"url": "https://example.com"}}`,
	}}), ok, "Create the GitHub App")

	files, err := filepath.Glob("../../internal/dashboard/templates/*.html")
	w.must(err)
	var standIn []byte
	for _, folder := range []string{"standin", "fakehub"} {
		templates, err := os.ReadFile("../../internal/demo/" + folder + "/pages.html")
		w.must(err)
		standIn = append(standIn, templates...)
	}
	var pages []string
	for _, file := range files {
		pages = append(pages, strings.TrimSuffix(filepath.Base(file), ".html"))
	}
	for _, m := range regexp.MustCompile(`{{define "([^"]+)"}}{{template "top"`).FindAllSubmatch(standIn, -1) {
		pages = append(pages, "stand-in "+string(m[1]))
	}
	for _, page := range pages {
		if !seen[page] {
			t.Errorf("no case renders the page %q", page)
		}
	}
}
