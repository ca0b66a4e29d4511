package classify

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/release"
)

// Evidence is one fact for or against two issues having the same bug.
//
// It is of two kinds. Likeness compares the errors themselves. Circumstance is
// time, versions and prose, which unrelated reports often share as well, so it
// is capped, and counts towards a duplicate only on top of enough likeness.
type Evidence struct {
	Says   string `json:"says"`
	Points int    `json:"points"`
	// ties is set on evidence that makes two issues related, whatever the score.
	ties bool
}

// The scale. The same violation of the same attribute on the same resource
// scores 16, and is a duplicate unless something speaks against it.
const (
	duplicateScore  = 14
	minLikeness     = 8
	maxCircumstance = 6
)

const day = 24 * time.Hour

type tally []Evidence

func (t *tally) add(points int, says string) { *t = append(*t, Evidence{says, points, false}) }
func (t *tally) tie(points int, says string) { *t = append(*t, Evidence{says, points, true}) }

func (t *tally) total() int {
	sum := 0
	for _, e := range *t {
		sum += e.Points
	}
	return sum
}

// weigh compares an issue with an earlier one, whose original may be itself.
// Recurring holds the errors that several earlier issues show.
func weigh(issue Issue, p Profile, e, original Candidate, recurring map[string]bool) Link {
	link := Link{Number: e.Number, earlier: e}
	gap := issue.CreatedAt.Sub(e.CreatedAt)

	// The two reports are as alike as their most alike errors.
	var mine, theirs Symptom
	var alike tally
	unmatched := map[string]bool{}
	for _, s := range p.Symptoms {
		if _, seen := unmatched[s.Resource]; !seen && !s.FollowOn {
			unmatched[s.Resource] = true
		}
		for _, t := range e.Profile.Symptoms {
			found := likeness(s, t, burst{
				recent:      gap < 45*day,
				sameRelease: sameLine(s.Version, t.Version) || (s.Version == "" || t.Version == "") && sameLine(p.CLI, e.Profile.CLI),
			})
			if found.total() >= minLikeness {
				unmatched[s.Resource] = false
			}
			if alike == nil || found.total() > alike.total() {
				mine, theirs, alike = s, t, found
			}
		}
	}
	if p.Signature != "" && p.Signature == e.Profile.Signature {
		alike.tie(duplicateScore, "same signature")
	}
	around := circumstance(mine, theirs, gap, similarity(p.Words, e.Profile.Words))
	if mine.exact() == theirs.exact() && recurring[mine.exact()] {
		around.add(3, "reported more than once before")
	}

	var against tally
	if fixedLongBefore(original.Thread, issue) && !notNewer(mine.Version, theirs.Version) {
		against.add(-10, "closed as fixed long before")
	}
	link.Score = alike.total() + min(around.total(), maxCircumstance) + against.total()
	link.enough = alike.total() >= minLikeness && link.Score >= duplicateScore && len(against) == 0
	for _, left := range unmatched {
		if left && link.enough {
			link.enough = false
			against.add(0, "but this report has other errors too")
		}
	}
	link.Evidence = slices.Concat(alike, around, against)
	return link
}

func circumstance(a, b Symptom, gap time.Duration, prose float64) tally {
	var t tally
	switch {
	case gap <= 14*day:
		t.add(3, "within two weeks")
	case gap <= 120*day:
		t.add(2, "within four months")
	case gap <= 365*day:
		t.add(1, "within a year")
	}
	switch {
	case a.Version != "" && a.Version == b.Version:
		t.add(2, "same provider version")
	case sameLine(a.Version, b.Version):
		t.add(1, "same provider release line")
	}
	switch {
	case prose >= 0.4:
		t.add(3, "described in much the same words")
	case prose >= 0.2:
		t.add(2, "described in similar words")
	}
	if a.Address != "" && a.Address == b.Address {
		t.add(3, "same resource address")
	}
	return t
}

// fixedLongBefore reports whether a fix for t has had time to reach the
// reporter, who then most likely has another bug.
func fixedLongBefore(t Thread, issue Issue) bool {
	since, closed := t.closedBefore(issue)
	return closed && since > 60*day && t.Reason != NotPlanned && t.Reason != Duplicate
}

// sameLine reports whether two versions share their first two numbers.
func sameLine(a, b string) bool {
	line := func(version string) string {
		major, rest, _ := strings.Cut(version, ".")
		minor, _, _ := strings.Cut(rest, ".")
		return major + "." + minor
	}
	return a != "" && line(a) == line(b)
}

// notNewer reports whether version a is known to be no newer than b.
func notNewer(a, b string) bool {
	v, errV := release.Parse(a)
	w, errW := release.Parse(b)
	return errV == nil && errW == nil && v.Compare(w) <= 0
}

// similarity is the cosine of two sorted sets of words. One word in common
// counts as none.
func similarity(a, b []string) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch strings.Compare(a[i], b[j]) {
		case -1:
			i++
		case +1:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	if shared < 2 {
		return 0
	}
	return float64(shared) / math.Sqrt(float64(len(a)*len(b)))
}
