// Package reporttest writes Terraform's messages, for tests.
package reporttest

import (
	"fmt"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
)

const trailer = "\n\nThis is a bug in the provider, which should be reported in the provider's own issue tracker.\n"

// source guesses a provider's source from a resource type.
func source(resourceType string) string {
	return "registry.terraform.io/hashicorp/" + report.Family(resourceType)
}

// FinalPlan returns an inconsistent final plan. The change is "PATH: VIOLATION".
func FinalPlan(resourceType, change string) string {
	return fmt.Sprintf("Error: Provider produced inconsistent final plan\n\n"+
		"When expanding the plan for %s.main to include new values learned so far during apply, "+
		"provider %q produced an invalid new value for %s.", resourceType, source(resourceType), change) + trailer
}

// ActionChanged returns the final plan of an update that became a replacement.
func ActionChanged(resourceType string) string {
	return strings.Replace(FinalPlan(resourceType, "x"), "produced an invalid new value for x",
		"changed the planned action from Update to DeleteThenCreate", 1)
}

// Result returns an inconsistent result after apply.
func Result(resourceType, change string) string {
	return fmt.Sprintf("Error: Provider produced inconsistent result after apply\n\n"+
		"When applying changes to %s.main, provider %q produced an unexpected new value: %s.",
		resourceType, fmt.Sprintf("provider[%q]", source(resourceType)), change) + trailer
}

// InvalidPlan returns an invalid plan.
func InvalidPlan(resourceType, change string) string {
	return fmt.Sprintf("Error: Provider produced invalid plan\n\nProvider %q planned an invalid value for %s.main%s.",
		source(resourceType), resourceType, change) + trailer
}

// MissingState returns the plugin framework's error for a create that returned nothing.
func MissingState(resourceType string) string {
	return fmt.Sprintf("Error: Missing Resource State After Create\n\n  with %s.main,\n  on main.tf line 1\n\n"+
		"The Terraform Provider unexpectedly returned no resource state after having no errors in the resource creation.\n", resourceType)
}

// Changed returns the change of a string at a path.
func Changed(path, was, now string) string {
	return fmt.Sprintf("%s: was cty.StringVal(%q), but now cty.StringVal(%q)", path, was, now)
}

// Hidden returns an inconsistent result whose values are sensitive. Two of them are similar, and never linked.
func Hidden(resourceType, attribute string) string {
	return Result(resourceType, "."+attribute+": inconsistent values for sensitive attribute")
}

// Versions returns the output of "terraform version".
func Versions(terraform, provider, version string) string {
	return fmt.Sprintf("Terraform v%s\n+ provider %s v%s\n\n", terraform, source(provider), version)
}

// Reports of the built-in catalog's founding bugs, and of one that it lacks.
var (
	RoundedID = FinalPlan("google_compute_url_map",
		".map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18)")
	DynamicBackend = FinalPlan("google_compute_backend_service", ".backend: block set length changed from 1 to 5")
	SelfLink       = FinalPlan("google_compute_forwarding_rule",
		Changed(".network", "projects/p/global/networks/core", "https://www.googleapis.com/compute/v1/projects/p/global/networks/core")) +
		FinalPlan("google_dns_managed_zone", `.private_visibility_config[0].networks: planned set element `+
			`cty.ObjectVal(map[string]cty.Value{"network_url":cty.StringVal("projects/p/global/networks/core")}) does not correlate with any element in actual`)
	GroupRequired = "\uFFFD[1m\uFFFD[31mError: \uFFFD[0m\uFFFD[1mmodule.lb.google_compute_region_backend_service.main: \"backend.0.group\": required field is not set\uFFFD[0m\n"
	ConfigID      = FinalPlan("google_endpoints_service", Changed(".config_id", "2024-05-02r0", "2024-04-28r1"))
	TemplateFile  = "```hcl\ndata \"template_file\" \"spec\" {\n  template = file(\"spec.yaml\")\n}\n```\n"
	Uncatalogued  = Result("google_pubsub_topic", Changed(".message_retention_duration", "24h", "86400s"))
)
