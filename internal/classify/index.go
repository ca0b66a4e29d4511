package classify

import "slices"

// An Index holds one repository's issues in memory, and finds the candidates for
// a later issue among them. It gives the same candidates as the service's index in
// PostgreSQL: under each key, the oldest issue and the [CandidatesPerKey] latest.
// The zero value is an empty index.
type Index struct {
	issues map[int]Candidate
	byKey  map[string][]int // issue numbers, oldest first
}

// Link completes a decision and adds its issue to the index. Issues must be
// linked in the order in which they were filed.
func (x *Index) Link(d *Decision, thread Thread) {
	if x.issues == nil {
		x.issues, x.byKey = map[int]Candidate{}, map[string][]int{}
	}
	numbers := d.Wanted()
	for _, key := range d.Profile().Keys() {
		if filed := x.byKey[key]; len(filed) > 0 {
			numbers = append(append(numbers, filed[0]), filed[max(len(filed)-CandidatesPerKey, 0):]...)
		}
		x.byKey[key] = append(x.byKey[key], thread.Number)
	}
	for _, n := range numbers {
		numbers = append(numbers, x.issues[n].DuplicateOf)
	}
	slices.Sort(numbers)
	var candidates []Candidate
	for _, n := range slices.Compact(numbers) {
		if c, ok := x.issues[n]; ok {
			candidates = append(candidates, c)
		}
	}
	d.Link(candidates)

	entry := Candidate{Thread: thread, Profile: d.Profile()}
	if d.DuplicateOf != nil {
		entry.DuplicateOf = d.DuplicateOf.Number
	}
	x.issues[thread.Number] = entry
}
