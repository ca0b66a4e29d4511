package catalog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

type (
	node   = filefmt.Node
	fields = filefmt.Fields
)

var nameSyntax = regexp.MustCompile(`^[a-z0-9]+(?:[-_.][a-z0-9]+)*$`)

func parse(file File) (*Signature, filefmt.Problems) {
	s := &Signature{ID: file.ID(), File: file, Affects: map[Component]Range{}, FixedIn: map[Component]release.Fixes{}}
	return s, filefmt.ReadYAML(file.Path, file.Source, func(root node) {
		if !nameSyntax.MatchString(s.ID) {
			root.Problemf("the file's name is the known bug's id; use lower-case letters, digits and hyphens")
		}
		root.Map(fields{
			"title":       func(n node) { s.Title = strings.Join(strings.Fields(n.Text()), " ") },
			"canonical":   s.readCanonical,
			"providers":   func(n node) { s.Providers = filefmt.Each(n, filefmt.Parsed(parseProvider)) },
			"unconfirmed": func(n node) { s.Unconfirmed = n.Bool() },
			"fallback":    func(n node) { s.Fallback = n.Bool() },
			"match":       func(n node) { s.Match = filefmt.Each(n, readMatch) },
			"exclude":     func(n node) { s.Exclude = filefmt.Each(n, readExclusion) },
			"labels":      func(n node) { s.Labels = filefmt.Each(n, filefmt.Parsed(ParseLabel)) },
			"muted":       func(n node) { s.Muted = n.Bool() },
			"affects":     s.readAffects,
			"fixed_in":    s.readFixedIn,
			"workaround":  func(n node) { s.Workaround = n.Text() },
			"advice":      func(n node) { s.Advice = filefmt.Each(n, readAdvice) },
			"examples":    s.readExamples,
			"sources":     func(n node) { s.Sources = filefmt.Each(n, node.Text) },
		}, "title", "canonical", "providers", "match", "examples")
	})
}

func (s *Signature) readCanonical(n node) {
	s.Canonical = filefmt.Parsed(func(text string) (Thread, error) {
		s.onGitHubCom = strings.HasPrefix(text, GitHubCom)
		return ParseThread(text)
	})(n)
}

func parseProvider(name string) (string, error) {
	if !nameSyntax.MatchString(name) {
		return "", fmt.Errorf("%q is not a provider's short name, such as google-beta", name)
	}
	return name, nil
}

// ParseLabel checks the name of a label.
func ParseLabel(name string) (string, error) {
	if utf8.RuneCountInString(name) > 50 {
		return "", errors.New("shorten it to 50 characters, the most that GitHub allows a label")
	}
	return name, nil
}

func readMatch(n node) Pattern {
	p := readPattern(n)
	if p.Text == nil && !p.AboutFinding() {
		n.Problemf("this entry does not describe an error; give it a class, attribute, violation, relation or frame, or text")
	}
	return p
}

func readExclusion(n node) Pattern {
	p := readPattern(n)
	if p.Text == nil && !p.AboutFinding() && len(p.Resources)+len(p.Config) == 0 {
		n.Problemf("this entry is empty, and would exclude every report; fill it in or remove it")
	}
	return p
}

func readPattern(n node) Pattern {
	p := Pattern{Line: n.Line()}
	glob := func(n node) Glob { return Glob(n.Text()) }
	n.Map(fields{
		"class":           func(n node) { p.Classes = filefmt.Each(n, filefmt.OneOf(report.Classes())) },
		"resource":        func(n node) { p.Resources = filefmt.Each(n, glob) },
		"attribute":       func(n node) { p.Attributes = filefmt.Each(n, filefmt.Parsed(parseAttribute)) },
		"violation":       func(n node) { p.Violations = filefmt.Each(n, filefmt.OneOf(report.Violations())) },
		"relation":        func(n node) { p.Relations = filefmt.Each(n, filefmt.OneOf(value.Relations())) },
		"frame":           func(n node) { p.Frames = filefmt.Each(n, filefmt.Parsed(parseFrame)) },
		"panic":           func(n node) { p.Panics = filefmt.Each(n, glob) },
		"key":             func(n node) { p.Keys = filefmt.Each(n, glob) },
		"change":          func(n node) { p.Changes = filefmt.Each(n, glob) },
		"was":             func(n node) { p.Was = filefmt.Parsed(parseExpression)(n) },
		"now":             func(n node) { p.Now = filefmt.Parsed(parseExpression)(n) },
		"planned_unknown": func(n node) { p.PlannedUnknown = n.Bool() },
		"config":          func(n node) { p.Config = filefmt.Each(n, filefmt.Parsed(parseFeature)) },
		"text":            func(n node) { p.Text = filefmt.Parsed(parsePhrase)(n) },
	})
	if p.Text != nil && p.AboutFinding() {
		n.Problemf("an entry with text can only have resource and config beside it; move the rest to an entry of its own")
	}
	return p
}

// parseAttribute accepts a path as a message prints it, too. A lone dot is the
// resource as a whole.
func parseAttribute(path string) (Glob, error) {
	if strings.Contains(path, "[") {
		return "", fmt.Errorf("%q has an index; leave out everything in brackets", path)
	}
	return Glob(strings.TrimPrefix(path, ".")), nil
}

var frameSyntax = regexp.MustCompile(`^[\w*%-]+\.(?:\([\w*.\[\]]+\)\.)?[\w*.\[\]]+$|^\*$`)

func parseFrame(function string) (Glob, error) {
	if !frameSyntax.MatchString(function) || strings.HasSuffix(function, ".go") {
		return "", fmt.Errorf("%q is not a function as \"bot classify\" shows it, such as queue.(*queueResource).Read; leave out the package's path and the arguments", function)
	}
	return Glob(function), nil
}

func parseFeature(feature string) (string, error) {
	kind, name, _ := strings.Cut(feature, ".")
	if name == "" || !slices.Contains(report.FeatureKinds(), kind) {
		return "", fmt.Errorf("%q is not a feature such as data.template_file; the kinds are %s", feature, strings.Join(report.FeatureKinds(), ", "))
	}
	return feature, nil
}

func (s *Signature) readAffects(n node) {
	known := fields{"must_state": func(n node) { s.MustState = filefmt.Each(n, filefmt.OneOf(Components())) }}
	for _, component := range Components() {
		known[string(component)] = func(n node) {
			s.Affects[component] = Range{
				Text:  strings.Join(filefmt.Each(n, node.Text), " or "),
				Spans: filefmt.Each(n, filefmt.Parsed(release.ParseSpan)),
			}
		}
	}
	n.Map(known)
}

func (s *Signature) readFixedIn(n node) {
	known := fields{"unconfirmed": func(n node) { s.FixUnconfirmed = n.Bool() }}
	for _, component := range Components() {
		known[string(component)] = func(n node) {
			versions := filefmt.Each(n, filefmt.Parsed(release.Parse))
			s.FixedIn[component] = release.NewFixes(slices.DeleteFunc(versions, release.Version.IsZero)...)
		}
	}
	n.Map(known)
}

func readAdvice(n node) Advice {
	var a Advice
	n.Map(fields{
		"config": func(n node) { a.Config = filefmt.Each(n, filefmt.Parsed(parseFeature)) },
		"text":   func(n node) { a.Text = n.Text() },
	}, "config", "text")
	return a
}

func (s *Signature) readExamples(n node) {
	examples := func(matches bool) func(node) {
		return func(n node) {
			s.Examples = append(s.Examples, filefmt.Each(n, func(n node) Example { return Example{n.Line(), n.Text(), matches} })...)
		}
	}
	n.Map(fields{"match": examples(true), "no_match": examples(false)}, "match")
}
