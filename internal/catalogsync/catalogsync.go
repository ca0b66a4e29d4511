// Package catalogsync keeps the service's catalog in step with the catalog's
// repository (CATALOG_REPO), in both directions.
//
// Inwards, it reads the repository's default branch and publishes it to
// PostgreSQL, where every replica finds the catalog in force. A catalog with a
// mistake is never published, so the last good one stays. After each change, the
// stored issues are decided again.
//
// Outwards, it opens pull requests with draft signatures, and adds a check to every
// pull request that changes a signature or a repository's settings. The check on a
// signature includes a backtest: which stored issues would be decided differently.
package catalogsync

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Syncer runs the jobs about the catalog.
type Syncer struct {
	// repo is the OWNER/NAME whose signatures are laid over the base ones, if any.
	repo  string
	store *store.Store
	app   *github.App
	pacer *pace.Pacer
	log   *slog.Logger

	catalog atomic.Pointer[catalog.Catalog]
	// rejected is the latest revision of the catalog that this build cannot read.
	rejected atomic.Pointer[string]
}

// New returns a Syncer, which must be started before it runs a job.
func New(repo string, db *store.Store, app *github.App, pacer *pace.Pacer, log *slog.Logger) *Syncer {
	s := &Syncer{repo: repo, store: db, app: app, pacer: pacer, log: log}
	s.rejected.Store(new(""))
	return s
}

// InForce returns the catalog that PostgreSQL names. During an upgrade
// that can be one this build cannot read, and then the last good one stays.
func (s *Syncer) InForce(ctx context.Context, db store.DB) (*catalog.Catalog, error) {
	current := s.catalog.Load()
	revision, err := db.RevisionInForce(ctx)
	if err != nil || revision == current.Revision() || revision == *s.rejected.Load() {
		return current, step.Wrap("asking which catalog is in force", err)
	}
	files, err := db.CatalogFiles(ctx, revision)
	if err != nil {
		return nil, fmt.Errorf("loading the catalog's files: %w", err)
	}
	loaded, err := catalog.New(files)
	if err != nil {
		s.rejected.Store(&revision)
		s.log.Error("catalog rejected; the last good one stays in force", "revision", revision, "error", err)
		return current, nil
	}
	s.catalog.Store(loaded)
	return loaded, nil
}

// Published returns the catalog in force, for a command that runs beside the service.
func Published(ctx context.Context, db store.DB) (*catalog.Catalog, error) {
	revision, err := db.RevisionInForce(ctx)
	if err != nil {
		return nil, fmt.Errorf("asking which catalog is in force: %w", err)
	}
	files, err := db.CatalogFiles(ctx, revision)
	if err != nil {
		return nil, fmt.Errorf("loading the catalog's files: %w", err)
	}
	signatures, err := catalog.New(files)
	if err != nil {
		return nil, fmt.Errorf("this build cannot read the catalog in force; use the build that the App runs: %w", err)
	}
	return signatures, nil
}
