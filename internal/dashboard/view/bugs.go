package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// A BugFilter says which bugs are wanted, and in what order.
type BugFilter struct {
	// Query keeps a bug, with all its reports, if it selects any of them, or if the bug's signature has all its words.
	Query   string
	Catalog CatalogFilter
	Growing bool
	Order   BugOrder
}

// A CatalogFilter keeps the bugs that are in the catalog, or the others. The empty one keeps both.
type CatalogFilter string

// A BugOrder is an order of bugs.
type BugOrder string

// The filters and the orders.
const (
	InCatalog    CatalogFilter = "true"
	NotInCatalog CatalogFilter = "false"

	BySize   BugOrder = "size"
	ByGrowth BugOrder = "growth"
	ByLatest BugOrder = "latest"
)

// BugOrders lists every order, the default first.
func BugOrders() []BugOrder { return []BugOrder{BySize, ByGrowth, ByLatest} }

// Bugs are one page of the list of bugs.
type Bugs struct {
	Paging

	Sort   BugOrder      `json:"sort"`
	Bugs   []Bug         `json:"bugs"`
	Doubts []query.Doubt `json:"doubts"`
}

// Bugs returns a page of the bugs that have reports or a signature.
func (v View) Bugs(ctx context.Context, f BugFilter, paging Paging) (Bugs, error) {
	list := Bugs{Paging: paging, Sort: f.Order}
	q, err := v.parse(f.Query)
	if err != nil {
		return list, err
	}
	list.Doubts, err = v.doubts(ctx, f.Query, search.Survey{})
	if err != nil {
		return list, err
	}
	tallies, err := v.tally(ctx, v.all(), q)
	if err != nil {
		return list, err
	}
	for _, s := range v.Known() {
		i := slices.IndexFunc(tallies, func(t search.BugTally) bool { return t.Signature == s.ID })
		if i < 0 {
			i = len(tallies)
			tallies = append(tallies, search.BugTally{BugKey: search.BugKey{Signature: s.ID}})
		}
		tallies[i].Selected = tallies[i].Selected || newSignature(s).hasWords(f.Query)
	}
	tallies = slices.DeleteFunc(tallies, f.leavesOut)
	slices.SortFunc(tallies, f.Order.compare)

	list.Total = len(tallies)
	tallies = tallies[min(paging.offset(), len(tallies)):]
	list.Bugs, err = v.describe(ctx, tallies[:min(paging.PerPage, len(tallies))])
	return list, err
}

// tally counts a search's results by bug.
func (v View) tally(ctx context.Context, s search.Search, selecting query.Query) ([]search.BugTally, error) {
	tallies, err := s.Bugs(ctx, selecting, v.now.Add(-60*day), v.now.Add(-30*day))
	if err != nil {
		return nil, fmt.Errorf("counting the bugs' reports: %w", err)
	}
	return tallies, nil
}

// isGrowing holds for two or more recent reports, and more than before.
func isGrowing(t search.BugTally) bool { return t.Recent > max(t.Before, 1) }

func (f BugFilter) leavesOut(t search.BugTally) bool {
	unwanted := InCatalog
	if t.Signature != "" {
		unwanted = NotInCatalog
	}
	return !t.Selected || f.Catalog == unwanted || f.Growing && !isGrowing(t)
}

// compare puts bugs without a report last. It is a full order, so that pages do not overlap.
func (o BugOrder) compare(a, b search.BugTally) int {
	var chosen int
	switch o {
	case BySize:
		chosen = cmp.Or(b.Size-a.Size, b.Recent-a.Recent)
	case ByGrowth:
		chosen = cmp.Or((b.Recent-b.Before)-(a.Recent-a.Before), b.Recent-a.Recent, b.Size-a.Size)
	case ByLatest:
	}
	if order := cmp.Or(min(b.Size, 1)-min(a.Size, 1), chosen, b.Latest.Compare(a.Latest)); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Signature, b.Signature), cmp.Compare(a.RepositoryID, b.RepositoryID), a.Original-b.Original)
}
