package classify

import (
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/release"
)

// This file gathers the evidence for package learn. That is weighed once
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
		Dismissed: t.Reason.Dismisses(), Closer: h.Closer,
	}}
	if d.Bug.Original != d.Issue.Number {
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

// Learn gives a linked issue that is no duplicate what its own thread shows.
func (d *Decision) Learn(k learn.Known) {
	if !d.ReleasesApply() {
		k = k.WithoutFix()
	}
	d.Learned = k
	if d.Bug.Original == d.Issue.Number && !d.Issue.Correction.Wrong {
		d.join(d.Issue.Number, &Candidate{Thread: Thread{Number: d.Issue.Number}, Known: k})
	}
}
