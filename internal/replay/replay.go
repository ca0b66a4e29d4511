// Package replay runs a tracker's exported history through the deciding code,
// to show what the bot would have done. It keeps its index in memory, under the
// same keys and limits as the service's index in PostgreSQL.
package replay

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/report"
)

// An Issue is one record of an export.
type Issue struct {
	classify.Thread
	report.Source
}

// Run decides each issue in date order, comparing it only with those before it. It
// takes the slice over, and lets go of each issue once that is under way.
func Run(c *catalog.Catalog, issues []Issue) iter.Seq2[Issue, *classify.Decision] {
	slices.SortStableFunc(issues, byDate)
	inOrder := func(yield func(Issue) bool) {
		for i := 0; i < len(issues) && yield(issues[i]); i++ {
			issues[i] = Issue{}
		}
	}
	matched := inParallel(inOrder, func(issue Issue) *classify.Decision {
		filed := classify.Issue{Repo: issue.Repo, Number: issue.Number, CreatedAt: issue.CreatedAt}
		return classify.Match(c, filed, report.Parse(issue.Source))
	})
	return func(yield func(Issue, *classify.Decision) bool) {
		trackers := map[string]*tracker{}
		for issue, d := range matched {
			repo := strings.ToLower(issue.Repo)
			if trackers[repo] == nil {
				trackers[repo] = &tracker{issues: map[int]classify.Earlier{}, index: map[string][]int{}}
			}
			if trackers[repo].link(d, issue.Thread); !yield(issue, d) {
				return
			}
		}
	}
}

func byDate(a, b Issue) int { return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), a.Number-b.Number) }

// A tracker is one repository's issues so far.
type tracker struct {
	issues map[int]classify.Earlier
	index  map[string][]int // numbers by key, oldest first
}

// link completes a decision and adds its issue to the tracker.
func (t *tracker) link(d *classify.Decision, thread classify.Thread) {
	profile := d.Profile()
	keys := profile.Keys()

	numbers := d.Wanted()
	for _, key := range keys {
		if filed := t.index[key]; len(filed) > 0 {
			numbers = append(append(numbers, filed[0]), filed[max(len(filed)-classify.CandidatesPerKey, 0):]...)
		}
		t.index[key] = append(t.index[key], thread.Number)
	}
	for _, n := range numbers {
		numbers = append(numbers, t.issues[n].DuplicateOf)
	}
	slices.Sort(numbers)
	var others []classify.Earlier
	for _, n := range slices.Compact(numbers) {
		if e, ok := t.issues[n]; ok {
			others = append(others, e)
		}
	}
	d.Link(others)

	entry := classify.Earlier{Thread: thread, Profile: profile}
	if d.DuplicateOf != nil {
		entry.DuplicateOf = d.DuplicateOf.Number
	}
	t.issues[thread.Number] = entry
}
