package view

import (
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/bug"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Bug is one bug, whether the catalog has it or not.
type Bug struct {
	Reported

	// ID is its signature's id or, if it has none, its original as OWNER/NAME/NUMBER.
	ID    string `json:"id"`
	Title string `json:"title"`
	// Signature is nil if the catalog lacks it.
	Signature   *Signature `json:"signature"`
	Regressions Figure     `json:"regressions"`
	// Records has one at least, and first the one that most reports have.
	Records []Record `json:"records"`

	// reports are oldest first.
	reports []search.BugReport
}

// Reported is how a bug has been reported. A signature's need have no report yet.
type Reported struct {
	// First is its earliest report.
	First *search.Report `json:"first"`
	Size  Figure         `json:"size"`
	Open  Figure         `json:"open"`
	// Recent is the last 30 days, and Before the 30 before those.
	Recent  Figure `json:"recent"`
	Before  Figure `json:"before"`
	Growing bool   `json:"growing"`
	// Weeks counts its reports in each of the last 26.
	Weeks  []int      `json:"weeks"`
	LastAt *time.Time `json:"last_at"`
	// FirstVersion is the lowest version of the provider that a report states.
	FirstVersion *string `json:"first_version"`
	Burst        *Burst  `json:"burst"`
	// Proposal is the latest request on the dashboard to catalog it.
	Proposal *Request `json:"proposal"`
}

func keyOf(repo store.Repository, b bug.Bug) search.BugKey {
	if b.Signature != nil {
		return search.BugKey{Signature: b.Signature.ID}
	}
	return search.BugKey{RepositoryID: repo.ID, Original: b.Original}
}

func (v View) bugID(key search.BugKey) string {
	if key.Signature != "" {
		return key.Signature
	}
	return fmt.Sprint(v.repositoryWithID(key.RepositoryID).Name, "/", key.Original)
}

// bugQuery returns the query for a bug's reports.
func (v View) bugQuery(key search.BugKey) string {
	if key.Signature != "" {
		return query.Join(v.filter, query.Write(query.Bug, key.Signature))
	}
	return fmt.Sprintf("%s bug:%d", query.Write(query.Repo, v.repositoryWithID(key.RepositoryID).Name), key.Original)
}

// describe returns the bugs that have been counted, in the same order.
func (v View) describe(ctx context.Context, tallies []search.BugTally) ([]Bug, error) {
	var firstSeen []search.FirstSeen
	var dating errgroup.Group // It reads every report, so it runs beside the rest.
	dating.Go(func() (err error) {
		firstSeen, err = v.all().LinesFirstSeen(ctx)
		return err
	})
	var keys []search.BugKey
	for _, t := range tallies {
		keys = append(keys, t.BugKey)
	}
	reports, err := v.all().ReportsOf(ctx, keys)
	if err != nil {
		return nil, fmt.Errorf("listing the bugs' reports: %w", err)
	}
	var earliest []github.IssueRef
	for _, list := range reports {
		earliest = append(earliest, list[0].IssueRef)
	}
	firsts, err := v.all().Reports(ctx, earliest)
	if err != nil {
		return nil, fmt.Errorf("listing the first reports: %w", err)
	}
	if err := dating.Wait(); err != nil {
		return nil, fmt.Errorf("dating the releases: %w", err)
	}
	requests, err := v.db.CatalogRequests(ctx, v.scope())
	if err != nil {
		return nil, fmt.Errorf("listing the requests to catalog: %w", err)
	}

	signatures, released := v.allSignatures(), releases(firstSeen)
	bugs := make([]Bug, len(tallies))
	for i, t := range tallies {
		b := v.newBug(t, reports[t.BugKey])
		for _, first := range firsts {
			if len(b.reports) > 0 && first.Ref() == b.reports[0].IssueRef {
				b.First, b.Title = &first, first.Title
				text := query.Join(query.Write(query.Repo, first.Repo), query.Write(query.Bug, path.Base(b.ID)))
				b.Burst = findBurst(b.reports, text, released[tracker{first.RepositoryID, b.reports[0].Provider}])
			}
		}
		// Until they are judged again, reports can name a signature that is gone.
		if s := signatures.Signature(t.Signature); s != nil {
			b.Signature, b.Title = newSignature(s), s.Title
		}
		for _, request := range requests {
			if slices.ContainsFunc(b.reports, func(r search.BugReport) bool { return r.IssueRef == request.Ref }) {
				b.Proposal = new(newRequest(request))
			}
		}
		bugs[i] = b
	}
	return bugs, v.addRecords(ctx, bugs)
}

// newBug returns a bug with its figures.
func (v View) newBug(t search.BugTally, reports []search.BugReport) Bug {
	text := v.bugQuery(t.BugKey)
	b := Bug{ID: v.bugID(t.BugKey), Regressions: Figure{t.Regressions, text + " verdict:regression"}, reports: reports}
	b.Reported = Reported{
		Size: Figure{t.Size, text}, Open: Figure{t.Open, text + " is:open"},
		Recent: Figure{t.Recent, text + " since:30d"}, Before: Figure{t.Before, text + " created:60d..30d"},
		Growing: isGrowing(t), Weeks: make([]int, trendWeeks),
	}
	var lowest string
	for i, r := range reports {
		b.LastAt = &reports[i].CreatedAt
		if week, shown := v.weekOf(r.CreatedAt); shown {
			b.Weeks[week]++
		}
		if r.Version != "" && (b.FirstVersion == nil || r.VersionOrder < lowest) {
			b.FirstVersion, lowest = &reports[i].Version, r.VersionOrder
		}
	}
	return b
}
