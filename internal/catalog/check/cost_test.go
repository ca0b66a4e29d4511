package check_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// signature returns a file with some keys, whose example has a path change from a value.
func signature(id, keys, path, was string) catalog.File {
	return catalog.File{Path: id + ".yaml", Source: fmt.Sprintf("title: A\ncanonical: a/b#1\nproviders: acme\n%s\nexamples: {match: %q}",
		keys, rt.Result("acme_thing", rt.Changed(path, was, "b")))}
}

var costly = signature("costly", "match: {attribute: size, was: '"+strings.Repeat("[A-Za-z]{0,1000}", 20)+"'}", ".size", "a")

func TestPatternsThatAreTooLarge(t *testing.T) {
	t.Parallel()
	const tooLarge = "this file's patterns are too large"
	sized := func(keys string) catalog.File { return signature("a", keys, ".size", "a") }
	for want, file := range map[string]catalog.File{
		"costly.yaml:4: " + tooLarge:           costly,
		"a.yaml:4: " + tooLarge:                sized("match: {attribute: size, now: '(?:[a-z]{0,30}b?){0,30}'}"),
		"a.yaml:6: " + tooLarge:                sized("match:\n- {attribute: size, was: '.{0,300}'}\n- {attribute: size, was: '.{0,300}'}"),
		"a.yaml:5: " + tooLarge:                sized("match: {attribute: size}\nexclude: {was: 'x.{999}x'}"),
		"a.yaml:7: " + tooLarge:                sized("match:\n- {attribute: size}\n\n- {text: 'out of cheese " + strings.Repeat("a*", 500) + "'}"),
		"<nil>":                                sized("match: {attribute: size, was: '^(?:[0-9a-f]{64}|[a-z0-9-]{1,255})$'}"),
		"a.yaml:4: was: error parsing regexp:": sized("match: {attribute: size, was: '('}"),
	} {
		if _, err := check.Vet([]catalog.File{file}); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// crowds make the signatures of one resource, which differ in just one way.
var crowds = map[string]func(id string) catalog.File{
	"attribute": func(id string) catalog.File {
		return signature(id, "match: {resource: acme_thing, attribute: "+id+"}", "."+id, "a")
	},
	"glob": func(id string) catalog.File {
		return signature(id, "match: {resource: acme_thing, attribute: '*."+id+"'}", ".spec."+id, "a")
	},
	"value": func(id string) catalog.File {
		return signature(id, "match: {resource: acme_thing, attribute: size, was: '^"+id+"$'}", ".size", id)
	},
}

// crowd returns so many signatures, and a general one that also matches all their examples.
func crowd(size int, file func(id string) catalog.File) []catalog.File {
	files := []catalog.File{signature("general", "match: {resource: '*_thing', class: inconsistent_result}", ".other", "a")}
	for i := range size {
		files = append(files, file(fmt.Sprint("s", i)))
	}
	return files
}

// Allocations stand for the work here, since they do not depend on the machine. They are
// counted for the whole process, so this test runs alone.
func TestWorkGrowsInStepWithOneResourcesSignatures(t *testing.T) {
	for name, file := range crowds {
		work := func(size int) float64 {
			files := crowd(size, file)
			return testing.AllocsPerRun(1, func() {
				if _, err := check.Vet(files); err != nil {
					t.Fatal(err)
				}
			})
		}
		if few, many := work(40), work(160); many > 5*few {
			t.Errorf("by %s: four times the signatures take %.1f times the work", name, many/few)
		}
	}
}

func BenchmarkVet(b *testing.B) {
	for name, file := range crowds {
		for _, size := range []int{300, 1200} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				files := crowd(size, file)
				for b.Loop() {
					if _, err := check.Vet(files); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestALargePatternInForceBlocksNothing(t *testing.T) {
	t.Parallel()
	stored, err := catalog.New([]catalog.File{costly})
	if err != nil {
		t.Fatal(err)
	}
	added := signature("added", "match: {attribute: name}", ".name", "a")
	if _, err := check.VetChange(t.Context(), stored, []catalog.File{costly, added}); err != nil {
		t.Error(err)
	}
	edited := catalog.File{Path: costly.Path, Source: costly.Source + "\nmuted: true"}
	if _, err := check.VetChange(t.Context(), stored, []catalog.File{edited}); !strings.Contains(fmt.Sprint(err), "too large") {
		t.Errorf("once it is edited: %v", err)
	}
}

func TestEachStepCanBeCancelled(t *testing.T) {
	t.Parallel()
	files := crowd(2, crowds["value"])
	c, err := check.Vet(files)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := check.VetChange(ctx, c, files); !errors.Is(err, context.Canceled) {
		t.Errorf("the check: %v", err)
	}
	test := check.Backtest{Before: &catalog.Catalog{}, After: c}
	r := report.Parse(report.Source{Body: c.Signature("s0").FirstMatch()})
	test.Add(check.Repo{})
	if _, err := test.Concerns(ctx, classify.Filing{}, r, 0, ""); !errors.Is(err, context.Canceled) || test.Tried > 0 {
		t.Errorf("the backtest tried %d: %v", test.Tried, err)
	}
	if page, err := test.Markdown(t.Context(), time.Now()); !strings.HasPrefix(page, "There was no time") {
		t.Errorf("the previews: %s, %v", page, err)
	}
}
