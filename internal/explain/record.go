// Package explain shows a decision: as one line of JSON for programs, and as
// text for people.
package explain

import (
	"cmp"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/advice/firstaid"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain/diagnosis"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A Record is a decision in its public JSON form, described in docs/commands.md.
// Fields may be added, but never renamed or removed. Absent values are null, []
// or {}.
type Record struct {
	Repo        *string           `json:"repo"`
	Number      *int              `json:"number"`
	CLI         *CLI              `json:"cli"`
	Providers   map[string]string `json:"providers"`
	LastGood    map[string]string `json:"last_good"`
	Diagnostics []Diagnostic      `json:"diagnostics"`
	OtherErrors []OtherError      `json:"other_errors"`
	Mentioned   bool              `json:"mentioned"`
	Verdict     classify.Verdict  `json:"verdict"`
	Signature   *string           `json:"signature"`
	Canonical   *string           `json:"canonical"`
	DuplicateOf *int              `json:"duplicate_of"`
	Related     []int             `json:"related"`
	Similar     []int             `json:"similar"`
	Fix         *Fix              `json:"fix"`
	Suggestions []Suggestion      `json:"suggestions"`
	FirstAid    []firstaid.Step   `json:"first_aid"`
	Labels      []advice.Label    `json:"labels"`
	Comment     *string           `json:"comment"`
	Reasons     []string          `json:"reasons"`
}

// CLI is the version of Terraform or OpenTofu.
type CLI struct {
	Name    report.Tool `json:"name"`
	Version string      `json:"version"`
}

// A Diagnostic is a report.Finding without the reporter's values.
type Diagnostic struct {
	Class        report.Class        `json:"class"`
	Provider     *string             `json:"provider"`
	ResourceType *string             `json:"resource_type"`
	Attribute    string              `json:"attribute"`
	Violation    report.Violation    `json:"violation"`
	Relation     *value.Relation     `json:"relation"`
	FollowOn     bool                `json:"follow_on"`
	Frame        *Frame              `json:"frame"`
	Diagnosis    diagnosis.Diagnosis `json:"diagnosis"`
}

// A Frame is the first of a crash's that is in the provider's own code. File and Line are nil if the paste ends before them.
type Frame struct {
	Function string  `json:"function"`
	File     *string `json:"file"`
	Line     *int    `json:"line"`
}

func newFrame(crash *report.Panic) *Frame {
	if crash == nil {
		return nil
	}
	f, ok := crash.OwnFrame()
	if !ok {
		return nil
	}
	return &Frame{f.Function, orNull(f.File), orNull(f.Line)}
}

// An OtherError is a report.Error without its text.
type OtherError struct {
	Kind         report.ErrorKind `json:"kind"`
	ResourceType *string          `json:"resource_type"`
	Attribute    *string          `json:"attribute"`
}

// A Suggestion is the public form of something that a maintainer could confirm.
type Suggestion struct {
	Kind learn.SuggestionKind `json:"kind"`
	// Version is set for a fix. Of several it is the lowest, and Command has them all.
	Version string `json:"version,omitempty"`
	// Issue is set for a duplicate, and is its original.
	Issue    int    `json:"issue,omitempty"`
	Evidence string `json:"evidence"`
	Command  string `json:"command"`
}

// NewSuggestion returns the public form of a suggestion.
func NewSuggestion(s learn.Suggestion) Suggestion {
	public := Suggestion{Kind: s.Kind, Issue: s.Issue, Evidence: s.Evidence, Command: s.Command()}
	if len(s.Versions) > 0 {
		public.Version = s.Versions[0].String()
	}
	return public
}

// NewSuggestions returns the public form of several.
func NewSuggestions(suggestions []learn.Suggestion) []Suggestion {
	public := make([]Suggestion, len(suggestions))
	for i, s := range suggestions {
		public[i] = NewSuggestion(s)
	}
	return public
}

// NewRecord returns the record of a decision and the advice for it.
func NewRecord(d *classify.Decision, a advice.Advice) Record {
	r := Record{
		Repo: orNull(d.Issue.Repo), Number: orNull(d.Issue.Number), Verdict: d.Verdict, Reasons: d.Why(),
		LastGood: d.Report.LastGood, Mentioned: d.Report.Mentioned, FirstAid: firstaid.For(d.Report),
		Fix: fixFor(d), Suggestions: NewSuggestions(d.Suggestions()), Comment: orNull(a.Comment),
		// These must not be null when they are empty.
		Providers: map[string]string{}, Diagnostics: []Diagnostic{}, OtherErrors: []OtherError{}, Related: []int{},
		Similar: append([]int{}, d.Similar...), Labels: append([]advice.Label{}, a.Labels...),
	}
	versions := d.Report.Versions
	if d.Match != nil {
		versions = d.Match.Versions
		r.Signature = new(d.Signature().ID)
	}
	if s := d.Bug.Signature; s != nil {
		r.Canonical = new(s.Canonical.String())
	} else if d.Bug.Fix != nil {
		r.Canonical = new(catalog.Thread{Repo: d.Issue.Repo, Number: d.Bug.Fix.Issue}.String())
	}
	if versions.CLI.Version != "" {
		r.CLI = &CLI{versions.Tool, versions.CLI.Version}
	}
	for name, stated := range versions.Providers {
		if stated.Version != "" {
			r.Providers[name] = stated.Version
		}
	}
	for _, f := range d.Report.Findings {
		r.Diagnostics = append(r.Diagnostics, Diagnostic{
			f.Class, orNull(f.Provider), orNull(f.ResourceType), f.Attribute, f.Violation, orNull(f.Relation), f.FollowOn, newFrame(f.Crash), diagnosis.For(f),
		})
	}
	for _, e := range d.Report.Listed {
		r.OtherErrors = append(r.OtherErrors, OtherError{e.Kind, orNull(e.ResourceType), orNull(e.Attribute)})
	}
	if d.DuplicateOf != nil {
		r.DuplicateOf = new(d.DuplicateOf.Number)
	}
	for _, link := range d.Related {
		r.Related = append(r.Related, link.Number)
	}
	return r
}

// Advice returns the advice that the record holds.
func (r Record) Advice() advice.Advice {
	return advice.Advice{Labels: r.Labels, Comment: *cmp.Or(r.Comment, new(""))}
}

func orNull[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}
