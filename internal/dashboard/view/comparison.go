package view

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Comparison is two reports side by side.
type Comparison struct {
	// Original is the suggested one. Earlier is that issue or, if one is more alike, a duplicate of it.
	Original      int
	Earlier, This Side
	Rows          []Row
	Likeness      []classify.Evidence
	// KnownBug is the title of the signature that links the two, if one does.
	KnownBug string
}

// A Side is one of the two reports.
type Side struct {
	Number      int
	Title, Body string
	CreatedAt   time.Time
	Closed      bool
}

// A Row is one part of the two errors.
type Row struct{ Name, Earlier, This string }

func (v View) compare(ctx context.Context, issue store.StoredIssue, d *classify.Decision, original int) (*Comparison, error) {
	c := &Comparison{Original: original, This: sideOf(issue)}
	if s := d.Signature(); s != nil && d.MainThreadNumber() == original {
		c.KnownBug = s.Title
	}
	var alike int
	c.Likeness, alike = d.Likeness(original)
	earlier, err := v.db.IssueIn(ctx, issue.Repository, alike)
	if unlessMissing(err) != nil {
		return nil, fmt.Errorf("loading #%d: %w", alike, err)
	}
	c.Earlier = sideOf(earlier)
	c.Earlier.Number = alike

	theirs := report.Parse(earlier.Source)
	a, b := mostAlike(theirs.Findings, d.Report.Findings)
	left, right := partsOf(a, theirs), partsOf(b, d.Report)
	for i := range left {
		if left[i].text != "" || right[i].text != "" {
			c.Rows = append(c.Rows, Row{left[i].name, left[i].text, right[i].text})
		}
	}
	return c, nil
}

func sideOf(issue store.StoredIssue) Side {
	return Side{issue.Ref.Number, issue.Source.Title, shorten(issue.Source.Body), issue.Thread.CreatedAt, issue.Thread.Closed()}
}

// shorten leaves the start of a text that may hold a whole log.
func shorten(text string) string {
	const most = 6000
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// mostAlike returns the pair of errors that have the most in common. An error is zero if its report has none.
func mostAlike(these, those []report.Finding) (a, b report.Finding) {
	best := -1
	for _, x := range orOneZero(these) {
		for _, y := range orOneZero(those) {
			inCommon := 0
			for _, same := range []bool{x.Class == y.Class, x.ResourceType == y.ResourceType, x.Attribute == y.Attribute, x.String() == y.String()} {
				if same {
					inCommon++
				}
			}
			if inCommon > best {
				a, b, best = x, y, inCommon
			}
		}
	}
	return a, b
}

func orOneZero(findings []report.Finding) []report.Finding {
	if len(findings) == 0 {
		return []report.Finding{{}}
	}
	return findings
}

type part struct{ name, text string }

// partsOf returns the parts of one of a report's errors. Every error has the same ones, though some are empty.
func partsOf(f report.Finding, in report.Report) []part {
	shown := newError(explain.Diagnostic{}, f)
	kind, resource := "not shown", in.Subject
	if f.Class != "" {
		kind, resource = strings.ReplaceAll(string(f.Class), "_", " "), f.ResourceType
	}
	var trace, others []string
	for _, frame := range shown.Trace {
		trace = append(trace, strings.TrimSpace(frame.Function+" "+frame.Location()))
	}
	for _, other := range in.Findings[:min(len(in.Findings), maxErrors)] {
		if other.String() != f.String() {
			others = append(others, other.String())
		}
	}
	return []part{
		{"Error", kind},
		{"Resource", resource},
		{"Attribute", f.Attribute},
		{"What went wrong", strings.TrimSpace(f.Violation.Describe() + " " + f.FromTo)},
		{"Value before", shorten(*cmp.Or(shown.Was, new("")))},
		{"Value after", shorten(*cmp.Or(shown.Now, new("")))},
		{"Go type", f.GoType},
		{"Panic", shorten(shown.Panic)},
		{"Trace", strings.Join(trace, "\n")},
		{"Other errors", strings.Join(others, "\n")},
		{"Versions", in.Versions.Summary()},
	}
}
