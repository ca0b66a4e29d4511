package report_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const (
	toDeveloper = "This is always an error in the provider. Please report the following to the provider developer:\n\n"
	converting  = "An unexpected error was encountered trying to convert from struct into an object. " + toDeveloper
	conversion  = "value_conversion acme acme_queue "
	changed     = "During the read operation, the Terraform Provider unexpectedly returned a different identity than the previously stored one.\n\n"
)

var unknownRules = rt.Conversion("acme_queue", "unknown", "policy.rule", "[]queue.rule")

var frameworkErrors = []struct{ name, text, want string }{
	{"an unknown value", unknownRules, conversion + "policy.rule unknown_value"},
	{"a null with no path", rt.Conversion("acme_queue", "null", "", "queue.model"), conversion + " null_value"},
	{"indexes", rt.Conversion("acme_queue", "null", `[0].rule[Value({"a":["x y"]})].tags["k"]`, "string"), conversion + "rule.tags null_value"},
	{"cut before the path", strings.Split(unknownRules, "Path:")[0] + "Any idea?", conversion + " unknown_value"},
	{"cut after the address", strings.Split(unknownRules, "An unexpected")[0], conversion + " other"},
	{"with no summary", strings.SplitN(unknownRules, "\n", 2)[1], conversion + "policy.rule unknown_value"},
	{"named, and then shown", "I get a Value Conversion Error:\n" + unknownRules, conversion + "policy.rule unknown_value"},
	{"two errors", unknownRules + rt.Conversion("acme_topic", "null", "size", "string"), conversion + "policy.rule unknown_value; value_conversion acme acme_topic size null_value"},
	{
		"another type",
		rt.Framework("Value Conversion Error", "acme_queue.a", "An unexpected error was encountered while verifying an attribute value matched its expected type. "+toDeveloper+
			"Expected framework type from provider logic: types.SetType[basetypes.StringType]\nPath: members") + "That is all.",
		conversion + "members type_mismatch",
	},
	{"other fields", rt.Framework("Value Conversion Error", "acme_queue.a", converting+"Mismatch between struct and object type: Struct defines fields not found in object: a."), conversion + " struct_mismatch"},
	{"a message of the provider's own", rt.Framework("Value Conversion Error", "data.acme_queue.a", converting+"it has no element type"), conversion + " other"},
	{"in a log", "[ERROR] provider.terraform-provider-acme: tf_resource_type=acme_queue\n diagnostic_detail=\n | " + converting + "it has no tag\n diagnostic_summary=\"Value Conversion Error\"", conversion + " other"},
	{"the same detail under another summary", rt.Framework("Plan Read Error", "acme_queue.a", converting+"it failed"), ""},
	{"only named", "Could we avoid the Value Conversion Error with dynamic blocks?", ""},
	{"in release notes", "Fix Value Conversion Error with acme_queue.policy, by @someone", ""},

	{"no upgrader", rt.Framework("Unable to Upgrade Resource State", "acme_queue.a", "Terraform was expecting an implementation for version 0 upgrade."), "state_upgrade acme acme_queue  no_upgrader"},
	{
		"a state that cannot be read",
		rt.Framework("Unable to Read Previously Saved State for UpgradeResourceState", "acme_queue.a", `There was an error reading the saved resource state. AttributeName("note"): got "hunter2"`),
		"state_upgrade acme acme_queue note unreadable_state",
	},
	{"no upgraded state", rt.Framework("Missing Upgraded Resource State", "acme_queue.a", "the provider did not return any state data."), "state_upgrade acme acme_queue  other"},

	{"a changed identity", rt.Framework("Unexpected Identity Change", "acme_queue.a", changed), "identity acme acme_queue  identity_changed"},
	{"the SDK's, whose address comes last", "Error: Unexpected Identity Change: " + changed + "  with module.a[\"x\"].acme_queue.a,\n  on main.tf line 1", "identity acme acme_queue  identity_changed"},
	{"a missing identity", rt.Framework("Missing Resource Identity After Create", "acme_queue.a", ""), "identity acme acme_queue  identity_missing"},
}

func TestFrameworkErrors(t *testing.T) {
	t.Parallel()
	for _, test := range frameworkErrors {
		if got := summary(parse(test.text)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestAnyWrappingReadsTheSameFrameworkError(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		test := rapid.SampledFrom(frameworkErrors).Draw(t, "error")
		gutter := rapid.SampledFrom([]string{"\n", "\n│ ", " │ ", "│"}).Draw(t, "gutter")
		pasted := strings.Join(wrap(test.text, rapid.IntRange(40, 240).Draw(t, "width")), gutter)
		if got := summary(parse(pasted)); got != test.want {
			t.Fatalf("%s\n got %s\nwant %s", pasted, got, test.want)
		}
	})
}

func TestAFrameworkErrorIsStillListedAmongTheOthers(t *testing.T) {
	t.Parallel()
	r := parse(unknownRules + rt.Framework("Provider produced invalid identity", "acme_queue.a", ""))
	kinds := []report.ErrorKind{report.InvalidIdentity, report.PlainError}
	if len(r.Findings) != 2 || len(r.Errors) > 0 || !slices.EqualFunc(r.Listed, kinds, func(e report.Error, k report.ErrorKind) bool { return e.Kind == k }) {
		t.Errorf("got %s, with %+v listed", summary(r), r.Listed)
	}
}
