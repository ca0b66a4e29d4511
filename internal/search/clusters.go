package search

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// A Cluster is the reports of one bug that the catalog lacks.
type Cluster struct {
	// Total counts the clusters on all pages.
	Total        int
	RepositoryID int64
	Original     int
	// Recent counts the reports of the latest period, and Before those of the one
	// before it.
	Size, Open, Recent, Before int
	// Growing is set for two or more recent reports, and more than before.
	Growing bool
	// Members are the numbers of its reports, oldest first, Filed their times and
	// Lines the release lines that they state.
	Members []int
	Filed   []time.Time
	Lines   []string
	// LowestVersion is the lowest that any of them states.
	LowestVersion *string
}

// A ClusterOrder is an order of clusters.
type ClusterOrder string

// The orders.
const (
	BySize   ClusterOrder = "size"
	ByGrowth ClusterOrder = "growth"
	ByLatest ClusterOrder = "latest"
)

var clusterOrders = map[ClusterOrder]string{BySize: "size DESC, recent DESC,", ByGrowth: "recent - before DESC, recent DESC, size DESC,"}

// A ClusterPage says which clusters are wanted.
type ClusterPage struct {
	Order ClusterOrder
	// The latest period starts at Recent, and the one before it at Before.
	Recent, Before time.Time
	// Having keeps only those with a report that it selects. All their reports still count.
	Having query.Query
	// Growing keeps only those that are.
	Growing       bool
	Offset, Limit int
}

// Clusters groups the search's uncatalogued results by their original.
func (s Search) Clusters(ctx context.Context, page ClusterPage) ([]Cluster, error) {
	var p params
	recent, order := p.add(page.Recent), ` ORDER BY `+clusterOrders[page.Order]+` latest DESC, repository_id, original `
	sql := `
		WITH clusters AS (
			SELECT repository_id, original, count(*) AS size, count(*) FILTER (WHERE NOT closed) AS open, max(created_at) AS latest,
				count(*) FILTER (WHERE created_at >= ` + recent + `) AS recent,
				count(*) FILTER (WHERE created_at >= ` + p.add(page.Before) + ` AND created_at < ` + recent + `) AS before` +
		s.from(&p) + `AND signature = '' AND verdict <> 'none' GROUP BY 1, 2 HAVING bool_or(` + p.matches(page.Having) + `)),
		page AS (
			SELECT *, count(*) OVER () AS total FROM clusters, LATERAL (SELECT recent > greatest(before, 1) AS growing) AS g
			WHERE growing OR NOT ` + p.add(page.Growing) +
		order + `OFFSET ` + p.add(page.Offset) + ` LIMIT ` + p.add(page.Limit) + `)
		SELECT total, repository_id, original, size, open, recent, before, growing, members.* FROM page, LATERAL (
			SELECT array_agg(number), array_agg(created_at), array_agg(version_line),
				(array_agg(version ORDER BY version_order) FILTER (WHERE version <> ''))[1]
			FROM (SELECT * FROM reports r WHERE (r.repository_id, r.original) = (page.repository_id, page.original) AND signature = '' AND verdict <> 'none'
				ORDER BY created_at, number) AS r) AS members` + order
	return pg.All(ctx, s.conn, pgx.RowToStructByPos[Cluster], sql, p...)
}

// A FirstSeen is the first report, in one repository, that states a release line.
type FirstSeen struct {
	RepositoryID   int64
	Provider, Line string
	At             time.Time
}

// LinesFirstSeen returns the first result to state each release line, oldest first.
func (s Search) LinesFirstSeen(ctx context.Context) ([]FirstSeen, error) {
	var p params
	sql := `SELECT repository_id, provider, version_line, min(created_at)` + s.from(&p) + `AND version_line <> '' GROUP BY 1, 2, 3 ORDER BY 4`
	return pg.All(ctx, s.conn, pgx.RowToStructByPos[FirstSeen], sql, p...)
}
