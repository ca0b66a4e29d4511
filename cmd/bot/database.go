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

// The folders in DATA_DIR.
const (
	postgresFolder    = "postgres"
	credentialsFolder = "app"
)

func (f databaseFlags) dataDir(folder string) (string, error) {
	if f.DataDir != "" {
		return filepath.Join(f.DataDir, folder), nil
	}
	base := os.Getenv("XDG_DATA_HOME")
	if base == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", usageError{fmt.Errorf("set DATA_DIR, or else DATABASE_URL and the App's settings, since %w", err)}
		}
		base = filepath.Join(home, ".local", "share")
	}
	return filepath.Join(base, "dejaplan", folder), nil
}

func (f databaseFlags) startEmbedded(ctx context.Context) (*embedded.Server, error) {
	dir, err := f.dataDir(postgresFolder)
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

// withURL never creates a database: a pause that was written to a new one,
// for want of a setting, would stop nothing.
func (f databaseFlags) withURL(ctx context.Context, do func(url string) error) (err error) {
	url, err := f.url()
	if err != nil {
		return usageError{err}
	}
	if url != "" {
		return do(url)
	}
	dir, err := f.dataDir(postgresFolder)
	if err != nil {
		return err
	}
	url, err = embedded.URLOf(dir)
	if err != nil {
		return usageError{fmt.Errorf("set DATABASE_URL or DATA_DIR as for \"bot serve\"; there is no database in %s", dir)}
	}
	server, err := embedded.Start(ctx, dir)
	if errors.Is(err, embedded.ErrInUse) {
		return do(url)
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	return do(server.URL)
}
