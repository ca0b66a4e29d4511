// Package service wires the packages into the running bot, "bot serve".
//
// It has two halves, which meet only in PostgreSQL. An HTTP server takes deliveries and
// serves the dashboard and the metrics. A job queue (River) runs everything else, so
// that any replica can do any work, and a job that is cut off is run again.
//
// workers.go lists the kinds of job, and says what becomes of one that fails, and turns.go of one
// that has to wait. reconcile.go is the job for one issue, and state.go gives package triage its state.
package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalogsync"
	"github.com/dejaplan/dejaplan/internal/dashboard"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/ingest"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/webhook"
)

// Config is all that the service needs.
type Config struct {
	DatabaseURL string
	App         *github.App
	Owners      github.Owners
	// WebhookSecrets are the present one and, while it is being replaced, the one before.
	WebhookSecrets []string
	// MetricsToken is the bearer token that /metrics asks for. Without one, it asks for none.
	MetricsToken string
	Catalog      *catalog.Catalog
	// CatalogPoll is how often the catalog's repository is read, in case a push
	// was not delivered.
	CatalogPoll time.Duration
	// Recovery is how often failed deliveries are looked for, and Sweep how often
	// updated issues are. Both also run at the start, unless they are 0.
	Recovery, Sweep time.Duration
	// CatalogRepo is the OWNER/NAME whose signatures are laid over Catalog, if any.
	CatalogRepo string
	Pace        store.Pace
	// Settle is how long a post that got no answer may still take to land.
	Settle time.Duration
	// ImportInterval is the least time between two of an import's calls.
	ImportInterval time.Duration
	Dashboard      dashboard.Config
	Log            *slog.Logger
}

// Each worker holds at most one connection. The spare ones are for the webhook
// and for River itself. The dashboard has a pool of its own.
const (
	connections          = liveWorkers + bulkWorkers + importWorkers + 8
	dashboardConnections = 4
)

// shutdownGrace is how long requests and jobs get to finish.
const shutdownGrace = 10 * time.Second

// A Service is a bot that is ready to run.
type Service struct {
	Store *store.Store

	searches *store.Store
	jobs     *river.Client[pgx.Tx]
	server   *http.Server
	log      *slog.Logger
}

// New migrates the database and puts the catalog in force.
func New(ctx context.Context, config Config) (_ *Service, err error) {
	s := &Service{log: config.Log}
	s.Store, err = store.Open(ctx, config.DatabaseURL, connections)
	if err != nil {
		return nil, fmt.Errorf("database: %w", err)
	}
	s.searches, err = s.Store.ForSearching(ctx, dashboardConnections)
	if err != nil {
		s.Store.Close()
		return nil, fmt.Errorf("database: %w", err)
	}
	defer func() {
		if err != nil {
			s.Close()
		}
	}()

	metrics := prometheus.NewRegistry()
	metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	pacer := pace.New(config.Pace, config.Log, metrics)
	catalogs := catalogsync.New(config.CatalogRepo, s.Store, config.App, pacer, config.Log)
	inbox := store.NewInbox(s.Store.DB)
	ingesting := ingest.Config{ImportInterval: config.ImportInterval, CatalogRepo: config.CatalogRepo, Owners: config.Owners, Bursting: inbox.IsBursting}
	ingester := ingest.New(ingesting, s.Store, config.App, catalogs.InForce, pacer, config.Log)
	work := &runner{
		store: s.Store, app: config.App, pacer: pacer, ingester: ingester, catalogs: catalogs, inbox: inbox, log: config.Log,
		settle: config.Settle, sweepPatience: min(cmp.Or(config.Sweep, maxSweepPatience), maxSweepPatience),
		atWork: headCount{running: map[jobs.Line]int{}},
	}
	if err := catalogs.Start(ctx, config.Catalog); err != nil {
		return nil, fmt.Errorf("storing the catalog: %w", err)
	}
	metrics.MustRegister(&health{db: s.searches.DB})
	if err := catchUp(ctx, config, s.Store.DB); err != nil {
		return nil, err
	}
	s.jobs, err = newQueue(config, s.Store, work.workers())
	if err != nil {
		return nil, err
	}

	receive, err := webhook.New(config.WebhookSecrets, config.Owners, inbox, config.Log, metrics)
	if err != nil {
		return nil, err
	}
	pages, err := dashboard.New(config.Dashboard, s.searches.DB, config.App, catalogs.InForce, config.Log)
	if err != nil {
		return nil, err
	}
	s.server = &http.Server{
		Handler:           routes(receive, s.ready(inbox), serveMetrics(metrics, config.MetricsToken), pages, config.App),
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       30 * time.Second,
		MaxHeaderBytes:    64 << 10,
		WriteTimeout:      40 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
	}
	return s, nil
}

// Close closes a service that is not going to run.
func (s *Service) Close() {
	s.searches.Close()
	s.Store.Close()
}

// Run serves until ctx is done. It then lets requests and jobs finish, and
// closes the service.
func (s *Service) Run(ctx context.Context, listener net.Listener) error {
	defer s.Close()
	working, stopWork := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWork()
	if err := s.jobs.Start(working); err != nil {
		return errors.Join(err, listener.Close())
	}

	var watching sync.WaitGroup
	watching.Go(func() { watch(working, s.Store.DB, s.log) })

	failed := make(chan error, 1)
	go func() { failed <- s.server.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
		grace, cancel := context.WithTimeout(working, shutdownGrace)
		defer cancel()
		if s.server.Shutdown(grace) != nil {
			err = s.server.Close()
		}
	}
	stopWork()
	<-s.jobs.Stopped()
	watching.Wait()
	return err
}
