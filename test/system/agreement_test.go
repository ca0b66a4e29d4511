package system_test

import (
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/explain"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// For any history, what the pages and the API say of a report is what its comment says.
func TestPagesAgreeWithComments(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w, catalogs := newCatalogWorld(t, time.Hour)
			h := &bugHistory{visitor: w.signIn("maintainer"), random: rand.New(rand.NewPCG(seed, 24)), catalogs: catalogs} //nolint:gosec // It is meant to repeat.
			h.publish()
			for range 5 {
				h.fileReport()
			}
			h.settle()
			for range 6 {
				for range 6 {
					h.step()
				}
				h.settle()
				h.check()
			}
			t.Logf("compared %d fixes and %d workarounds", h.fixes, h.workarounds)
			if h.fixes == 0 || h.workarounds == 0 {
				t.Error("the history proves too little")
			}
		})
	}
}

// A bugHistory is what people do to the reports of three bugs, at random.
type bugHistory struct {
	*visitor

	random   *rand.Rand
	catalogs *fakehub.Repo
	issues   []*fakehub.Issue
	// latest is the minor number of the latest release, and recipes counts the workarounds, so that each is different.
	latest, recipes int
	// fixes and workarounds count the comments that had one to compare.
	fixes, workarounds int
}

func (h *bugHistory) issue() *fakehub.Issue { return h.issues[h.random.IntN(len(h.issues))] }
func (h *bugHistory) resource() string      { return []string{"disk", "queue", "topic"}[h.random.IntN(3)] }

// version returns a released one. Old ones are likelier, since only they can be told to upgrade.
func (h *bugHistory) version() string {
	return fmt.Sprintf("6.%d.0", min(h.random.IntN(h.latest+1), h.random.IntN(h.latest+1)))
}

func (h *bugHistory) recipe() string {
	h.recipes++
	return fmt.Sprintf("Use recipe%d.", h.recipes)
}

func (h *bugHistory) publish() {
	h.latest++
	h.Logf("6.%d.0 is released", h.latest)
	h.repo.Publish(fakehub.Release{Tag: fmt.Sprintf("v6.%d.0", h.latest), Notes: h.repo.GeneratedNotes()})
}

func (h *bugHistory) comment(text string) {
	issue := h.issue()
	h.Logf("on #%d, a maintainer says %q", issue.Number, text)
	issue.Comment("maintainer", text)
}

func (h *bugHistory) fileReport() {
	resource, version := h.resource(), h.version()
	body := rt.Versions("1.9.5", "google", version) + failureOf(resource)
	if h.random.IntN(6) == 0 {
		version, body = "no version", failureOf(resource)
	}
	h.issues = append(h.issues, h.repo.Open("reporter", "It fails", body))
	h.Logf("#%d reports the %s on %s", h.issues[len(h.issues)-1].Number, resource, version)
}

// mergeSignature gives a bug a signature, whose main thread is upstream, one of its reports, or shows no error.
func (h *bugHistory) mergeSignature() {
	resource := h.resource()
	threads := []string{"acme/upstream#1", fmt.Sprint(googleRepo, "#", h.repo.Open("maintainer", "A main thread", "").Number)}
	for _, issue := range h.issues {
		if strings.Contains(issue.State().Body, "google_"+resource) && len(threads) == 2 {
			threads = append(threads, fmt.Sprint(googleRepo, "#", issue.Number))
		}
	}
	var more string
	if h.random.IntN(2) == 0 {
		more += fmt.Sprintf("fixed_in: {provider: 6.%d.0}\n", 1+h.random.IntN(h.latest))
	}
	if h.random.IntN(2) == 0 {
		more += "workaround: " + h.recipe()
	}
	thread := threads[h.random.IntN(len(threads))]
	h.Logf("the %s gets a signature in %s, with %q", resource, thread, more)
	h.catalogs.Push("catalog/"+resource+".yaml", signatureFor(resource, thread, more))
}

func (h *bugHistory) step() {
	closeByMerge := func() {
		if issue := h.issue(); issue.State().ClosedAt.IsZero() {
			h.Logf("a merge closes #%d", issue.Number)
			issue.CloseByPull("maintainer", h.repo, "thing.go")
		}
	}
	setFix := func() { h.comment(fmt.Sprintf("/dejaplan fixed 6.%d.0", 1+h.random.IntN(h.latest))) }
	steps := []func(){
		h.fileReport, h.fileReport, h.fileReport, h.publish, h.publish, h.mergeSignature, h.mergeSignature, closeByMerge, closeByMerge, setFix, setFix,
		func() { h.comment(fmt.Sprint("/dejaplan duplicate #", h.issue().Number)) },
		func() { h.comment("/dejaplan match " + h.resource()) },
		func() { h.comment("/dejaplan wrong") },
		func() { h.comment("/dejaplan fixed none") },
		func() { h.comment("/dejaplan workaround " + h.recipe()) },
		func() { h.comment("/dejaplan workaround none") },
		func() { h.comment("As a workaround, write it in seconds.") },
		func() { h.comment("/dejaplan reset") },
	}
	steps[h.random.IntN(len(steps))]()
}

// These find the fix and the workarounds in a comment, in a card and in a list's row.
var (
	fixInComment = regexp.MustCompile("fixed in `google` provider \\[?(6\\.\\d+\\.0)|fix has been \\[?(merged)")
	fixInCard    = regexp.MustCompile(`<b>Released in (6\.\d+\.0)|<b>M(erged)`)
	fixInRow     = regexp.MustCompile(`>fixed in (6\.\d+\.0)<|>fix (merged)<`)
	recipeName   = regexp.MustCompile(`recipe\d+`)
	// A workaround that is not quoted is linked.
	linkInComment = regexp.MustCompile(`a workaround\*\* in \[a comment\]\((.*?)\)`)
	linkInCard    = regexp.MustCompile(`<p><a href="([^"]*)">In #\d+</a>[^<]*</p>\s*(<blockquote)?`)
	recordCard    = regexp.MustCompile(`(?s)<dl class="facts record">.*?</dl>`)
)

// remedies are a fix and the workarounds, however they were worded.
type remedies struct {
	fix string
	// recipes are the quoted workarounds, and link is the address of one that is not quoted.
	recipes, link string
}

func fixIn(text string, pattern *regexp.Regexp) string {
	m := pattern.FindStringSubmatch(text)
	switch {
	case m == nil:
		return ""
	case m[1] == "":
		return "merged"
	}
	return m[1]
}

func recipesIn(text string) string {
	return strings.Join(slices.Sorted(slices.Values(recipeName.FindAllString(text, -1))), " ")
}

func toldInComment(comment string) remedies {
	t := remedies{fix: fixIn(comment, fixInComment), recipes: recipesIn(comment)}
	if m := linkInComment.FindStringSubmatch(comment); m != nil {
		t.link = m[1]
	}
	return t
}

func toldInCard(card string) remedies {
	t := remedies{fix: fixIn(card, fixInCard), recipes: recipesIn(card)}
	if m := linkInCard.FindStringSubmatch(card); m != nil && m[2] == "" {
		t.link = html.UnescapeString(m[1])
	}
	return t
}

func fixInJSON(fix *explain.Fix) string {
	switch {
	case fix == nil:
		return ""
	case fix.Version == nil:
		return "merged"
	}
	return *fix.Version
}

func toldInJSON(l view.Learned) remedies {
	t := remedies{fix: fixInJSON(l.Fix), recipes: recipesIn(fmt.Sprint(l.CatalogWorkarounds, l.Workaround))}
	if l.Workaround != nil && l.Workaround.Text == "" {
		t.link = l.Workaround.URL
	}
	return t
}

// answer is [ask] without the check against the API's description, which would take most of the time.
func answer[T any](v *visitor, path string) (decoded T) {
	v.Helper()
	v.must(json.Unmarshal([]byte(v.call("GET", path, "").body), &decoded))
	return decoded
}

func (h *bugHistory) check() {
	if problems := answer[view.Status](h.visitor, "/status").Problems; len(problems) > 0 {
		h.Fatalf("the bot has the problems %+v", problems)
	}
	bugs := answer[view.Bugs](h.visitor, "/bugs").Bugs
	for _, issue := range h.issues {
		state := issue.State()
		i := slices.IndexFunc(state.BotComments(), func(c fakehub.Comment) bool {
			return strings.HasPrefix(c.Body, advice.Marker) && c.Body != advice.Retraction
		})
		if i >= 0 && state.ClosedAt.IsZero() {
			h.checkReport(issue, state.BotComments()[i].Body, bugs)
		}
	}
}

func (h *bugHistory) checkReport(issue *fakehub.Issue, comment string, bugs []view.Bug) {
	page := answer[view.IssuePage](h.visitor, pageOf(issue))
	if page.Comment != comment || page.Shown.Comment != comment {
		h.Fatalf("#%d has the comment\n%s\nbut its page advises\n%s\nand shows\n%s", issue.Number, comment, page.Comment, page.Shown.Comment)
	}
	said := toldInComment(comment)
	h.fixes += min(len(said.fix), 1)
	h.workarounds += min(len(said.recipes+said.link), 1)
	fix := page.Decision.Fix
	hasOwnFix := page.Decision.Verdict == classify.Known && page.Decision.Providers["google"] != "" && fix != nil && fix.Version != nil && fix.Issue == issue.Number
	expect := func(where string, got remedies) {
		// A comment gives a regression only a workaround that was set for it, and links to none on the issue itself.
		if page.Decision.Verdict == classify.Regression {
			got.link = ""
			if said.recipes == "" || strings.Contains(got.recipes, said.recipes) {
				got.recipes = said.recipes
			}
		}
		if strings.Contains(got.link, fmt.Sprintf("/issues/%d#", issue.Number)) {
			got.link = ""
		}
		// Nor does it name the fix to the bug's own report, if that is on a version which has it.
		if hasOwnFix {
			got.fix = ""
		}
		if got != said {
			h.Errorf("#%d was told %+v, but %s has %+v:\n%s", issue.Number, said, where, got, comment)
		}
	}
	onlyFix := func(fix string) remedies { return remedies{fix, said.recipes, said.link} }

	expect("its page", toldInCard(recordCard.FindString(h.get(pageOf(issue)).body)))
	expect("its page in the API", toldInJSON(page.Learned))
	expect("its decision", onlyFix(fixInJSON(page.Decision.Fix)))
	row := fmt.Sprint("/issues?q=number:", issue.Number)
	expect("its row", onlyFix(fixIn(h.get(row).body, fixInRow)))
	expect("its row in the API", onlyFix(fixInJSON(answer[view.Results](h.visitor, row).Issues[0].Fix)))

	hasIssue := func(r view.Record) bool {
		return slices.Contains(r.Reports, view.IssueName{Repo: googleRepo, Number: issue.Number})
	}
	records := answer[view.BugPage](h.visitor, "/bugs/"+*page.Bug).Records
	listed := slices.IndexFunc(bugs, func(b view.Bug) bool { return b.ID == *page.Bug })
	at := slices.IndexFunc(records, hasIssue)
	if at < 0 || listed < 0 {
		h.Fatalf("#%d is not among the reports of its bug, %s, or that is not listed", issue.Number, *page.Bug)
	}
	expect("its bug's page", toldInCard(recordCard.FindAllString(h.get("/bugs/"+*page.Bug).body, -1)[at]))
	expect("its bug in the API", toldInJSON(records[at].Learned))
	expect("the API's list of bugs", toldInJSON(bugs[listed].Records[at].Learned))
}
