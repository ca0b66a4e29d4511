package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func problems(files ...catalog.File) string {
	if _, err := check.Vet(files); err != nil {
		return err.Error()
	}
	return ""
}

func TestBuiltInCatalog(t *testing.T) {
	t.Parallel()
	files, err := catalog.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	if found := problems(files...); found != "" {
		t.Error(found)
	}
}

func TestFailingExamples(t *testing.T) {
	t.Parallel()
	size := rt.Result("acme_thing", ".size: was null, but now cty.True")
	name := rt.Result("acme_thing", ".name: was null, but now cty.True")
	file := func(id, match, noMatch string) catalog.File {
		return catalog.File{Path: id + ".yaml", Source: fmt.Sprintf(
			"title: A\ncanonical: a/b#1\nproviders: acme\nmatch: {resource: acme_thing, attribute: size}\nexamples:\n  match: %q\n  no_match: %q", match, noMatch)}
	}
	for want, files := range map[string][]catalog.File{
		"a.yaml:6: this example does not match: its attribute is name, not size": {file("a", name, name)},
		"a.yaml:6: this example shows no error":                                  {file("a", "prose", name)},
		"a.yaml:7: this example matches but should not":                          {file("a", size, size)},
		"a.yaml:6: b claims this example too":                                    {file("a", size, name), file("b", size, name)},
	} {
		if got := problems(files...); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBroadEntries(t *testing.T) {
	t.Parallel()
	example := rt.Result("acme_thing", rt.Changed(".size", "a", "b"))
	for entry, broad := range map[string]bool{
		"{class: inconsistent_result}":                       true,
		"{class: inconsistent_result, resource: 'acme_*'}":   true,
		"{resource: '*', attribute: '*', was: '.'}":          true,
		"{class: inconsistent_result, resource: acme_thing}": false,
		"{class: inconsistent_result, attribute: size}":      false,
	} {
		got := problems(catalog.File{Path: "a.yaml", Source: fmt.Sprintf("title: A\ncanonical: a/b#1\nproviders: acme\nmatch: %s\nexamples: {match: %q}", entry, example)})
		if strings.HasPrefix(got, "a.yaml:4: this entry matches any report of its class") != broad || (got == "") == broad {
			t.Errorf("%s: got %q", entry, got)
		}
	}
}
