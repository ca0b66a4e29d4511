package report

import (
	"maps"
	"regexp"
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
func (v Versions) Summary() string {
	var list []string
	if v.Tool != "" {
		list = append(list, string(v.Tool)+" "+v.CLI.String())
	}
	for _, name := range slices.Sorted(maps.Keys(v.Providers)) {
		list = append(list, name+" "+v.Providers[name].String())
		if also := v.Providers[name].AlsoFails; also != "" {
			list[len(list)-1] += " and " + also
		}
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

func (v Versions) withHighest(ran record) Versions {
	v.Providers = maps.Clone(v.Providers)
	for name, s := range v.Providers {
		if highest := ran.highestFailing(name); s.Version != "" && higher(highest, s.Version) {
			s.AlsoFails = highest
			v.Providers[name] = s
		}
	}
	return v
}

// Span returns the releases that s allows: all of them, if nothing is stated.
func (s Stated) Span() release.Span {
	// Both were checked when they were read, so only "" fails to parse.
	span, err := release.ParseSpan(s.Version)
	if err != nil {
		span, _ = release.ParseSpan(s.Constraint)
	}
	return span
}

func (s Stated) String() string {
	if s.Version != "" {
		return s.Version
	}
	return s.Constraint
}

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

// A statement gives a version or a constraint for a subject.
type statement struct {
	subject

	text    string
	rank    rank
	outcome outcome
	// listed is set if it continues a list, as the second in "1.2.0 and 1.3.0".
	listed bool
	// upgradedTo is set if the number may as well be Terraform's. It is the provider's if
	// this, the version that came after it, is.
	upgradedTo string
}

// A subject is what a version is the version of.
type subject struct {
	kind subjectKind
	name string // of a provider; empty for "the provider"
	// bare is set if a provider is given by its name alone, as in "Acme 3.4.2". That may
	// also be the version of the product that it manages.
	bare bool
}

type subjectKind uint8

const (
	unsaid subjectKind = iota
	terraformCLI
	openTofuCLI
	provider
	eitherOne // a field that asks for both the CLI's and the provider's version
	foreign   // a module, a chart, a cloud's CLI
)

// A rank is how far a statement can be trusted. Within one, the first counts.
type rank uint8

const (
	guessedInTitle rank = iota + 1
	guessedInProse
	inTitle
	inProse
	byBareName // in a field or a line that has the provider's name, and not the word "provider"
	current    // said in prose to be the one in use now
	pinned     // required exactly by the configuration
	stated     // printed by a tool, or entered in a field
)

// maxProviders bounds the providers whose versions one part may state.
const maxProviders = 100

var bareVersion = regexp.MustCompile(`^\d+\.\d+(\.\d+)?(-[\w.]+)?$`)

// readVersions picks the best statement of each version, and adds those about a provider to a record.
func readVersions(reader statementReader, title, body []string, config snippet, ran record) Versions {
	n := reader.names
	type slot struct {
		provider string // empty for the CLI
		exact    bool
	}
	v := Versions{Providers: map[string]Stated{}}
	best := map[slot]rank{}
	take := func(s statement) {
		at := slot{exact: bareVersion.MatchString(s.text)}
		if s.kind == provider {
			if at.provider = s.name; at.provider == "" {
				at.provider = n.subject
			}
			if at.provider == "" || len(v.Providers) >= maxProviders {
				return
			}
			if strings.Count(s.text, ".") >= 2 && at.exact && len(ran[at.provider]) < maxNumbers {
				ran[at.provider] = append(ran[at.provider], s)
			}
		}
		// Of a list of versions that were tried, the highest is the one that counts.
		higherInList := s.listed && at.exact && s.rank == best[at] && s.kind == provider && higher(s.text, v.Providers[at.provider].Version)
		if s.outcome == ranWell || s.outcome == mayFail || s.rank <= best[at] && !higherInList {
			return
		}
		if _, err := release.ParseSpan(s.text); err != nil {
			return
		}
		best[at] = s.rank
		if s.kind == provider {
			v.Providers[at.provider] = v.Providers[at.provider].with(s.text, at.exact)
			return
		}
		if at.exact || v.CLI.Version == "" {
			v.Tool = toolOf(s, n)
		}
		v.CLI = v.CLI.with(s.text, at.exact)
	}

	reader.yield = take
	reader.read(body)
	(&statementReader{names: n, yield: take, title: true}).read(title)
	for _, s := range config.requirements {
		take(s)
	}
	return v
}

func (s Stated) with(text string, exact bool) Stated {
	if exact {
		s.Version = text
	} else {
		s.Constraint = text
	}
	return s
}

// sinceFork matches the numbers that OpenTofu has used.
var sinceFork = regexp.MustCompile(`^1\.([6-9]|\d\d)\b`)

func toolOf(s statement, n names) Tool {
	if (s.kind == openTofuCLI || n.openTofu) && (sinceFork.MatchString(s.text) || !bareVersion.MatchString(s.text)) {
		return OpenTofu
	}
	return Terraform
}
