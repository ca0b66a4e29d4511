package classify

import (
	"cmp"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/report"
)

// This file applies what the tracker has taught (package learn). That is worked out once
// for each bug, by the decision on the issue that stands for it. The bug's other reports
// get it from that issue, as a [Candidate].

// A History is what has happened on an issue, beyond what its report says.
type History struct {
	// Notes are from its opening post, its comments and its maintainers' commands. They are vetted.
	Notes      []learn.Note
	ReopenedAt time.Time
	Closer     learn.Closer
}

// Notes returns what a linked issue has to say to the other reports of its bug.
func (d *Decision) Notes(h History) []learn.Note {
	return slices.DeleteFunc(d.ownNotes(h), learn.Note.IsAboutFix)
}

func (d *Decision) ownNotes(h History) []learn.Note {
	notes := slices.Clone(h.Notes)
	provider, _ := d.Blamed()
	if v, ok := release.ParseFull(d.Report.LastGood[provider]); ok {
		notes = append(notes, learn.Note{Kind: learn.LastGood, Issue: d.Issue.Number, At: d.Issue.CreatedAt, Versions: release.Fixes{v}})
	}
	return notes
}

// Evidence returns what there is to learn from for a linked issue that is no duplicate. The
// caller adds the releases, and the notes of the bug's other reports.
func (d *Decision) Evidence(t Thread, h History) learn.Evidence {
	b := learn.Evidence{Notes: d.ownNotes(h), Thread: learn.Thread{
		Number: t.Number, CreatedAt: t.CreatedAt, ClosedAt: t.ClosedAt, ReopenedAt: h.ReopenedAt,
		Dismissed: t.Reason == NotPlanned || t.Reason == Duplicate, Closer: h.Closer,
	}}
	if d.Bug != d.Issue.Number {
		// A command on a regression is for the whole bug, and counts there.
		b.Notes = slices.DeleteFunc(b.Notes, learn.Note.IsCommand)
	}
	if x, ok := d.FirstError(); ok {
		provider, versions := d.Blamed()
		b.Resource, b.Attribute = x.ResourceType, x.Attribute
		b.FailsOn, _ = release.ParseFull(versions.Providers[provider].Highest().Version)
	}
	return b
}

// Learn gives a linked issue that is no duplicate what its own thread teaches.
func (d *Decision) Learn(k learn.Known) {
	if !d.ReleasesApply() {
		k = k.WithoutFix()
	}
	d.Learned = k
	if d.Bug == d.Issue.Number && !d.Issue.Correction.Wrong {
		d.adopt(d.Issue.Number, k)
	}
}

// FirstError returns the first diagnostic that does not merely follow from another.
func (d *Decision) FirstError() (report.Finding, bool) {
	list := d.Report.Findings
	if len(list) == 0 {
		return report.Finding{}, false
	}
	return list[max(slices.IndexFunc(list, func(x report.Finding) bool { return !x.FollowOn }), 0)], true
}

// Blamed returns the provider at fault, and the versions on which its error was seen.
func (d *Decision) Blamed() (provider string, versions report.Versions) {
	if d.Match != nil {
		return d.Match.Provider, d.Match.Versions
	}
	x, _ := d.FirstError()
	return x.ProviderName(), x.Versions
}

// ReleasesApply reports whether the repository's releases are those of the provider at
// fault. A module's are not, and its version says nothing about a reporter's provider.
func (d *Decision) ReleasesApply() bool {
	provider, _ := d.Blamed()
	own := report.ProviderOf(d.Issue.Repo)
	return d.Issue.Repo == "" || own != "" && (provider == "" || report.Family(own) == report.Family(provider))
}

// adopt takes what is known of a bug from an issue, and judges the reporter's version by its fix.
func (d *Decision) adopt(from int, k learn.Known) {
	if provider, _ := d.Blamed(); provider == "" || !d.ReleasesApply() {
		k = k.WithoutFix()
	}
	d.Known, d.KnownFrom = k, from
	if k.Doubt != "" {
		d.because("no fix is stated, because of the doubt at %s", k.Doubt)
	}
	if k.Fix == nil {
		return
	}
	d.because("the fix for #%d is %s, because %s", from, describe(k.Fix.Versions), k.Fix.Basis.Describe())
	if d.UsesLearnedFix() {
		d.judgeVersion()
	} else if d.CatalogDisagrees() {
		d.because("the catalog gives another version, and wins")
	}
}

func describe(fixes release.Fixes) string {
	if len(fixes) == 0 {
		return "not released yet"
	}
	return "in " + fixes.String()
}

// UsesLearnedFix reports whether the verdict rests on the tracker's fix.
func (d *Decision) UsesLearnedFix() bool { return d.Known.Fix != nil && !d.CatalogHasFix() }

// CatalogHasFix reports whether the signature has a fix of its own. That outranks the tracker's,
// unless it is a draft's copy of what the tracker said at the time.
func (d *Decision) CatalogHasFix() bool {
	s := d.Signature()
	return s != nil && len(s.FixedIn) > 0 && !s.Fallback
}

// Suggestions returns what a maintainer could confirm about the issue's bug, best first.
func (d *Decision) Suggestions() []learn.Suggestion {
	all := d.Known.Suggestions
	if d.Verdict == Regression && d.KnownFrom != d.Issue.Number {
		// What its own thread says is about the bug's return, and so matters more.
		all = slices.Concat(d.Learned.Suggestions, slices.DeleteFunc(slices.Clone(all), func(s learn.Suggestion) bool {
			return slices.ContainsFunc(d.Learned.Suggestions, func(own learn.Suggestion) bool { return own.Command() == s.Command() })
		}))
	}
	switch {
	case d.Verdict == None && !d.IsMainThread && d.DuplicateOf == nil:
		return nil
	case !d.takesTrackersFix():
		return learn.WithoutFixes(all) // Accepting one would change nothing.
	}
	return all
}

func (d *Decision) takesTrackersFix() bool { return d.ReleasesApply() && !d.CatalogHasFix() }

// CatalogDisagrees reports whether the signature and the tracker name different releases for the fix.
func (d *Decision) CatalogDisagrees() bool {
	if d.Known.Fix == nil || d.UsesLearnedFix() {
		return false
	}
	listed, learned := d.Signature().FixedIn[catalog.Provider], d.Known.Fix.Versions
	return len(learned) > 0 && listed.String() != learned.String()
}

// fixedIn returns the first fixed releases of a component.
func (d *Decision) fixedIn(component catalog.Component) release.Fixes {
	switch {
	case d.UsesLearnedFix() && component == catalog.Provider:
		return d.Known.Fix.Versions
	case d.Match != nil:
		return d.Signature().FixedIn[component]
	}
	return nil
}

// joinBug makes a report with a link part of the bug that its original belongs to. With no
// signature, that bug's fix gives the verdict, and may make it a regression and no duplicate.
func (d *Decision) joinBug(links []Link, others map[int]*Candidate) {
	original := cmp.Or(others[d.DuplicateOf.Number], &Candidate{Thread: *d.DuplicateOf})
	if root := others[original.Bug]; root != nil && root.canBeOriginal() && root.Number != d.Issue.Number {
		original = root
	}
	d.Bug = original.Number
	d.adopt(original.Number, original.Known)
	if d.Match != nil || d.Known.Fix == nil || d.Issue.Correction.DuplicateOf != 0 || d.Issue.Confirmed != 0 {
		return
	}
	d.DuplicateOf = nil
	original = cmp.Or(d.adoptLaterFixes(links), original)
	if d.Verdict == Regression {
		d.linkToFirstRegression(links)
	} else {
		d.linkTo(original.Thread, original.Number)
	}
}

// adoptLaterFixes deals with a regression that has been fixed in its turn, and so on. It
// returns the last such report whose fix it took, or nil.
func (d *Decision) adoptLaterFixes(links []Link) (last *Candidate) {
	for _, e := range d.regressions(links) {
		if d.Verdict == Regression && d.UsesLearnedFix() && e.Known.Fix != nil {
			last = e
			d.adopt(e.Number, e.Known)
		}
	}
	return last
}
