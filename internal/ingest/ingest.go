// Package ingest copies what happens on GitHub into the database.
//
// There are five ways in. Webhook deliveries are recorded as they come. An import
// reads a repository's history when the App is installed. After an outage, recovery
// asks GitHub to send the failed deliveries again, and a sweep lists the issues that
// changed with no delivery at all. Last, the reconciler has an issue fetched before it
// writes to it.
//
// Ingesting decides nothing and writes nothing to GitHub. It stores the copy, unless
// a newer one is stored, and queues a job that reconciles the issue. So it is safe
// for a change to arrive twice, late, or by two of these ways.
package ingest

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Config is what an Ingester is told.
type Config struct {
	// ImportInterval is the least time between two of an import's calls.
	ImportInterval time.Duration
	// CatalogRepo is the OWNER/NAME of the catalog's repository, if there is one.
	CatalogRepo string
	Owners      github.Owners
	// Bursting reports whether an installation's deliveries are pouring in.
	Bursting func(installationID int64) bool
}

// A CatalogFunc returns the catalog in force.
type CatalogFunc func(context.Context, store.DB) (*catalog.Catalog, error)

// An Ingester runs the jobs that store what GitHub tells.
type Ingester struct {
	config  Config
	store   *store.Store
	app     *github.App
	catalog CatalogFunc
	pacer   *pace.Pacer
	log     *slog.Logger

	// missing holds the issues that GitHub has said do not exist, such as a main thread
	// in a fork of the provider.
	missing sync.Map
}

// New returns an Ingester.
func New(config Config, db *store.Store, app *github.App, catalog CatalogFunc, pacer *pace.Pacer, log *slog.Logger) *Ingester {
	return &Ingester{config: config, store: db, app: app, catalog: catalog, pacer: pacer, log: log}
}

func (in *Ingester) isCatalogRepo(name string) bool {
	return in.config.CatalogRepo != "" && strings.EqualFold(name, in.config.CatalogRepo)
}
