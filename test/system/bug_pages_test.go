package system_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// signatureFor returns a signature for one resource type's bug, with more lines of YAML.
func signatureFor(resource, canonical, more string) string {
	return fmt.Sprintf("title: The %s is respelled\ncanonical: %s\nproviders: google\nmatch: {resource: google_%[1]s, relation: same_time}\nexamples: {match: %[3]q}\n%s\n",
		resource, canonical, failureOf(resource), more)
}

func failureOf(resource string) string {
	return rt.Result("google_"+resource, rt.Changed("."+resource+"_period", "1h", "3600s"))
}

func TestACataloguedBugsPageHasWhatItsReportersAreTold(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	original, duplicate := w.file(on("6.29.1")), w.file(on("6.29.1"))
	v := w.signIn("maintainer")
	v.command(original, "catalog", "")
	catalogs.Pulls()[0].Merge()
	w.settle()
	page := "/bugs/" + *v.explain(duplicate).Bug
	v.expectPage(v.get(pageOf(duplicate)), http.StatusOK, `href="`+page+`"`)
	v.expectPage(v.get(page), http.StatusOK, "known bug", "None is known")

	w.fix(original)
	v.expectPage(v.get(page), http.StatusOK, "Merged, and not in a release yet")
	w.release("v6.30.0")
	w.expect(duplicate, asFixed, upgradeTo630)
	v.expectPage(v.get(page), http.StatusOK, "Released in 6.30.0", "Learned from", "/releases/tag/v6.30.0", "fix in 6.30.0")

	// The bug's page leads to a suggestion's card.
	post := original.CommentURL(original.Comment("helper", "As a workaround, write it in seconds."))
	w.settle()
	card := regexp.MustCompile(`/review/[^"]+`).FindString(v.get(page).body)
	accepted := v.replyTo(v.get(card), "yes")
	w.release("v6.31.0")
	w.order(duplicate, "fixed 6.31.0")
	w.expect(duplicate, asFixed, post)
	v.expectPage(v.get(page), http.StatusOK, "Released in 6.31.0", "From a maintainer", `href="`+post+`"`, "accepted by a maintainer")
	v.expectPage(accepted, http.StatusOK, "Undo")
	s := ask[view.SignatureDetail](v, "/signatures/{id}", strings.Replace(page, "bugs", "signatures", 1), "")
	if got := s.FixedIn[catalog.Provider].String(); got != "6.31.0" {
		t.Errorf("as a signature, it is fixed in %q", got)
	}
}

func TestEveryOpenReportOfAFixedBugIsListedWithItsEvidence(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	catalogs.Push("catalog/disk.yaml", signatureFor("disk", "hashicorp/terraform#7", "fixed_in: {terraform: 1.10.0}"))
	catalogs.Push("catalog/queue.yaml", signatureFor("queue", "acme/upstream#8", "fixed_in: {provider: 6.30.0, unconfirmed: true}"))
	w.settle()
	versions := rt.Versions("1.9.5", "google", "6.29.1")
	lacking, unversioned := w.file(beforeFix), w.file(rt.RoundedID)
	inTerraform, likely := w.file(versions+failureOf("disk")), w.file(versions+failureOf("queue"))
	w.file(afterFix)
	v := w.signIn("maintainer")

	var got []int
	for _, r := range v.search("is:shipped is:open sort:oldest").Issues {
		got = append(got, r.Number)
	}
	if want := []int{lacking.Number, unversioned.Number, inTerraform.Number}; fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the shipped reports are %v, want %v", got, want)
	}
	const evidence = "https://github.com/" + googleRepo + "/issues/7945"
	for _, path := range []string{"/", "/issues?q=is:shipped+is:open", "/bugs"} {
		v.expectPage(v.get(path), http.StatusOK, `href="`+evidence+`"`, ">fixed in 3.51.1<", ">fixed in Terraform 1.10.0<")
	}
	v.expectPage(v.get("/issues.csv"), http.StatusOK, "fixed in 3.51.1,"+evidence, ",fixed in Terraform 1.10.0,", ",may be fixed in 6.30.0,")
	v.expectPage(v.get(pageOf(unversioned)), http.StatusOK, "Released in 3.51.1", "From the catalog", `href="`+evidence+`">See the evidence`)
	v.expectPage(v.get(pageOf(inTerraform)), http.StatusOK, "Released in Terraform 1.10.0")
	v.expectPage(v.get(pageOf(likely)), http.StatusOK, "May be fixed in 6.30.0", "has not confirmed it")
	v.expectPage(v.get(bugPageOf(likely)), http.StatusOK, "likely fix in 6.30.0", ">may be fixed in 6.30.0<")
}

func TestSettingTheFixOfACataloguedBug(t *testing.T) {
	w := newWorld(t)
	w.release("v3.52.0")
	issue := w.file(beforeFix)
	v := w.signIn("maintainer")
	expect := func(says ...string) {
		t.Helper()
		v.expectPage(v.get(pageOf(issue)), http.StatusOK, says...)
		v.expectPage(v.get(bugPageOf(issue)), http.StatusOK, says...)
	}

	v.expectPage(v.command(issue, "fixed", "3.52.0"), http.StatusOK, "The fix is set to 3.52.0", "This replaces whatever Dejaplan has found out")
	w.expect(issue, asFixed, "please upgrade to 3.52.0")
	expect("Released in 3.52.0", "From a maintainer", "outranked</span> Fixed in 3.51.1. From the catalog")
	v.expectPage(v.get("/issues"), http.StatusOK, ">fixed in 3.52.0<")
	v.expectPage(v.get("/bugs?q=rounded"), http.StatusOK, ">fixed in 3.52.0<")

	v.expectPage(v.command(issue, "fixed", "none"), http.StatusOK, "not fixed, whatever Dejaplan has found")
	v.expectPage(v.command(issue, "workaround", "none"), http.StatusOK, "no workaround, whatever Dejaplan has found")
	expect("None, by a maintainer's command", "outranked</span> Fixed in 3.51.1", "outranked</span> The catalog has one")
	if comment := issue.State().BotComments()[0].Body; strings.Contains(comment, "upgrade") || strings.Contains(comment, "Workaround") {
		t.Errorf("the comment is %s", comment)
	}

	v.command(issue, "reset", "bug")
	w.expect(issue, asFixed, "please upgrade to 3.51.1")
	expect("Released in 3.51.1")
}

func TestABugThatIsMarkedWrongIsNotOfferedToTheCatalog(t *testing.T) {
	w, _ := newCatalogWorld(t, time.Hour)
	issue := w.file(beforeFix)
	w.order(issue, "wrong")
	v := w.signIn("maintainer")
	v.expectPage(v.get(bugPageOf(issue)), http.StatusOK, "marked as wrong")
	for _, path := range []string{pageOf(issue), bugPageOf(issue), "/bugs"} {
		if strings.Contains(v.get(path).body, "Add to catalog") {
			t.Errorf("%s has the button", path)
		}
	}
}

func TestSharedAddressesLeadToTheBugs(t *testing.T) {
	w := newWorld(t)
	w.file(beforeFix)
	v := w.signIn("maintainer")
	const id, repo = "google-large-number-precision", "repo=hashicorp%2Fterraform-provider-google"
	for old, want := range map[string]string{
		"/clusters":  "/bugs?catalog=false",
		"/clusters/": "/bugs?catalog=false",
		"/clusters?sort=growth&growing=true&q=is%3Aopen&" + repo: "/bugs?catalog=false&growing=true&q=is%3Aopen&" + repo + "&sort=growth",
		"/signatures?q=numeric+ids":                              "/bugs?catalog=true&q=numeric+ids",
		"/signatures/":                                           "/bugs?catalog=true",
		"/signatures/" + id + "?" + repo:                         "/bugs/" + id + "?" + repo,
		"/signatures/" + id + "/":                                "/bugs/" + id,
	} {
		if r := v.get(old); r.status != http.StatusOK || r.url.RequestURI() != want {
			t.Errorf("%s led to %s with %d, want %s", old, r.url.RequestURI(), r.status, want)
		}
	}
}
