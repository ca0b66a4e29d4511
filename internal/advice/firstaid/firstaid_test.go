package firstaid_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/advice/firstaid"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func stepsFor(body string) []firstaid.Step {
	return firstaid.For(report.Parse(report.Source{Repo: "acme/terraform-provider-acme", Body: body}))
}

// These are the conditions that terraform_test.go has no fault for, most of them the
// edges beyond which a step would waste time or do harm.
func TestSteps(t *testing.T) {
	t.Parallel()
	result := func(change string) string { return rt.Result("acme_thing", change) }
	changed := func(path, was, now string) string { return result(rt.Changed(path, was, now)) }
	number := func(path string, was, now int) string {
		return result(fmt.Sprintf("%s: was cty.NumberIntVal(%d), but now cty.NumberIntVal(%d)", path, was, now))
	}
	respelled, finalPlan := changed(".name", "Web", "web"), rt.FinalPlan("acme_thing", rt.Changed(".link", "", "a"))
	absent := result("Root object was present, but now absent")
	etag := changed(".etag", "a1f", "c07")
	onSecond := func(text string) string { return strings.Replace(text, ".main", ".second", 1) }
	config := func(argument string) string {
		return "```hcl\nresource \"acme_thing\" \"main\" {\n  " + argument + "\n}\n```\n"
	}
	plannedTime := func(was string) string {
		return rt.FinalPlan("acme_thing", rt.Changed(".at", was, "2024-01-01T10:00:05Z"))
	}
	misplanned := func(configured string) string {
		return rt.InvalidPlan("acme_thing", `.at: planned value cty.StringVal("x") does not match config value `+configured)
	}
	const updating = "acme_thing.main: Modifying... [id=1]\n"
	const worked = "It worked with version 1.2.0 of the provider.\n\n"
	for _, test := range []struct{ name, body, want string }{
		{"no error", worked + "It crashes.", "[]"},
		{"a default port", changed(".url", "https://example.com/a", "https://example.com:443/a"), "[untaint write_as_returned]"},
		{"another port", changed(".url", "https://example.com/a", "https://example.com:8443/a"), "[untaint]"},
		{"an added unit", changed(".size", "10", "10GB"), "[untaint write_as_returned]"},
		{"another amount", changed(".size", "10", "100GB"), "[untaint]"},
		{"added JSON keys", changed(".policy", `{"a":[{"b":1}]}`, `{"a":[{"b":1,"c":2}],"d":3}`), "[untaint write_as_returned]"},
		{"a changed JSON value", changed(".policy", `{"a":1}`, `{"a":2,"d":3}`), "[untaint]"},
		{"a rounded number", rt.RoundedID, "[]"},
		{"an id, which nobody can set", changed(".id", "A", "a"), "[untaint]"},
		{"a time", changed(".updated", "2024-01-01T10:00:00Z", "2024-01-01T10:00:05Z"), "[untaint plan_again]"},
		{"a version that rose by one", number(".version", 3, 4), "[untaint plan_again]"},
		{"another number that rose by one", number(".replicas", 3, 4), "[untaint]"},
		{"an engine's version", number(".engine_version", 15, 16), "[untaint]"},
		{"a Git revision", changed(".revision", "main", "4f2a"), "[untaint]"},
		{"a time that the reporter chose", changed(".expires_at", "2024-01-01T10:00:00Z", "2025-06-01T10:00:00Z"), "[untaint]"},
		{"absent after an update", updating + absent, "[apply_again]"},
		{"another value after an update", updating + number(".replicas", 3, 8), "[apply_again]"},
		{"a hidden value after an update", updating + result(".token: inconsistent values for sensitive attribute"), "[]"},
		{"an empty value that was set, and got filled", changed(".motd", "", "Welcome"), "[untaint]"},
		{"one position of a list", changed(".zones[0]", "west", "east"), "[untaint write_as_returned]"},
		{"a later block of a list", number(".rule[2].port", 443, 80), "[untaint write_as_returned]"},
		{"what may be the only block", number(".rule[0].port", 443, 80), "[untaint]"},
		{"a map's key that is a number", changed(`.ports["2"]`, "west", "east"), "[untaint]"},
		{"a revision, and a size that did not take", etag + number(".size", 2, 8), "[untaint]"},
		{"…on another resource", etag + onSecond(number(".size", 2, 8)), "[untaint plan_again]"},
		{"…on both", etag + onSecond(number(".size", 2, 8)) + number(".size", 2, 8), "[untaint]"},
		{"a revision, and an error of another kind", etag + "\nError: Timeout\n\n  with acme_thing.main,\n", "[]"},
		{"two values that move by themselves", etag + number(".revision", 3, 4), "[untaint plan_again]"},
		{"a revision that the configuration sets", config("revision = 3") + number(".revision", 3, 4), "[untaint]"},
		{"a time that moved before the apply", plannedTime("2024-01-01T10:00:00Z"), "[stable_input]"},
		{"Go's zero time", plannedTime("0001-01-01 00:00:00 +0000 UTC"), "[apply_again]"},
		{"Unix's zero time", plannedTime("1970-01-01T00:00:00Z"), "[apply_again]"},
		{"an invalid plan for timestamp()", config("at = timestamp()") + misplanned("cty.UnknownVal(cty.String)"), "[stable_input]"},
		{"…for another unknown value", misplanned("cty.UnknownVal(cty.String)"), "[]"},
		{"…for a value that timestamp() did not give", config("at = timestamp()") + misplanned(`cty.StringVal("small")`), "[]"},
		{"a lost object is not crowded out", respelled + result(".size: was null, but now cty.True") + absent, "[untaint check_and_import write_as_returned]"},
		{"an update of another key", `acme_thing.main["old vm"]: Modifying...` + "\n" + strings.Replace(respelled, ".main", `.main["new vm"]`, 1), "[untaint write_as_returned]"},
		{"an update of this key", `acme_thing.main["new vm"]: Modifying...` + "\n" + strings.Replace(respelled, ".main", `.main["new vm"]`, 1), "[write_as_returned]"},
		{"another error on the second of two", respelled + strings.Replace(respelled, ".main", ".b", 1) + "\nError: Timeout\n\n  with acme_thing.b,\n", "[write_as_returned]"},
		{"another error, as Terraform 0.14 gives it", respelled + "\nError: Timeout\n\n  on main.tf line 1, in resource \"acme_thing\" \"main\":\n", "[write_as_returned]"},
		{"an update", "acme_thing.main: Modifying... [id=1]\n" + respelled, "[write_as_returned]"},
		{"another resource's update", "acme_thing.other: Modifying... [id=1]\n" + respelled, "[untaint write_as_returned]"},
		{"another error on the resource", respelled + "\nError: Timeout\n\n  with acme_thing.main,\n  on main.tf line 1\n", "[write_as_returned]"},
		{"timestamp() in the configuration", config("name = timestamp()") + finalPlan, "[stable_input]"},
		{"prose chooses no step", "A second apply fails with the same error.\n\n" + finalPlan, "[apply_again]"},
		{"one step for two errors of a kind", respelled + changed(".zone", "EU", "eu"), "[untaint write_as_returned]"},
		{"at most three", respelled + result(".size: was null, but now cty.True") + finalPlan, "[untaint write_as_returned set_explicitly]"},
		{"pin keeps its place", worked + respelled + result(".size: was null, but now cty.True"), "[untaint write_as_returned pin]"},
		{"a version that worked and failed", worked + "It fails with 1.2.0 too.\n\n" + finalPlan, "[apply_again]"},
		{"another provider's good version", "It worked with version 5.1.0 of the aws provider.\n\n" + finalPlan, "[apply_again]"},
	} {
		if got := fmt.Sprint(ids(stepsFor(test.body))); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestStepsClaimNoMoreThanTheErrorShows(t *testing.T) {
	t.Parallel()
	result := func(change string) string { return rt.Result("acme_thing", change) }
	for _, test := range []struct{ name, body, says, never string }{
		{"false may not mean what null does", result(".require_mfa: was null, but now cty.False"), "means the same to you as leaving it out", "any value"},
		{"an empty text may be refused", result(`.note: was null, but now cty.StringVal("")`), "any value will do", "`but now`"},
		{"an empty list may have been set", result(".zones: new element 0 has appeared"), "not in the plan", "you had left out"},
		{"a map may be an output", result(`.status: element "ready" has vanished`), "If it comes from your configuration", "you had set"},
		{"a list may be in another order", result(rt.Changed(".zones[3]", "west", "east")), "in that order", "`but now`"},
		{"a plain value needs no escapes", result(rt.Changed(".name", "$Web", "$web")), "write it that way.", "$${"},
		{"a default with a template sign", result(`.format: was null, but now cty.StringVal("${host}")`), "`$${`", "host"},
		{"a template sign in the second error", result(rt.Changed(".a", "X", "x")) + result(rt.Changed(".b", "%{Up}", "%{up}")), "`%%{`", "{up}"},
	} {
		steps := stepsFor(test.body)
		text := steps[len(steps)-1].Text
		if !strings.Contains(text, test.says) || strings.Contains(text, test.never) {
			t.Errorf("%s: %s", test.name, text)
		}
	}
}

func TestStepsNameTheReportersProgram(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		rt.Uncatalogued:                         "`terraform untaint",
		"OpenTofu v1.9.0\n\n" + rt.Uncatalogued: "`tofu untaint",
		strings.ReplaceAll(rt.Uncatalogued, "terraform.io", "opentofu.org"): "`tofu untaint",
	} {
		if steps := stepsFor(body); !strings.Contains(steps[0].Text, want) {
			t.Errorf("the first step is %q, for\n%s", steps[0].Text, body)
		}
	}
}
