package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// summary gives each finding as "class provider type attribute violation".
func summary(r report.Report) string {
	var lines []string
	for _, d := range r.Findings {
		lines = append(lines, strings.Join([]string{string(d.Class), d.Provider, d.ResourceType, d.Attribute, string(d.Violation)}, " "))
	}
	return strings.Join(lines, "; ")
}

func parse(body string) report.Report { return report.Parse(report.Source{Body: body}) }

var violations = map[report.Violation][]string{
	report.ValueChanged:     {`was cty.StringVal("a: was null, but now b"), but now cty.StringVal("Error: x")`, `was XXX, but now YYY`, `was cty.ObjectVal(...), but now cty.True`},
	report.BecameNull:       {`was cty.False, but now null`},
	report.BecameSet:        {`was null, but now cty.ListValEmpty(cty.String)`},
	report.BecameUnknown:    {`was known, but now unknown`},
	report.ElementAppeared:  {`new element "Name" has appeared`, `new element 3 has appeared`, `new block key "k" has appeared`},
	report.ElementVanished:  {`element "a b" has vanished`, `block key "k" has vanished`},
	report.LengthChanged:    {`length changed from 1 to 2`, `block set length changed from 1 to 2`, `block count changed from 1 to 0`},
	report.SetMismatch:      {`planned set element cty.True does not correlate with any element in actual`, `actual set element cty.True does not correlate with any element in plan`},
	report.SensitiveChanged: {`inconsistent values for sensitive attribute`},
	report.BecameAbsent:     {`was present, but now absent`},
	report.BecamePresent:    {`was absent, but now present`},
	report.WrongType:        {`wrong final value type: attribute "a": string required`},
	report.ConfigMismatch: {
		`planned value cty.True does not match config value cty.False nor prior value cty.False`,
		`sensitive planned value does not match config value`,
		`block count in plan (1) disagrees with count in config (0)`,
		`count in plan (cty.NumberIntVal(0)) disagrees with count in config (cty.NumberIntVal(1))`,
		`planned for absense but config wants existence`, `planned for existence but config wants absence`,
		`block key "k" from plan is not present in config`, `map key "k" from config is not present in plan`,
		`planned value cty.True for unknown dynamic block`, `planned unknown for configured value`,
	},
	report.NotComputed: {
		`planned value cty.True for a non-computed attribute`, `sensitive planned value for a non-computed attribute`,
		`planned value cty.True does not match config value cty.NullVal(cty.Bool)`,
	},
	report.OtherViolation: {
		`final value cty.True does not conform to planning placeholder cty.UnknownVal(cty.Bool)`,
		`attribute representing nested block must not be unknown itself; set nested attribute values to unknown instead`,
		`element representing nested block must not be unknown itself`, `planned value for write-only attribute is not null`,
		`planned unknown value for non-computed block`, `null block value after apply`,
	},
}

func TestViolations(t *testing.T) {
	t.Parallel()
	for want, phrases := range violations {
		for _, phrase := range phrases {
			for class, message := range map[report.Class]func(string, string) string{
				report.InconsistentFinalPlan: rt.FinalPlan, report.InconsistentResult: rt.Result, report.InvalidPlan: rt.InvalidPlan,
			} {
				r := parse(message("acme_thing", `.rule[0].tags["a.b: c"]: `+phrase))
				if got, want := summary(r), fmt.Sprint(class, " acme acme_thing rule.tags ", want); got != want || r.Findings[0].CutShort {
					t.Errorf("%s:\n got %s\nwant %s", phrase, got, want)
				}
			}
		}
	}
}

var messages = []struct{ name, text, want string }{
	{
		"0.12, at the root",
		`When applying changes to acme_thing.a, provider "acme" produced an unexpected new value for was present, but now absent.`,
		"inconsistent_result acme acme_thing  became_absent",
	},
	{
		"OpenTofu's provider instance",
		`When applying changes to module.a["x.y [z]"].module.my_mod.acme_thing.b-c["k, provider"], provider "module.a.provider[\"registry.opentofu.org/Acme/other-beta\"].eu[\"k\"]" produced an unexpected new value: root object was present, but now absent.`,
		"inconsistent_result other-beta acme_thing  became_absent",
	},
	{
		"changed action",
		`When expanding the plan for acme_thing.a to include new values learned so far during apply, provider "registry.terraform.io/-/acme" changed the planned action from Update to DeleteThenCreate.`,
		"inconsistent_final_plan acme acme_thing  action_changed",
	},
	{
		"unquoted keys",
		`When applying changes to acme_thing.a, provider "tf.example.com/x/acme" produced an unexpected new value: .labels.app.io/part of: was cty.True, but now cty.False.`,
		"inconsistent_result acme acme_thing labels.app.io/part of value_changed",
	},
	{
		"invalid plan at the root",
		`Provider "registry.terraform.io/x/acme" planned an invalid value for data.acme_thing.a[0]: planned for absence but config wants existence.`,
		"invalid_plan acme acme_thing  config_mismatch",
	},
	{
		"replacement path",
		`Provider "registry.terraform.io/x/acme" has indicated "requires replacement" on acme_thing.a for a non-existent attribute path cty.Path{cty.GetAttrStep{Name:"a"}, cty.IndexStep{Key:cty.NumberIntVal(0)}, cty.GetAttrStep{Name:"b"}}.`,
		"invalid_plan acme acme_thing a.b other",
	},
	{"destroy value", `Provider "registry.terraform.io/x/acme" planned a non-null destroy value for acme_thing.a.`, "invalid_plan acme acme_thing  other"},
	{
		"write-only",
		`Provider "provider[\"registry.terraform.io/x/acme\"]" returned a value for the write-only attribute "acme_thing.a["k"].secret_wo" during planning.`,
		"invalid_plan acme acme_thing secret_wo other",
	},
	{
		"still unknown",
		`After the apply operation, the provider still indicated an unknown value for acme_thing.a.rule[(not yet known)].id. All values must be known after apply.`,
		"invalid_result  acme_thing rule.id still_unknown",
	},
	{
		"null object",
		`After applying a Create plan, the provider returned a null object for acme_thing.a. Only destroying should always produce a null value.`,
		"invalid_result  acme_thing  other",
	},
	{"missing state", strings.TrimSpace(rt.MissingState("acme_thing")), "missing_state acme acme_thing  became_absent"},
}

func TestMessages(t *testing.T) {
	t.Parallel()
	for _, test := range messages {
		if got := summary(parse(test.text)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestDamagedMessages(t *testing.T) {
	t.Parallel()
	const repo = "x/terraform-provider-acme"
	whole := rt.Result("acme_thing", ".size: was cty.True, but now cty.False")
	upTo := func(text string) string { return strings.Split(whole, text)[0] }
	from := func(text string) string { return strings.TrimPrefix(whole, upTo(text)) }
	for _, test := range []struct{ name, title, body, want string }{
		{"ends in the value", "", upTo("True"), "inconsistent_result acme acme_thing size value_changed"},
		{"ends at the path", "", upTo(" was"), "inconsistent_result acme acme_thing size other"},
		{"ends at the provider", "", upTo("produced an"), "inconsistent_result acme acme_thing  other"},
		{"starts at the address", "", from("acme_thing"), "inconsistent_result acme acme_thing size value_changed"},
		{
			"starts at the provider", "", "On `acme_thing` I get: " + from(`provider "`),
			"inconsistent_result acme acme_thing size value_changed",
		},
		{"clipped copy first", "", upTo("produced an") + "\n" + whole, "inconsistent_result acme acme_thing size value_changed"},
		{
			"only in the title", `When applying changes to acme_thing.a, provider "acme" produced an unexpected new value: .size: was null, but now cty.True`,
			"![screenshot](a.png)", "inconsistent_result acme acme_thing size became_set",
		},
		{"title yields to the body", "inconsistent result after apply: .siz: was null, but", whole, "inconsistent_result acme acme_thing size value_changed"},
		{
			"violations under a header", "", "Error: Provider produced inconsistent result after apply\n .a: was cty.True, but now null\n .b:   was null, but now cty.True",
			"inconsistent_result acme  a became_null; inconsistent_result acme  b became_set",
		},
		{"violation that tells its class", "acme_thing .version: was known, but now unknown", "", "inconsistent_final_plan acme acme_thing version became_unknown"},
		{"redacted address", "", strings.Replace(whole, "acme_thing.main", "<my resource>", 1), "inconsistent_result acme  size value_changed"},
		{"redacted module", "", strings.Replace(whole, "acme_thing.main", "module.***.acme_thing.***", 1), "inconsistent_result acme acme_thing size value_changed"},
		{"backslashes lost", "", strings.ReplaceAll(whole, `\`, ""), "inconsistent_result acme acme_thing size value_changed"},
		{"escaped by a logger", "", fmt.Sprintf("level=error msg=%q", whole), "inconsistent_result acme acme_thing size value_changed"},
		{
			"interleaved", "", strings.Replace(whole, "unexpected new", "unexpected\nStill creating... [10s elapsed]\nnew", 1),
			"inconsistent_result acme acme_thing size value_changed",
		},
	} {
		if got := summary(report.Parse(report.Source{Repo: repo, Title: test.title, Body: test.body})); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestNotDiagnostics(t *testing.T) {
	t.Parallel()
	const problems = "\n    The following problems may be the cause of any confusing errors from downstream operations:\n      - .size: was null, but now cty.True\n      - .a: planned value cty.True for a non-computed attribute\n"
	for _, test := range []struct {
		text      string
		mentioned bool
		kind      report.ErrorKind
	}{
		{text: `2021/01/02 10:00:00 [WARN] Provider "acme" produced an invalid plan for acme_thing.a, but we are tolerating it because it is using the legacy plugin SDK.` + problems},
		{text: `[WARN] Provider "acme" produced an unexpected new value for acme_thing.a, but we are tolerating it because it is using the legacy plugin SDK.` + problems},
		{text: `[WARN] Provider "acme" produced an unexpected new value for acme_thing.a during refresh.` + "\n - .size: was null, but now cty.True\n - Root resource was present, but now absent"},
		{text: "- .a: planned value cty.True for a non-computed attribute"},
		{text: "When applying changes to acme_thing.a it hangs."},
		{text: "![error](screenshot.png)"},
		{text: "I get Provider produced inconsistent final plan, see the screenshot.", mentioned: true},
		{text: "Error: Provider produced inconsistent result after apply", mentioned: true},
		{text: "* resource/acme_thing: Fix `Provider produced inconsistent result after apply: Root resource was present, but now absent` errors", mentioned: true},
		{text: "* Fixes `produced an unexpected new value: Root object was present, but now absent`"},
		{text: "Error: creating thing: 403 Forbidden", kind: report.PlainError},
		{text: "Error: Process completed with exit code 1."},
		{
			text: "Error: Provider produced invalid object\n\nProvider \"acme\" planned an invalid value for acme_thing.a during refresh: .a: was null, but now cty.True.",
			kind: report.InvalidObject,
		},
		{
			text: "Error: Terraform produced inconsistent final plan\n\nWhen expanding the plan for acme_thing.a to include new values learned so far during apply, the planned action changed from NoOp to Update.",
			kind: report.CoreFinalPlan,
		},
	} {
		r := parse(test.text)
		var kind report.ErrorKind
		for _, e := range r.Errors {
			kind += e.Kind
		}
		if len(r.Findings) > 0 || r.Mentioned != test.mentioned || kind != test.kind {
			t.Errorf("%s:\ngot diagnostics %q, mentioned %v, errors %q", test.text, summary(r), r.Mentioned, kind)
		}
	}
}

func TestTerraform011(t *testing.T) {
	t.Parallel()
	r := parse(`* module.a.acme_thing.b: acme_thing.b: diffs didn't match during apply. This is a bug with Terraform.

    Terraform Version: 0.11.14
    Resource ID: acme_thing.b
    Mismatch reason: attribute mismatch: rule.1234.port`)
	if len(r.Errors) != 1 {
		t.Fatalf("got errors %v", r.Errors)
	}
	e := r.Errors[0]
	if got := fmt.Sprint(e.Kind, " ", e.ResourceType, " ", e.Attribute, " ", r.Versions.CLI); got != "diff_mismatch acme_thing rule.port 0.11.14" {
		t.Errorf("got %s", got)
	}
}

func TestDiagnosticsReadTogether(t *testing.T) {
	t.Parallel()
	swapped := parse(rt.Result("acme_thing", rt.Changed(".zones[0]", "a", "b")) + rt.Result("acme_thing", rt.Changed(".zones[1]", "b", "a")))
	if len(swapped.Findings) != 1 || swapped.Findings[0].Relation != value.Order {
		t.Errorf("two swapped elements gave %+v", swapped.Findings)
	}

	unknownID := ".id: was known, but now unknown"
	var followOns []bool
	for _, d := range parse(rt.FinalPlan("acme_thing", unknownID) + rt.ActionChanged("acme_thing") + rt.FinalPlan("acme_other", unknownID)).Findings {
		followOns = append(followOns, d.FollowOn)
	}
	if got := fmt.Sprint(followOns); got != "[true false false]" {
		t.Errorf("follow-ons: %s", got)
	}
}

func TestLimitsAreNoted(t *testing.T) {
	t.Parallel()
	var many strings.Builder
	for i := range 3000 {
		many.WriteString(rt.Result("acme_thing", fmt.Sprintf(".a%d: was known, but now unknown", i)))
	}
	if r := parse(many.String()); len(r.Findings) != report.MaxFindings || !strings.Contains(fmt.Sprint(r.Notes), "more than 200") {
		t.Errorf("got %d diagnostics and notes %q", len(r.Findings), r.Notes)
	}
	deep := rt.Result("acme_thing", ".a: was "+strings.Repeat("cty.ListVal([]cty.Value{", 10_000))
	if r := parse(deep); len(r.Findings) != 1 || !strings.Contains(fmt.Sprint(r.Notes), "more than 100 levels") {
		t.Errorf("got %q and notes %q", summary(r), r.Notes)
	}
}
