package report

import (
	"regexp"
	"slices"
	"strings"
)

// What to do after an error depends on how the apply went, which the error itself does
// not say. This file reads that from the rest of the report.

// An Operation is what an apply does to a resource. It is empty if that is not known.
type Operation string

// The operations.
const (
	Create Operation = "create"
	Update Operation = "update"
)

// operationsIn returns, by address, what a log shows being done. If that is both, the create counts.
func operationsIn(lines []string) map[string]Operation {
	operations := map[string]Operation{}
	for _, line := range lines {
		if !strings.Contains(line, "ing...") && !strings.Contains(line, " be ") {
			continue
		}
		for sign, operation := range progressSigns {
			before, _, found := strings.Cut(line, sign)
			if !found {
				continue
			}
			if address := addressAtEnd.FindString(tail(before, maxKey)); operations[address] != Create {
				operations[address] = operation
			}
		}
	}
	return operations
}

// progressSigns follow an address in a plan or in an apply's log.
var progressSigns = map[string]Operation{
	": Modifying...": Update, ": Still modifying...": Update, " will be updated in-place": Update,
	": Creating...": Create, ": Still creating...": Create, " will be created": Create, " must be replaced": Create, " is tainted, so must be replaced": Create,
}

// addressAtEnd allows for a key with spaces in it, as in acme_vm.a["old one"].
var addressAtEnd = regexp.MustCompile(`(?:[^\s"]|"[^"]*")+$`)

// hasOtherError reports whether a finding's resource is also the subject of another
// error. Older versions of Terraform give only the resource's block for that.
func hasOtherError(f Finding, errors []Error) bool {
	_, name, _ := strings.Cut(f.Address, f.ResourceType+".")
	name, _, _ = strings.Cut(name, "[")
	return f.Address != "" && slices.ContainsFunc(errors, func(e Error) bool {
		byAddress := strings.Contains(e.Text, "with "+f.Address+",")
		byBlock := !strings.Contains(e.Text, " with "+f.ResourceType+".") && strings.Contains(e.Text, `in resource "`+f.ResourceType+`" "`+name+`"`)
		return e.class != f.Class && (byAddress || byBlock)
	})
}
