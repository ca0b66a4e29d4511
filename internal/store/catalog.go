package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/pg"
)

// PublishCatalog stores a catalog and puts it in force for every replica.
func (db DB) PublishCatalog(ctx context.Context, c *catalog.Catalog) error {
	var ids, titles, threads, paths, sources []string
	for _, s := range c.Signatures() {
		ids, titles, threads = append(ids, s.ID), append(titles, s.Title), append(threads, s.Canonical.String())
		paths, sources = append(paths, s.File.Path), append(sources, s.File.Source)
	}
	return db.exec(ctx, `
		WITH revision AS (
			INSERT INTO catalog_revisions VALUES ($1, clock_timestamp())
			ON CONFLICT (revision) DO UPDATE SET in_force_at = excluded.in_force_at
			RETURNING revision)
		INSERT INTO signatures (revision, id, title, canonical, path, source)
		SELECT * FROM revision, unnest($2::text[], $3::text[], $4::text[], $5::text[], $6::text[])
		ON CONFLICT DO NOTHING`, c.Revision(), ids, titles, threads, paths, sources)
}

// RevisionInForce returns the revision of the catalog that was published last.
func (db DB) RevisionInForce(ctx context.Context) (revision string, err error) {
	err = db.conn.QueryRow(ctx, `SELECT revision FROM catalog_revisions ORDER BY in_force_at DESC LIMIT 1`).Scan(&revision)
	return revision, err
}

// CatalogFiles returns the files of a published catalog.
func (db DB) CatalogFiles(ctx context.Context, revision string) ([]catalog.File, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[catalog.File], `SELECT path, source FROM signatures WHERE revision = $1`, revision)
}
