package report

import (
	"regexp"
	"slices"
	"strings"
)

// What to do after an error depends on how the apply went, which the error itself does
// not say. This file reads that from the rest of the report.

// updatedIn returns the addresses that a log shows being updated, and not being created.
func updatedIn(lines []string) map[string]bool {
	updated := map[string]bool{}
	for _, line := range lines {
		if !strings.Contains(line, "ing...") && !strings.Contains(line, " be ") {
			continue
		}
		for sign, update := range progressSigns {
			if before, _, found := strings.Cut(line, sign); found {
				address := addressAtEnd.FindString(tail(before, maxKey))
				was, seen := updated[address]
				updated[address] = update && (was || !seen)
			}
		}
	}
	return updated
}

// progressSigns follow an address in a plan or in an apply's log. Those of an update are true.
var progressSigns = map[string]bool{
	": Modifying...": true, ": Still modifying...": true, " will be updated in-place": true,
	": Creating...": false, ": Still creating...": false, " will be created": false, " must be replaced": false, " is tainted, so must be replaced": false,
}

// addressAtEnd allows for a key with spaces in it, as in acme_vm.a["old one"].
var addressAtEnd = regexp.MustCompile(`(?:[^\s"]|"[^"]*")+$`)

// hasOtherError reports whether a diagnostic's resource is also the subject of another
// error. Older versions of Terraform give only the resource's block for that.
func hasOtherError(f Finding, errors []Error) bool {
	_, name, _ := strings.Cut(f.Address, f.ResourceType+".")
	name, _, _ = strings.Cut(name, "[")
	return f.Address != "" && slices.ContainsFunc(errors, func(e Error) bool {
		return strings.Contains(e.Text, "with "+f.Address+",") ||
			!strings.Contains(e.Text, " with "+f.ResourceType+".") && strings.Contains(e.Text, `in resource "`+f.ResourceType+`" "`+name+`"`)
	})
}
