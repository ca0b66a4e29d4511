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
	Crash                 Class = "crash"
	ValueConversion       Class = "value_conversion"
	StateUpgrade          Class = "state_upgrade"
	Identity              Class = "identity"
)

// ClassInfo is what other packages need to know of a class, so that they need not switch on it.
type ClassInfo struct {
	Class Class
	// Kind says which setting turns it on, and which label its reports get.
	Kind Kind
	// Name follows "It shows" in a comment. Happened tells a reporter what went wrong with a <subject>.
	Name, Happened string
	// SummaryWords find its reports in GitHub's search, and are rare in other issues.
	// DetailWord, beside a resource type, also finds a paste that leaves the summary out.
	SummaryWords, DetailWord string
	// Example is its shortest message, for the draft of a signature. The blanks are <provider>,
	// <address>, <path>, <violation>, and <change> for the last two together. A crash has <name> and <frames>.
	Example string
	// AfterApply is set if it comes after the API was asked for a change, so that a resource may be tainted.
	AfterApply bool
	// AgainstConfig is set if its values are the configured and the planned one. Otherwise they
	// are the planned and the final one.
	AgainstConfig bool

	// reader has the phrases that mark it in a text, with the functions that read what follows them.
	// A crash has none, since crash.go reads that from the lines.
	reader []phrase
}

// ObjectVanished is what happened if a finding is [Finding.Vanished], whichever class tells of it.
const ObjectVanished = "After the apply, the provider said that the object behind <subject> does not exist."

// classes has a row for each class. docs/dev/architecture.md says how to add one.
var classes = []ClassInfo{
	{
		Class: InconsistentFinalPlan, reader: finalPlanReader, Kind: Inconsistent,
		Name:         "an inconsistent final plan",
		Happened:     "During the apply, the provider changed its plan for <subject>, so the run stopped.",
		SummaryWords: "inconsistent", DetailWord: "produced",
		Example: "When expanding the plan for <address> to include new values learned so far during apply,\nprovider <provider> produced an invalid new value for <change>.",
	},
	{
		Class: InconsistentResult, reader: resultReader, Kind: Inconsistent, AfterApply: true,
		Name:         "an inconsistent result after apply",
		Happened:     "After the apply, the provider returned something other than it had planned for <subject>.",
		SummaryWords: "inconsistent", DetailWord: "produced",
		Example: "When applying changes to <address>, provider <provider> produced an unexpected new value:\n<change>.",
	},
	{
		Class: InvalidPlan, reader: invalidPlanReader, Kind: Inconsistent, AgainstConfig: true,
		Name:         "an invalid plan",
		Happened:     "The provider's plan for <subject> does not agree with your configuration, so the run stopped.",
		SummaryWords: "produced invalid plan", DetailWord: "invalid",
		Example: "Provider <provider> planned an invalid value for <address><path>:\n<violation>.",
	},
	{
		Class: InvalidResult, reader: invalidResultReader, Kind: Inconsistent, AfterApply: true,
		Name:         "an invalid result after apply",
		Happened:     "After the apply, the provider returned no valid value for <subject>.",
		SummaryWords: "invalid result object", DetailWord: "apply",
		Example: "After applying a Create plan, the provider returned a null object for <address>.",
	},
	{
		Class: MissingState, reader: missingStateReader, Kind: Inconsistent, AfterApply: true,
		Name:         "a missing state after apply",
		Happened:     ObjectVanished,
		SummaryWords: "missing resource state after", DetailWord: "provider", // Terraform's "now absent" has that word too.
		Example: "Error: Missing Resource State After Create\n  with <address>,",
	},
	{
		Class: Crash, Kind: Crashed,
		Name:         "a crash of the provider",
		Happened:     "The provider crashed while it was working on <subject>.",
		SummaryWords: "goroutine running", DetailWord: "goroutine",
		Example: "Stack trace from the terraform-provider-<name> plugin:\npanic: <violation>\ngoroutine 1 [running]:\n<frames>",
	},
	{
		Class: ValueConversion, reader: conversionReader, Kind: Framework,
		Name:         "a value conversion error",
		Happened:     "The provider could not convert a value of <subject>, so the run stopped.",
		SummaryWords: "value conversion error", DetailWord: "developer",
		Example: "Error: Value Conversion Error\n  with <address>,\n<violation>",
	},
	{
		Class: StateUpgrade, reader: stateUpgradeReader, Kind: Framework,
		Name:         "a failed state upgrade",
		Happened:     "The provider could not upgrade the state that an earlier version saved for <subject>.",
		SummaryWords: "upgrade state developer", DetailWord: "state",
		Example: "Error: Unable to Upgrade Resource State\n  with <address>,\n<violation>",
	},
	{
		Class: Identity, reader: identityReader, Kind: Framework,
		Name:         "an identity error",
		Happened:     "The provider did not return the identity that Terraform expected for <subject>.",
		SummaryWords: "unexpectedly returned identity", DetailWord: "identity",
		Example: "Error: <violation>\n  with <address>,",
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
