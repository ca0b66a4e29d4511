package system_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// live returns the parts of some Markdown that GitHub would act on: all but its code.
func (w *world) live(markdown string) string {
	var page strings.Builder
	w.must(goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(markdown), &page))
	return regexp.MustCompile(`(?s)<code.*?</code>`).ReplaceAllString(page.String(), "")
}

// Each field of a report, and of a pull request that nobody has reviewed, is filled in turn.
func TestStrangersMarkupReachesNoCommentOrCheck(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	var issues []*fakehub.Issue
	for _, markup := range []string{"@evil", "x`@evil`", "<img/src=evil>", "[a](//evil.example)", "\n```\n@evil"} {
		for _, body := range []string{
			markup + "\n" + beforeFix,
			strings.Replace(beforeFix, "3.50.0", "3.50.0-"+markup, 1),
			strings.Replace(beforeFix, "url_map.main", `url_map.main["`+markup+`"]`, 1),
			strings.Replace(beforeFix, "url_map", "url_map"+markup, 1),
			strings.Replace(beforeFix, "map_id", "map_id"+markup, 1),
			strings.Replace(rt.Uncatalogued, "hashicorp/google", "hashicorp/google"+markup, 1),
			rt.Result("google_pubsub_topic", rt.Changed(`.labels["`+markup+`"]`, markup, markup+"2")),
			rt.Result("google_pubsub_topic", rt.Changed(".labels."+markup, "a", "b")),
		} {
			issue := w.repo.Open("reporter", markup, body)
			issue.Comment("maintainer", "/dejaplan explain")
			issues = append(issues, issue)
		}
		issues[0].Comment("maintainer", "/dejaplan match "+markup)
	}
	w.settle()
	comments := 0
	for _, issue := range issues {
		for _, c := range issue.State().BotComments() {
			comments++
			if strings.Contains(w.live(c.Body), "evil") {
				t.Errorf("#%d got the comment:\n%s", issue.Number, c.Body)
			}
		}
	}
	if comments < len(issues)*3/2 {
		t.Errorf("only %d comments were written", comments)
	}

	const markup = "@evil <img src=evil> [a](//evil.example) `"
	for _, files := range []map[string]string{
		{topicPath: strings.NewReplacer("Retention is respelled", fmt.Sprintf("%q", markup), "Write it in seconds.", fmt.Sprintf("%q", markup+"\n```\n"+markup)).Replace(topicSignature)},
		{topicPath: topicSignature + fmt.Sprintf("labels: [%q]\n", markup)},
		{"catalog/` @evil <img src=evil>.yaml": topicSignature},
		{topicPath: topicSignature + fmt.Sprintf("%q: 1\n", markup)},
		{".github/dejaplan.yml": fmt.Sprintf("mode: %q\n", markup)},
	} {
		commit := catalogs.Propose("stranger", files)
		w.settle()
		// GitHub shows a check's title and annotations as plain text.
		if checks := catalogs.Checks(commit); len(checks) != 1 || strings.Contains(w.live(checks[0].Output.Summary), "evil") {
			t.Errorf("%q got the checks %+v", files, checks)
		}
	}
}
