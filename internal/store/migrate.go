package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/dejaplan/dejaplan/migrations"
)

// migrate applies our migrations and River's. Replicas that start together take
// turns under one lock, and all but the first find nothing to do.
func migrate(ctx context.Context, config *pgxpool.Config) error {
	lock, err := connectSession(ctx, config.ConnConfig)
	if err != nil {
		return err
	}
	defer lock.Close(context.WithoutCancel(ctx))
	if _, err := lock.Exec(ctx, `SELECT pg_advisory_lock(hashtextextended('migrations', 0))`); err != nil {
		return err
	}

	pool, err := pgxpool.NewWithConfig(ctx, config.Copy())
	if err != nil {
		return err
	}
	defer pool.Close()
	ours, err := migrations.For(stdlib.OpenDBFromPool(pool))
	if err != nil {
		return err
	}
	defer ours.Close()
	if current, latest, err := ours.GetVersions(ctx); err != nil {
		return err
	} else if current > latest {
		return fmt.Errorf("the database has schema %d, and this build knows only up to %d; run the newer build, or restore the backup from before the upgrade", current, latest)
	}

	// River's come first, since ours add to its table.
	rivers, err := rivermigrate.New(riverpgxv5.New(pool), nil)
	if err != nil {
		return err
	}
	if _, err := rivers.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("migrating the job queue: %w", err)
	}
	if _, err := ours.Up(ctx); err != nil {
		return fmt.Errorf("migrating: %w", err)
	}
	return nil
}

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
