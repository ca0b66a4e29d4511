package report

// A Class is a kind of error that is always the provider's fault. The values are public.
type Class string

// The classes.
const (
	InconsistentFinalPlan Class = "inconsistent_final_plan"
	InconsistentResult    Class = "inconsistent_result"
	InvalidPlan           Class = "invalid_plan"
	InvalidResult         Class = "invalid_result"
	MissingState          Class = "missing_state"
)

// ClassInfo is what other packages need to know of a class, so that they need not switch on it.
type ClassInfo struct {
	Class Class
	// Label is the default name of the label that its reports get.
	Label string
	// Name follows "It shows" in a comment. Happened tells a reporter what went wrong with a <subject>.
	Name, Happened string
	// SummaryWords find its reports in GitHub's search, and are rare in other issues.
	// DetailWord, beside a resource type, also finds a paste that leaves the summary out.
	SummaryWords, DetailWord string
	// Example is its shortest message, for the draft of a signature. The blanks are <provider>,
	// <address>, <path>, <violation>, and <change> for the last two together.
	Example string
	// AfterApply is set if it comes after the API was asked for a change, so that a resource may be tainted.
	AfterApply bool
	// AgainstConfig is set if its values are the configured and the planned one. Otherwise they
	// are the planned and the final one.
	AgainstConfig bool

	// reader has the phrases that mark it in a text, with the functions that read what follows them.
	reader []phrase
}

// ObjectVanished is what happened if a finding is [Finding.Vanished], whichever class tells of it.
const ObjectVanished = "After the apply, the provider said that the object behind <subject> does not exist."

const inconsistentPlanLabel = "inconsistent-plan"

// classes has a row for each class. docs/reading.md says how to add one.
var classes = []ClassInfo{
	{
		Class: InconsistentFinalPlan, reader: finalPlanReader, Label: inconsistentPlanLabel,
		Name:         "an inconsistent final plan",
		Happened:     "During the apply, the provider changed its plan for <subject>, so the run stopped.",
		SummaryWords: "inconsistent", DetailWord: "produced",
		Example: "When expanding the plan for <address> to include new values learned so far during apply,\nprovider <provider> produced an invalid new value for <change>.",
	},
	{
		Class: InconsistentResult, reader: resultReader, Label: inconsistentPlanLabel, AfterApply: true,
		Name:         "an inconsistent result after apply",
		Happened:     "After the apply, the provider returned something other than it had planned for <subject>.",
		SummaryWords: "inconsistent", DetailWord: "produced",
		Example: "When applying changes to <address>, provider <provider> produced an unexpected new value:\n<change>.",
	},
	{
		Class: InvalidPlan, reader: invalidPlanReader, Label: inconsistentPlanLabel, AgainstConfig: true,
		Name:         "an invalid plan",
		Happened:     "The provider's plan for <subject> does not agree with your configuration, so the run stopped.",
		SummaryWords: "produced invalid plan", DetailWord: "invalid",
		Example: "Provider <provider> planned an invalid value for <address><path>:\n<violation>.",
	},
	{
		Class: InvalidResult, reader: invalidResultReader, Label: inconsistentPlanLabel, AfterApply: true,
		Name:         "an invalid result after apply",
		Happened:     "After the apply, the provider returned no valid value for <subject>.",
		SummaryWords: "invalid result object", DetailWord: "apply",
		Example: "After applying a Create plan, the provider returned a null object for <address>.",
	},
	{
		Class: MissingState, reader: missingStateReader, Label: inconsistentPlanLabel, AfterApply: true,
		Name:         "a missing state after apply",
		Happened:     ObjectVanished,
		SummaryWords: "missing resource state after", DetailWord: "provider", // Terraform's "now absent" has that word too.
		Example: "Error: Missing Resource State After Create\n  with <address>,",
	},
}

// Classes lists every class.
func Classes() []Class {
	list := make([]Class, len(classes))
	for i, row := range classes {
		list[i] = row.Class
	}
	return list
}

// Info returns the row of a class. It is empty for a name that is no class, and never another's.
func (c Class) Info() ClassInfo {
	for _, row := range classes {
		if row.Class == c {
			return row
		}
	}
	return ClassInfo{}
}
