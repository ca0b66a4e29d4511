package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/advice/firstaid"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
)

// A Summary adds up a replay. The zero Summary is ready to use.
type Summary struct {
	issues, labelled, commented, duplicates, mentioned, aided int

	verdicts map[classify.Verdict]int
	repos    map[string]bool
	clusters map[string]*cluster
}

// A cluster is the reports of one bug in one repository.
type cluster struct {
	repo, about string
	catalogued  bool
	numbers     []int
	// bug is the issue that stands for it, in index.
	bug   int
	index *classify.Index
}

// Add counts one decision.
func (s *Summary) Add(issue ExportedIssue, d *classify.Decision, a advice.Advice) {
	s.issues++
	if s.issues == 1 {
		s.verdicts = map[classify.Verdict]int{}
		s.repos = map[string]bool{}
		s.clusters = map[string]*cluster{}
	}
	s.verdicts[d.Verdict]++
	s.repos[d.Issue.Repo] = true
	if len(a.Labels) > 0 {
		s.labelled++
	}
	if a.Comment != "" {
		s.commented++
	}
	if d.DuplicateOf != nil {
		s.duplicates++
	}
	if len(firstaid.For(d.Report)) > 0 {
		s.aided++
	}
	if d.Report.Mentioned {
		s.mentioned++
	}
	if !d.Verdict.IsReport() {
		return
	}

	var key, about string
	if signature := d.Bug.Signature; signature != nil {
		key, about = signature.ID, signature.Title
	} else {
		key, about = fmt.Sprintf("#%d", d.Bug.Original), d.Report.Findings[0].String()
	}
	key = strings.ToLower(d.Issue.Repo) + " " + key
	if s.clusters[key] == nil {
		s.clusters[key] = &cluster{repo: d.Issue.Repo, about: about, catalogued: d.Bug.Signature != nil, bug: d.Bug.Original, index: issue.index}
	}
	s.clusters[key].numbers = append(s.clusters[key].numbers, d.Issue.Number)
}

var meanings = map[classify.Verdict]string{
	classify.None:       "no error that is the provider's fault",
	classify.New:        "not a known bug, and no fix is known",
	classify.Known:      "a known bug",
	classify.Fixed:      "fixed in a later version than the reporter's",
	classify.Regression: "a fixed bug, on a version that has the fix",
}

// The most clusters, and issues of a cluster, that a summary lists.
const (
	maxClusters = 10
	maxNumbers  = 6
)

func (s *Summary) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Issues replayed: %d\n\n", s.issues)
	for _, verdict := range classify.Verdicts() {
		fmt.Fprintf(&b, "%7d  %-11s %s\n", s.verdicts[verdict], verdict, meanings[verdict])
	}
	fmt.Fprintf(&b, "\nDejaplan would have labelled %d, commented on %d and linked %d to an original.\n", s.labelled, s.commented, s.duplicates)
	if s.aided > 0 {
		fmt.Fprintf(&b, "With first aid to offer: %d. Comments have it where the settings say first_aid: true.\n", s.aided)
	}
	if s.mentioned > 0 {
		fmt.Fprintf(&b, "Naming the error without pasting it: %d.\n", s.mentioned)
	}

	largest := slices.SortedFunc(maps.Values(s.clusters), func(a, b *cluster) int {
		return cmp.Or(len(b.numbers)-len(a.numbers), cmp.Compare(a.repo, b.repo), a.numbers[0]-b.numbers[0])
	})
	for i, c := range largest[:min(len(largest), maxClusters)] {
		if len(c.numbers) < 2 {
			break
		}
		if i == 0 {
			b.WriteString("\nBugs with the most reports\n")
		}
		b.WriteString(c.describe(len(s.repos) > 1))
	}
	return b.String() + suggestions(largest)
}

// suggestions lists what a maintainer could confirm today, for each of some bugs that has anything.
func suggestions(clusters []*cluster) string {
	var b strings.Builder
	for _, c := range clusters {
		lines := explain.SuggestionLines(c.index.Bug(c.bug).Suggestions)
		if len(lines) == 0 {
			continue
		}
		if b.Len() == 0 {
			b.WriteString("\nSuggestions, which no reporter is told of until a maintainer accepts them\n")
		}
		fmt.Fprintf(&b, "  %s\n", explain.Printable(fmt.Sprintf("%s#%d %s", c.repo, c.bug, c.about)))
		for _, line := range lines {
			fmt.Fprintf(&b, "    %s\n", explain.Printable(line))
		}
	}
	return b.String()
}

func (c *cluster) describe(withRepo bool) string {
	status, where := "not a known bug", ""
	if c.catalogued {
		status = "a known bug"
	}
	if withRepo {
		where = c.repo + " "
	}
	for _, n := range c.numbers[:min(len(c.numbers), maxNumbers)] {
		where += fmt.Sprintf("#%d ", n)
	}
	if more := len(c.numbers) - maxNumbers; more > 0 {
		where += fmt.Sprintf("and %d more", more)
	}
	return fmt.Sprintf("%7d  %s (%s)\n%9s%s\n", len(c.numbers), explain.Printable(c.about), status, "", explain.Printable(strings.TrimSpace(where)))
}
