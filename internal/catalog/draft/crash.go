package draft

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
)

// This file drafts the entry and the example for a crash, and the detail of a framework's error.

// wantedType returns the type that a failed assertion asked for, which is in the provider's code. Of any other
// panic's message, nothing may be repeated.
func wantedType(f report.Finding) string {
	if f.Violation != report.TypeAssertion {
		return ""
	}
	return f.Cause
}

func crashEntry(entry []report.Finding) string {
	first := entry[0]
	var frames []string
	for _, f := range entry {
		frames = append(frames, strconv.Quote(f.Crash.Site().Function))
	}
	text := fmt.Sprintf("  - class: %s\n    frame: %s\n    violation: %s\n", first.Class, list(frames), first.Violation)
	if wanted := wantedType(first); strings.HasSuffix(wanted, "interface") {
		text += fmt.Sprintf("    panic: %q\n", "*, not "+wanted+"*")
	} else if wanted != "" {
		text += fmt.Sprintf("    panic: %q\n", "*, not "+wanted)
	}
	return text
}

var panics = map[report.Violation]string{
	report.NilPointer:     "runtime error: invalid memory address or nil pointer dereference",
	report.OutOfRange:     "runtime error: index out of range [0] with length 0",
	report.TypeAssertion:  "interface conversion: interface {} is nil, not ",
	report.NilMap:         "assignment to entry in nil map",
	report.ConcurrentMap:  "concurrent map writes",
	report.OtherViolation: "some message",
}

// crashExample writes a trace of one frame. The module's path is made up, since only the function is matched.
func crashExample(f report.Finding) string {
	site, module := f.Crash.Site(), "example.com/library/"
	if site.Owner == report.OwnCode {
		module = "example.com/terraform-provider-" + f.Provider + "/"
	}
	return strings.NewReplacer(
		"<name>", f.Provider,
		"<violation>", panics[f.Violation]+wantedType(f),
		"<frames>", module+site.Function+"(...)",
	).Replace(f.Class.Info().Example)
}

var frameworkDetails = map[report.Violation]string{
	report.UnknownValue:    "Received unknown value, however the target type cannot handle unknown values.",
	report.NullValue:       "Received null value, however the target type cannot handle null values.",
	report.TypeMismatch:    "An unexpected error was encountered while verifying an attribute value matched its expected type.",
	report.StructMismatch:  "Mismatch between struct and object type.",
	report.NoUpgrader:      "Terraform was expecting an implementation for version 0 upgrade.",
	report.UnreadableState: "There was an error reading the saved resource state.",
	report.IdentityChanged: "Unexpected Identity Change",
	report.IdentityMissing: "Missing Resource Identity After Read",
}

// otherDetails are for an error of no particular violation.
var otherDetails = map[report.Class]string{
	report.ValueConversion: "Please report the following to the provider developer: some message.",
	report.StateUpgrade:    "The provider did not return any state data.",
	report.Identity:        "Unable to Upgrade Resource Identity",
}

func frameworkDetail(f report.Finding) string {
	detail, path := cmp.Or(frameworkDetails[f.Violation], otherDetails[f.Class]), strings.ReplaceAll(f.Attribute, "*", "any")
	switch {
	case f.Class == report.ValueConversion:
		return strings.TrimSpace(detail + "\nPath: " + path)
	case path != "":
		return detail + "\nAttributeName(\"" + strings.ReplaceAll(path, ".", `").AttributeName("`) + `")`
	}
	return detail
}
