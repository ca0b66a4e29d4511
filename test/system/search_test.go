package system_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/search"
)

// newHistory returns a world that has imported some months of issues, each titled
// with one letter, and a maintainer who is signed in.
func newHistory(t *testing.T) (*visitor, map[string]*fakehub.Issue) {
	t.Helper()
	w, issues := newWorld(t), map[string]*fakehub.Issue{}
	google := func(version string) string { return rt.Versions("1.9.5", "google", version) }
	for _, old := range []struct {
		title   string
		daysAgo int
		body    string
	}{
		{"a", 300, beforeFix},
		{"b", 100, google("5.9.0") + rt.SelfLink},
		{"c", 45, google("6.0.0-beta1") + rt.Uncatalogued},
		{"d", 20, google("6.10.0") + rt.RoundedID},
		{"e", 10, google("6.11.0") + rt.Uncatalogued},
		{"f", 9, google("6.11.1") + rt.Uncatalogued + "\nIt is 100% the self_link, in Zürich."},
		{"g", 8, strings.Replace(google("6.11.0"), "Terraform v1.9.5", "OpenTofu v1.8.2", 1) + rt.Uncatalogued},
		{"h", 5, "I get Provider produced inconsistent final plan, see the picture."},
		{"i", 4, "Please document the timeouts."},
	} {
		issues[old.title] = w.repo.AddOld(0, time.Now().AddDate(0, 0, -old.daysAgo), old.title, old.body)
	}
	w.installation.Announce("created")
	w.settle()
	issues["a"].CloseAsDuplicate("maintainer", w.threads[7945])
	issues["j"] = w.repo.Open("reporter", "j", beforeFix)
	w.settle()
	return w.signIn("maintainer"), issues
}

func titles(reports []search.Report) (all string) {
	for _, r := range reports {
		all += r.Title
	}
	return all
}

func TestQueries(t *testing.T) {
	v, issues := newHistory(t)
	for text, want := range map[string]string{
		"":                                        "jhgfedcba",
		"sort:oldest":                             "abcdefghj",
		"sort:version has:version":                "fgedcbja",
		"sort:resource since:25d":                 "jdgfeh",
		"verdict:regression,fixed":                "jda",
		"-verdict:new -is:closed":                 "jhdb",
		"resource:google_compute_*":               "jdba",
		"resource:google_dns_*":                   "b",
		"resource:google_%":                       "",
		"resource:google?pubsub*":                 "",
		"-resource:*":                             "h",
		"attribute:MAP_ID":                        "jda",
		"version:>=6.0":                           "gfedc",
		"version:>6.9":                            "gfed",
		"version:6.11.1":                          "f",
		"-version:<6":                             "hgfedc",
		"terraform:1":                             "fedcb",
		"opentofu:>=1.8":                          "g",
		"provider:google":                         "jgfedcba",
		"signature:*self-link*":                   "b",
		"-has:signature":                          "hgfec",
		"violation:set_mismatch":                  "b",
		"relation:same_time":                      "gfec",
		"class:inconsistent_result":               "gfec",
		"since:30d until:1w":                      "gfed",
		"is:mentioned":                            "h",
		"is:answered":                             "j",
		"is:waiting":                              "gfedcb",
		"is:duplicate verdict:new":                "gfe",
		"held:history is:closed":                  "a",
		"judged:agreement":                        "a",
		"repo:*-google is:closed":                 "a",
		"repo:google is:closed":                   "a",
		fmt.Sprint("google#", issues["e"].Number): "e",
		"Error: Provider produced inconsistent result": "gfec",
		"repo:other":               "",
		"self link":                "fb",
		`"link self"`:              "",
		"-self verdict:new":        "gec",
		"100% Zürich":              "f",
		"timeouts":                 "",
		`');DROP/**/TABLE\ &|!<->`: "",
		"verdict:regression resource:google_compute_* version:>=6.0 since:30d -is:closed rounded": "",
		"verdict:regression resource:google_compute_* version:>=6.0 since:30d -is:closed map id":  "d",
		fmt.Sprint("#", issues["e"].Number):        "e",
		fmt.Sprint("cluster:", issues["c"].Number): "gfec",
		fmt.Sprint("bug:", issues["c"].Number):     "gfec",
		"bug:google-large-*":                       "jda",
	} {
		if r := v.search(text); titles(r.Issues) != want || r.Total != len(want) {
			t.Errorf("%q found %d, %q; want %q", text, r.Total, titles(r.Issues), want)
		}
	}

	if page := ask[view.Results](v, "/issues", "/issues?page=2&per_page=4", ""); titles(page.Issues) != "edcb" || page.Total != 9 {
		t.Errorf("got the page %+v", page)
	}
	v.expectPage(v.get("/issues?page=2&per_page=4"), http.StatusOK, "Page 2 of 3", "page=1&", "page=3&")
	v.expectPage(v.get("/issues?page=9"), http.StatusOK, pageOf(issues["a"]))
	v.expectPage(v.get("/bugs?catalog=false&page=9"), http.StatusOK, "1 bug<", bugPageOf(issues["c"]))
	v.expectPage(v.get("/issues?page=0"), http.StatusBadRequest, "a number from 1")
	v.expectPage(v.get(fmt.Sprint("/issues?q=%23", issues["i"].Number)), http.StatusOK, pageOf(issues["i"]))
	v.expectPage(v.get(pageOf(issues["i"])), http.StatusOK, "shows no error of a kind that Dejaplan answers")
	v.expectPage(v.get("/issues?q=is:open+verdit:new"), http.StatusBadRequest, "<mark>verdit:</mark>", `did you mean "verdict"`)
	for _, path := range []string{"/issues", "/issues.csv", "/issues.json", "/waiting"} {
		v.expectPage(v.call(http.MethodGet, path+"?q=is:open+verdit:new", ""), http.StatusBadRequest, `"start":8,"end":15`)
		v.expectPage(v.get(path+"?q=%FF%FE+caf%E9"), http.StatusOK)
	}

	// The index follows edits, and forgets what is deleted.
	issues["f"].Edit("reporter", rt.Uncatalogued)
	issues["e"].Comment("reporter", "Also in Zürich.")
	issues["g"].Delete("maintainer")
	v.settle()
	if got := titles(v.search("Zürich").Issues) + titles(v.search("opentofu:1").Issues); got != "e" {
		t.Errorf("after the changes, found %q", got)
	}
	v.expectPage(v.get(pageOf(issues["g"])), http.StatusNotFound)
}

// figures returns every count in an answer that comes with a query or a term.
func figures(answer any) (found []view.Figure) {
	switch node := answer.(type) {
	case []any:
		for _, child := range node {
			found = append(found, figures(child)...)
		}
	case map[string]any:
		for _, key := range []string{"query", "term"} {
			text, hasText := node[key].(string)
			if count, counted := node["count"].(float64); counted && hasText {
				found = append(found, view.Figure{Count: int(count), Query: text})
			}
		}
		for _, child := range node {
			found = append(found, figures(child)...)
		}
	}
	return found
}

func TestEveryNumberLeadsToItsIssues(t *testing.T) {
	v, issues := newHistory(t)
	v.order(issues["j"], "wrong")
	counts := map[string]int{}
	for route, path := range map[string]string{
		"/overview": "/overview?repo=" + googleRepo, "/issues": "/issues", "/clusters": "/clusters", "/signatures": "/signatures", "/waiting": "/waiting", "/status": "/status",
		"/bugs": "/bugs", "/bugs/{id}": "/bugs/google-large-number-precision?repo=" + googleRepo, "/bugs/{owner}/{repo}/{number}": bugPageOf(issues["f"]),
		"/signatures/{id}": "/signatures/google-large-number-precision", "/issues/{owner}/{repo}/{number}": pageOf(issues["f"]),
	} {
		for _, f := range figures(ask[any](v, route, path, "")) {
			counts[f.Query] = f.Count
		}
	}
	positive := 0
	for text, want := range counts {
		if r := v.call(http.MethodGet, "/issues?q="+url.QueryEscape(text), ""); !strings.Contains(r.body, fmt.Sprintf(`"total":%d,`, want)) {
			t.Errorf("%q is counted as %d, and lists %.80s", text, want, r.body)
		}
		positive += min(want, 1)
	}
	if positive < 60 {
		t.Errorf("only %d counts are above zero", positive)
	}
}

func TestOverviewClustersAndSignatures(t *testing.T) {
	v, _ := newHistory(t)
	o := ask[view.Overview](v, "/overview", "/overview", "")
	c := o.Growing.Clusters[0]
	s := ask[view.SignatureDetail](v, "/signatures/{id}", "/signatures/google-large-number-precision", "")
	var lines []string
	for _, b := range s.Lines {
		lines = append(lines, fmt.Sprint(b.Name, b.Verdicts, b.Fixes))
	}
	all := ask[view.Signatures](v, "/signatures", "/signatures", "")
	got := map[string]string{
		"lists":     titles(o.Regressions.Issues) + titles(o.Mentioned.Issues) + titles(o.Approvals.Issues),
		"coverage":  fmt.Sprint(o.Coverage.Catalogued.Count, o.Coverage.Reports.Count),
		"precision": fmt.Sprint(*o.Precision.Share, o.Precision.Unreviewed.Count),
		"answered":  fmt.Sprint(o.Answers.Answered.Count, *o.Answers.MedianSeconds < 600),
		"cluster":   fmt.Sprint(c.First.Title, c.Size.Count, c.Recent.Count, c.Before.Count, " ", *c.FirstVersion, " ", c.Burst.Line, " ", c.Burst.Count),
		"lines":     strings.Join(lines, " "),
		"timeline":  fmt.Sprint(len(o.Weeks), len(s.Timeline[0].Name), s.Timeline[0].Count, s.Timeline[len(s.Timeline)-1].Count > 0),
		"active":    fmt.Sprint(all.Signatures[1].ID, " ", all.Signatures[1].Idle, all.Signatures[2].Idle),
	}
	want := map[string]string{
		"lists": "dh", "coverage": "2 6", "precision": "1 6", "answered": "1 true", "cluster": "c4 3 1 6.0.0-beta1 6.11 3",
		"lines":    "3.50map[fixed:2] [] 3.51map[] [3.51.1] 6.10map[regression:1] []",
		"timeline": "26 7 1 true", "active": "google-network-self-link-form false true",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	v.expectPage(v.get("/bugs/google-large-number-precision"), http.StatusOK, "fix in 3.51.1", "Reports per month", "CATALOG_REPO")
}

func TestTextStaysText(t *testing.T) {
	w := newWorld(t)
	const markup = `<script>alert(1)</script>"><img src=x>`
	names := []string{`=HYPERLINK("x")`, " +1", "-1", "@a", "\t=1", "\u200b=1", "a,\"b\"\nc", markup}
	var last *fakehub.Issue
	for _, title := range names {
		last = w.repo.Open("reporter", title, markup+"\n"+rt.Result("google_pubsub_topic", rt.Changed(`.labels["`+markup+`"]`, markup, "[x](javascript:alert(1))")))
	}
	w.settle()
	v := w.signIn("maintainer")
	pages := []response{
		v.get(pageOf(last)), v.get("/issues?q=" + url.QueryEscape(markup)), v.get("/issues?q=x:" + url.QueryEscape(markup)), v.get("/issues?page=" + url.QueryEscape(markup)),
		v.post("/try", "text", last.State().Body, "signature", strings.Replace(topicSignature, "Write it in seconds.", `'`+markup+` [x](javascript:alert(1))'`, 1)),
	}
	for _, path := range []string{"/", "/issues", "/bugs", bugPageOf(last)} {
		pages = append(pages, v.get(path))
	}
	for _, r := range pages {
		if !strings.Contains(r.body, "&lt;script&gt;") && r.url.Path != "/" && r.url.Path != "/bugs" || strings.Contains(r.body, "<script>") ||
			strings.Contains(r.body, "<img src=x") || strings.Contains(r.body, `href="javascript`) || !strings.HasPrefix(r.header.Get("Content-Security-Policy"), "default-src 'none';") {
			t.Errorf("%s does not show the text as text:\n%s", r.url, r.body)
		}
	}

	rows, err := csv.NewReader(strings.NewReader(v.get("/issues.csv?q=sort:oldest").body)).ReadAll()
	w.must(err)
	exported := ask[[]search.Report](v, "/issues.json", "/issues.json?q=sort:oldest", "")
	for i, title := range names {
		want := title
		if i < 6 {
			want = "'" + title
		}
		if got := rows[i+1][slices.Index(rows[0], "title")]; got != want || exported[i].Title != title {
			t.Errorf("%q is exported as %q and %q", title, got, exported[i].Title)
		}
	}
	if none := ask[[]search.Report](v, "/issues.json", "/issues.json?q=is:closed", ""); len(none) > 0 {
		t.Errorf("got %v", none)
	}
}
