package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/release"
)

// A Tool is the program that printed a report's output.
type Tool string

// The tools.
const (
	Terraform Tool = "terraform"
	OpenTofu  Tool = "opentofu"
)

// Versions are the versions that a report was seen on.
type Versions struct {
	// Tool is empty if neither its version nor a constraint is known.
	Tool Tool
	CLI  Stated
	// Providers is keyed by short name.
	Providers map[string]Stated
}

// Summary lists the CLI's version and then the providers', and is empty if none
// is stated.
func (v Versions) Summary() string { return v.summary(nil) }

// VersionsWithRules is the summary of the report's versions, each with the name of the rule
// that read it.
func (r Report) VersionsWithRules() string { return r.Versions.summary(r.versionRules) }

func (v Versions) summary(rules map[programVersion]string) string {
	withRule := func(program, version string) string {
		if rule := rules[programVersion{program, version}]; rule != "" {
			return version + " (" + rule + ")"
		}
		return version
	}
	var list []string
	if v.Tool != "" {
		list = append(list, string(v.Tool)+" "+withRule(cli, v.CLI.String()))
	}
	for _, name := range slices.Sorted(maps.Keys(v.Providers)) {
		stated := v.Providers[name]
		entry := name + " " + withRule(name, stated.String())
		if stated.AlsoFails != "" {
			entry += " and " + withRule(name, stated.AlsoFails)
		}
		list = append(list, entry)
	}
	return strings.Join(list, "; ")
}

// WorkedIn sets each provider's last good version beside the one that fails, as in
// "acme worked in 3.28.2, fails in 3.29.1". It is empty if no version is said to work.
func (r Report) WorkedIn() string {
	var list []string
	for _, name := range slices.Sorted(maps.Keys(r.LastGood)) {
		entry := name + " worked in " + r.LastGood[name]
		if failing := r.Versions.Providers[name].Version; failing != "" {
			entry += ", fails in " + failing
		}
		list = append(list, entry)
	}
	return strings.Join(list, "; ")
}

// Stated is what a report says of one program's version. Either part may be
// missing.
type Stated struct {
	Version    string
	Constraint string
	// AlsoFails is the highest other version that the report says it fails on, if that is
	// above Version.
	AlsoFails string
}

// Highest returns the highest version that is said to fail. That is the one to compare
// with a fix: if it has the fix, upgrading to the fix will not help.
func (s Stated) Highest() Stated {
	if s.AlsoFails != "" {
		return Stated{Version: s.AlsoFails}
	}
	return s
}

func (v Versions) withHighest(highest map[string]string) Versions {
	v.Providers = maps.Clone(v.Providers)
	for name, s := range v.Providers {
		if s.Version != "" && compareVersions(highest[name], s.Version) > 0 {
			s.AlsoFails = highest[name]
			v.Providers[name] = s
		}
	}
	return v
}

// Span returns the releases that s allows: all of them, if nothing is stated.
func (s Stated) Span() release.Span {
	// Both were checked when they were read, so only "" fails to parse.
	span, _ := release.ParseSpan(s.String())
	return span
}

func (s Stated) String() string { return cmp.Or(s.Version, s.Constraint) }

// filledFrom returns v with its gaps filled from other.
func (v Versions) filledFrom(other Versions) Versions {
	if filled := v.CLI.filledFrom(other.CLI); filled != v.CLI {
		v.Tool, v.CLI = other.Tool, filled
	}
	providers := map[string]Stated{}
	maps.Copy(providers, v.Providers)
	for name, s := range other.Providers {
		providers[name] = providers[name].filledFrom(s)
	}
	v.Providers = providers
	return v
}

// filledFrom takes a version from other only where it agrees with what s
// already says.
func (s Stated) filledFrom(other Stated) Stated {
	switch {
	case s == Stated{}:
		return other
	case s.Version == "" && other.Version != "" && other.Span().Overlaps(s.Span()):
		s.Version = other.Version
	}
	return s
}
