package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dejaplan/dejaplan/internal/embedded"
	"github.com/dejaplan/dejaplan/internal/store"
)

type databaseURLFlags struct {
	DatabaseURL     string `env:"DATABASE_URL" help:"PostgreSQL's address; without it, an embedded one is used." placeholder:"URL"`
	DatabaseURLFile string `env:"DATABASE_URL_FILE" help:"A file that holds the address." placeholder:"FILE"`
}

func (f databaseURLFlags) url() (string, error) {
	return secret("DATABASE_URL", f.DatabaseURL, f.DatabaseURLFile)
}

// databaseFlags say where the service's data is.
type databaseFlags struct {
	databaseURLFlags `embed:""`

	DataDir string `env:"DATA_DIR" help:"Where the embedded PostgreSQL and the App's credentials are kept." placeholder:"DIR"`
}

func (f databaseFlags) dataDir() (string, error) {
	if f.DataDir != "" {
		return f.DataDir, nil
	}
	base := os.Getenv("XDG_DATA_HOME")
	if base == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", usageError{fmt.Errorf("set DATA_DIR, or else DATABASE_URL and the App's settings, since %w", err)}
		}
		base = filepath.Join(home, ".local", "share")
	}
	return filepath.Join(base, "dejaplan"), nil
}

func (f databaseFlags) embeddedDir() (string, error) {
	dir, err := f.dataDir()
	return filepath.Join(dir, "postgres"), err
}

func (f databaseFlags) startEmbedded(ctx context.Context) (*embedded.Server, error) {
	dir, err := f.embeddedDir()
	if err != nil {
		return nil, err
	}
	return embedded.Start(ctx, dir)
}

// withStore runs do on the service's database, whether or not the service runs.
func (f databaseFlags) withStore(ctx context.Context, do func(store.DB) error) error {
	return f.withURL(ctx, func(url string) error {
		s, err := store.Open(ctx, url, 1)
		if err != nil {
			return fmt.Errorf("database: %w", err)
		}
		defer s.Close()
		return do(s.DB)
	})
}

func (f databaseFlags) withURL(ctx context.Context, do func(url string) error) (err error) {
	url, err := f.url()
	if err != nil {
		return usageError{err}
	}
	if url == "" {
		var stop func() error
		url, stop, err = f.reachEmbedded(ctx)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, stop()) }()
	}
	return do(url)
}

// reachEmbedded never creates a database: a pause that was written to a new one,
// for want of a setting, would stop nothing.
func (f databaseFlags) reachEmbedded(ctx context.Context) (url string, stop func() error, err error) {
	dir, err := f.embeddedDir()
	if err != nil {
		return "", nil, err
	}
	url, err = embedded.URLOf(dir)
	if err != nil {
		return "", nil, usageError{fmt.Errorf("set DATABASE_URL or DATA_DIR as for \"bot serve\"; there is no database in %s", dir)}
	}
	server, err := embedded.Start(ctx, dir)
	if errors.Is(err, embedded.ErrInUse) {
		return url, func() error { return nil }, nil
	} else if err != nil {
		return "", nil, err
	}
	return server.URL, server.Stop, nil
}

// findRepository returns the repository that a user names.
func findRepository(ctx context.Context, db store.DB, name string) (store.Repository, error) {
	repo, err := db.RepositoryNamed(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("the bot has not heard of %s; \"bot status\" lists the repositories that it has", name)
	}
	return repo, err
}
