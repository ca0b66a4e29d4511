package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/dejaplan/dejaplan/migrations"
)

// An Inspection is what a database holds, as far as this build can read it.
type Inspection struct {
	// Server is PostgreSQL's major version.
	Server    int
	MayCreate bool
	// Schema is the database's, and Latest this build's.
	Schema, Latest int
	// Catalog is only read if the two are the same.
	Catalog CatalogState
}

// Inspect looks at a database without migrating it. If this build can read it, it also calls look.
func Inspect(ctx context.Context, url string, look func(DB) error) (found Inspection, err error) {
	config, err := parseURL(url)
	if err != nil {
		return found, err
	}
	conn, err := connectSession(ctx, config.ConnConfig)
	if err != nil {
		return found, err
	}
	defer conn.Close(ctx)
	files, err := fs.Glob(migrations.Files, "*.sql")
	if err == nil {
		_, err = fmt.Sscanf(files[len(files)-1], "%5d", &found.Latest)
	}
	if err != nil {
		return found, err
	}

	var migrated bool
	err = conn.QueryRow(ctx, `
		SELECT current_setting('server_version_num')::integer / 10000, coalesce(has_schema_privilege(current_schema(), 'CREATE'), false),
			to_regclass('goose_db_version') IS NOT NULL`).Scan(&found.Server, &found.MayCreate, &migrated)
	if err == nil && migrated {
		err = conn.QueryRow(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&found.Schema)
	}
	if err != nil || found.Schema != found.Latest {
		return found, err
	}
	db := DB{conn: conn}
	if err := look(db); err != nil {
		return found, err
	}
	found.Catalog, err = db.CatalogState(ctx)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return found, err
}
