// Package firstaid works out what a reporter can try, from the error alone.
//
// Most of these bugs are reported once, so no catalog will hold them. But the error
// usually tells how to get past it. If it says `was null, but now "small"`, then setting
// the argument to "small" makes the plan and the result agree.
//
// The steps are posted under a maintainer's name, so two rules hold:
//
//   - Every step is proved. terraform_test.go runs real OpenTofu or Terraform against a
//     provider that is faulty on purpose, follows the steps, and checks that the next
//     apply passes and that nothing is destroyed. Where no proved step fits, as for a
//     hidden or a really different value, there is none.
//   - No step repeats the reporter's names or values. It says "the value after `but
//     now`", and `ADDRESS`.
//
// An error does not say whether an attribute can be configured, and seldom whether the
// resource was being created. That is why the steps are worded with "if".
package firstaid

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// An ID names a kind of step. The values are public.
type ID string

// The kinds of step.
const (
	Untaint         ID = "untaint"
	WriteAsReturned ID = "write_as_returned"
	WriteAsStored   ID = "write_as_stored"
	SetExplicitly   ID = "set_explicitly"
	LeaveOut        ID = "leave_out"
	CheckApplied    ID = "check_applied"
	PlanAgain       ID = "plan_again"
	ApplyAgain      ID = "apply_again"
	StableInput     ID = "stable_input"
	CheckAndImport  ID = "check_and_import"
	Pin             ID = "pin"
)

// IDs lists every kind of step.
func IDs() []ID {
	return []ID{Untaint, WriteAsReturned, WriteAsStored, SetExplicitly, LeaveOut, CheckApplied, PlanAgain, ApplyAgain, StableInput, CheckAndImport, Pin}
}

// A Step is one thing to try. Its JSON form is public.
type Step struct {
	ID ID `json:"id"`
	// Text is Markdown.
	Text string `json:"text"`
}

// MaxSteps is as many as a reporter will read.
const MaxSteps = 3

// For returns the steps for a report, in the order in which to take them.
func For(r report.Report) []Step {
	steps := []Step{}
	add := func(id ID, d report.Diagnostic) {
		if id != "" && !slices.ContainsFunc(steps, func(s Step) bool { return s.ID == id }) {
			steps = append(steps, Step{id, wording(id, d, r)})
		}
	}
	if TaintOf(r) == CanUntaint {
		add(Untaint, report.Diagnostic{})
	}
	errors := Errors(r)
	for _, d := range errors {
		id := stepFor(d)
		if id == ApplyAgain && (r.Config.Has("function.timestamp") || r.Config.Has("function.uuid")) {
			id = StableInput
		}
		add(id, d)
	}
	// Going back gets past every error at once, so it keeps its place as the last resort.
	if i := slices.IndexFunc(errors, func(d report.Diagnostic) bool { return r.LastGood[d.ProviderName()] != "" }); i >= 0 {
		steps = steps[:min(len(steps), MaxSteps-1)]
		add(Pin, errors[i])
	}
	return steps[:min(len(steps), MaxSteps)]
}

// Errors returns the errors that first aid is for: the report's diagnostics, less those
// that follow from another. The plugin framework's "Missing Resource State After Create"
// counts as the diagnostic that Terraform would have given in its place.
//
// Those that have a step come first, and first of all an object that Terraform has lost.
func Errors(r report.Report) []report.Diagnostic {
	errors := slices.DeleteFunc(slices.Clone(r.Diagnostics), func(d report.Diagnostic) bool { return d.FollowOn })
	if e, ok := r.MissingState(); ok {
		errors = append(errors, report.Diagnostic{Class: report.InconsistentResult, Violation: report.BecameAbsent, ResourceType: e.ResourceType})
	}
	urgency := func(d report.Diagnostic) int { return map[ID]int{CheckAndImport: -1, "": 1}[stepFor(d)] }
	slices.SortStableFunc(errors, func(a, b report.Diagnostic) int { return urgency(a) - urgency(b) })
	return errors
}

// A Taint says whether the next apply may destroy something that this one created.
type Taint int

// The answers, from the least to the most worrying.
const (
	NotTainted Taint = iota
	CanUntaint
	// MayBeHalfMade is for a resource that has another error too. Untainting it could hide
	// an object that was never finished.
	MayBeHalfMade
)

// TaintOf returns the most worrying answer for any of a report's resources. After an
// error in a create, Terraform keeps the object and marks it as tainted.
func TaintOf(r report.Report) (taint Taint) {
	for _, d := range r.Diagnostics {
		afterApply := d.Class == report.InconsistentResult || d.Class == report.InvalidResult
		noObject := Vanished(d) || d.Class == report.InvalidResult && d.Violation != report.StillUnknown
		if !afterApply || noObject || d.Updating {
			continue
		}
		// A value that is still unknown is often the sign of a create that failed, and the
		// error about that does not always name the resource.
		if d.OtherError || d.Class == report.InvalidResult && len(r.Errors) > 0 {
			return MayBeHalfMade
		}
		taint = CanUntaint
	}
	return taint
}

// Vanished reports whether the error is that the whole object was gone after the apply.
func Vanished(d report.Diagnostic) bool {
	return d.Class == report.InconsistentResult && d.Violation == report.BecameAbsent && d.Attribute == ""
}

var (
	// changesByItself matches the names of attributes that an API moves on with every write.
	changesByItself = regexp.MustCompile(`^(?:fingerprint|generation|serial)$|(?:^|_)(?:etag|resource_version|version_id)$|` +
		`(?:^|_)(?:updated?|modified|edited)(?:_at|_on|_time|_date|_timestamp)$|^last_(?:updated|modified)$`)
	// countsWrites matches names that may also be the reporter's to set, so that only a
	// number which rose by one tells.
	countsWrites = regexp.MustCompile(`(?:^|_)revision$|^(?:(?:config|configuration|current|latest)_)?version$`)
	// chosenTime matches the names of times that the reporter sets.
	chosenTime = regexp.MustCompile(`expir|start|stop|(?:^|_)ends?(?:_|$)|until|schedul|not_after|not_before|valid|deadline`)
	// fileDigest matches the names of attributes that hold the hash of a file.
	fileDigest = regexp.MustCompile(`hash|md5|sha\d|checksum|crc32`)
)

// stepFor returns the step for one error, or "" if none fits.
func stepFor(d report.Diagnostic) ID {
	name := d.Attribute[strings.LastIndexByte(d.Attribute, '.')+1:]
	switch {
	case d.Relation == value.NumberPrecision: // The rounded number is another number.
		return ""
	case d.Class == report.InconsistentFinalPlan:
		rebuilt := d.Relation == value.Different && fileDigest.MatchString(name)
		if clockMoved(d) || rebuilt {
			return StableInput
		}
		return ApplyAgain
	case d.Class == report.InvalidPlan && d.Violation == report.NotComputed:
		return SetExplicitly
	case d.Class == report.InvalidPlan && d.Violation == report.ConfigMismatch && respelled(d):
		return WriteAsReturned
	case d.Class != report.InconsistentResult:
		return ""
	case Vanished(d) && d.Updating: // The object stays in the state, so it cannot be imported.
		return ""
	case Vanished(d):
		return CheckAndImport
	case d.Attribute == "id" || d.Attribute == "arn": // No configuration sets these.
		return ""
	case d.Violation == report.ValueChanged && (clockMoved(d) && !chosenTime.MatchString(name) || changesByItself.MatchString(name) || d.Relation == value.Counter && countsWrites.MatchString(name)):
		return PlanAgain
	case changesByItself.MatchString(name):
		return ""
	}
	return stepForResult(d)
}

// stepForResult is for an argument that came back from the apply other than it was planned.
func stepForResult(d report.Diagnostic) ID {
	switch {
	case d.Violation == report.ValueChanged && respelled(d):
		return WriteAsReturned
	case d.Violation == report.SetMismatch:
		return WriteAsStored
	case d.Violation == report.BecameNull && d.Relation == value.NullOrEmpty:
		return LeaveOut
	case d.Violation == report.BecameSet, d.Violation == report.BecamePresent, d.Relation == value.FilledIn, d.Growth() > 0:
		return SetExplicitly
	case d.Violation == report.BecameNull, d.Violation == report.BecameAbsent, d.Relation == value.Dropped, d.Growth() < 0:
		return CheckApplied
	}
	return ""
}

func respelled(d report.Diagnostic) bool {
	return d.Relation.Respelling() || value.Completed(d.Was, d.Now)
}

// clockMoved leaves out durations such as P30D, which are the reporter's to choose.
func clockMoved(d report.Diagnostic) bool {
	return d.Relation == value.TimeMoved && !strings.HasPrefix(d.Was.Text, "P")
}

// Program returns the command that the reporter runs.
func Program(r report.Report) string {
	if r.FromOpenTofu {
		return "tofu"
	}
	return "terraform"
}
