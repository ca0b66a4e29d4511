package classify

import (
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A Standing is where a reporter's version is in relation to a fix.
type Standing uint8

// The standings.
const (
	Unsettled Standing = iota // no version, or a constraint that allows both
	Lacks
	Has
	Predates // it is higher than the fix, but came out before it
)

// A Fix is a bug's fix in one component, and the reporter's standing.
type Fix struct {
	Component catalog.Component
	// Versions are the fixed releases, less those older than the reporter's.
	Versions release.Fixes
	Stated   report.Stated
	Standing Standing
}

// forkPoint is the last release of Terraform whose code OpenTofu has. Their
// later numbers say nothing about each other.
var forkPoint = report.Stated{Version: "1.5.7"}

// statedFor returns what a report says of a component's version, and whether
// the reporter runs that component at all.
func statedFor(component catalog.Component, provider string, v report.Versions) (stated report.Stated, runs bool) {
	switch component {
	case catalog.Provider:
		return v.Providers[provider], true
	case catalog.OpenTofu:
		return v.CLI, v.Tool == report.OpenTofu
	default:
		return v.CLI, v.Tool != report.OpenTofu
	}
}

// checkAffected rules out versions that never had the bug. A version that is
// not stated rules out nothing, unless the signature insists on it.
func checkAffected(s *catalog.Signature, provider string, v report.Versions) conditions {
	var cs conditions
	for _, component := range catalog.Components() {
		affected, limited := s.Affects[component]
		stated, runs := statedFor(component, provider, v)
		if slices.Contains(s.MustState, component) && (stated.Version == "" || !runs) {
			cs = append(cs, Condition{Name: string(component) + " version", Wanted: "stated"})
			continue
		}
		if !limited || stated == (report.Stated{}) {
			continue
		}
		span, seen := stated.Span(), stated.String()
		if !runs {
			if _, own := s.Affects[catalog.OpenTofu]; own {
				continue
			}
			span, seen = forkPoint.Span(), "that of OpenTofu's fork, "+forkPoint.Version
		}
		cs = append(cs, Condition{
			Name: string(component) + " version", Wanted: affected.Text, Seen: seen,
			Holds: slices.ContainsFunc(affected.Spans, span.Overlaps),
		})
	}
	return cs
}

// judgeVersion sets the verdict of a report whose bug has a signature or a fix.
func (d *Decision) judgeVersion() {
	d.Verdict, d.Fixes = Known, nil
	d.Reasons = slices.DeleteFunc(d.Reasons, func(r Reason) bool { return r.Kind == AboutFix })
	d.explainFix()
	if d.Bug.Fix == nil {
		return
	}
	for _, component := range catalog.Components() {
		if fix, ok := d.standing(component); ok {
			d.Fixes = append(d.Fixes, fix)
		}
	}
	if fix, ok := d.DecidingFix(); ok {
		verdict, reason := d.verdictBy(fix)
		d.Verdict = verdict
		d.note(AboutFix, "%s", reason)
	}
}

// DecidingFix returns the one of the bug's fixes from which the verdict follows.
func (d *Decision) DecidingFix() (Fix, bool) {
	for _, standing := range []Standing{Has, Lacks, Predates, Unsettled} {
		if fix, ok := d.FixWith(standing); ok {
			return fix, true
		}
	}
	return Fix{}, false
}

// verdictBy returns the verdict that follows from the reporter's standing on one fix, and why.
func (d *Decision) verdictBy(fix Fix) (Verdict, string) {
	version := fmt.Sprint(fix.Component, " ", fix.Stated)
	switch {
	case fix.Standing == Has && d.Bug.Fix.FromTracker() && d.Bug.LearnedFrom == d.Issue.Number:
		return Known, version + " should have the fix, but a bug's own report is no regression of it"
	case fix.Standing == Has:
		return Regression, version + " should have the fix"
	case fix.Standing == Lacks && d.Bug.Fix.Unconfirmed:
		return Known, version + " is older than the likely fix, which is not confirmed"
	case fix.Standing == Lacks:
		return Fixed, version + " lacks the fix"
	case fix.Standing == Predates:
		return Known, version + " came out before the fix, and no later release is known to have it"
	}
	return Known, fmt.Sprintf("the report does not tell whether its %s version has the fix", fix.Component)
}

// explainFix says where the bug's fix comes from. The catalog's needs no such reason.
func (d *Decision) explainFix() {
	fix := d.Bug.Fix
	_, versions := fix.First()
	switch {
	case fix == nil:
		d.note(AboutFix, "no fix is known")
	case len(versions) == 0:
		d.note(AboutFix, "the fix for #%d is not released yet, because %s", fix.Issue, fix.Basis.Describe())
	case fix.FromTracker():
		d.note(AboutFix, "the fix for #%d is in %s, because %s", fix.Issue, versions, fix.Basis.Describe())
	}

	_, others := d.Bug.Outranked.First()
	switch {
	case d.Bug.Outranked.FromTracker():
		d.note(AboutFix, "the tracker gives %s for the fix, but the catalog wins", others)
	case d.Bug.Outranked != nil:
		d.note(AboutFix, "the catalog gives %s for the fix, and is outranked", others)
	}
}

// standing returns the fix in a component, if there is one that concerns this
// reporter.
func (d *Decision) standing(component catalog.Component) (fix Fix, ok bool) {
	fixes := d.Bug.Fix.In[component]
	provider, versions := d.Blamed()
	stated, runs := statedFor(component, provider, versions)
	stated = stated.Highest()
	fix = Fix{Component: component, Versions: fixes, Stated: stated}
	switch span := stated.Span(); {
	case len(fixes) == 0:
		return Fix{}, false
	case !runs:
		// OpenTofu has those of Terraform's fixes that came before the fork.
		fix.Standing = Has
		return fix, component == catalog.Terraform && fixes.In(forkPoint.Span())
	case fixes.In(span) && d.Bug.Fix.Older.AnyIn(span):
		fix.Standing = Predates
	case fixes.In(span):
		fix.Standing = Has
	case fixes.MissingFrom(span):
		fix.Standing, fix.Versions = Lacks, fixes.After(span)
	}
	return fix, true
}

// FixWith returns the first fix on which the reporter has the given standing.
func (d *Decision) FixWith(standing Standing) (Fix, bool) {
	i := slices.IndexFunc(d.Fixes, func(f Fix) bool { return f.Standing == standing })
	if i < 0 {
		return Fix{}, false
	}
	return d.Fixes[i], true
}

// NeedsVersion reports whether knowing a version would change the advice.
func (d *Decision) NeedsVersion() bool {
	return len(d.Fixes) > 0 && !slices.ContainsFunc(d.Fixes, func(f Fix) bool { return f.Standing != Unsettled })
}

// FixShipped reports whether the report's bug has a fix that is sure and released, and has not come back in this report.
func (d *Decision) FixShipped() bool {
	return len(d.Fixes) > 0 && !d.Bug.Fix.Unconfirmed && d.Verdict != Regression
}
