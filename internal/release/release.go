// Package release compares version numbers.
//
// Reporters state an exact version, a release line such as "5.74", or only a
// constraint, and signatures state ranges. All of these are a [Span], so one
// set of questions serves them all. Prereleases take their place in semver
// order: 6.0.0-beta1 is inside "< 6.0.0".
package release

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

// A Version is one release. The zero Version is no release.
type Version struct{ v *version.Version }

// Parse reads a version such as "3.51.1" or "v6.0.0-beta1". Missing parts
// count as zero.
func Parse(s string) (Version, error) {
	v, err := version.NewSemver(strings.TrimSpace(s))
	if err != nil || len(v.Segments()) > 3 {
		return Version{}, fmt.Errorf("%q is not a version such as 3.51.1", s)
	}
	return Version{v}, nil
}

// IsZero reports whether v is no release.
func (v Version) IsZero() bool { return v.v == nil }

func (v Version) String() string {
	if v.IsZero() {
		return ""
	}
	return v.v.String()
}

// MarshalText implements encoding.TextMarshaler.
func (v Version) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Version) UnmarshalText(text []byte) (err error) {
	*v, err = Parse(string(text))
	return err
}

var fullRelease = regexp.MustCompile(`^[vV]?\d+\.\d+\.\d+$`)

// ParseFull reads the version of a full release, such as "v3.30.0". It returns false for
// anything else: a pre-release, a nightly, a release line, or another component's tag.
func ParseFull(s string) (Version, bool) {
	v, err := Parse(strings.ToLower(s))
	return v, err == nil && fullRelease.MatchString(s)
}

// Compare orders two releases.
func (v Version) Compare(w Version) int { return v.v.Compare(w.v) }

// Major returns the first number of the version.
func (v Version) Major() int { return v.v.Segments()[0] }

// Minor returns the second number of the version.
func (v Version) Minor() int { return v.v.Segments()[1] }

// Line returns the version's first two numbers.
func (v Version) Line() string { return fmt.Sprintf("%d.%d", v.Major(), v.Minor()) }

// next returns the lowest version, prereleases included, of the major (part 0)
// or minor (part 1) line after v's.
func (v Version) next(part int) Version {
	major, minor := v.Major()+1, 0
	if part == 1 {
		major, minor = v.Major(), v.Minor()+1
	}
	next, err := Parse(fmt.Sprintf("%d.%d.0-0", major, minor))
	if err != nil {
		return v // The number overflowed, so there is no later line.
	}
	return next
}

// Fixes lists the first fixed release of each release line, oldest first.
type Fixes []Version

// NewFixes sorts the given releases into a list of fixes, with each of them once.
func NewFixes(versions ...Version) Fixes {
	return slices.CompactFunc(slices.SortedFunc(slices.Values(versions), Version.Compare), Version.equal)
}

func (v Version) equal(w Version) bool { return v.Compare(w) == 0 }

// Has reports whether a release is one of those in the list.
func (f Fixes) Has(v Version) bool { return slices.ContainsFunc(f, v.equal) }

// Highest returns the last of the list, which must not be empty.
func (f Fixes) Highest() Version { return f[len(f)-1] }

// AnyIn reports whether one of the listed releases is itself in s.
func (f Fixes) AnyIn(s Span) bool {
	return slices.ContainsFunc(f, func(v Version) bool { return s.Overlaps(Span{bound{v, true}, bound{v, true}}) })
}

// ParseFixes reads the versions of some full releases, and returns false if any is not one.
func ParseFixes(texts ...string) (Fixes, bool) {
	versions := make([]Version, len(texts))
	for i, text := range texts {
		var ok bool
		versions[i], ok = ParseFull(text)
		if !ok {
			return nil, false
		}
	}
	return NewFixes(versions...), len(texts) > 0
}

// String lists the releases, as in "4.67.1 and 5.2.0".
func (f Fixes) String() string {
	versions := make([]string, len(f))
	for i, v := range f {
		versions[i] = v.String()
	}
	return strings.Join(versions, " and ")
}

// spans returns the releases that carry the fix. A backport covers only the
// rest of its own line; the newest fix covers everything after it.
func (f Fixes) spans() []Span {
	spans := make([]Span, len(f))
	for i, fix := range f {
		spans[i].low = bound{fix, true}
		if i == len(f)-1 {
			break
		}
		part := 0
		if f[i+1].Major() == fix.Major() {
			part = 1
		}
		spans[i].high = bound{fix.next(part), false}
	}
	return spans
}

// In reports whether every release in s has the fix.
func (f Fixes) In(s Span) bool { return slices.ContainsFunc(f.spans(), s.Within) }

// MissingFrom reports whether no release in s has the fix.
func (f Fixes) MissingFrom(s Span) bool { return !slices.ContainsFunc(f.spans(), s.Overlaps) }

// After returns the fixes that are an upgrade from the oldest release in s.
func (f Fixes) After(s Span) Fixes {
	for i, fix := range f {
		if s.low.IsZero() || fix.Compare(s.low.Version) > 0 {
			return f[i:]
		}
	}
	return nil
}
