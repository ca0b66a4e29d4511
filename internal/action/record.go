package action

import (
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/action/timeline"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// withRecord returns the text to send for a write, with what later runs need to know of it.
func withRecord(w policy.Write, d *classify.Decision) string {
	switch {
	case w.Kind == policy.Answer:
		return timeline.AnswerMarker(w.CommentID) + w.Body
	case !strings.HasPrefix(w.Body, advice.Marker) || len(restsOn(d)) == 0:
		return w.Body
	}
	return timeline.WithRecord(w.Body, restsOn(d))
}

// restsOn lists the other issues from which a decision has its link, its fix or its workaround.
func restsOn(d *classify.Decision) (numbers []int) {
	all := []int{d.Bug.Original, d.Bug.LearnedFrom, d.LinkedTo(), d.Issue.Correction.DuplicateOf}
	if d.Bug.Fix.FromTracker() {
		all = append(all, d.Bug.Fix.SaidOn)
	}
	if w := d.Bug.Workaround; w != nil {
		all = append(all, w.Issue)
	}
	for _, n := range all {
		if n != 0 && n != d.Issue.Number && !slices.Contains(numbers, n) {
			numbers = append(numbers, n)
		}
	}
	return numbers
}
