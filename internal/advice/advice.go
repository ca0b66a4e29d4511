// Package advice turns a decision into what the bot shows on an issue: labels
// and at most one comment.
//
// A comment is made of this package's sentences, the steps of package firstaid, the
// catalog's reviewed text and a maintainer's own workaround. From the report it takes only version numbers, a resource type and an
// attribute's name, each checked and set as code, since a reporter's own names
// and values can hold secrets and @mentions. So can a panic's message, and the paths in its trace.
package advice

import (
	"slices"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A Label is one of the bot's labels by its default name, or a signature's own.
type Label string

// The labels.
const (
	InconsistentPlan   Label = "inconsistent-plan"
	KnownIssue         Label = "known-issue"
	NeedsVersion       Label = "needs-version"
	FixReleased        Label = "fix-released"
	PossibleRegression Label = "possible-regression"
	PossibleDuplicate  Label = "possible-duplicate"
	FrameworkError     Label = "framework-error"
	Crash              Label = "crash"
)

// Labels lists every label.
func Labels() []Label {
	return []Label{InconsistentPlan, KnownIssue, NeedsVersion, FixReleased, PossibleRegression, PossibleDuplicate, FrameworkError, Crash}
}

// LabelFor returns the label of a kind of error.
func LabelFor(kind report.Kind) Label {
	return map[report.Kind]Label{report.Inconsistent: InconsistentPlan, report.Crashed: Crash, report.Framework: FrameworkError}[kind]
}

// A Look is how a label is created in a repository that lacks it.
type Look struct{ Colour, Description string }

// Look returns the look of a default label, and false for any other name.
func (l Label) Look() (Look, bool) {
	look, ok := map[Label]Look{
		InconsistentPlan:   {"5319e7", "Terraform found the provider's plan or result inconsistent"},
		KnownIssue:         {"1d76db", "Matches a known bug"},
		NeedsVersion:       {"fbca04", "The advice depends on a version that the report does not state"},
		FixReleased:        {"0e8a16", "Fixed in a later release than the reporter's"},
		PossibleRegression: {"d93f0b", "Matches a fixed bug, on a version that should have the fix"},
		PossibleDuplicate:  {"cfd3d7", "Looks like the same problem as an earlier issue"},
		FrameworkError:     {"8a63d2", "The plugin framework or the SDK found a fault in the provider"},
		Crash:              {"b60205", "The provider crashed"},
	}[l]
	return look, ok
}

// IsClaim reports whether the label says which bug an issue is, so that removing
// it is a disagreement.
func (l Label) IsClaim() bool {
	return slices.Contains(Labels(), l) && !l.IsForError() && l != NeedsVersion
}

// IsForError reports whether the label says what kind of error a report shows.
func (l Label) IsForError() bool {
	return slices.ContainsFunc(report.Kinds(), func(kind report.Kind) bool { return LabelFor(kind) == l })
}

// IsShared reports whether providers have workflows of their own that add the label. Adding a label that
// is there already leaves no record, so the bot can never tell that such a label is its own alone.
func (l Label) IsShared() bool { return l == Crash }

// Advice is how an issue should look.
type Advice struct {
	Labels []Label
	// Comment is Markdown, and is empty if there is nothing worth saying.
	Comment string
	// FirstAid is what of that follows from the error alone.
	FirstAid FirstAid
	// Notice is for the policy to post, if the release is news to the reporter.
	Notice Notice

	// workaround is how a comment gives the tracker's workaround for the bug, if that has one.
	workaround string
}

// Options are the settings that change what a repository is advised.
type Options struct{ FirstAid bool }

// For returns the advice for a linked decision.
func For(d *classify.Decision, o Options) Advice {
	workaround := fromTheTracker(d.Bug.Workaround)
	if s := d.Bug.Signature; s != nil && s.Muted {
		return Advice{workaround: workaround}
	}
	f := firstAidFor(d, o)
	return Advice{labels(d, f), comment(d, f), f, notice(d), workaround}
}

func labels(d *classify.Decision, f FirstAid) []Label {
	var list []Label
	add := func(name string) {
		if !slices.Contains(list, Label(name)) {
			list = append(list, Label(name))
		}
	}
	for _, finding := range d.Report.Findings {
		add(string(LabelFor(finding.Kind())))
	}
	switch d.Verdict {
	case classify.Known:
		list = append(list, KnownIssue)
		if d.NeedsVersion() && !d.IsMainThread {
			list = append(list, NeedsVersion)
		}
	case classify.Fixed:
		list = append(list, FixReleased)
	case classify.Regression:
		list = append(list, PossibleRegression)
	case classify.None, classify.New:
	}
	if f.AskForVersion {
		list = append(list, NeedsVersion)
	}
	if d.DuplicateOf != nil {
		list = append(list, PossibleDuplicate)
	}
	if s := d.Bug.Signature; s != nil {
		for _, extra := range s.Labels {
			add(extra)
		}
	}
	return list
}
