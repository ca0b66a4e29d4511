// Package check finds the mistakes in a catalog that show only when it is used.
//
// Package catalog checks that each file is well formed. [Vet] goes on to run every
// signature's examples through the whole catalog, which finds one signature that takes
// another's reports, or that matches everything. A [Backtest] then decides stored issues
// with the catalog before and after a change, to show a reviewer what would differ.
package check

import (
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// Vet builds a catalog and checks it in full. If the error is not nil, it is a
// [filefmt.Problems].
func Vet(files []catalog.File) (*catalog.Catalog, error) {
	c, err := catalog.New(files)
	if err != nil {
		return nil, err
	}
	if problems := Run(c); len(problems) > 0 {
		return nil, problems
	}
	return c, nil
}

// VetOwn is Vet for a repository's own signatures, on top of a catalog.
func VetOwn(base *catalog.Catalog, own []catalog.File) (*catalog.Catalog, error) {
	c, err := base.With(own)
	if err != nil || len(own) == 0 {
		return c, err
	}
	// A repository may want its own advice for a bug that the catalog has under another id.
	problems := slices.DeleteFunc(Run(c), func(p filefmt.Problem) bool {
		return !slices.ContainsFunc(own, func(f catalog.File) bool { return f.Path == p.Path })
	})
	if len(problems) > 0 {
		return nil, problems
	}
	return c, nil
}

// Run finds entries that are too broad, and runs every signature's examples
// through the whole catalog, as if filed in the repository of its main thread.
func Run(c *catalog.Catalog) filefmt.Problems {
	var problems filefmt.Problems
	for _, s := range c.Signatures() {
		for _, p := range s.Match {
			if tooBroad(s, p) {
				problems = append(problems, filefmt.Problem{
					Path: s.File.Path, Line: p.Line,
					Message: "this entry matches any report of its class; add the resource, attribute, violation or relation that sets the bug apart",
				})
			}
		}
		for _, example := range s.Examples {
			if message := check(c, s, example); message != "" {
				problems = append(problems, filefmt.Problem{Path: s.File.Path, Line: example.Line, Message: message})
			}
		}
	}
	return problems
}

// tooBroad tries a pattern on made-up errors that have nothing in common, and so
// sees through any wildcard or regular expression.
func tooBroad(s *catalog.Signature, p catalog.Pattern) bool {
	alone := &catalog.Signature{Providers: s.Providers, Match: []catalog.Pattern{p}}
	text := func(s string) value.Value { return value.Value{Kind: value.String, Text: s} }
	return slices.ContainsFunc(report.Classes(), func(class report.Class) bool {
		for _, d := range []report.Diagnostic{
			{ResourceType: "zq_xj", Attribute: "qv_zz", Violation: report.ValueChanged, Was: text("kx"), Now: text("71"), Relation: value.Different},
			{ResourceType: "wk", Attribute: "jj.xq", Violation: report.OtherViolation, Was: text("9"), Now: text("Qz w")},
		} {
			d.Class, d.Provider, d.ResourceType = class, s.Providers[0], report.Family(s.Providers[0])+"_"+d.ResourceType
			if !classify.Evaluate(alone, report.Report{Diagnostics: []report.Diagnostic{d}}).Matches() {
				return false
			}
		}
		return true
	})
}

func check(c *catalog.Catalog, s *catalog.Signature, example catalog.Example) (problem string) {
	r := report.Parse(report.Source{Repo: s.Canonical.Repo, Body: example.Text})
	switch result := classify.Evaluate(s, r); {
	case !example.Matches && result.Matches():
		return "this example matches but should not; narrow the match entries"
	case !example.Matches:
		return ""
	case len(result.Conditions) == 0:
		return "this example shows no error that the match entries describe; paste the whole message"
	case !result.Matches():
		return fmt.Sprintf("this example does not match: its %s; correct the example or the match entry", result.Failed())
	}
	for _, other := range c.Candidates(r) {
		givesWay := s.Fallback != other.Fallback
		if other != s && !givesWay && classify.Evaluate(other, r).Matches() && classify.Match(c, classify.Issue{}, r).Signature() != s {
			return fmt.Sprintf("%s claims this example too; narrow one of the two, or merge them", other.ID)
		}
	}
	return ""
}
