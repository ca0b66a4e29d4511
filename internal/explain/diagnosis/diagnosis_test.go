package diagnosis_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/explain/diagnosis"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// violationsOf relies on "other" standing between the violations of consistency errors and the rest.
func violationsOf(class report.Class) []report.Violation {
	all := report.Violations()
	other := slices.Index(all, report.OtherViolation)
	if class.Info().Kind == report.Inconsistent {
		return all[:other+1]
	}
	return all[other:]
}

func TestEveryErrorHasADiagnosis(t *testing.T) {
	t.Parallel()
	for _, class := range report.Classes() {
		for _, violation := range violationsOf(class) {
			for _, relation := range append(value.Relations(), "") {
				d := diagnosis.For(report.Finding{Class: class, Attribute: "a", Change: report.Change{Violation: violation, Relation: relation}})
				if d.Cause == "" || d.Remedy == "" {
					t.Errorf("nothing for %s, %s, %s", class, violation, relation)
				}
			}
		}
	}
}

func TestRemedies(t *testing.T) {
	t.Parallel()
	for want, message := range map[string]string{
		"semantic equality":  rt.Result("acme_a", rt.Changed(".a", "Main", "main")),
		"missing Computed":   rt.Result("acme_a", ".a: was null, but now cty.True"),
		"read-after-create":  rt.Result("acme_a", "Root object was present, but now absent"),
		"UseStateForUnknown": rt.Result("acme_a", rt.Changed(".a", "6", "7")),
		"SetNewComputed":     rt.FinalPlan("acme_a", rt.Changed(".a", "", "logs")),
		"plan modifiers act": rt.InvalidPlan("acme_a", `.a: planned value cty.StringVal("a") does not match config value cty.StringVal("A")`),
	} {
		d := report.Parse(report.Source{Body: message}).Findings[0]
		if got := diagnosis.For(d).Remedy; !strings.Contains(got, want) {
			t.Errorf("%s: %q does not mention %q", d, got, want)
		}
	}
}

func TestCauses(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ message, want string }{
		{rt.Result("acme_a", rt.Changed(".rule[0].id", "r-oak", "r-elm")), "old state: the update re-creates"},
		{rt.Result("acme_a", rt.Changed(".policy_etag", "oak", "elm")), "old state: the update re-creates"},
		{rt.Result("acme_a", rt.Changed(".network_id", "oak", "elm")), "ignored or overrode"},
		{rt.Result("acme_a", rt.Changed(".id", "Oak", "oak")), "letter case"},
		{rt.Result("acme_a", rt.Changed(".policy", `{"a":1}`, `{"a":1,"b":2}`)), "adds default keys"},
		{rt.Result("acme_a", ".rule: block count changed from 4 to 2"), "were lost"},
		{rt.Result("acme_a", ".rule: block set length changed from 0 to 1"), "more elements"},
		{rt.FinalPlan("acme_a", ".tier: was cty.False, but now null"), "One plan had null"},
		{rt.FinalPlan("acme_a", rt.Changed(".zone", "West", "west")), "two plans spell"},
	} {
		d := report.Parse(report.Source{Body: c.message}).Findings[0]
		if got := diagnosis.For(d).Cause; !strings.Contains(got, c.want) {
			t.Errorf("%s: %q does not mention %q", d, got, c.want)
		}
	}
}

// A plan is made before the API is asked to change anything.
func TestAPlanIsNotBlamedOnTheResponse(t *testing.T) {
	t.Parallel()
	for _, class := range []report.Class{report.InconsistentFinalPlan, report.InvalidPlan} {
		for _, violation := range report.Violations() {
			for _, relation := range append(value.Relations(), "") {
				d := diagnosis.For(report.Finding{Class: class, Attribute: "a", Change: report.Change{Violation: violation, Relation: relation}})
				if text := d.Cause + d.Remedy; strings.Contains(text, "The API") || strings.Contains(text, "response") {
					t.Errorf("%s, %s, %s: %s", class, violation, relation, text)
				}
			}
		}
	}
}
