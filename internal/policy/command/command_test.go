package command_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/policy/command"
)

func TestParse(t *testing.T) {
	t.Parallel()
	for comment, want := range map[string]string{
		"/dejaplan wrong": "[/dejaplan wrong]",
		"Hmm.\r\n  /Dejaplan  Wrong. It is something else.\r\n":              "[/dejaplan wrong]",
		"/dejaplan\n\n/dejaplan match `Google-Thing`":                        "[/dejaplan help /dejaplan match google-thing]",
		"/dejaplan duplicate of 12":                                          "[/dejaplan duplicate #12]",
		"/dejaplan duplicate A/b#12.":                                        "[/dejaplan duplicate #12]",
		"/dejaplan duplicate https://github.com/a/b/issues/12#issue-1":       "[/dejaplan duplicate #12]",
		"/dejaplan duplicate c/d#12":                                         "[/dejaplan malformed]",
		"/dejaplan fixed in `v3.30.0`.":                                      "[/dejaplan fixed 3.30.0]",
		"/dejaplan fixed 6.2.0, 5.45.1 by #12":                               "[/dejaplan fixed 5.45.1 and 6.2.0]",
		"/dejaplan fixed":                                                    "[/dejaplan malformed]",
		"/dejaplan fixed 3.30":                                               "[/dejaplan malformed]",
		"/dejaplan fixed 3.30.0-rc1":                                         "[/dejaplan malformed]",
		"/dejaplan workaround":                                               "[/dejaplan malformed]",
		"/dejaplan workaround " + strings.Repeat("x", 4001):                  "[/dejaplan malformed]",
		"/dejaplan fixed 1.0.0\n/dejaplan workaround\nSay:\n/dejaplan reset": "[/dejaplan fixed 1.0.0 /dejaplan workaround]",
		"/dejaplan duplicate #0":                                             "[/dejaplan malformed]",
		"/dejaplan duplicate_note 3":                                         "[/dejaplan malformed]",
		"Duplicate of https://github.com/a/b/issues/12.":                     "[Duplicate of #12]",
		"Duplicate of #12":                                                   "[Duplicate of #12]",
		"Thanks.\nClosing as a duplicate of #12, see there.":                 "[Duplicate of #12]",

		"> /dejaplan wrong":                      "[]",
		"> quoted\n/dejaplan wrong":              "[]",
		"```\n/dejaplan wrong\n```":              "[]",
		"~~~\n\n/dejaplan wrong":                 "[]",
		"    /dejaplan wrong":                    "[]",
		"`/dejaplan wrong`":                      "[]",
		"`one\n/dejaplan wrong\n` span":          "[]",
		"<!--\n/dejaplan wrong\n-->":             "[]",
		"<pre>\n/dejaplan wrong\n</pre>":         "[]",
		"You can say /dejaplan wrong":            "[]",
		"/dejaplanner wrong":                     "[]",
		"Not a duplicate of #12":                 "[]",
		"Duplicate of #12 was my first thought.": "[]",
		"Duplicate of #12, but only in part.":    "[]",
		"Duplicate of #12?":                      "[]",
		"Duplicate of 12 other things":           "[]",
		"Duplicate of other/tracker#12":          "[]",
	} {
		if got := fmt.Sprint(command.Parse(comment, "a/b")); got != want {
			t.Errorf("%q: got %s, want %s", comment, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a `b\n/dejaplan match x\n`\n\n> c\n\nDuplicate of #1")
	f.Fuzz(func(t *testing.T, comment string) {
		for _, c := range command.Parse(comment, "a/b") {
			if needsNumber := c.Verb == command.Duplicate || c.Verb == command.DuplicateNote; needsNumber != (c.Number > 0) {
				t.Errorf("got %+v", c)
			}
		}
	})
}
