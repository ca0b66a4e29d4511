package draft_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/catalog/draft"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func parse(body string) report.Report { return report.Parse(report.Source{Body: body}) }

// drafted returns a catalog of one draft, having checked what every draft promises.
func drafted(t *testing.T, bodies ...string) *catalog.Catalog {
	t.Helper()
	var reports []report.Report
	for _, body := range bodies {
		reports = append(reports, parse(strings.ReplaceAll(body, ".main", ".secret")))
	}
	file, err := draft.Signature(catalog.Thread{Repo: "a/b", Number: 1}, reports, learn.Known{})
	if err != nil {
		t.Fatal(err)
	}
	c, err := catalog.New([]catalog.File{file})
	if err != nil {
		t.Fatalf("%v\n%s", err, file.Source)
	}
	if _, problems := check.Vet(c.Files()); problems != nil || strings.Contains(strings.ToLower(file.Source), "secret") {
		t.Errorf("%v\n%s", problems, file.Source)
	}
	for _, r := range reports {
		if d := classify.Match(c, classify.Filing{}, r); d.Match == nil || d.Unexplained {
			t.Errorf("the draft does not cover its own report: %q\n%s", d.Reasons, file.Source)
		}
	}
	return c
}

func TestEveryKindOfErrorCanBeDrafted(t *testing.T) {
	t.Parallel()
	for _, body := range []string{
		rt.RoundedID, rt.SelfLink, rt.DynamicBackend, rt.Uncatalogued,
		rt.Result("acme_a", rt.Changed(`.labels["secret"]`, "Secret", "secret")),
		rt.Result("acme_a", rt.Changed(".spec.My Secret.size", "", "secret")),
		rt.Result("acme_a", `.tags: new element "secret" has appeared`),
		rt.Result("acme_a", "Root object was present, but now absent"),
		rt.Result("acme_a", ".token: inconsistent values for sensitive attribute"),
		rt.ActionChanged("acme_a") + rt.FinalPlan("acme_a", ".id: was known, but now unknown"),
		rt.InvalidPlan("acme_a", `.a: planned value cty.StringVal("secret") for a non-computed attribute`),
		rt.InvalidPlan("acme_a", ": planned for absence but config wants existence"),
		"After the apply operation, the provider still indicated an unknown value for acme_a.main.arn.",
		rt.MissingState("acme_a"),
		"I get Missing Resource State After Create.\n\n" + rt.MissingState("acme_a"),
	} {
		drafted(t, body)
	}
}

// Users have files in the form that was drafted before missing_state was a class.
func TestADraftByTextStillMatches(t *testing.T) {
	t.Parallel()
	c, err := check.Vet([]catalog.File{{Path: "acme/acme-a-missing-state.yaml", Source: `
title: "acme_a: no state after create"
canonical: a/b#1
providers: acme
unconfirmed: true
fallback: true
match:
  - text: Missing Resource State After Create
    resource: acme_a
examples:
  match:
    - |
      Error: Missing Resource State After Create
        with acme_a.main,
`}})
	if err != nil {
		t.Fatal(err)
	}
	for body, unexplained := range map[string]bool{
		rt.MissingState("acme_a"): false,
		"It says Missing Resource State After Create.\n\n" + rt.MissingState("acme_a"): false,
		rt.MissingState("acme_a") + rt.Uncatalogued:                                    true,
		rt.MissingState("acme_a") + "Error: 403 Forbidden":                             true,
	} {
		if d := classify.Match(c, classify.Filing{}, parse(body)); d.Match == nil || d.Unexplained != unexplained {
			t.Errorf("%s\n%q", body, d.Reasons)
		}
	}
}

func TestDraftGeneralises(t *testing.T) {
	t.Parallel()
	respelled := func(resource string) string { return rt.Result(resource, rt.Changed(".name", "Secret", "secret")) }
	c := drafted(t, respelled("acme_db_table"), respelled("acme_db_user"), respelled("acme_db_index"))
	var matches []bool
	for _, body := range []string{respelled("acme_db_view"), respelled("acme_queue"), rt.Result("acme_db_user", rt.Changed(".name", "a", "b"))} {
		matches = append(matches, classify.Match(c, classify.Filing{}, parse(body)).Match != nil)
	}
	if got := fmt.Sprint(matches); got != "[true false false]" {
		t.Errorf("a sibling, another service and another relation gave %s", got)
	}
}

func TestDraftKeepsTheDirectionOfAChange(t *testing.T) {
	t.Parallel()
	count := func(change string) string { return rt.Result("acme_a", ".rule: block count changed from "+change) }
	c := drafted(t, count("0 to 1"), count("0 to 2"))
	for change, want := range map[string]bool{"0 to 7": true, "1 to 0": false, "1 to 2": false} {
		if got := classify.Match(c, classify.Filing{}, parse(count(change))).Match != nil; got != want {
			t.Errorf("%s matches: %t", change, got)
		}
	}
	drafted(t, count("0 to 1"), count("2 to 0"))
}
