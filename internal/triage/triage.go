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
	"sync"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalogsync"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/ingest"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Triager reconciles issues.
type Triager struct {
	// settle is how long a post that got no answer may still take to land.
	settle   time.Duration
	store    *store.Store
	app      *github.App
	pacer    *pace.Pacer
	ingester *ingest.Ingester
	catalogs *catalogsync.Syncer

	// unfindable holds the main threads that GitHub has said do not exist.
	unfindable sync.Map
}

// New returns a Triager.
func New(settle time.Duration, s *store.Store, app *github.App, pacer *pace.Pacer, in *ingest.Ingester, catalogs *catalogsync.Syncer) *Triager {
	return &Triager{settle: settle, store: s, app: app, pacer: pacer, ingester: in, catalogs: catalogs}
}
