package report

import "slices"

// A Kind is a group of classes that a repository turns on together, under "errors" in its settings.
// The values are public.
type Kind string

// The kinds.
const (
	Inconsistent Kind = "inconsistent"
	Crashed      Kind = "crash"
	Framework    Kind = "framework"
)

// Kinds lists every kind.
func Kinds() []Kind { return []Kind{Inconsistent, Crashed, Framework} }

// IsOff says why errors of the kind get no labels and no comment.
func (k Kind) IsOff() string { return `the settings do not list "` + string(k) + `" under "errors"` }

// Kind returns that of the finding's class.
func (f Finding) Kind() Kind { return f.Class.Info().Kind }

// IsAmong reports whether a repository that has turned on some kinds answers this error.
func (f Finding) IsAmong(kinds []Kind) bool { return slices.Contains(kinds, f.Kind()) && !f.Foreign }

// Only returns the report as a repository sees it that has turned on some kinds. An
// error of any other kind is then one of the [Report.Errors], as if it had no class.
func (r Report) Only(kinds []Kind) Report {
	if r.IsWithin(kinds) {
		return r
	}
	isOff := func(k Kind) bool { return !slices.Contains(kinds, k) }
	r.Off = slices.DeleteFunc(Kinds(), func(k Kind) bool {
		return !isOff(k) || !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.IsAmong([]Kind{k}) })
	})
	r.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return !f.IsAmong(kinds) })
	r.named = slices.DeleteFunc(slices.Clone(r.named), isOff)
	r.met = slices.DeleteFunc(slices.Clone(r.met), isOff)
	r.sumUp(kinds)
	return r
}

// IsWithin reports whether all that a report shows or names is of some kinds.
func (r Report) IsWithin(kinds []Kind) bool {
	return !slices.ContainsFunc(r.Findings, func(f Finding) bool { return !f.IsAmong(kinds) }) &&
		!slices.ContainsFunc(r.named, func(k Kind) bool { return !slices.Contains(kinds, k) })
}

// sumUp sets the fields that depend on which kinds count.
func (r *Report) sumUp(kinds []Kind) {
	crashed := slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Crash != nil })
	r.Errors = slices.DeleteFunc(slices.Clone(r.Listed), func(e Error) bool {
		if e.class == Crash {
			return crashed // With no trace, there is no telling why the plugin died.
		}
		return slices.Contains(kinds, e.class.Info().Kind)
	})

	r.Mentioned = len(r.named) > 0 && len(r.Findings) == 0
	r.Unshown = ""
	if first := slices.IndexFunc(kinds, func(k Kind) bool { return slices.Contains(r.met, k) }); r.Mentioned && first >= 0 {
		r.Unshown = kinds[first]
	}
	r.CutOffCreates = r.cutOffCreates && (crashed || r.Unshown == Crashed)
}
