package locate

import (
	"slices"

	"github.com/dejaplan/dejaplan/internal/report"
)

// examine puts together the result for one resource's errors.
func (res *resource) examine(diagnostics []report.Diagnostic) Result {
	result := Result{Provider: diagnostics[0].ProviderName(), Resource: res.name}
	var lists [][]Place
	lost := false
	for _, d := range diagnostics {
		var t trail
		if d.Attribute != "" {
			t = res.follow(d.Attribute)
			lost = lost || len(t) == 0
		}
		cause, inSchema := t.diagnose(d)
		if result.Diagnosis == nil {
			result.Diagnosis = cause
		}
		lists = append(lists, res.rank(d, t, inSchema))
	}
	for _, place := range interleave(lists...) {
		seen := slices.ContainsFunc(result.Places, func(p Place) bool { return p.File == place.File && p.Line == place.Line })
		if !seen && len(result.Places) < maxPlaces {
			result.Places = append(result.Places, place)
		}
	}
	if lost {
		result.Notes = append(result.Notes, "An attribute in the error was not found in the schema at this version.")
	}
	result.Notes = append(result.Notes, res.root.in.file.program.notes()...)
	return result
}

// rank returns the places for one error, best first. It takes the best of each
// kind before the second of any, so that a wrong guess at the kind costs little.
func (res *resource) rank(d report.Diagnostic, t trail, faultInSchema bool) []Place {
	var schema []Place
	if len(t) > 0 {
		schema = []Place{t.last().key.place(t.describe())}
	}
	var places []Place
	switch {
	case d.Class == report.InconsistentFinalPlan || d.Class == report.InvalidPlan:
		naming, start := res.planning(t)
		places = append(interleave(naming, t.planModifiers(), schema, t.comparisons()), start...)
	case d.Attribute == "" && d.Violation == report.BecameAbsent:
		places = res.removal()
	default:
		copies := res.afterApply(t)
		places = interleave(copies[:min(len(copies), 3)], schema, t.comparisons(), t.planModifiers())
		if len(copies) == 0 || d.Updating {
			if update, ok := res.function("Update"); ok {
				places = append(places, update.place("The update, which must save what was planned."))
			}
		}
	}
	if faultInSchema {
		places = append(schema, places...)
	}
	if len(places) == 0 && d.Class != report.InconsistentResult && d.Class != report.InvalidResult {
		return []Place{res.create.place("The resource is defined here. No code was found that changes its plan.")}
	}
	if create, ok := res.function("Create"); ok && (d.Class == report.InconsistentResult || d.Class == report.InvalidResult) {
		places = append(places, create.place("The create, which must save what was planned."))
	}
	return places
}

// interleave returns the first of each list, then the second of each, and so on.
func interleave(lists ...[]Place) []Place {
	var all []Place
	for i := range maxPlaces {
		for _, list := range lists {
			if i < len(list) {
				all = append(all, list[i])
			}
		}
	}
	return all
}
