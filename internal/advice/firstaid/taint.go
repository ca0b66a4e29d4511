package firstaid

import "github.com/dejaplan/dejaplan/internal/report"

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
	for _, f := range r.Findings {
		noObject := f.Vanished() || f.Class == report.InvalidResult && f.Violation != report.StillUnknown
		if !f.Class.Info().AfterApply || noObject || f.During == report.Update {
			continue
		}
		// A value that is still unknown is often the sign of a create that failed, and the
		// error about that does not always name the resource.
		if f.OtherError || f.Class == report.InvalidResult && len(r.Errors) > 0 {
			return MayBeHalfMade
		}
		taint = CanUntaint
	}
	return taint
}

// TaintWarning returns the warning for a report, or "" if nothing can be tainted.
func TaintWarning(r report.Report) string {
	switch TaintOf(r) {
	case CanUntaint:
		return untaint.step(blanks{program: Program(r)}).Text
	case MayBeHalfMade:
		return halfMadeWarning
	default:
		return ""
	}
}
