package view

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/dejaplan/dejaplan/internal/catalogsync"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A BugPage is a bug with its history.
type BugPage struct {
	Bug
	// Tools work on its first report.
	Tools `json:"-"`

	// Timeline is by week, or by month if its reports go back further.
	Timeline []Bucket `json:"timeline"`
	Lines    []Bucket `json:"lines"`
	Latest   List     `json:"latest"`
	// File and Precision are its signature's, if it has one.
	File      *File      `json:"file"`
	Precision *Precision `json:"precision"`
}

// Bug returns the bug with an id. Any issue's OWNER/NAME/NUMBER leads to the bug that it belongs
// to now, so an address keeps working when its bug is catalogued, or found to repeat another.
func (v View) Bug(ctx context.Context, id string) (page BugPage, err error) {
	key, err := v.findBug(ctx, id)
	if err != nil {
		return page, err
	}
	s, err := v.search(v.bugQuery(key))
	if err != nil {
		return page, ErrNotFound
	}
	tallies, err := v.tally(ctx, s, query.Query{})
	if err != nil {
		return page, err
	}
	tallies = slices.DeleteFunc(tallies, func(t search.BugTally) bool { return t.BugKey != key })
	if len(tallies) == 0 {
		if _, err := v.SignatureFile(key.Signature); err != nil {
			return page, err
		}
		tallies = []search.BugTally{{BugKey: key}}
	}
	bugs, err := v.describe(ctx, tallies)
	if err != nil {
		return page, err
	}
	page = BugPage{Bug: bugs[0], Lines: bugs[0].lines(), Latest: List{Figure: bugs[0].Size}}

	if page.Signature != nil {
		claims := query.Term{Any: []query.Test{query.Name{Field: query.Claim, Text: page.ID}}}
		scores, err := v.db.Search(v.scope(), query.Query{Terms: []query.Term{claims}}).Scores(ctx)
		if err != nil {
			return page, fmt.Errorf("counting the feedback: %w", err)
		}
		page.Precision = new(v.precision(page.ID, scores))
		page.File = v.fileOf(page.ID)
	}
	began := v.now
	if page.First != nil {
		began = page.First.CreatedAt
		first, d, err := v.decideStored(ctx, IssueName{page.First.Repo, page.First.Number})
		if err != nil {
			return page, err
		}
		var refs []github.IssueRef
		for _, r := range page.reports {
			refs = append(refs, r.IssueRef)
		}
		page.Tools, err = v.tools(ctx, first, d.Decision, refs)
		if err != nil {
			return page, err
		}
	}
	page.Timeline, err = v.timeline(ctx, page.Size.Query, began)
	if err != nil {
		return page, err
	}
	return page, v.fill(ctx, &page.Latest)
}

func (v View) findBug(ctx context.Context, id string) (search.BugKey, error) {
	if !strings.Contains(id, "/") {
		return search.BugKey{Signature: id}, nil
	}
	number, err := strconv.ParseInt(path.Base(id), 10, 32)
	if err != nil {
		return search.BugKey{}, ErrNotFound
	}
	issue, d, err := v.decideStored(ctx, IssueName{path.Dir(id), int(number)})
	if err != nil {
		return search.BugKey{}, err
	}
	return keyOf(issue.Repository, d.Bug), nil
}

// Tools are what a maintainer can have the bot do with a report, for its bug.
type Tools struct {
	// On is that report.
	On        IssueName
	CanLocate bool
	// Source is nil until a maintainer has asked for it.
	Source *SourceSearch
	// CannotCatalog is why asking for a draft signature is sure to be refused, or "".
	CannotCatalog string
}

// tools returns those for an issue. The search of the source is that of the first of some issues to have had one.
func (v View) tools(ctx context.Context, issue store.StoredIssue, d *classify.Decision, searched []github.IssueRef) (Tools, error) {
	t := Tools{On: IssueName{issue.Repository.Name, issue.Ref.Number}, CanLocate: locate.Possible(d.Report)}
	catalogs, err := v.repository(v.origin.Repository)
	t.CannotCatalog = string(catalogsync.Obstacle(d, issue.Repository, catalogs))
	if err != nil && d.Bug.Signature == nil {
		t.CannotCatalog = "The operator has to set `CATALOG_REPO` to a repository that has the App, and in which you have triage rights."
	}
	locations, err := v.db.Locations(ctx, searched...)
	if err != nil {
		return t, fmt.Errorf("reading the searches of the source: %w", err)
	}
	for _, ref := range searched {
		if l, asked := locations[ref]; asked && t.Source == nil {
			t.Source = &SourceSearch{l, v.repositoryWithID(ref.RepositoryID).Name}
		}
	}
	return t, nil
}
