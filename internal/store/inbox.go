package store

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/time/rate"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pg"
)

// An Inbox commits deliveries. Those that arrive during one commit share the next,
// so a lone delivery waits for nothing, and a burst does not wait for the disk once each.
type Inbox struct {
	db DB

	mu      sync.Mutex
	waiting []*arrival
	busy    bool
	// burstAt is when a burst of deliveries last waited for one commit, by installation.
	burstAt map[int64]time.Time
	// refused is the latest batch if the database could not store it, and refusal is why.
	refused []*arrival
	refusal error

	trials        rate.Sometimes
	badSignatures *rate.Limiter
}

type arrival struct {
	guid           string
	name           github.EventName
	payload        []byte
	installationID int64

	done  chan struct{}
	fresh bool
	err   error
}

const (
	maxBatch = 64
	// With a commit of a millisecond or two, a burst is thousands a second.
	burst      = 4
	burstLasts = 100 * time.Millisecond
	// commitTimeout leaves time to answer within GitHub's ten seconds.
	commitTimeout = 5 * time.Second
)

// NewInbox returns an inbox.
func NewInbox(db DB) *Inbox {
	return &Inbox{db: db, burstAt: map[int64]time.Time{}, trials: rate.Sometimes{Interval: time.Second}, badSignatures: rate.NewLimiter(1, 1)}
}

// Accept returns once a delivery is committed together with the job that applies
// it, and reports whether it is new. GitHub keeps the GUID when it redelivers, so
// recording one without the other would lose the event for good.
func (in *Inbox) Accept(ctx context.Context, d Delivery) (fresh bool, err error) {
	a := &arrival{guid: d.GUID, name: d.Name, done: make(chan struct{})}
	if d.Event != nil {
		a.installationID = d.Event.Installation.ID
		a.payload, err = json.Marshal(d.Event)
		if err != nil {
			return false, err
		}
	}
	in.mu.Lock()
	in.waiting = append(in.waiting, a)
	if !in.busy {
		in.busy = true
		go in.drain(context.WithoutCancel(ctx))
	}
	in.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	select {
	case <-a.done:
		return a.fresh, a.err
	case <-ctx.Done():
		in.mu.Lock()
		defer in.mu.Unlock()
		in.waiting = slices.DeleteFunc(in.waiting, func(other *arrival) bool { return other == a })
		return false, ctx.Err()
	}
}

func (in *Inbox) drain(ctx context.Context) {
	for batch := in.take(); len(batch) > 0; batch = in.take() {
		fresh, err := in.insert(ctx, in.db, batch)
		in.remember(batch, err)
		for i, a := range batch {
			repeated := slices.ContainsFunc(batch[:i], func(earlier *arrival) bool { return earlier.guid == a.guid })
			a.fresh, a.err = slices.Contains(fresh, a.guid) && !repeated, err
			close(a.done)
		}
	}
}

func (in *Inbox) take() []*arrival {
	in.mu.Lock()
	defer in.mu.Unlock()
	batch := slices.Clone(in.waiting[:min(len(in.waiting), maxBatch)])
	in.waiting, in.busy = slices.Delete(in.waiting, 0, len(batch)), len(batch) > 0
	counts := map[int64]int{}
	for _, a := range batch {
		counts[a.installationID]++
		if counts[a.installationID] == burst {
			in.burstAt[a.installationID] = time.Now()
		}
	}
	return batch
}

// Bursting returns the installations whose deliveries are coming in about as fast as they can be committed.
func (in *Inbox) Bursting() []int64 {
	in.mu.Lock()
	defer in.mu.Unlock()
	maps.DeleteFunc(in.burstAt, func(_ int64, at time.Time) bool { return time.Since(at) > burstLasts })
	return slices.Collect(maps.Keys(in.burstAt))
}

// insert stores a batch with its job, and returns the GUIDs that are new.
func (in *Inbox) insert(ctx context.Context, db DB, batch []*arrival) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	guids, names := make([]string, len(batch)), make([]string, len(batch))
	installations, payloads := make([]int64, len(batch)), make([][]byte, len(batch))
	for i, a := range batch {
		guids[i], names[i] = a.guid, string(a.name)
		installations[i], payloads[i] = a.installationID, a.payload
	}
	// This is one statement, and so one round trip, where River's client would make
	// it four. Times keep the order of arrival. Rows go in by GUID, so that two
	// replicas with the same deliveries cannot deadlock. The payloads go as lines,
	// since pgx makes several copies of an array.
	return pg.One(ctx, db.conn, pgx.RowTo[[]string], `
		WITH fresh AS (
			INSERT INTO deliveries (guid, event, payload, received_at)
			SELECT guid, event, nullif(payload, '')::json, now() + place * interval '1 microsecond'
			FROM unnest($1::text[], $2::text[], string_to_array($3, E'\n')) WITH ORDINALITY AS d (guid, event, payload, place) ORDER BY guid
			ON CONFLICT DO NOTHING RETURNING guid, received_at, payload IS NOT NULL AS useful),
		job AS (`+insertJobs+`)
		SELECT ARRAY(SELECT guid FROM fresh)`, guids, names, bytes.Join(payloads, []byte("\n")), installations, in.Bursting())
}

var insertJobs = jobs.InsertBatches(`SELECT *, ($4::bigint[])[array_position($1, guid)] AS installation_id FROM fresh WHERE useful`, "$5::bigint[]")
