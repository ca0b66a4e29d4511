package query_test

import (
	"errors"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	. "github.com/dejaplan/dejaplan/internal/search/query" //nolint:revive // The expected values read as the language does.
)

var now = time.Date(2025, 6, 30, 12, 0, 0, 0, time.UTC)

func day(year int, month time.Month, d int) time.Time {
	return time.Date(year, month, d, 0, 0, 0, 0, time.UTC)
}

func TestParse(t *testing.T) {
	t.Parallel()
	is := func(tests ...Test) Term { return Term{Any: tests} }
	versions := func(from, below []int) []Term { return []Term{is(Versions{Version, Range[[]int]{from, below}})} }
	for text, want := range map[string][]Term{
		"  ": nil,
		"verdict:regression resource:google_compute_* version:>=6.0 since:30d -is:closed self link": {
			is(Name{Verdict, "regression", false}), is(Name{Resource, "google_compute_*", true}), versions([]int{6, 0}, nil)[0],
			is(Period{From: now.AddDate(0, 0, -30)}),
			{true, []Test{IsClosed}},
			is(Words("self")), is(Words("link")),
		},
		"Verdict:NEW,known":          {is(Name{Verdict, "new", false}, Name{Verdict, "known", false})},
		`“self link” -"Error: x"`:    {is(Words("self link")), {true, []Test{Words("Error: x")}}},
		`attribute:"a*, \"b\""`:      {is(Name{Attribute, `a*, "b"`, false})},
		"repository:a/b\u00a0#12 - ": {is(Name{Repo, "a/b", false}), is(Number{Issue, 12})},
		"is:issue Error: 7":          {is(Words("Error:")), is(Number{Issue, 7}, Words("7"))},
		"aws#3":                      {is(Number{Issue, 3}), is(Name{Repo, "aws", false})},
		"https://github.com/A/b/issues/3#issuecomment-9": {is(Number{Issue, 3}), is(Name{Repo, "a/b", false})},
		"version:6":                versions([]int{6}, []int{7}),
		"version:v6.2.x":           versions([]int{6, 2}, []int{6, 3}),
		"version:>6.2":             versions([]int{6, 3}, nil),
		"version:<=6.2":            versions(nil, []int{6, 3}),
		"version:<6.2.1":           versions(nil, []int{6, 2, 1}),
		"version:5.9..6":           versions([]int{5, 9}, []int{7}),
		"version:5.9..*":           versions([]int{5, 9}, nil),
		"created:2025-01..2025-02": {is(Period{day(2025, 1, 1), day(2025, 3, 1)})},
		"until:2025-02-28":         {is(Period{Below: day(2025, 3, 1)})},
	} {
		got, err := Parse(text, now)
		if diff := cmp.Diff(want, got.Terms); err != nil || diff != "" {
			t.Errorf("%q: %v (-want +got):\n%s", text, err, diff)
		}
	}
}

func TestErrorsSayWhatAndWhere(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, at, says string }{
		{"é verdit:new", "verdit:", `did you mean "verdict"`},
		{"error:x", "error:", "put it in quotes"},
		{"verdict:new,regresion", "regresion", `did you mean "regression"`},
		{"is:pr", "pr", "open, closed"},
		{"verdict: new", "verdict:", "a value is missing"},
		{"version:>= 6", ">=", "no space after"},
		{"version:6.0.0.1", "6.0.0.1", "not a version"},
		{"version:=>6", "=>6", "not a comparison"},
		{"version:7..6", "7..6", "ends before it begins"},
		{"since:yesterday", "yesterday", "not a time"},
		{"created:2025-02-30", "2025-02-30", "not a time"},
		{"created:30d", "30d", "use since:"},
		{"#99999999999", "#99999999999", "not an issue's number"},
		{`a "b c`, `"b c`, "never closed"},
		{"a OR b", "OR", "a comma gives alternatives"},
		{"-sort:oldest", "-sort:oldest", "no minus"},
		{"a\x00", "\x00", "cannot be searched"},
		{strings.Repeat("a ", 40) + "b", "b", "at most 40"},
		{strings.Repeat("a", 1000) + "bc", "bc", "at most 1000"},
	} {
		_, err := Parse(c.text, now)
		if fault, ok := errors.AsType[*Error](err); !ok || string([]rune(c.text)[fault.Start:fault.End]) != c.at || !strings.Contains(fault.Message, c.says) {
			t.Errorf("%q: got %#v, want %q at %q", c.text, err, c.says, c.at)
		}
	}
}

func TestEveryExampleParses(t *testing.T) {
	t.Parallel()
	for _, d := range Definitions() {
		if _, err := Parse(string(d.Field)+":"+d.Example, now); err != nil {
			t.Errorf("%s: %v", d.Field, err)
		}
	}
}

func TestEditing(t *testing.T) {
	t.Parallel()
	const text = `"a  b" Verdict:new sort:oldest`
	removed, had := Toggle(text, "verdict:new")
	added, hadOther := Toggle(text, "is:open")
	got := []string{removed, added, Sorted(text, ByVersion), Sorted(text, Newest)}
	want := []string{`"a  b" sort:oldest`, text + " is:open", `"a  b" Verdict:new sort:version`, `"a  b" Verdict:new`}
	if diff := cmp.Diff(want, got); diff != "" || !had || hadOther {
		t.Errorf("had %v and %v (-want +got):\n%s", had, hadOther, diff)
	}
}

func TestTogglingOneOfSeveralValues(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, term, want string }{
		{"a verdict:regression,NEW b", "verdict:new", "a verdict:regression b"},
		{`state:open,"closed"`, "is:open", `state:"closed"`},
		{"-verdict:new", "verdict:new", "-verdict:new verdict:new"},
	} {
		if got, _ := Toggle(c.text, c.term); got != c.want {
			t.Errorf("toggling %s in %q gives %q, want %q", c.term, c.text, got, c.want)
		}
	}
}

func TestDoubts(t *testing.T) {
	t.Parallel()
	known := Vocabulary{Provider: {"aws", "google"}, Repo: {"google"}, Attribute: {"a, b"}, Resource: nil}
	for _, c := range []struct{ text, at, instead string }{
		{"é provider:aws,gogle", "gogle", "é provider:aws,google"},
		{"provider:hashicorp/google", "hashicorp/google", "provider:google"},
		{"-repository:gog*x", "gog*x", "-repository:google"},
		{"gogle#12", "gogle", "google#12"},
		{"attribute:ab", "ab", `attribute:"a, b"`},
		{"resource:x", "x", ""},
		{"verdict=regression", "verdict=", "verdict:regression"},
		{"-provider;google", "provider;", "-provider:google"},
		{"sinse: 90d is:open", "sinse:", "since:90d is:open"},
		{"regression", "regression", "verdict:regression"},
		{"-shipped since:9d", "shipped", "-is:shipped since:9d"},
		{"unexpected new value", "", ""},
		{"became_null", "became_null", "violation:became_null"},
		{"verdict :regression", "verdict", "verdict:regression"},
		{"verdict = new", "verdict", "verdict:new"},
		{"since90d", "since", "since:90d"},
		{"version>=6.0", "version", "version:>=6.0"},
		{"isopen", "is", "is:open"},
		{`"regression" order issue resources since terraform sort`, "", ""},
		{`provider:Goo* google#1 Error: count=2 "a=b" verdict:new`, "", ""},
	} {
		var at, instead string
		for _, d := range Doubts(c.text, known) {
			at, instead = at+string([]rune(c.text)[d.Start:d.End]), instead+d.Instead
		}
		if at != c.at || instead != c.instead {
			t.Errorf("%q: got %q for %q, want %q for %q", c.text, instead, at, c.instead, c.at)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`verdict:new,known -"a b" version:1..2 since:3d #4`, `a*, “b\`, "x:", "repo:\xff b#1 sinse: is=", `repo:""`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := Parse(text, now)
		if fault, ok := errors.AsType[*Error](err); ok && (fault.Start < 0 || fault.Start >= fault.End || fault.End > utf8.RuneCountInString(text)) {
			t.Errorf("the fault is at %d to %d", fault.Start, fault.End)
		}
		if err == nil {
			for _, d := range Doubts(text, Vocabulary{Repo: {"a"}}) {
				if d.Start < 0 || d.Start >= d.End || d.End > utf8.RuneCountInString(text) {
					t.Errorf("the doubt is at %d to %d", d.Start, d.End)
				}
			}
		}
		if !utf8.ValidString(text) || strings.Contains(text, "\x00") || len(text) > 400 {
			return
		}
		got, err := Parse(Write(Attribute, text), now)
		if diff := cmp.Diff([]Term{{Any: []Test{Name{Attribute, strings.ToLower(text), false}}}}, got.Terms); err != nil || diff != "" {
			t.Errorf("a written value is not read back: %v\n%s", err, diff)
		}
	})
}
