package classify

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A Result is how one signature fares against a report.
type Result struct {
	Signature *catalog.Signature
	// Conditions are those of the pattern that fits best.
	Conditions []Condition
	// Finding is the one that they were checked against. For other text, it has no class.
	Finding *report.Finding
	// Provider is the provider at fault, and Versions are those that the error
	// was seen on.
	Provider string
	Versions report.Versions

	// matched holds the indexes of the findings that fit some pattern.
	matched []int
	// addedAt is when the text that fits first was added.
	addedAt time.Time
}

// Matches reports whether every condition holds.
func (r Result) Matches() bool { return len(r.Conditions) > 0 && r.failures() == 0 }

// Failed returns the first condition that does not hold.
func (r Result) Failed() Condition {
	for _, c := range r.Conditions {
		if !c.Holds {
			return c
		}
	}
	return Condition{}
}

func (r Result) failures() int    { return conditions(r.Conditions).failures() }
func (r Result) specificity() int { return conditions(r.Conditions).specificity() }

// Evaluate tries each of a signature's patterns on each error in a report.
func Evaluate(s *catalog.Signature, r report.Report) Result {
	best := Result{Signature: s}
	checkExcluded := exclusions(s, r)
	consider := func(cs, excluded conditions, f *report.Finding) bool {
		provider, versions := providerOf(s, f.Provider, f.Versions), f.Versions
		cs = slices.Concat(cs, checkAffected(s, provider, versions), excluded)
		// Of equal fits the later wins, since its versions are the latest.
		if best.Conditions == nil || cs.failures() < best.failures() ||
			cs.failures() == best.failures() && cs.specificity() >= best.specificity() {
			best.Conditions, best.Finding = cs, f
		}
		if cs.failures() == 0 {
			if best.Provider == "" {
				best.addedAt = f.AddedAt
			}
			best.Provider, best.Versions = provider, versions
		}
		return cs.failures() == 0
	}

	for i, f := range r.Findings {
		excluded := checkExcluded(f)
		for _, p := range s.Match {
			if p.IsFor(f.Class) && consider(checkFinding(s, p, f, r.Config), excluded, &r.Findings[i]) {
				best.matched = append(best.matched, i)
			}
		}
	}
	for _, passage := range r.Passages {
		f := report.Finding{ResourceType: r.Subject, Versions: passage.Versions, AddedAt: passage.AddedAt}
		excluded := checkExcluded(f)
		for _, p := range s.Match {
			if p.Text == nil {
				continue
			}
			if cs := checkText(s, p, passage.Text, r); cs != nil {
				consider(cs, excluded, new(f))
			}
		}
	}
	return best
}

// providerOf returns the provider that an error names or, if it names none, the
// first of the signature's whose version is stated.
func providerOf(s *catalog.Signature, named string, versions report.Versions) string {
	if named != "" {
		return named
	}
	for _, name := range s.Providers {
		if versions.Providers[name] != (report.Stated{}) {
			return name
		}
	}
	return s.Providers[0]
}

// maxNearMisses is how many signatures that fail on one condition are reported.
const maxNearMisses = 3

// choose sets the most specific matching signature, unless two claim the same
// error equally well. Once ctx is done, it tries no more signatures.
func (d *Decision) choose(ctx context.Context, c *catalog.Catalog) {
	var matches []Result
	for _, s := range c.Candidates(d.Report) {
		if farOff(s, d.Report) || ctx.Err() != nil {
			continue
		}
		switch result := Evaluate(s, d.Report); {
		case result.Matches():
			matches = append(matches, result)
		case result.failures() == 1:
			d.NearMisses = append(d.NearMisses, result)
		}
	}
	bySpecificity := func(a, b Result) int { return b.specificity() - a.specificity() }
	slices.SortStableFunc(d.NearMisses, bySpecificity)
	d.NearMisses = d.NearMisses[:min(len(d.NearMisses), maxNearMisses)]
	if len(matches) == 0 {
		if d.Verdict == New {
			d.because("no known bug matches")
		}
		return
	}

	// A draft is made to fit one cluster closely, so by specificity alone it would take
	// reports from a signature that someone has worked on.
	if slices.ContainsFunc(matches, func(r Result) bool { return !r.Signature.Fallback }) {
		matches = slices.DeleteFunc(matches, func(r Result) bool { return r.Signature.Fallback })
	}
	slices.SortStableFunc(matches, bySpecificity)
	best := matches[0]
	for _, rival := range matches[1:] {
		if rival.specificity() == best.specificity() && overlap(best, rival) {
			d.because("%s and %s match equally well, so neither is chosen", best.Signature.ID, rival.Signature.ID)
			return
		}
	}
	d.Match = &best
	seen := make([]string, len(best.Conditions))
	for i, c := range best.Conditions {
		seen[i] = c.String()
	}
	d.note(AboutSignature, "matches %s: %s", best.Signature.ID, strings.Join(seen, "; "))
}

// farOff reports whether every pattern of a signature fails on both the resource
// and the attribute of every error, so that it is not even a near miss. That is so
// of most, and is far quicker to tell than all the conditions.
func farOff(s *catalog.Signature, r report.Report) bool {
	for i := range s.Match {
		p := &s.Match[i]
		if p.Text != nil {
			return false
		}
		for j := range r.Findings {
			if f := &r.Findings[j]; mayBeRedacted(f) || fits(p.Resources, f.ResourceType) || fits(p.Attributes, f.Attribute) {
				return false
			}
		}
	}
	return true
}

// mayBeRedacted reports whether an error's type is one that "any resource" can stand for,
// though it fits no glob.
func mayBeRedacted(f *report.Finding) bool { return !strings.Contains(f.ResourceType, "_") }

// overlap reports whether two results claim the same error.
func overlap(a, b Result) bool {
	return len(a.matched)+len(b.matched) == 0 ||
		slices.ContainsFunc(a.matched, func(i int) bool { return slices.Contains(b.matched, i) })
}

// findUnexplained looks for errors that the matched signature leaves out.
func (d *Decision) findUnexplained() {
	for i, f := range d.Report.Findings {
		if slices.Contains(d.Match.matched, i) || quotes(d.Signature(), f.Text) {
			continue
		}
		if why := d.followsFromMatch(f); why != "" {
			d.because("%s is explained: it %s", f, why)
		} else {
			d.Unexplained = true
			d.because("%s is not explained by the known bug", f)
		}
	}
	if slices.ContainsFunc(d.Report.Errors, func(e report.Error) bool { return !quotes(d.Signature(), e.Text) }) {
		d.Unexplained = true
		d.because("the report shows another error, which the known bug does not explain")
	}
}

// quotes reports whether one of a signature's entries has text that is in an error's.
func quotes(s *catalog.Signature, errorText string) bool {
	return slices.ContainsFunc(s.Match, func(p catalog.Pattern) bool { return p.Text != nil && p.Text.Index(errorText) >= 0 })
}

// followsFromMatch says how a finding follows from one that the signature matched, or returns "".
func (d *Decision) followsFromMatch(f report.Finding) string {
	for _, i := range d.Match.matched {
		cause := d.Report.Findings[i]
		if how := consequence(cause, f); how != "" {
			return how + " " + cause.String()
		}
	}
	return ""
}

// consequence says how the error other follows from cause, or returns "".
func consequence(cause, other report.Finding) string {
	sameResource := cause.ResourceType == other.ResourceType && cause.Class == other.Class
	switch {
	case sameResource && (other.FollowOn || cause.FollowOn && other.Violation == report.ActionChanged):
		return "comes with the same change of action as"
	case sameResource && cause.Attribute == other.Attribute && (other.Relation == "" || other.Relation == value.Hidden):
		return "is about the same attribute as"
	case sharesValue(cause.Was, other.Was), sharesValue(cause.Now, other.Now):
		return "holds the same value as"
	}
	return ""
}

// sharesValue reports whether v is a string that is also in w. The shortest
// strings are too often alike by chance.
func sharesValue(v, w value.Value) bool {
	return v.Kind == value.String && len(v.Text) >= 3 && w.Holds(v.Text)
}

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
