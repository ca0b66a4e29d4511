package classify

// A Correction is what a person has said an issue is. It takes the place of the
// bot's own judgement, whatever becomes of the text or the catalog.
type Correction struct {
	// Wrong rules out every signature and link other than those below.
	Wrong       bool   `json:"wrong"`
	Signature   string `json:"signature"`
	DuplicateOf int    `json:"duplicate_of"`
}

// impose matches the signature that a correction names.
func (d *Decision) impose() {
	s := d.catalog.Signature(d.Issue.Correction.Signature)
	if s == nil {
		d.because("a maintainer matched it to %s, which is no longer in the catalog", d.Issue.Correction.Signature)
		return
	}
	provider, versions := d.blamedBy(s)
	d.Match = &Result{Signature: s, Provider: provider, Versions: versions}
	d.because("a maintainer matched it to %s", s.ID)
	d.joinSignature()
}

// linkAsCommanded links to the issue that a maintainer named or, if that is itself a
// duplicate, to its original.
func (d *Decision) linkAsCommanded(number int, others map[int]*Candidate) {
	named, ok := others[number]
	if !ok || named.Gone {
		d.because("a maintainer linked it to #%d, which is gone", number)
		return
	}
	d.because("a maintainer linked it to #%d", named.Number)
	if original, ok := others[named.DuplicateOf]; ok && original.Number != d.Issue.Number && original.DuplicateOf == 0 && !original.Gone {
		named = original
	}
	d.DuplicateOf = new(named.Thread)
}

// Wanted returns the issues that Link needs besides the index's candidates. A
// number is 0 where there is no such issue.
func (d *Decision) Wanted() []int {
	return []int{d.MainThreadNumber(), d.Issue.Correction.DuplicateOf, d.Issue.Confirmed}
}
