package classify

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
)

// A crash or a framework's error says where in the code it came from. So two of them are compared by the
// rules in this file, and not by the fitted weights.

// A Site is where a crash was. It is stored as JSON.
type Site struct {
	// Package is the last element of its path, and File the file's name.
	Package  string           `json:"package"`
	Function string           `json:"function"`
	File     string           `json:"file,omitempty"`
	Owner    report.CodeOwner `json:"owner"`
	Line     int              `json:"line,omitempty"`
	Offset   int              `json:"offset,omitempty"`
	// Release is that of the code at fault: the provider's or a library's. In one release, a line cannot move.
	Release string `json:"release,omitempty"`
	// Met is [report.Panic.Met].
	Met string `json:"met,omitempty"`
	// HelperOf is the caller's file, if the fault may well be in what that passed to this function.
	HelperOf string `json:"helper_of,omitempty"`
}

func newSite(f report.Finding) Site {
	frame := f.Crash.Site()
	s := Site{File: path.Base(frame.File), Owner: frame.Owner, Line: frame.Line, Offset: frame.Offset, Release: frame.Version, Met: f.Crash.Met}
	s.Package, s.Function = splitFunction(frame)
	if version := f.Versions.Providers[f.Provider].Version; version != "" && frame.Owner == report.OwnCode {
		s.Release = f.Provider + " " + version
	}
	callers := f.Crash.Frames[slices.Index(f.Crash.Frames, frame)+1:]
	if len(callers) > 0 && callers[0].Owner == report.OwnCode && callers[0].File != "" && mayBeMisused(f, frame, callers[0]) {
		s.HelperOf = path.Base(callers[0].File)
	}
	return s
}

// splitFunction returns a function's package, and the part of its name that is the same in every build. The
// compiler may put a closure's callers before it, so that Queue.Read becomes (*Queue).Read.Queue.Read.
func splitFunction(f report.Frame) (pkg, name string) {
	pkg, names := f.Names()
	return pkg, strings.Join(names[max(0, len(names)-2):], ".")
}

// mayBeMisused reports whether a crash may be the fault of the provider's function that called its site. That is so
// of a helper in another package, and of a library's function that panics on purpose or was handed a nil.
func mayBeMisused(f report.Finding, site, caller report.Frame) bool {
	if site.Owner == report.OwnCode {
		_, names := site.Names()
		isMethod := len(names) > 1
		return path.Dir(caller.File) != path.Dir(site.File) && !isMethod
	}
	isTiny := site.Line != 0 && site.Offset == 0 // It was inlined.
	return f.Violation == report.OtherViolation || f.Violation == report.NilPointer && (site.NilReceiver || isTiny)
}

// A grade is how alike two fingerprints are.
type grade uint8

const (
	notCompared grade = iota
	distinct
	doubtful
	alike
	identical
)

// A resemblance is a grade, with the reason for it.
type resemblance struct {
	grade
	says string
}

// logOdds ranks a grade among the model's own odds.
func (g grade) logOdds(m *Model) float64 {
	const certain = 20
	if g == doubtful {
		return logit((m.Similar + m.Duplicate) / 2)
	}
	return certain + float64(g)
}

// hasFingerprint reports whether the error is compared by this file.
func (s *Symptom) hasFingerprint() bool {
	return s.Class != "" && s.Class.Info().Kind != report.Inconsistent
}

// fingerprintKeys are those that two errors share if they resemble each other at all, and if they are identical.
func (s *Symptom) fingerprintKeys() [][]string {
	class := string(s.Class)
	if s.Class == report.Crash {
		return [][]string{{class, s.Site.Function}, {class, s.Site.Function, s.Site.Package, string(s.Violation), s.Cause, s.Site.Met}}
	}
	keys := [][]string{{class, s.Resource}, {class, s.Resource, s.Attribute, string(s.Violation), s.Cause}}
	if s.namesModel() {
		keys = append(keys, []string{class, s.GoType})
	}
	return keys
}

func compareFingerprints(a, b *Symptom) resemblance {
	switch {
	case a.Class != b.Class, a.Foreign, b.Foreign:
		return resemblance{}
	case a.Class == report.Crash:
		return compareCrashes(a, b)
	}
	return compareFrameworkErrors(a, b)
}

// compareCrashes goes by the function at fault and the kind of fault. The callers do not count, so a fault
// in an API client is one bug whichever resource reaches it. The rest tells two faults in one function apart.
func compareCrashes(a, b *Symptom) resemblance {
	x, y := a.Site, b.Site
	if x.Function != y.Function || x.Owner != y.Owner {
		return resemblance{}
	}
	sameRelease := x.Release != "" && x.Release == y.Release
	hasLines := x.Line != 0 && y.Line != 0
	sameOffset := x.Offset != 0 && x.Offset == y.Offset
	sameSpot := hasLines && x.Line == y.Line || sameOffset
	sameResource := a.Resource != "" && a.Resource == b.Resource
	sameFault := a.Violation == b.Violation && a.Cause == b.Cause && !a.lacksMessage()
	eitherLacksMessage := a.lacksMessage() || b.lacksMessage()
	// Many packages have a function of one name, such as resourceClusterRead.
	mayBeNamesake := x.Package != y.Package && !a.isInMainPackage() && !b.isInMainPackage() && !sameResource && (!sameOffset || x.File != y.File)
	// A map that lacks a lock can fail on any line that uses it.
	otherLine := hasLines && x.Line != y.Line && (a.Violation != report.ConcurrentMap || !sameFault)

	switch {
	case sameRelease && (otherLine || x.Package != y.Package):
		return resemblance{distinct, "another line of the same function, in the same release"}
	case mayBeNamesake && x.File != y.File, !sameFault && !sameSpot && !eitherLacksMessage:
		return resemblance{distinct, "another fault in a function of the same name"}
	case mayBeNamesake:
		return resemblance{doubtful, "a function of the same name in another package"}
	case !sameFault && !eitherLacksMessage:
		return resemblance{doubtful, "another fault on the same line"}
	case x.Owner == report.Plumbing && !sameResource:
		return resemblance{doubtful, "the same function of the SDK, where many bugs end"}
	case x.HelperOf != y.HelperOf && x.HelperOf != "" && y.HelperOf != "":
		return resemblance{doubtful, "the same shared helper, but the fault may be in its callers, which differ"}
	case sameSpot:
		return resemblance{identical, "a crash at the same place in the same function"}
	case eitherLacksMessage:
		return resemblance{doubtful, "the same function, but one trace lacks its message"}
	case x.Met != y.Met && x.Met != "" && y.Met != "":
		return resemblance{doubtful, "the same function, but another line and another value"}
	case farApart(x.Offset, y.Offset):
		return resemblance{doubtful, "the same fault, but in another part of the function"}
	case !hasLines && !sameRelease && a.Violation == report.NilPointer && strings.Trim(x.Met, "0x") == "":
		return resemblance{doubtful, "a nil pointer in the same function, but one trace lacks its line"}
	}
	return resemblance{alike, "the same fault in the same function"}
}

func (s *Symptom) lacksMessage() bool { return s.Violation == report.OtherViolation && s.Cause == "" }

// isInMainPackage reports whether a crash is in the one package that a provider starts with. As the provider
// grows, its functions move from there to a package for each service.
func (s *Symptom) isInMainPackage() bool {
	return s.Site.Owner == report.OwnCode && (report.Family(s.Site.Package) == s.Family || s.Site.Package == "provider" || s.Site.Package == "main")
}

// farApart reports whether two offsets in a function differ by more than compilers, processors and small edits
// explain. Unlike a line, an offset does not move when code is added above the function.
func farApart(a, b int) bool {
	low, high := min(a, b), max(a, b)
	return low != 0 && high-low > 0x100 && high*5 > low*8
}

// compareFrameworkErrors goes by the resource, the path and what the framework says of it.
func compareFrameworkErrors(a, b *Symptom) resemblance {
	sameResource := a.Resource == b.Resource && a.OnDataSource == b.OnDataSource && a.Resource != ""
	sameModel := a.GoType == b.GoType && a.namesModel()
	sameError := a.Violation == b.Violation && a.Attribute == b.Attribute && a.Cause == b.Cause
	mayBeSameError := a.Violation == b.Violation || a.lacksMessage() || b.lacksMessage()
	switch {
	case sameResource && (a.CutShort || b.CutShort) && mayBeSameError:
		return resemblance{doubtful, "the same resource, but one error is cut off"}
	case !sameError, !sameResource && !sameModel:
		return resemblance{}
	case !sameResource:
		return resemblance{doubtful, "the same error with the same Go type, but on another resource"}
	case a.GoType != b.GoType && a.GoType != "" && b.GoType != "":
		return resemblance{doubtful, "the same resource and path, but another Go type"}
	case a.Class == report.ValueConversion && cmp.Or(a.Attribute, a.Cause) == "" && !sameModel:
		return resemblance{doubtful, "the same resource, but an error with no path has many causes"}
	}
	return resemblance{alike, "the same error on the same resource"}
}

// namesModel reports whether the error's Go type is one that some package declares, and not such as []string.
func (s *Symptom) namesModel() bool { return strings.Contains(s.GoType, ".") }

// resemble compares two fingerprints, and takes in what else is known of the two reports.
func (c *comparison) resemble(s, t *Symptom, link *Link) resemblance {
	r := compareFingerprints(s, t)
	original := link.original
	// Two steps of likeness must not lead to an original that is plainly another bug.
	closest := notCompared
	for i := range original.Profile.Symptoms {
		closest = max(closest, compareFingerprints(s, &original.Profile.Symptoms[i]).grade)
	}
	switch {
	case r.grade >= doubtful && c.references[link.Number] == report.SameAs:
		return resemblance{max(r.grade, alike), r.says + ", and the reporter says that it is the same"}
	case r.grade == alike && closest == distinct:
		return resemblance{doubtful, r.says + ", but not as in its original"}
	case r.grade == alike && original.mayBeFixed(c.at) && !notNewer(s.Version, t.Version):
		return resemblance{doubtful, r.says + ", but that was closed as fixed before this report"}
	}
	return r
}
