package classify

import (
	"cmp"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/learn"
)

// An Index holds one repository's issues in memory, and finds the candidates for
// a later issue among them. It gives the same candidates as the service's index in
// PostgreSQL: under each key, the oldest issue and the [CandidatesPerKey] latest.
// The zero value is an empty index.
type Index struct {
	// Model, if it is set, is used in place of the bot's own.
	Model *Model

	// Releases are the repository's, or nil if they are not known.
	Releases []learn.Release

	issues map[int]*indexed
	byKey  map[string][]int // issue numbers, oldest first
}

type indexed struct {
	Candidate

	// evidence is set if the issue is no duplicate. Known is up to date until validUntil,
	// or for good if that is zero, unless it is stale.
	evidence   *learn.Evidence
	validUntil time.Time
	stale      bool
	// suggestsFix is set if a fix that a maintainer confirmed would be used.
	suggestsFix bool
}

// at returns the issue as it was at some time, which is no earlier than the last time asked.
func (e *indexed) at(now time.Time) Candidate {
	if e.evidence != nil && (e.stale || !e.validUntil.IsZero() && !now.Before(e.validUntil)) {
		var then learn.Evidence
		then, e.validUntil = e.evidence.AsOf(now)
		e.Known, e.stale = learn.Of(then), false
	}
	c := e.Candidate
	c.Thread = c.asOf(now)
	return c
}

// Link completes a decision and adds its issue to the index. Issues must be linked in the
// order of [Decision.ReportedAt], and each sees the others as they were at that time. It
// returns all the earlier reports that are related, best first.
func (x *Index) Link(d *Decision, thread Thread, h History) []Link {
	if x.issues == nil {
		x.issues, x.byKey = map[int]*indexed{}, map[string][]int{}
	}
	keys := d.Keys()
	numbers := x.Offer(keys, d.Wanted()...)
	candidates := make([]Candidate, len(numbers))
	for i, n := range numbers {
		candidates[i] = x.issues[n].at(d.ReportedAt())
	}
	links := d.link(cmp.Or(x.Model, fitted()), candidates)
	if !d.NeedsCandidates() && !d.IsMainThread {
		return nil // Nothing will be linked to it.
	}

	entry := &indexed{Candidate: Candidate{Thread: thread, DuplicateOf: cmp.Or(d.DuplicateOf, &Thread{}).Number, Bug: d.Bug}}
	notes := d.Notes(h)
	if bug := x.issues[d.Bug]; bug != nil && bug.evidence != nil && len(notes) > 0 && len(bug.evidence.Notes) < learn.MaxNotes {
		bug.evidence.Notes, bug.stale = append(bug.evidence.Notes, notes...), true
	}
	if d.DuplicateOf == nil {
		entry.evidence, entry.stale = new(d.Evidence(thread, h)), true
		entry.evidence.Releases, entry.suggestsFix = x.Releases, d.takesTrackersFix()
		d.Learn(entry.at(d.ReportedAt()).Known)
	}
	for _, key := range keys {
		x.byKey[key] = append(x.byKey[key], thread.Number)
	}
	entry.Profile, x.issues[thread.Number] = d.Profile(), entry
	return links
}

// Suggestions returns what a maintainer could confirm about the bug that an issue stands for, by
// all that the index has been given, whatever its date.
func (x *Index) Suggestions(number int) []learn.Suggestion {
	e := x.issues[number]
	if e == nil || e.evidence == nil {
		return nil
	}
	suggestions := learn.Of(*e.evidence).Suggestions
	if !e.suggestsFix {
		return learn.WithoutFixes(suggestions)
	}
	return suggestions
}

// Offer returns, in order, the numbers of the candidates for some keys and of those wanted
// issues that the index has, with the originals of both.
func (x *Index) Offer(keys []string, wanted ...int) []int {
	numbers := slices.DeleteFunc(slices.Clone(wanted), func(n int) bool { return x.issues[n] == nil })
	for _, key := range keys {
		if filed := x.byKey[key]; len(filed) > 0 {
			numbers = append(append(numbers, filed[0]), filed[max(len(filed)-CandidatesPerKey, 0):]...)
		}
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	for _, n := range numbers {
		for _, original := range [...]int{x.issues[n].DuplicateOf, x.issues[n].Bug} {
			if original != n && x.issues[original] != nil {
				numbers = append(numbers, original)
			}
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
