package locate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/explain/diagnosis"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// examine puts together the result for one resource's errors.
func (res *resource) examine(findings []report.Finding) Result {
	result := Result{Provider: providerOf(findings[0]), Resource: res.name}
	var lists [][]Place
	for _, f := range findings {
		t, missing := res.follow(f.Attribute)
		if missing != "" && f.Class != report.ValueConversion { // Its path can start anywhere.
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
	if res.byFile {
		result.Notes = append(result.Notes, "No code spells out "+res.name+", so its name may be computed. These places are from the file that is named after it.")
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
	case f.Class == report.ValueConversion:
		places = append(res.conversion(f, t), schema...)
	case f.Class == report.StateUpgrade:
		places = append(res.upgrading(), schema...)
	case f.Class == report.Identity:
		places = res.identifying(f.During)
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

// diagnose returns what the attribute's schema says about the error, or nil if
// that is no more than the error says alone. It also reports whether the remedy
// is a change to the schema.
func (t trail) diagnose(f report.Finding) (found *diagnosis.Diagnosis, inSchema bool) {
	// If the trail stops short, its last settings are those of some block around the attribute.
	if len(t) == 0 || !strings.HasSuffix("."+f.Attribute, "."+t.last().name) {
		return nil, false
	}
	say := func(cause, remedy string) *diagnosis.Diagnosis {
		return &diagnosis.Diagnosis{Cause: t.String() + " " + cause, Remedy: remedy}
	}
	a, applied := t.last(), f.Class == report.InconsistentResult
	keepsState := a.is("Computed") && slices.Contains(a.modifiers(), "UseStateForUnknown")
	changed := f.Violation == report.ValueChanged || f.Violation == report.BecameNull
	switch {
	case f.Violation == report.StillUnknown && a.is("Computed"):
		return say("is Computed, and some path through create or update leaves it unknown.",
			"Set it on every path, to null if there is no value."), false
	case f.Violation == report.NotComputed && a.lacksComputed():
		return say("is Optional and not Computed, so the plan may not give it a value.",
			"Add Computed, or stop planning a value for it."), true
	case f.Violation == report.ConfigMismatch && len(a.modifiers()) > 0:
		return say("has plan modifiers ("+strings.Join(a.modifiers(), ", ")+"), and none may plan a value other than the configured or the prior one.",
			"Let them act only where the configuration is null."), false
	case !applied:
		return nil, false
	case keepsState && f.Violation == report.BecameSet:
		return say("is Computed with `UseStateForUnknown`, so the plan promised the null that the old state had.",
			"Use UseNonNullStateForUnknown, or remove the plan modifier."), true
	case keepsState && changed && (!a.has("Optional") || f.Relation == value.Counter || f.Relation == value.TimeMoved):
		return say("is Computed with `UseStateForUnknown`, so the plan promised the old value.",
			"Remove UseStateForUnknown, or mark the attribute unknown in the plans that change it."), true
	case a.lacksComputed() && f.Violation == report.BecameSet && f.Relation == value.NullOrEmpty:
		return say("is Optional and not Computed, so it must stay null when it is not configured, but the API's empty value was saved.",
			"Save null where the plan was null and the answer is empty, or make it Computed with that default."), false
	case a.lacksComputed() && f.Violation == report.BecameSet:
		return say("is Optional and not Computed, so it must stay null when it is not configured, but the API's value was saved.",
			"If the API chooses the value, add Computed. If it is left from an earlier configuration, clear it in the update request."), true
	case a.has("Default") && changed && !f.Relation.Respelling():
		return say("has a default, so the plan promised a value even if none was configured, and another was saved.",
			"Check that the default is the API's own and is sent, and keep the planned value where the response has none."), false
	case a.is("Sensitive") && f.Violation == report.SensitiveChanged:
		return say("is Sensitive, and APIs seldom return a secret as it was sent.",
			"Keep the planned value in the state, and do not copy it from the response."), false
	case f.Relation.Respelling() && f.Violation == report.ValueChanged && a.has("CustomType"):
		return say("has a custom type, which does not count these two spellings as equal.",
			"Widen the type's semantic equality to cover them."), false
	}
	return nil, false
}
