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
	}
	return strings.Join(list, "; ")
}

// Stated is what a report says of one program's version. Either part may be
// missing.
type Stated struct {
	Version    string
	Constraint string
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

	text string
	rank rank
}

// A subject is what a version is the version of.
type subject struct {
	kind subjectKind
	name string // of a provider; empty for "the provider"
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
	current // said in prose to be the one in use now
	pinned  // required exactly by the configuration
	stated  // printed by a tool, or entered in a field
)

// maxProviders bounds the providers whose versions one part may state.
const maxProviders = 100

var bareVersion = regexp.MustCompile(`^\d+\.\d+(\.\d+)?(-[\w.]+)?$`)

// readVersions picks the best statement of each version.
func readVersions(n names, title, body []string, config snippet, isComment bool) Versions {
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
		}
		if s.rank <= best[at] {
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

	(&statementReader{names: n, yield: take, answer: isComment}).read(body)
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
