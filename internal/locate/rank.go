package locate

import (
	"cmp"
	"slices"

	"github.com/dejaplan/dejaplan/internal/report"
)

// examine puts together the result for one resource's errors.
func (res *resource) examine(findings []report.Finding) Result {
	result := Result{Provider: findings[0].ProviderName(), Resource: res.name}
	var lists [][]Place
	for _, f := range findings {
		t, missing := res.follow(f.Attribute)
		if missing != "" {
			result.Notes = []string{"An attribute in the error was not found in the schema at this version."}
		}
		cause, inSchema := t.diagnose(f)
		result.Diagnosis = cmp.Or(result.Diagnosis, cause)
		lists = append(lists, res.rank(f, t, missing, inSchema))
	}
	for _, place := range interleave(lists...) {
		seen := slices.ContainsFunc(result.Places, func(p Place) bool { return p.File == place.File && p.Line == place.Line })
		if !seen && len(result.Places) < maxPlaces {
			result.Places = append(result.Places, place)
		}
	}
	result.Notes = append(result.Notes, res.root.in.file.program.notes()...)
	return result
}

// rank returns the places for one error, best first. It takes the best of each
// kind before the second of any, so that a wrong guess at the kind costs little.
func (res *resource) rank(f report.Finding, t trail, missing string, faultInSchema bool) []Place {
	var schema, places []Place
	if len(t) > 0 {
		schema = []Place{t.last().key.place(t.describe())}
	}
	if faultInSchema {
		places = schema
	}
	// A schema that is built at run time hides an attribute that other code still names.
	named := t
	if missing != "" {
		named = append(slices.Clip(t), attribute{name: missing})
	}
	switch {
	case f.Violation == "": // The rest are places where a value can change, and none did.
		places = schema
	case !f.Class.Info().AfterApply:
		naming, start := res.planning(named)
		places = slices.Concat(places, interleave(naming, t.planModifiers(), schema, t.comparisons()), start)
	case f.Vanished():
		places = append(res.removal(), res.saving("Create")...)
	default:
		if f.Violation == report.ValueChanged {
			places = append(places, t.promises()...)
		}
		setters := res.setters(named)
		places = slices.Concat(places, interleave(setters, res.omissions(named), schema, t.comparisons(), t.planModifiers()))
		switch {
		case len(setters) == 0:
			places = slices.Concat(places, res.saving("Create"), res.saving("Update"), res.model(named))
		case f.During == report.Update:
			places = append(places, res.saving("Update")...)
		default:
			places = append(places, res.saving("Create")...)
		}
	}
	if len(places) == 0 {
		return []Place{res.create.place("The resource is defined here. No code was found that bears on the error.")}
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
