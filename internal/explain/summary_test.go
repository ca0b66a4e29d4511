package explain_test

import (
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

func decide(t *testing.T, body string, said classify.Correction) *classify.Decision {
	t.Helper()
	files, err := catalog.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	known, err := catalog.New(files)
	if err != nil {
		t.Fatal(err)
	}
	filing := classify.Filing{Repo: "hashicorp/terraform-provider-google", Number: 30_000, Correction: said}
	d := classify.Match(known, filing, report.Parse(report.Source{Repo: filing.Repo, Body: body}))
	d.Link([]classify.Candidate{{Thread: classify.Thread{Number: 812}}})
	return d
}

func TestSummary(t *testing.T) {
	t.Parallel()
	const (
		rounded = "The issue shows an inconsistent final plan for map_id on google_compute_url_map. " +
			"It matches the known bug “Large numeric ids come back rounded”, and is linked to #7945. "
		retention = "The issue shows an inconsistent result after apply for message_retention_duration on google_pubsub_topic. "
	)
	for _, c := range []struct {
		body string
		said classify.Correction
		want string
	}{
		{body: "Please add a resource.", want: "The issue shows no error of a kind that Dejaplan answers."},
		{body: rt.Versions("0.14.3", "google", "3.50.0") + rt.RoundedID, want: rounded + "It is fixed in 3.51.1, and the reporter is on 3.50.0."},
		{body: rt.RoundedID, want: rounded + "It is fixed in 3.51.1, and the report does not tell whether its version has that fix."},
		{
			body: rt.Versions("0.14.3", "google", "4.0.0") + rt.RoundedID,
			want: strings.Replace(rounded, ", and is linked to #7945", "", 1) + "It is fixed in 3.51.1, so on the reporter's 4.0.0 it may be a regression.",
		},
		{
			body: rt.Uncatalogued + rt.RoundedID,
			want: strings.NewReplacer("The issue", "Besides another error, the issue", ", and is linked to #7945", "").Replace(rounded) +
				"It is fixed in 3.51.1, and the report does not tell whether its version has that fix.",
		},
		{body: rt.Uncatalogued, want: retention + "It is matched to no known bug, and linked to no earlier report. No fix is known."},
		{rt.Uncatalogued, classify.Correction{DuplicateOf: 812}, retention + "A maintainer has linked it to the bug in #812. No fix is known."},
		{rt.Uncatalogued, classify.Correction{DuplicateOf: 812, ByAuthor: true}, retention + "Its author says that it is the same bug as #812. No fix is known."},
	} {
		if got := explain.Summary(decide(t, c.body, c.said)); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestMarkdownFoldsTheDetailAndLinksNothing(t *testing.T) {
	t.Parallel()
	summary, detail, _ := strings.Cut(explain.Markdown(decide(t, rt.RoundedID, classify.Correction{})), "<details>")
	if !strings.Contains(summary, "linked to `#7945`.") || strings.Contains(summary, "number_precision") || !strings.Contains(detail, "number_precision") {
		t.Errorf("got %s\nand then %s", summary, detail)
	}
}

func TestEveryPublicNameHasWords(t *testing.T) {
	t.Parallel()
	for _, v := range report.Violations() {
		if v.Describe() == "" {
			t.Errorf("the violation %s has none", v)
		}
	}
	for _, r := range value.Relations() {
		if r.Describe() == "" {
			t.Errorf("the relation %s has none", r)
		}
	}
}
