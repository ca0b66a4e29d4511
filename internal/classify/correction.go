package classify

import (
	"slices"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A Correction is what a person has said an issue is. It takes the place of the
// bot's own judgement, whatever becomes of the text or the catalog.
type Correction struct {
	// Wrong rules out every signature and link other than those below.
	Wrong       bool   `json:"wrong"`
	Signature   string `json:"signature"`
	DuplicateOf int    `json:"duplicate_of"`
}

// impose matches the signature that a correction names.
func (d *Decision) impose(c *catalog.Catalog) {
	s := c.Signature(d.Issue.Correction.Signature)
	if s == nil {
		d.because("a maintainer matched it to %s, which is no longer in the catalog", d.Issue.Correction.Signature)
		return
	}
	named, versions := "", d.Report.Versions
	if i := slices.IndexFunc(d.Report.Findings, func(x report.Finding) bool { return slices.Contains(s.Providers, x.Provider) }); i >= 0 {
		named, versions = d.Report.Findings[i].Provider, d.Report.Findings[i].Versions
	}
	d.Match = &Result{Signature: s, Provider: providerOf(s, named, versions), Versions: versions}
	d.because("a maintainer matched it to %s", s.ID)
	d.judgeVersion()
}

// linkAsCommanded links to the issue that a maintainer named or, if that is itself a
// duplicate, to its original.
func (d *Decision) linkAsCommanded(number int, others map[int]*Candidate) {
	told, ok := others[number]
	if !ok || told.Gone {
		d.because("a maintainer linked it to #%d, which is gone", number)
		return
	}
	d.because("a maintainer linked it to #%d", told.Number)
	if original, ok := others[told.DuplicateOf]; ok && original.Number != d.Issue.Number && original.DuplicateOf == 0 && !original.Gone {
		told = original
	}
	d.DuplicateOf = new(told.Thread)
}

// Wanted returns the issues that Link needs besides the index's candidates. A
// number is 0 where there is no such issue.
func (d *Decision) Wanted() []int {
	return []int{d.MainThreadNumber(), d.Issue.Correction.DuplicateOf, d.Issue.Confirmed}
}
