// Package check finds the mistakes in a catalog that show only when it is used.
//
// Package catalog checks that each file is well formed. [Vet] goes on to run every
// signature's examples through the whole catalog, which finds one signature that takes
// another's reports, or that matches everything. A [Backtest] then decides stored issues
// with the catalog before and after a change, to show a reviewer what would differ.
package check

import (
	"cmp"
	"context"
	"errors"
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
	return VetChange(context.Background(), &catalog.Catalog{}, files)
}

// VetChange is [Vet] for files that are to take the place of a catalog in force. It
// gives up with ctx's error once that is done.
func VetChange(ctx context.Context, inForce *catalog.Catalog, files []catalog.File) (*catalog.Catalog, error) {
	return vet(ctx, inForce, &catalog.Catalog{}, files, catalog.New)
}

// VetOwn is [VetChange] for a repository's own signatures, on top of a base.
func VetOwn(ctx context.Context, inForce, base *catalog.Catalog, own []catalog.File) (*catalog.Catalog, error) {
	return vet(ctx, inForce, base, own, base.With)
}

type builder func([]catalog.File) (*catalog.Catalog, error)

// vet builds a catalog, and returns it if the files' signatures pass. It finds entries that are too broad,
// and runs each example through the whole catalog, as if filed in the repository of its main thread.
func vet(ctx context.Context, inForce, base *catalog.Catalog, files []catalog.File, build builder) (*catalog.Catalog, error) {
	if err := screen(ctx, inForce, files); err != nil {
		return nil, err
	}
	c, err := build(files)
	if err != nil {
		return nil, err
	}
	var problems filefmt.Problems
	for _, s := range c.Signatures() {
		// The base's examples are not run: a repository may want its own advice for a bug that
		// the base has under another id.
		if s == base.Signature(s.ID) {
			continue
		}
		for _, p := range s.Match {
			if tooBroad(s, p) {
				problems = append(problems, filefmt.Problem{
					Path: s.File.Path, Line: p.Line,
					Message: "this entry matches any report of its class; add the resource, attribute, violation, relation or frame that sets the bug apart",
				})
			}
		}
		for _, example := range s.Examples {
			message := check(ctx, c, s, example)
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if message != "" {
				problems = append(problems, filefmt.Problem{Path: s.File.Path, Line: example.Line, Message: message})
			}
		}
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return c, nil
}

// tooBroad tries a pattern on made-up errors that have nothing in common, and so
// sees through any wildcard or regular expression.
func tooBroad(s *catalog.Signature, p catalog.Pattern) bool {
	alone := &catalog.Signature{Providers: s.Providers, Match: []catalog.Pattern{p}}
	text := func(s string) value.Value { return value.Value{Kind: value.String, Text: s} }
	return slices.ContainsFunc(report.Classes(), func(class report.Class) bool {
		for _, f := range []report.Finding{
			{ResourceType: "zq_xj", Attribute: "qv_zz", Change: report.Change{Violation: report.ValueChanged, Was: text("kx"), Now: text("71"), Relation: value.Different}},
			{ResourceType: "wk", Attribute: "jj.xq", Change: report.Change{Violation: report.OtherViolation, Was: text("9"), Now: text("Qz w")}},
		} {
			f.Class, f.Provider = class, s.Providers[0]
			if class == report.Crash {
				// A nil pointer is the fault in most crashes, so that alone tells nothing apart.
				f.Violation = cmp.Or(cmp.Or(p.Violations...), report.NilPointer)
				f.Crash = &report.Panic{Message: f.Was.Text, Frames: []report.Frame{{Function: f.Now.Text + "." + f.Attribute}}}
			}
			f.ResourceType = report.Family(s.Providers[0]) + "_" + f.ResourceType
			if !classify.Evaluate(alone, report.Report{Findings: []report.Finding{f}}).Matches() {
				return false
			}
		}
		return true
	})
}

// check returns what is wrong with an example. That means nothing once ctx is done.
func check(ctx context.Context, c *catalog.Catalog, s *catalog.Signature, example catalog.Example) (problem string) {
	r := report.Parse(report.Source{Repo: s.Canonical.Repo, Body: example.Text})
	result := classify.Evaluate(s, r)
	switch {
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
		if other == s || givesWay || ctx.Err() != nil || !classify.MayMatch(other, r) {
			continue
		}
		if rival := classify.Evaluate(other, r); rival.Matches() && !result.Beats(rival) {
			return fmt.Sprintf("%s claims this example too; narrow one of the two, or merge them", other.ID)
		}
	}
	return ""
}

// maxSize is the most instructions that one signature's patterns may compile to. It has
// room for a repeat such as {1,255}, and keeps the slowest signature to about a second
// on the longest value that an issue can hold.
const maxSize = 1000

// screen reads each file that is not in force yet, and refuses any that would be too slow
// to run. Those in force are let be, or one from before the limit would block every change.
func screen(ctx context.Context, inForce *catalog.Catalog, files []catalog.File) error {
	var problems filefmt.Problems
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if s := inForce.Signature(file.ID()); s != nil && s.File.Source == file.Source {
			continue
		}
		alone, err := catalog.New([]catalog.File{file})
		if found, malformed := errors.AsType[filefmt.Problems](err); malformed {
			problems = append(problems, found...)
		} else {
			problems = append(problems, tooLarge(alone.Signature(file.ID()))...)
		}
	}
	if len(problems) > 0 {
		return problems
	}
	return nil
}

// tooLarge marks the entry that takes a signature over the limit, if one does.
func tooLarge(s *catalog.Signature) filefmt.Problems {
	size := 0
	for _, p := range slices.Concat(s.Match, s.Exclude) {
		size += p.Size()
		if size > maxSize {
			return filefmt.Problems{{Path: s.File.Path, Line: p.Line, Message: fmt.Sprintf(
				"this file's patterns are too large: up to here they compile to %d instructions, and the limit is %d; write + or * in place of a count such as {0,1000}, or shorten them",
				size, maxSize)}}
		}
	}
	return nil
}
