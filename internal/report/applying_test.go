package report_test

import (
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

var appeared = rt.Result("acme_disk", ".size: was null, but now cty.True")

func TestUpdating(t *testing.T) {
	t.Parallel()
	for log, want := range map[string]bool{
		"":                                    false,
		"acme_disk.main: Creating...":         false,
		"acme_disk.main: Modifying... [id=1]": true,
		"# acme_disk.main will be updated in-place":                        true,
		"acme_disk.other: Modifying... [id=1]":                             false,
		"acme_disk.main: Modifying... [id=1]\nacme_disk.main: Creating...": false,
	} {
		if got := parse(log + "\n" + appeared).Findings[0].During == report.Update; got != want {
			t.Errorf("after %q, got %v", log, got)
		}
	}
}

func TestUnshown(t *testing.T) {
	t.Parallel()
	const name = "Provider produced inconsistent final plan"
	for _, test := range []struct {
		source report.Source
		want   bool
	}{
		{report.Source{Title: name, Body: "![log](https://example.com/1.png)"}, true},
		{report.Source{Title: "It fails", Body: "I get " + name + ", see the gist."}, true},
		{report.Source{Title: name, Body: appeared}, false},
		{report.Source{Title: "[Feature] A test that catches " + name}, false},
		{report.Source{Title: "When is 2.0 out?", Body: "Its notes have: Fix " + name + " on disks."}, false},
		{report.Source{Title: "Slow reads", FollowUps: []report.FollowUp{{Text: "It is not the " + name + " bug."}}}, false},
	} {
		if got := report.Parse(test.source).Unshown == report.Inconsistent; got != test.want {
			t.Errorf("%+v: got %v", test.source, got)
		}
	}
}

func TestMessagesWithStrayText(t *testing.T) {
	t.Parallel()
	const entry = "\n2025/03/01 09:00:00 [DEBUG] ReferenceTransformer: \"root\" references: []\n"
	for text, want := range map[string]string{
		strings.Replace(appeared, ".size", "0m.size", 1):                                            "acme_disk.size became_set",
		strings.Replace(appeared, "was null,", "was"+entry+entry+"null,", 1):                        "acme_disk.size became_set",
		strings.Replace(appeared, ", provider ", ","+entry+"provider ", 1):                          "acme_disk.size became_set",
		rt.Result("acme_disk", "Root was present, but now absent"):                                  "acme_disk became_absent",
		strings.Replace(appeared, "acme_disk.main", "x", 1) + "acme_" + strings.Repeat("a", 60<<10): "(unknown resource).size became_set",
	} {
		if got := parse(text).Findings; len(got) != 1 || got[0].String() != want {
			t.Errorf("%.300s\n got %.200v, want %s", text, got, want)
		}
	}
}
