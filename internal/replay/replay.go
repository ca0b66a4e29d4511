// Package replay runs a tracker's exported history through the deciding code,
// to show what the bot would have done. It needs no database: the earlier issues
// are kept in a [classify.Index].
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

	Author string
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
		indexes := map[string]*classify.Index{}
		for issue, d := range matched {
			repo := strings.ToLower(issue.Repo)
			if indexes[repo] == nil {
				indexes[repo] = &classify.Index{}
			}
			if indexes[repo].Link(d, issue.Thread); !yield(issue, d) {
				return
			}
		}
	}
}

func byDate(a, b Issue) int { return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), a.Number-b.Number) }
