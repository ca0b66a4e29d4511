package report_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"

	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// A sample is an entry in testdata/versions.yaml, which describes the fields.
type sample struct {
	Title, Body, Comment string
	Versions, Worked     string
	Missed               bool
}

func corpus(tb testing.TB) []sample {
	tb.Helper()
	data, err := os.ReadFile("testdata/versions.yaml")
	if err != nil {
		tb.Fatal(err)
	}
	var samples []sample
	if err := yaml.UnmarshalWithOptions(data, &samples, yaml.Strict()); err != nil {
		tb.Fatal(err)
	}
	return samples
}

// A tally counts readings of one kind.
type tally struct{ right, read, wanted int }

// add compares two lists that are joined by "; ", and reports whether all that was read is right.
func (t *tally) add(got, want string) bool {
	split := func(list string) []string {
		return slices.DeleteFunc(strings.Split(list, "; "), func(entry string) bool { return entry == "" })
	}
	read, wanted := split(got), split(want)
	right := slices.DeleteFunc(slices.Clone(read), func(entry string) bool { return !slices.Contains(wanted, entry) })
	t.right += len(right)
	t.read += len(read)
	t.wanted += len(wanted)
	return len(right) == len(read)
}

func (t *tally) String() string {
	return fmt.Sprintf("precision %d/%d, recall %[1]d/%[3]d", t.right, t.read, t.wanted)
}

func TestCorpus(t *testing.T) {
	t.Parallel()
	var failing, working tally
	for _, s := range corpus(t) {
		src := report.Source{Repo: "x/terraform-provider-acme", Title: s.Title, Body: s.Body}
		if s.Comment != "" {
			src.FollowUps = []report.FollowUp{{Text: s.Comment}}
		}
		r := report.Parse(src)
		versions, worked := r.Versions.Summary(), r.LastGood["acme"]
		versionsRight := failing.add(versions, s.Versions)
		workedRight := working.add(worked, s.Worked)
		isComplete := versions == s.Versions && worked == s.Worked

		var fault string
		switch {
		case !versionsRight || !workedRight:
			fault = "wrong reading"
		case !isComplete && !s.Missed:
			fault = "not read"
		case isComplete && s.Missed:
			fault = `read in full, so remove "missed"`
		default:
			continue
		}
		t.Errorf("%s: %q\n got %q, worked %q\nwant %q, worked %q", fault, s.Title+s.Body+s.Comment, r.VersionsWithRules(), worked, s.Versions, s.Worked)
	}
	t.Log("versions that fail:", &failing)
	t.Log("versions that worked:", &working)
}

func TestVersionsNameTheirRules(t *testing.T) {
	t.Parallel()
	r := report.Parse(report.Source{Repo: "x/terraform-provider-acme", Body: "Terraform v1.9.5\n### Provider Version\n2.1.0\n### Details\nIt fails on 2.4.0 too."})
	want := "terraform 1.9.5 (printed by the CLI); acme 2.1.0 (form field) and 2.4.0 (fails on)"
	if got := r.VersionsWithRules(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyOutputIsReadDeepInALog(t *testing.T) {
	t.Parallel()
	log := strings.Repeat("a line of a long log\n", 20_000)
	r := report.Parse(report.Source{Repo: "x/terraform-provider-acme", Body: log + "It fails on provider 2.4.0.\n- Installing x/other v3.0.0..."})
	if got := r.Versions.Summary(); got != "other 3.0.0" {
		t.Errorf("got %q", got)
	}
}

func TestFollowUps(t *testing.T) {
	t.Parallel()
	failure := rt.Result("acme_thing", ".size: was null, but now cty.True")
	another := rt.Result("acme_other", ".name: was null, but now cty.True")
	for _, test := range []struct {
		name     string
		body     string
		followUp string
		want     string // the versions of the first diagnostic
	}{
		{"a version fills a gap", failure, "provider 2.0.0", "acme 2.0.0"},
		{"a bare answer fills a gap", failure, "2.0.0", "acme 2.0.0"},
		{"the error comes later", "provider 2.0.0", failure, "acme 2.0.0"},
		{"a version alone replaces none", "provider 2.0.0\n" + failure, "Now on provider 3.0.0.", "acme 2.0.0"},
		{"nor a constraint", "provider ~> 2.0\n" + failure, "Now on provider 3.0.0.", "acme ~> 2.0"},
		{"the latest error's version counts", "provider 2.0.0\n" + failure, "provider 3.0.0\n" + failure, "acme 3.0.0"},
		{"another error's does not", "provider 2.0.0\n" + failure, "provider 3.0.0\n" + another, "acme 2.0.0"},
		{"unless it is said to fail too", "provider 2.0.0\n" + failure, "It still fails on provider 3.0.0.", "acme 2.0.0 and 3.0.0"},
		{"a bare answer is the provider's, once Terraform's is known", "Terraform v1.9.0\n" + failure, "1.4.2", "terraform 1.9.0; acme 1.4.2"},
		{"a quoted version is not the author's", failure, "> Are you on provider 3.0.0?\n\nNo idea.", ""},
	} {
		r := report.Parse(report.Source{Body: test.body, FollowUps: []report.FollowUp{{Text: test.followUp}}})
		if got := r.Findings[0].Versions.Summary(); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestConfig(t *testing.T) {
	t.Parallel()
	r := parse(`Unfenced, and never closed:
# data "commented_out" "a" {}
resource "acme_thing" "a" {
  text = <<EOT
data "in_a_string" "a" {
}
EOT
  spec = data.template_file.spec.rendered
  dynamic "rule" {
    for_each = toset(var.rules)

### Plan
  + resource "acme_planned" "a" {`)
	want := report.Config{
		"argument.for_each", "argument.rule", "argument.spec", "argument.text",
		"data.template_file", "dynamic.rule", "function.toset", "resource.acme_thing",
	}
	if diff := cmp.Diff(want, r.Config); diff != "" {
		t.Error(diff)
	}
}

func TestWordsLeaveTheTemplateOut(t *testing.T) {
	t.Parallel()
	r := report.Parse(report.Source{
		Title: "Provider produced inconsistent final plan on rotation",
		Body:  "### Community Note\nPlease vote with a reaction.\n### Actual Behavior\n- [x] I searched\nRotating certificates fails.\n```\nnoise\n```\n" + rt.RoundedID,
	})
	if diff := cmp.Diff([]string{"certificat", "rotat"}, r.Words()); diff != "" {
		t.Error(diff)
	}
}
