package classify

import (
	"cmp"
	"slices"
)

// An Index holds one repository's issues in memory, and finds the candidates for
// a later issue among them. It gives the same candidates as the service's index in
// PostgreSQL: under each key, the oldest issue and the [CandidatesPerKey] latest.
// The zero value is an empty index.
type Index struct {
	// Model, if it is set, is used in place of the bot's own.
	Model *Model

	issues map[int]*Candidate
	byKey  map[string][]int // issue numbers, oldest first
}

// Link completes a decision and adds its issue to the index. Issues must be linked in the
// order of [Decision.ReportedAt], and each sees the others as they were at that time. It
// returns all the earlier reports that are related, best first.
func (x *Index) Link(d *Decision, thread Thread) []Link {
	if x.issues == nil {
		x.issues, x.byKey = map[int]*Candidate{}, map[string][]int{}
	}
	keys := d.Keys()
	numbers := x.Offer(keys, d.Wanted()...)
	candidates := make([]Candidate, len(numbers))
	for i, n := range numbers {
		candidates[i] = *x.issues[n]
		candidates[i].Thread = candidates[i].asOf(d.ReportedAt())
	}
	links := d.link(cmp.Or(x.Model, fitted()), candidates)

	for _, key := range keys {
		x.byKey[key] = append(x.byKey[key], thread.Number)
	}
	x.issues[thread.Number] = &Candidate{Thread: thread, Profile: d.Profile(), DuplicateOf: cmp.Or(d.DuplicateOf, &Thread{}).Number}
	return links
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
	for _, n := range numbers {
		if original := x.issues[n].DuplicateOf; x.issues[original] != nil {
			numbers = append(numbers, original)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
