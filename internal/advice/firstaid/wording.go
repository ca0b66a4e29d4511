package firstaid

import (
	"fmt"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// PlanFirst ends all first aid. No step can rule out a replacement: untainting, for one,
// does not stop a replacement that the differing argument forces.
const PlanFirst = "Plan first, and stop if the plan says it will replace something that you want to keep."

const tainted = "If the resource was being created, it is now marked as tainted, and the next apply would **destroy and recreate it**."

// TaintWarning returns the warning for a report, or "" if nothing can be tainted.
func TaintWarning(r report.Report) string {
	switch TaintOf(r) {
	case CanUntaint:
		return wording(Untaint, report.Diagnostic{}, r)
	case MayBeHalfMade:
		return tainted + " Your log shows another error too, so it may be only half made. Check it before you decide whether to keep it."
	default:
		return ""
	}
}

func wording(id ID, d report.Diagnostic, r report.Report) string {
	return strings.ReplaceAll(sentences(id, d, r), "`terraform ", "`"+Program(r)+" ")
}

func sentences(id ID, d report.Diagnostic, r report.Report) string {
	const stateShow = "`terraform state show ADDRESS`"
	returned := "the value after `but now`"
	if d.Class == report.InvalidPlan {
		returned = "the `planned value` in the error"
	}
	switch id {
	case Untaint:
		return tainted + " If it looks right, keep it with `terraform untaint ADDRESS`, where `ADDRESS` is the resource in the error. Its provisioners will then not run."
	case WriteAsReturned:
		return "The provider spells or orders a value differently from your configuration. If " + returned + " means the same to you, write it that way."
	case WriteAsStored:
		return "An element of a set came back differently. Compare it with what " + stateShow + " shows. If only a default, an empty value or the spelling differs, write it that way in your configuration."
	case SetExplicitly:
		how := "set it to " + returned
		switch shown := d.Now.Kind != value.Absent && !d.Now.HasUnknown(); {
		case !shown && d.Class == report.InvalidPlan:
			how = "give it a value"
		case !shown:
			how = "add it to your configuration as " + stateShow + " shows it"
		}
		return "The provider filled in something that you had left out. If it is an argument, " + how + ", unless you were removing it or another resource manages it."
	case LeaveOut:
		return "The provider turned an empty value into null. If you set that argument to `\"\"`, `[]`, `{}`, `0` or `false`, leave it out, provided that its default is what you want."
	case CheckApplied:
		return "The provider did not return something that you had set. Check in the service itself whether it took effect. If you do not need it, leave it out."
	case PlanAgain:
		return "A value that the service changes by itself, such as a time or a revision, moved on. Your change was probably made, and a new plan will tell. The error may come again with the next update."
	case ApplyAgain:
		return "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."
	case StableInput:
		return "Something seems to differ on every run, such as the clock or a file that is rebuilt during the apply, so applying again may not be enough. Use a fixed value, or build the file before you plan."
	case CheckAndImport:
		return "If the missing object was being created, check in the service itself whether it exists. If it does not, apply again. " +
			"If it does, another apply would try to create it a second time. Do not delete it, but try `terraform import`, which not every resource supports."
	case Pin:
		return fmt.Sprintf("You say that version %s of the provider worked. You can go back to it, with `version = %[1]q` and `terraform init -upgrade`, "+
			"unless the plan then says that the state is from a newer version. Do not edit the state to get round that.", r.LastGood[d.ProviderName()])
	}
	return ""
}
