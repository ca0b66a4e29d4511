package view

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// The API also gives the list of bugs in two halves: /clusters has those that the catalog lacks, and
// /signatures those that it has. Their forms have room for one record, which is the bug's first.

// Clusters are one page of the bugs that the catalog lacks.
type Clusters struct {
	Paging

	Sort     BugOrder      `json:"sort"`
	Clusters []Cluster     `json:"clusters"`
	Doubts   []query.Doubt `json:"doubts"`
}

// A Cluster is one such bug.
type Cluster struct {
	Reported

	ID      string  `json:"-"`
	Learned Learned `json:"learned"`
}

// Clusters returns a page of the bugs that the catalog lacks.
func (v View) Clusters(ctx context.Context, f BugFilter, paging Paging) (Clusters, error) {
	f.Catalog = NotInCatalog
	list, err := v.Bugs(ctx, f, paging)
	page := Clusters{Paging: list.Paging, Sort: list.Sort, Clusters: []Cluster{}, Doubts: list.Doubts}
	for _, b := range list.Bugs {
		page.Clusters = append(page.Clusters, Cluster{b.Reported, b.ID, b.Records[0].Learned})
	}
	return page, err
}

// Signatures are the bugs in the catalog, those with most reports of late first.
type Signatures struct {
	Revision   string             `json:"revision"`
	Signatures []SignatureSummary `json:"signatures"`
}

// A SignatureSummary is one such bug.
type SignatureSummary struct {
	Signature

	FixedIn        map[catalog.Component]release.Fixes `json:"fixed_in"`
	FixUnconfirmed bool                                `json:"fix_unconfirmed"`
	Reports        Figure                              `json:"reports"`
	Regressions    Figure                              `json:"regressions"`
	// It is Idle if all its Weeks are 0.
	Weeks     []int      `json:"weeks"`
	Idle      bool       `json:"idle"`
	LastAt    *time.Time `json:"last_at"`
	Precision Precision  `json:"precision"`
}

func newSummary(b Bug, precision Precision) SignatureSummary {
	record := b.Records[0].Learned
	s := SignatureSummary{
		Signature: *b.Signature, FixedIn: map[catalog.Component]release.Fixes{}, FixUnconfirmed: record.Fix != nil && record.Fix.Unconfirmed,
		Reports: b.Size, Regressions: b.Regressions, Weeks: b.Weeks, Idle: sum(b.Weeks) == 0, LastAt: b.LastAt, Precision: precision,
	}
	maps.Copy(s.FixedIn, record.FixedIn)
	return s
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

// Signatures returns those whose id, title or main thread has all of some words.
func (v View) Signatures(ctx context.Context, words string) (Signatures, error) {
	list, err := v.Bugs(ctx, BugFilter{Catalog: InCatalog, Order: BySize}, Paging{Page: 1, PerPage: math.MaxInt32})
	if err != nil {
		return Signatures{}, err
	}
	scores, err := v.all().Scores(ctx)
	if err != nil {
		return Signatures{}, fmt.Errorf("counting the feedback: %w", err)
	}
	found := []SignatureSummary{}
	for _, b := range list.Bugs {
		if b.Signature != nil && b.Signature.hasWords(words) {
			found = append(found, newSummary(b, v.precision(b.ID, scores)))
		}
	}
	slices.SortStableFunc(found, func(a, b SignatureSummary) int { return sum(b.Weeks) - sum(a.Weeks) })
	return Signatures{v.catalog.Revision(), found}, nil
}

// A SignatureDetail is the page of a bug in the catalog.
type SignatureDetail struct {
	SignatureSummary

	// Workaround is the Markdown of a maintainer's command, or else the catalog's for any configuration.
	Workaround string   `json:"workaround"`
	File       *File    `json:"file"`
	Timeline   []Bucket `json:"timeline"`
	Lines      []Bucket `json:"lines"`
	Latest     List     `json:"latest"`
}

// Signature returns one bug in the catalog.
func (v View) Signature(ctx context.Context, id string) (SignatureDetail, error) {
	b, err := v.Bug(ctx, id)
	if err != nil || b.Signature == nil {
		return SignatureDetail{}, cmp.Or(err, ErrNotFound)
	}
	d := SignatureDetail{SignatureSummary: newSummary(b.Bug, *b.Precision), File: b.File, Timeline: b.Timeline, Lines: b.Lines, Latest: b.Latest}
	for _, w := range b.Records[0].Learned.CatalogWorkarounds {
		if len(w.Config) == 0 {
			d.Workaround = w.Text
		}
	}
	if w := b.Records[0].Learned.Workaround; w != nil {
		d.Workaround = cmp.Or(w.Text, d.Workaround)
	}
	return d, nil
}
