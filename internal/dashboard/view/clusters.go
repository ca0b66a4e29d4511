package view

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/bug"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Clusters are one page of the bugs that the catalog lacks.
type Clusters struct {
	Paging

	Sort     search.ClusterOrder `json:"sort"`
	Clusters []Cluster           `json:"clusters"`
	Doubts   []query.Doubt       `json:"doubts"`
}

// A Cluster is the reports of one such bug.
type Cluster struct {
	// First is its earliest report.
	First search.Report `json:"first"`
	Size  Figure        `json:"size"`
	Open  Figure        `json:"open"`
	// Recent is the last 30 days, and Before the 30 before those.
	Recent Figure `json:"recent"`
	Before Figure `json:"before"`
	// Growing is set for two or more recent reports, and more than before.
	Growing bool `json:"growing"`
	// Weeks counts its reports in each of the last 26.
	Weeks  []int     `json:"weeks"`
	LastAt time.Time `json:"last_at"`
	// FirstVersion is the lowest version of the provider that a report states.
	FirstVersion *string `json:"first_version"`
	Burst        *Burst  `json:"burst"`
	Learned      Learned `json:"learned"`
	// Source is nil until a maintainer has asked for it, on the first report.
	Source *SourceSearch `json:"-"`
	// Proposal is the latest request on the dashboard to catalog it.
	Proposal *Request `json:"proposal"`
}

// A Burst is a run of reports on a release line that had only just appeared.
type Burst struct {
	Figure

	Line string `json:"line"`
}

// Clusters returns a page of the clusters in which a query selects any report, or of only
// those that are growing.
func (v View) Clusters(ctx context.Context, text string, order search.ClusterOrder, paging Paging, growing bool) (Clusters, error) {
	page := Clusters{Paging: paging, Sort: order, Clusters: []Cluster{}}
	q, err := query.Parse(text, v.now)
	if err == nil {
		page.Doubts, err = v.doubts(ctx, text, search.Survey{})
	}
	if err != nil {
		return page, err
	}
	wanted := search.ClusterPage{
		Order: order, Recent: v.now.Add(-30 * day), Before: v.now.Add(-60 * day), Having: q, Growing: growing, Offset: paging.offset(), Limit: paging.PerPage,
	}
	found, err := v.all().Clusters(ctx, wanted)
	if err == nil && len(found) == 0 && wanted.Offset > 0 {
		// A page past the end still says where the end is.
		first, err := v.Clusters(ctx, text, order, Paging{Page: 1, PerPage: 1}, growing)
		page.Total = first.Total
		return page, err
	}
	if err != nil || len(found) == 0 {
		return page, err
	}
	page.Total = found[0].Total

	refs, originals := make([]github.IssueRef, len(found)), make([]github.IssueRef, len(found))
	for i, c := range found {
		originals[i] = github.IssueRef{RepositoryID: c.RepositoryID, Number: c.Original}
		refs[i] = github.IssueRef{RepositoryID: c.RepositoryID, Number: c.Members[0]}
	}
	firsts, errFirsts := v.all().Reports(ctx, refs)
	firstSeen, errSeen := v.all().LinesFirstSeen(ctx)
	requests, err := v.db.CatalogRequests(ctx, v.scope())
	known, errKnown := v.db.Known(ctx, originals...)
	located, errLocated := v.db.Locations(ctx, refs...)
	released := releases(firstSeen)
	for _, first := range firsts {
		i := slices.Index(refs, first.Ref)
		cluster := v.cluster(found[i], first, released, requests)
		cluster.Learned = newLearned(bug.Of(bug.Sources{Original: originals[i].Number, Tracker: known[originals[i]], LearnedFrom: originals[i].Number}))
		cluster.Source = sourceFor(located, first.Repo, first.Ref)
		page.Clusters = append(page.Clusters, cluster)
	}
	return page, errors.Join(errFirsts, errSeen, errKnown, errLocated, err)
}

func (v View) cluster(c search.Cluster, first search.Report, released map[tracker][]search.FirstSeen, requests []store.Request) Cluster {
	members := fmt.Sprintf("%s cluster:%d -has:signature -verdict:none", query.Write(query.Repo, first.Repo), c.Original)
	cluster := Cluster{
		First: first, Size: Figure{c.Size, members}, Open: Figure{c.Open, members + " is:open"},
		Recent: Figure{c.Recent, members + " since:30d"}, Before: Figure{c.Before, members + " created:60d..30d"},
		Growing: c.Growing, Weeks: make([]int, trendWeeks), LastAt: c.Filed[len(c.Filed)-1], FirstVersion: c.LowestVersion,
	}
	for _, filed := range c.Filed {
		if i, shown := v.weekOf(filed); shown {
			cluster.Weeks[i]++
		}
	}
	if first.Provider != nil {
		if seen, count := findBurst(c, released[tracker{c.RepositoryID, *first.Provider}]); count > 0 {
			until := seen.At.UTC().Truncate(day).Add(burstWindow - day).Format(time.DateOnly)
			cluster.Burst = &Burst{Figure{count, fmt.Sprintf("%s version:%s until:%s", members, seen.Line, until)}, seen.Line}
		}
	}
	for _, r := range requests {
		if r.Ref.RepositoryID == c.RepositoryID && slices.Contains(c.Members, r.Ref.Number) {
			cluster.Proposal = new(newRequest(r))
		}
	}
	return cluster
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
			found[t], newest[t] = append(found[t], seen), seen.Line
		}
	}
	return found
}

// A tracker is one provider's reports in one repository.
type tracker struct {
	repositoryID int64
	provider     string
}

// findBurst returns the latest release that a cluster burst after, and with how
// many reports: at least three on its line within two weeks, and over twice as
// many as in the two weeks before.
func findBurst(c search.Cluster, releases []search.FirstSeen) (after search.FirstSeen, reports int) {
	for _, release := range slices.Backward(releases) {
		start, before, since := release.At.Truncate(day), 0, 0
		from, _ := slices.BinarySearchFunc(c.Filed, start.Add(-burstWindow), time.Time.Compare)
		for i := from; i < len(c.Filed) && c.Filed[i].Before(start.Add(burstWindow)); i++ {
			if c.Filed[i].Before(start) {
				before++
			} else if c.Lines[i] == release.Line {
				since++
			}
		}
		if since >= burstSize && since > 2*before {
			return release, since
		}
	}
	return search.FirstSeen{}, 0
}
