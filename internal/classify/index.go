package classify

import (
	"cmp"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/bug"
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
	byKey  map[string][]*indexed // oldest first
}

type indexed struct {
	Candidate
	keys []string

	// evidence is set if the issue is no duplicate. Known is up to date until validUntil,
	// or for good if that is zero, unless it is stale.
	evidence   *learn.Evidence
	validUntil time.Time
	stale      bool
	// sources are those of its bug, but for what the tracker shows.
	sources bug.Sources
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
	keys := d.Keys()
	numbers := x.Offer(keys, d.Wanted()...)
	candidates := make([]Candidate, len(numbers))
	for i, n := range numbers {
		candidates[i] = x.issues[n].at(d.ReportedAt())
	}
	links := d.link(cmp.Or(x.Model, fitted()), candidates)
	if !d.NeedsCandidates() {
		return nil // Nothing will be linked to it.
	}

	entry := &indexed{Candidate: d.Candidate(thread), keys: keys}
	notes := d.Notes(h)
	if original := x.issues[d.Bug.Original]; original != nil && original.evidence != nil && len(notes) > 0 && len(original.evidence.Notes) < learn.MaxNotes {
		original.evidence.Notes = append(original.evidence.Notes, notes...)
		original.stale = true
	}
	if d.DuplicateOf == nil {
		entry.evidence, entry.stale = new(d.Evidence(thread, h)), true
		entry.evidence.Releases = x.Releases
		d.Learn(entry.at(d.ReportedAt()).Known)
		provider, _ := d.Blamed()
		entry.sources = bug.Sources{Repo: d.Issue.Repo, Provider: provider, Original: thread.Number, Signature: d.Bug.Signature, LearnedFrom: thread.Number}
	}
	entry.Profile = d.Profile()
	x.put(entry)
	return links
}

// Put files an issue under some keys, in place of whatever the index had for it. Unlike
// [Index.Link], it takes issues in any order, and the caller works out what each has learned.
func (x *Index) Put(c Candidate, keys []string) { x.put(&indexed{Candidate: c, keys: keys}) }

func (x *Index) put(entry *indexed) {
	if x.issues == nil {
		x.issues, x.byKey = map[int]*indexed{}, map[string][]*indexed{}
	}
	if old := x.issues[entry.Number]; old != nil {
		for _, key := range old.keys {
			x.byKey[key] = slices.DeleteFunc(x.byKey[key], func(e *indexed) bool { return e == old })
		}
	}
	x.issues[entry.Number] = entry
	for _, key := range entry.keys {
		x.byKey[key] = slices.Insert(x.byKey[key], x.placeOf(key, &entry.Candidate), entry)
	}
}

// placeOf counts the issues under a key that were reported before one.
func (x *Index) placeOf(key string, c *Candidate) int {
	place, _ := slices.BinarySearchFunc(x.byKey[key], c, func(e *indexed, c *Candidate) int { return e.Compare(c) })
	return place
}

// Before returns the candidates for an issue among those that were reported before it.
func (x *Index) Before(c Candidate, keys []string, wanted ...int) (candidates []Candidate) {
	for _, n := range x.offer(keys, wanted, func(key string) int { return x.placeOf(key, &c) }) {
		if n != c.Number {
			candidates = append(candidates, x.issues[n].Candidate)
		}
	}
	return candidates
}

// Bug returns the bug that an issue stands for, by all that the index has been given, whatever its date.
func (x *Index) Bug(number int) bug.Bug {
	e := x.issues[number]
	if e == nil || e.evidence == nil {
		return bug.Bug{Original: number}
	}
	sources := e.sources
	sources.Tracker = learn.Of(*e.evidence)
	return bug.Of(sources)
}

// Offer returns, in order, the numbers of the candidates for some keys and of those wanted
// issues that the index has, with the originals of both.
func (x *Index) Offer(keys []string, wanted ...int) []int {
	return x.offer(keys, wanted, func(key string) int { return len(x.byKey[key]) })
}

// offer is Offer for the first few issues under each key.
func (x *Index) offer(keys []string, wanted []int, few func(key string) int) []int {
	numbers := slices.DeleteFunc(slices.Clone(wanted), func(n int) bool { return x.issues[n] == nil })
	for _, key := range keys {
		filed := x.byKey[key][:few(key)]
		if len(filed) > 0 {
			numbers = append(numbers, filed[0].Number)
		}
		for _, e := range filed[max(len(filed)-CandidatesPerKey, 0):] {
			numbers = append(numbers, e.Number)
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
