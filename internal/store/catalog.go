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

// A CatalogSource is what was read from the catalog's repository.
type CatalogSource struct {
	// Repository is OWNER/NAME, or empty if there is none.
	Repository string
	// Tree is the git tree that was read last. With a Problem, Files are still
	// those of the last good one.
	Tree, Problem string
	Files         []catalog.File
	// Base is what they are laid over: the catalog of the replica that started
	// last, whichever replica does the reading.
	Base []catalog.File
}

// CatalogSource returns what was read from the catalog's repository.
func (db DB) CatalogSource(ctx context.Context) (CatalogSource, error) {
	return pg.One(ctx, db.conn, pgx.RowToStructByName[CatalogSource], `SELECT repository, tree, problem, files, base FROM catalog_source`)
}

// A CatalogState is the revision in force, and the rest as in [CatalogSource].
type CatalogState struct{ Revision, Repository, Problem string }

// CatalogState returns the state of the catalog, without its files.
func (db DB) CatalogState(ctx context.Context) (CatalogState, error) {
	return pg.One(ctx, db.conn, pgx.RowToStructByName[CatalogState], `
		SELECT revision, repository, problem FROM catalog_source, catalog_revisions ORDER BY in_force_at DESC LIMIT 1`)
}

// SourceFiles returns the files, without their text, that came from the catalog's repository.
func (db DB) SourceFiles(ctx context.Context) ([]catalog.File, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[catalog.File], `SELECT file ->> 'path' AS path, '' AS source FROM catalog_source, jsonb_array_elements(files) AS file`)
}

// SetCatalogRepository names the catalog's repository and its base, and has it read
// afresh. It returns the last good files, which stay until then.
func (db DB) SetCatalogRepository(ctx context.Context, name string, base []catalog.File) ([]catalog.File, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[[]catalog.File], `
		INSERT INTO catalog_source AS s (repository, base) VALUES ($1, coalesce($2::jsonb, '[]'))
		ON CONFLICT (only_row) DO UPDATE SET repository = $1, base = excluded.base, tree = '', problem = '', files = CASE $1 WHEN '' THEN '[]' ELSE s.files END
		RETURNING files`, name, base)
}

// SaveCatalogSource records a read of the catalog's repository.
func (db DB) SaveCatalogSource(ctx context.Context, s CatalogSource) error {
	return db.exec(ctx, `UPDATE catalog_source SET tree = $1, problem = $2, files = coalesce($3::jsonb, '[]')`, s.Tree, s.Problem, s.Files)
}

// KeepBlobs forgets all but some fetched files, and returns those of them that
// it has, by git id.
func (db DB) KeepBlobs(ctx context.Context, ids []string) (map[string]string, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[map[string]string], `
		WITH forgotten AS (DELETE FROM catalog_blobs WHERE sha <> ALL ($1))
		SELECT coalesce(jsonb_object_agg(sha, source), '{}') FROM catalog_blobs WHERE sha = ANY ($1)`, ids)
}

// SaveBlob records a fetched file.
func (db DB) SaveBlob(ctx context.Context, id, source string) error {
	return db.exec(ctx, `INSERT INTO catalog_blobs VALUES ($1, $2) ON CONFLICT DO NOTHING`, id, source)
}
