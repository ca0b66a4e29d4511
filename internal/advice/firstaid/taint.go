package firstaid

import "github.com/dejaplan/dejaplan/internal/report"

// forTaint returns the warning that the next apply may destroy something that this one created,
// or none. After an error in a create, Terraform keeps the object and marks it as tainted.
func forTaint(r report.Report) remedy {
	warning := none
	for _, f := range r.Findings {
		noObject := f.Vanished() || f.Class == report.InvalidResult && f.Violation != report.StillUnknown
		if !f.Class.Info().AfterApply || noObject || f.During == report.Update {
			continue
		}
		// Untainting a resource that has another error too could hide an object that was never
		// finished. A value that is still unknown is often the sign of a create that failed,
		// and the error about that does not always name the resource.
		if f.OtherError || f.Violation == report.StillUnknown && len(r.Errors) > 0 {
			return halfMade
		}
		warning = untaint
	}
	return warning
}

// TaintWarning returns the warning for a report, or "" if nothing can be tainted.
func TaintWarning(r report.Report) string { return forTaint(r).step(blanks{program: Program(r)}).Text }
