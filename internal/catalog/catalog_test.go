package catalog_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/filefmt"
)

const valid = `title: A bug
canonical: acme/terraform-provider-acme#1
providers: acme
match:
  - resource: acme_thing
    attribute: size
examples:
  match: text
`

func TestProblemsNameTheLineAndTheRemedy(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ source, want string }{
		{"", "a.yaml:1: title is missing; add it"},
		{"title: [", "a.yaml:1: not valid YAML"},
		{"- a", `a.yaml:1: the file must be "key: value" pairs`},
		{valid + "fix: 1.0", `a.yaml:9: unknown key "fix"; the keys here are`},
		{valid + "title: Again", "a.yaml:9: not valid YAML"},
		{valid + "---\ntitle: Another", "a.yaml:10: a second YAML document"},
		{valid + "workaround:", "a.yaml:9: workaround is empty"},
		{valid + "affects: {provider: '=> 1'}", `a.yaml:9: provider: "=>" is not an operator`},
		{valid + "fixed_in:\n  provider: [1.0.0, soon]", `a.yaml:10: provider: "soon" is not a version`},
		{valid + "sources: &s [a]\nadvice: *s", "a.yaml:10: advice uses a YAML anchor, alias or tag"},
		{strings.Replace(valid, "#1", "", 1), "a.yaml:2: canonical: \"acme/terraform-provider-acme\" is not a thread"},
		{strings.Replace(valid, "attribute: size", "violation: changed", 1), `a.yaml:6: unknown violation "changed"; use one of value_changed`},
		{strings.Replace(valid, "attribute: size", "was: (", 1), "a.yaml:6: was: error parsing regexp"},
		{strings.Replace(valid, "size", "rule[0].size", 1), "a.yaml:6: attribute: \"rule[0].size\" has an index"},
		{strings.Replace(valid, "attribute: size", "text: 'Error*'", 1), "a.yaml:6: text: too short"},
		{strings.Replace(valid, "attribute: size", "config: data.a", 1), "a.yaml:5: this entry does not describe an error"},
	} {
		c, err := catalog.New([]catalog.File{{Path: "a.yaml", Source: test.source}})
		if c != nil || !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%s\n got %v\nwant %s", test.source, err, test.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	source := strings.ReplaceAll(valid+"fixed_in: {provider: 3.50}\nworkaround: |\n  One.\n  Two.\n", "\n", "\r\n")
	files, err := catalog.ReadFiles(fstest.MapFS{
		"acme/a.YML":      {Data: []byte("\uFEFF---\r\n" + source)},
		"README.md":       {Data: []byte("not a signature")},
		".github/ci.yaml": {Data: []byte("nor this")},
	})
	if err != nil {
		t.Fatal(err)
	}
	c, err := catalog.New(files)
	if err != nil {
		t.Fatal(err)
	}
	s := c.Signatures()[0]
	if got := fmt.Sprintf("%s %s %q", s.ID, s.FixedIn[catalog.Provider], s.Workaround); got != `a 3.50.0 "One.\nTwo."` {
		t.Errorf("got %s", got)
	}
}

func TestOverlayReplacesByID(t *testing.T) {
	t.Parallel()
	base := []catalog.File{{Path: "x/a.yaml", Source: valid}, {Path: "x/b.yaml", Source: valid}}
	top := []catalog.File{{Path: "a.yml", Source: strings.Replace(valid, "A bug", "Mine", 1)}}
	plain, errPlain := catalog.New(base)
	laid, errLaid := catalog.New(catalog.Overlay(base, top))
	if err := errors.Join(errPlain, errLaid); err != nil {
		t.Fatal(err)
	}
	if s := laid.Signatures(); len(s) != 2 || s[0].Title != "Mine" || laid.Revision() == plain.Revision() {
		t.Errorf("got %d signatures, the first %q, at revision %s", len(s), s[0].Title, laid.Revision())
	}
	if _, err := catalog.New(append(base, top...)); !strings.Contains(fmt.Sprint(err), "x/a.yaml has the same id") {
		t.Errorf("a repeated id gave %v", err)
	}
}

func TestGlob(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		glob catalog.Glob
		name string
		want bool
	}{
		{"a", "a", true},
		{"a", "ab", false},
		{"a*", "a", true},
		{"*.b", "a.c.b", true},
		{"a*b*c", "abbc", true},
		{"a*b*c", "acb", false},
		{"ab*ba", "aba", false},
		{"", "", true},
	} {
		if got := test.glob.Match(test.name); got != test.want {
			t.Errorf("%q against %q: got %v", test.glob, test.name, got)
		}
	}
}

func FuzzNew(f *testing.F) {
	files, err := catalog.BuiltIn()
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range files[:5] {
		f.Add(file.Source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		c, err := catalog.New([]catalog.File{{Path: "a.yaml", Source: source}})
		if _, problems := errors.AsType[filefmt.Problems](err); problems == (c != nil) {
			t.Errorf("got catalog %v and error %v", c, err)
		}
	})
}
