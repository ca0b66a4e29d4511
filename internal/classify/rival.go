package classify

import (
	"slices"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/report"
)

// MayMatch is true of every signature that matches a report, and of few others. It
// explains nothing, and so takes a small part of the time of [Evaluate].
func MayMatch(s *catalog.Signature, r report.Report) bool {
	for i := range s.Match {
		p := &s.Match[i]
		if p.Text != nil {
			return true
		}
		for j := range r.Findings {
			f := &r.Findings[j]
			if fits(p.Attributes, f.Attribute) && fits(p.Keys, f.Key) && fits(p.Changes, f.FromTo) && (fits(p.Resources, f.ResourceType) || mayBeRedacted(f)) &&
				(p.Was == nil || holdsMatch(f.Was, p.Was)) && (p.Now == nil || holdsMatch(f.Now, p.Now)) {
				return true
			}
		}
	}
	return false
}

// fits reports whether a name fits one of some globs, or there are none.
func fits(wanted []catalog.Glob, seen string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(wanted, func(g catalog.Glob) bool { return g.Match(seen) })
}

// Beats reports whether r is chosen over a rival that matches the same report, where both or
// neither is a fallback.
func (r Result) Beats(rival Result) bool {
	if r.specificity() != rival.specificity() {
		return r.specificity() > rival.specificity()
	}
	return !overlap(r, rival) && r.Signature.ID < rival.Signature.ID
}
