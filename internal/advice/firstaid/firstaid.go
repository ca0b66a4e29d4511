// Package firstaid works out what a reporter can try, from the error alone.
//
// Most of these bugs are reported once, so no catalog will hold them. But the error
// usually tells how to get past it. If it says `was null, but now "small"`, then setting
// the argument to "small" makes the plan and the result agree.
//
// The steps are posted under a maintainer's name, so three rules hold:
//
//   - Every step is proved. terraform_test.go runs real OpenTofu or Terraform against a
//     provider that is faulty on purpose, follows the steps, and checks that the next
//     apply passes and that nothing is destroyed. Where no proved step fits, as for a
//     hidden value, there is none. harms_test.go shows each harm that a step warns of.
//   - No step repeats the reporter's names or values. It says "the value after `but
//     now`", and `ADDRESS`.
//   - A step is two sentences, its warning included.
//
// An error does not say whether an attribute can be configured, and seldom whether the
// resource was being created. That is why the steps are worded with "if".
// One that says to apply again also says what to do if that fails.
package firstaid

import (
	"slices"

	"github.com/dejaplan/dejaplan/internal/report"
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
	FindOrphans     ID = "find_orphans"
	SkipRefresh     ID = "skip_refresh"
	Target          ID = "target"
)

// IDs lists every kind of step.
func IDs() []ID {
	return []ID{Untaint, WriteAsReturned, WriteAsStored, SetExplicitly, LeaveOut, CheckApplied, PlanAgain, ApplyAgain, StableInput, CheckAndImport, Pin, FindOrphans, SkipRefresh, Target}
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
	steps := slices.DeleteFunc(Warnings(r), func(s Step) bool { return s.ID == "" })
	fill := blanks{program: Program(r)}
	findings := ByUrgency(r)
	for _, f := range findings {
		chosen := remedyFor(f, r)
		given := slices.ContainsFunc(steps, func(s Step) bool { return s.ID == chosen.id() })
		if chosen == none || given {
			continue
		}
		fill.fromPlan = f.Class.Info().AgainstConfig
		// One step stands for all the errors of its kind.
		fill.escape = slices.ContainsFunc(findings, func(e report.Finding) bool {
			return needsEscapes(e) && remedyFor(e, r).id() == chosen.id()
		})
		steps = append(steps, chosen.step(fill))
	}
	// Going back gets past every error at once, so it keeps its place as the last resort.
	for _, f := range findings {
		fill.lastGood = r.LastGood[f.ProviderName()]
		if fill.lastGood != "" {
			return append(steps[:min(len(steps), MaxSteps-1)], pin.step(fill))
		}
	}
	return steps[:min(len(steps), MaxSteps)]
}

// Warnings returns what a reporter must know before applying again: that an object may be lost, or
// be destroyed. Those that have an ID are also the first of the steps.
func Warnings(r report.Report) []Step {
	warnings := []Step{}
	for _, warning := range []remedy{forOrphans(r), forTaint(r)} {
		if warning != none {
			warnings = append(warnings, warning.step(blanks{program: Program(r)}))
		}
	}
	return warnings
}

// MayHaveOrphans reports whether one of the warnings is that an object may exist which is not in the state.
func MayHaveOrphans(r report.Report) bool { return forOrphans(r) != none }

// ByUrgency returns a report's findings, less those that follow from another. Those that have
// a step come first, and first of all an object that Terraform has lost.
func ByUrgency(r report.Report) []report.Finding {
	var lost, withStep, withoutStep []report.Finding
	for _, f := range r.Findings {
		if f.FollowOn {
			continue
		}
		switch remedyFor(f, r) {
		case checkAndImport:
			lost = append(lost, f)
		case none:
			withoutStep = append(withoutStep, f)
		default:
			withStep = append(withStep, f)
		}
	}
	return slices.Concat(lost, withStep, withoutStep)
}

// Program returns the command that the reporter runs.
func Program(r report.Report) string {
	if r.FromOpenTofu {
		return "tofu"
	}
	return "terraform"
}
