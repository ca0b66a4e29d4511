package diagnosis_test

import (
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/explain/diagnosis"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

func TestEveryErrorHasADiagnosis(t *testing.T) {
	t.Parallel()
	for _, class := range report.Classes() {
		for _, violation := range report.Violations() {
			for _, relation := range append(value.Relations(), "") {
				d := diagnosis.For(report.Diagnostic{Class: class, Attribute: "a", Violation: violation, Relation: relation})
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
		d := report.Parse(report.Source{Body: message}).Diagnostics[0]
		if got := diagnosis.For(d).Remedy; !strings.Contains(got, want) {
			t.Errorf("%s: %q does not mention %q", d, got, want)
		}
	}
}
