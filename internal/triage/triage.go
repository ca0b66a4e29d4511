// Package triage holds the jobs that bring an issue in line.
//
// A webhook only says that an issue may have changed. One job records what the
// delivery tells; another works out how the issue should look, compares that
// with how it looks, and makes up the difference. Redelivery, reordering, edits
// and crashes all take that one path.
//
// The bot's record of its own labels and comment stands in for GitHub until a
// write seems due, so an issue that needs nothing costs no call.
package triage

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Config is what an operator can tune.
type Config struct {
	Pace store.Pace
	// Settle is how long a post that got no answer may still take to land.
	Settle time.Duration
	// ImportInterval is the least time between two of an import's calls.
	ImportInterval time.Duration
	// CatalogRepo is the OWNER/NAME whose signatures are laid over the base ones, if any.
	CatalogRepo string
}

// A Triager runs the jobs.
type Triager struct {
	config Config
	store  *store.Store
	app    *github.App
	log    *slog.Logger
	writes *prometheus.CounterVec

	catalog atomic.Pointer[catalog.Catalog]
	// rejected is the latest revision of the catalog that this build cannot read.
	rejected atomic.Pointer[string]
	// unfindable holds the main threads that GitHub has said do not exist.
	unfindable sync.Map
}

// New returns a Triager, which must be started before it runs a job.
func New(config Config, s *store.Store, app *github.App, log *slog.Logger, metrics prometheus.Registerer) *Triager {
	t := &Triager{config: config, store: s, app: app, log: log}
	t.writes = promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "dejaplan_writes_total", Help: "Writes to GitHub, by kind and outcome.",
	}, []string{"kind", "outcome"})
	t.rejected.Store(new(""))
	return t
}

// A notYet error asks for the job to be run again after a while.
type notYet time.Duration

func (n notYet) Error() string { return fmt.Sprint("not for another ", time.Duration(n)) }

// lockWait is how long a job steps aside for another that holds a lock.
const lockWait = notYet(100 * time.Millisecond)

// CatalogInForce returns the catalog that PostgreSQL names. During an upgrade
// that can be one this build cannot read, and then the last good one stays.
func (t *Triager) CatalogInForce(ctx context.Context, db store.DB) (*catalog.Catalog, error) {
	current := t.catalog.Load()
	revision, err := db.RevisionInForce(ctx)
	if err != nil || revision == current.Revision() || revision == *t.rejected.Load() {
		return current, err
	}
	files, err := db.CatalogFiles(ctx, revision)
	if err != nil {
		return nil, err
	}
	loaded, err := catalog.New(files)
	if err != nil {
		t.rejected.Store(&revision)
		t.log.Error("catalog rejected; the last good one stays in force", "revision", revision, "error", err)
		return current, nil
	}
	t.catalog.Store(loaded)
	return loaded, nil
}
