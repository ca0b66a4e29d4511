package classify

import (
	"cmp"
	"time"

	"github.com/dejaplan/dejaplan/internal/learn"
)

// A Thread is the state of an issue that another may be linked to.
type Thread struct {
	Number    int
	CreatedAt time.Time
	// ClosedAt is zero while the issue is open.
	ClosedAt time.Time
	Reason   CloseReason
	Locked   bool
	// Gone is set once the issue is deleted or transferred.
	Gone bool
}

// A CloseReason is GitHub's state_reason. It is empty where that is not known.
type CloseReason string

// The reasons that do not mean "fixed".
const (
	NotPlanned CloseReason = "not_planned"
	Duplicate  CloseReason = "duplicate"
)

// Dismisses reports whether the reason is one of those.
func (r CloseReason) Dismisses() bool { return r == NotPlanned || r == Duplicate }

// Closed reports whether the thread is closed now.
func (t Thread) Closed() bool { return !t.ClosedAt.IsZero() }

// asOf returns the thread as it was at an earlier time. GitHub does not say when an issue
// was locked, but that nearly always follows its closing.
func (t Thread) asOf(at time.Time) Thread {
	if t.ClosedAt.After(at) {
		return Thread{Number: t.Number, CreatedAt: t.CreatedAt, Gone: t.Gone}
	}
	return t
}

// fixedBefore reports whether the thread had been closed by some time, for a reason that can mean a fix.
func (t Thread) fixedBefore(at time.Time) bool {
	return t.asOf(at).Closed() && !t.Reason.Dismisses()
}

// A Candidate is another issue of the same repository, as it was last decided.
type Candidate struct {
	Thread

	Profile     Profile
	DuplicateOf int
	// Bug is the original of its bug, and Known is its decision's [Decision.Learned].
	Bug   int
	Known learn.Known
}

// Candidate returns a linked issue as other issues see it.
func (d *Decision) Candidate(t Thread) Candidate {
	return Candidate{Thread: t, Profile: d.Profile(), DuplicateOf: d.LinkedTo(), Bug: d.Bug.Original, Known: d.Learned}
}

// LinkedTo returns the number of the issue that this one repeats, or 0.
func (d *Decision) LinkedTo() int { return cmp.Or(d.DuplicateOf, &Thread{}).Number }

// mayBeFixed reports whether the issue was closed as fixed by some time, in a release that
// is not known. Where it is known, the reporter's version says more than the date does. A command
// on a duplicate must not count here: it could move that very duplicate to another bug, and back for ever.
func (c *Candidate) mayBeFixed(at time.Time) bool {
	return !c.Known.ThreadShowsFix() && c.fixedBefore(at)
}

func (c *Candidate) reportedAt() time.Time { return cmp.Or(c.Profile.AddedAt, c.CreatedAt) }

// Compare orders issues by when they first showed an error, and then by number.
func (c *Candidate) Compare(other *Candidate) int {
	return cmp.Or(c.reportedAt().Compare(other.reportedAt()), c.Number-other.Number)
}

// ReportedAt returns when the issue first showed its error. Reports are ordered by that,
// or an old feature request that gains the error would become the original of them all.
func (d *Decision) ReportedAt() time.Time { return cmp.Or(d.Profile().AddedAt, d.Issue.CreatedAt) }

// follows reports whether this report is later than an issue's: by time and then by
// number, or by number alone if the other's time is not known.
func (d *Decision) follows(number int, at time.Time) bool {
	switch {
	case d.Issue.Number == 0:
		return true
	case at.IsZero():
		return d.Issue.Number > number
	}
	return cmp.Or(d.ReportedAt().Compare(at), d.Issue.Number-number) > 0 && d.Issue.Number != number
}
