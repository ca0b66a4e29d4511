package settings_test

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/report"
)

// example is the file that the manual shows.
func example(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(page)[1])
}

func TestTheManualsExample(t *testing.T) {
	t.Parallel()
	got, problems := settings.Parse("a.yml", example(t))
	want := settings.Settings{
		Mode:           settings.Label,
		Errors:         report.Kinds(),
		Labels:         map[advice.Label]string{advice.PossibleDuplicate: "triage/duplicate", advice.PossibleRegression: "regression", advice.NeedsVersion: ""},
		Muted:          settings.Names{"google-endpoints-config-id"},
		IgnoreAuthors:  settings.Names{"github-actions[bot]"},
		IgnoreLabels:   settings.Names{"test-failure"},
		HoldLabels:     settings.Names{"waiting-response", "needs-info"},
		Footer:         "Questions are welcome in our forum.",
		FirstAid:       true,
		ReleaseNotices: true,
		ReviewIssue:    true,
		HourlyCap:      30,
	}
	if diff := cmp.Diff(want, got); diff != "" || problems != nil {
		t.Error(problems, diff)
	}
}

func TestParserAndSchemaAgree(t *testing.T) {
	t.Parallel()
	schema, err := jsonschema.NewCompiler().Compile("../../../schemas/dejaplan.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{
		example(t):                             "",
		"# Only a comment.":                    "",
		"hold_labels: []\nlabels:\nignore:":    "",
		"mode: loud":                           `a.yml:1: unknown mode "loud"; use one of observe, label, approve, comment`,
		"\nMode: label":                        `a.yml:2: unknown key "Mode"`,
		"labels:\n  duplicate: x":              `a.yml:2: unknown key "duplicate"; the keys here are crash, fix-released,`,
		"labels: [a]":                          `a.yml:1: labels must be "key: value" pairs`,
		"ignore: {users: a}":                   `a.yml:1: unknown key "users"`,
		"mute: [{a: b}]":                       "a.yml:1: mute must be text",
		"hourly_cap: 0":                        "a.yml:1: hourly_cap: must be a whole number, 1 or more",
		"footer: " + strings.Repeat("é", 1001): "a.yml:1: footer: shorten it to 1000 characters",
	}
	for _, label := range advice.Labels() {
		for _, name := range []string{"own", "none", "false", "~", `""`} {
			files["labels: {"+string(label)+": "+name+"}"] = ""
		}
	}
	for file, want := range files {
		if _, problems := settings.Parse("a.yml", file); !strings.HasPrefix(problems.Error(), want) || (problems == nil) != (want == "") {
			t.Errorf("%s\n got %v\nwant %s", file, problems, want)
		}
		data, err := yaml.YAMLToJSON([]byte(file))
		if err != nil {
			t.Fatal(err)
		}
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(document); (err == nil) != (want == "") {
			t.Errorf("%s\nthe schema says: %v", file, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("mode: label\nlabels: {known-issue: none}\nignore:\n  authors: ['@a']\nhourly_cap: 3\n")
	f.Fuzz(func(t *testing.T, source string) {
		s, problems := settings.Parse("a.yml", source)
		if known := slices.Contains([]settings.Mode{settings.Observe, settings.Label, settings.Approve, settings.Comment}, s.Mode); len(problems) == 0 && (!known || s.HourlyCap < 0) {
			t.Errorf("accepted %+v", s)
		}
	})
}
