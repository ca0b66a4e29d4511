package search

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// An OpenReport is one that the list for review is made from.
type OpenReport struct {
	review.Report

	RepositoryID int64
	// Selected is set if the query given to [Search.Questions] selects it.
	Selected bool
}

// Questions returns the search's open results that have a suggestion, or that follow another to its
// original. With links, it returns those with an unchecked link instead.
func (s Search) Questions(ctx context.Context, selecting query.Query, links bool) ([]OpenReport, error) {
	column := "suggestions"
	if links {
		column = "links"
	}
	var p params
	sql := `SELECT repository_id, number, original, ` + column + ` AS questions, ` + p.matches(selecting) + ` AS selected` +
		s.from(&p) + `AND NOT closed AND (` + column + ` IS NOT NULL OR original <> number)`
	return pg.All(ctx, s.conn, pgx.RowToStructByName[OpenReport], sql, p...)
}

// CountLinks counts the search's results whose link nobody has checked.
func (s Search) CountLinks(ctx context.Context) (int, error) {
	var p params
	sql := `SELECT count(*)` + s.from(&p) + `AND links IS NOT NULL`
	return pg.One(ctx, s.conn, pgx.RowTo[int], sql, p...)
}

// Following returns the search's open results that have their link or their bug from any of some issues of a repository.
func (s Search) Following(ctx context.Context, repositoryID int64, issues []int) ([]int, error) {
	var p params
	sql := `SELECT number` + s.from(&p) + `AND repository_id = ` + p.add(repositoryID) + `
		AND NOT closed AND ARRAY[original, bug, learned_from] && ` + p.add(issues) + `::integer[]`
	return pg.All(ctx, s.conn, pgx.RowTo[int], sql, p...)
}
