package view

import (
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/search"
)

// A Burst is a run of reports on a release line that had only just appeared.
type Burst struct {
	Figure

	Line string `json:"line"`
}

const (
	burstWindow = 14 * day
	burstSize   = 3
)

// releases returns the first sightings of a line that stand for a release. GitHub is not asked when
// one was made: it is dated by the tracker's first report to state its line,
// provided that an earlier line had been stated by then and no later one.
func releases(firstSeen []search.FirstSeen) map[tracker][]search.FirstSeen {
	found, newest := map[tracker][]search.FirstSeen{}, map[tracker]string{}
	for _, seen := range firstSeen {
		t := tracker{seen.RepositoryID, seen.Provider}
		if newest[t] == "" {
			newest[t] = seen.Line
		} else if compareLines(seen.Line, newest[t]) > 0 {
			found[t] = append(found[t], seen)
			newest[t] = seen.Line
		}
	}
	return found
}

// A tracker is one provider's reports in one repository.
type tracker struct {
	repositoryID int64
	provider     string
}

// findBurst returns the burst after the latest release that had one: at least three reports on its line
// within two weeks, and over twice as many as in the two weeks before. A query selects the reports.
func findBurst(reports []search.BugReport, text string, releases []search.FirstSeen) *Burst {
	filedAt := func(r search.BugReport, t time.Time) int { return r.CreatedAt.Compare(t) }
	for _, release := range slices.Backward(releases) {
		start := release.At.UTC().Truncate(day)
		from, _ := slices.BinarySearchFunc(reports, start.Add(-burstWindow), filedAt)
		to, _ := slices.BinarySearchFunc(reports, start.Add(burstWindow), filedAt)
		var before, since int
		for _, r := range reports[from:to] {
			switch {
			case r.RepositoryID != release.RepositoryID:
			case r.CreatedAt.Before(start):
				before++
			case r.VersionLine == release.Line:
				since++
			}
		}
		if since >= burstSize && since > 2*before {
			lastDay := start.Add(burstWindow - day).Format(time.DateOnly)
			return &Burst{Figure{since, fmt.Sprintf("%s version:%s until:%s", text, release.Line, lastDay)}, release.Line}
		}
	}
	return nil
}
