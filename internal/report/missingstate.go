package report

import "strings"

// missingStateReader reads the plugin framework's error for a create or an update that left no
// state. Without the framework, Terraform would say "Root object was present, but now absent".
var missingStateReader = []phrase{
	{text: "missing resource state after create", role: summary, readBlock: readMissingState(Create), kind: MissingStateError},
	{text: "missing resource state after update", role: summary, readBlock: readMissingState(Update), kind: PlainError},
}

func readMissingState(during Operation) func(*Finding, block) bool {
	return func(f *Finding, b block) bool {
		f.Violation = BecameAbsent
		f.During = during
		// With no more than its summary, the error is only being talked about.
		return b.resourceType != "" || strings.Contains(b.text, "returned no resource state")
	}
}
