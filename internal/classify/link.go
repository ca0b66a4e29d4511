package classify

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
)

// A Thread is the state of an issue that another may be linked to.
type Thread struct {
	Number    int
	CreatedAt time.Time
	// ClosedAt is zero while the issue is open.
	ClosedAt time.Time
	Reason   CloseReason
	Locked   bool
}

// A CloseReason is GitHub's state_reason. It is empty where that is not known.
type CloseReason string

// The reasons that do not mean "fixed".
const (
	NotPlanned CloseReason = "not_planned"
	Duplicate  CloseReason = "duplicate"
)

// Closed reports whether the thread is closed now.
func (t Thread) Closed() bool { return !t.ClosedAt.IsZero() }

// closedBefore returns for how long t had been closed when the issue was filed,
// and whether it had been.
func (t Thread) closedBefore(issue Issue) (time.Duration, bool) {
	return issue.CreatedAt.Sub(t.ClosedAt), t.Closed() && !t.ClosedAt.After(issue.CreatedAt)
}

// precedes orders by time and then by number, or by number alone if the
// thread's time is not known.
func (t Thread) precedes(issue Issue) bool {
	if issue.Number == 0 {
		return true
	}
	if t.CreatedAt.IsZero() {
		return t.Number < issue.Number
	}
	return cmp.Or(t.CreatedAt.Compare(issue.CreatedAt), t.Number-issue.Number) < 0
}

// A Candidate is another issue of the same repository, as it was last decided.
type Candidate struct {
	Thread

	Profile     Profile
	DuplicateOf int
}

// A Link is an earlier issue with the evidence that it has the same bug.
type Link struct {
	Number   int
	Score    int
	Evidence []Evidence

	earlier Candidate
	// enough is set when the evidence is enough to call the issue a duplicate.
	enough bool
}

const maxRelated = 5

// Link completes a decision. The others are the candidates that an index gives
// for the issue's keys, the issues in Wanted, and the originals of
// both, as far as they are known.
func (d *Decision) Link(others []Candidate) {
	if d.Verdict == None && d.Issue.Correction.DuplicateOf == 0 {
		return
	}
	byNumber := make(map[int]Candidate, len(others))
	for _, e := range others {
		byNumber[e.Number] = e
	}
	if n := d.MainThreadNumber(); n != 0 {
		d.MainThread = &Thread{Number: n}
		if e, ok := byNumber[n]; ok {
			d.MainThread = &e.Thread
		}
	}

	links := d.rank(byNumber)
	switch {
	case d.IsMainThread:
		d.because("this issue is the bug's main thread")
	case d.Issue.Correction.DuplicateOf != 0:
		d.linkAsTold(byNumber)
	case d.Issue.Correction.Wrong && d.Match == nil:
	case d.Unexplained:
		d.because("not a duplicate, since it shows more than the known bug")
	case (d.Verdict == New || d.Verdict == Regression) && slices.ContainsFunc(links, func(l Link) bool { return l.earlier.DuplicateOf == d.Issue.Number && d.Issue.Number != 0 }):
		d.because("a maintainer has made it the original of an earlier issue")
	case d.Verdict == New:
		d.linkToBest(links, byNumber)
	case d.Verdict == Regression:
		d.linkToFirstRegression(links)
	default:
		d.linkToMainThread()
	}
	for _, link := range links {
		if len(d.Related) < maxRelated && (d.DuplicateOf == nil || d.DuplicateOf.Number != link.Number) {
			d.Related = append(d.Related, link)
		}
	}
}

// rank weighs the earlier issues, and returns those worth a look, best first.
func (d *Decision) rank(others map[int]Candidate) []Link {
	profile := d.Profile()
	earlier := slices.DeleteFunc(slices.Collect(maps.Values(others)), func(e Candidate) bool { return !e.precedes(d.Issue) })

	shownBy, recurring := map[string]int{}, map[string]bool{}
	for _, e := range earlier {
		for _, s := range e.Profile.Symptoms {
			if other, seen := shownBy[s.exact()]; seen && other != e.Number {
				recurring[s.exact()] = true
			}
			shownBy[s.exact()] = e.Number
		}
	}

	var links []Link
	for _, e := range earlier {
		original, ok := others[e.DuplicateOf]
		if !ok {
			original = e
		}
		link := weigh(d.Issue, profile, e, original, recurring)
		if slices.ContainsFunc(link.Evidence, func(e Evidence) bool { return e.ties }) {
			links = append(links, link)
		}
	}
	slices.SortFunc(links, func(a, b Link) int { return cmp.Or(b.Score-a.Score, byAge(a, b)) })
	return links
}

func byAge(a, b Link) int {
	return cmp.Or(a.earlier.CreatedAt.Compare(b.earlier.CreatedAt), a.Number-b.Number)
}

func (d *Decision) linkToMainThread() {
	s, main := d.Signature(), d.MainThread
	if main == nil {
		d.because("the main thread is in another repository, so this is a known upstream bug")
		return
	}
	_, closed := main.closedBefore(d.Issue)
	switch {
	case !main.precedes(d.Issue):
		d.because("not a duplicate, since it is older than the main thread")
	case closed && len(s.FixedIn) == 0:
		d.because("not a duplicate, since the main thread was closed without a fix")
	default:
		d.DuplicateOf = main
	}
}

func (d *Decision) linkToFirstRegression(links []Link) {
	links = slices.DeleteFunc(slices.Clone(links), func(l Link) bool {
		e := l.earlier
		return e.Profile.Verdict != Regression || e.Profile.Signature != d.Signature().ID ||
			e.Number == d.MainThreadNumber() || e.DuplicateOf != 0 || e.Reason == Duplicate || fixedLongBefore(e.Thread, d.Issue)
	})
	if len(links) > 0 {
		first := slices.MinFunc(links, byAge)
		d.DuplicateOf = &first.earlier.Thread
		d.because("#%d is the first report of this regression", first.Number)
	}
}

// linkToBest links an uncatalogued report to the original of the earlier issue
// that is most like it.
func (d *Decision) linkToBest(links []Link, others map[int]Candidate) {
	for _, link := range links {
		original, known := others[cmp.Or(link.earlier.DuplicateOf, link.Number)]
		// The catalog has already told this report from a catalogued one. And
		// an original that is itself a duplicate is about to be decided again.
		if !link.enough || !known || original.Number == d.Issue.Number || original.Profile.Signature != "" ||
			original.DuplicateOf != 0 || original.Reason == Duplicate {
			continue
		}
		if slices.Contains(d.Report.Disowned, link.Number) || slices.Contains(d.Report.Disowned, original.Number) {
			d.because("the reporter says that it is not the same as #%d", link.Number)
			return
		}
		d.DuplicateOf = &original.Thread
		d.because("like #%d: %s", link.Number, link.Summary())
		if original.Number != link.Number {
			d.because("#%d is a duplicate of #%d", link.Number, original.Number)
		}
		return
	}
	if len(links) > 0 {
		d.because("not enough to call it a duplicate of #%d: %s", links[0].Number, links[0].Summary())
	}
}

// Summary lists the evidence in one line.
func (l Link) Summary() string {
	parts := make([]string, len(l.Evidence))
	for i, e := range l.Evidence {
		parts[i] = e.Says
	}
	return strings.Join(parts, ", ")
}
