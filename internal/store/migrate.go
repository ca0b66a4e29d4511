package store

import (
	"context"
	"fmt"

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
	if _, err := ours.Up(ctx); err != nil {
		return fmt.Errorf("migrating: %w", err)
	}

	rivers, err := rivermigrate.New(riverpgxv5.New(pool), nil)
	if err != nil {
		return err
	}
	if _, err := rivers.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("migrating the job queue: %w", err)
	}
	return nil
}
