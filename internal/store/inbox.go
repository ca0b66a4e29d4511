package store

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/github"
)

// An Inbox commits deliveries. Those that arrive during one commit share the next,
// so a lone delivery waits for nothing, and a burst does not wait for the disk once each.
type Inbox struct {
	db DB

	mu      sync.Mutex
	waiting []*arrival
	busy    bool
}

type arrival struct {
	guid    string
	name    github.EventName
	payload []byte

	done  chan struct{}
	fresh bool
	err   error
}

const (
	maxBatch = 64
	// commitTimeout leaves time to answer within GitHub's ten seconds.
	commitTimeout = 5 * time.Second
)

// NewInbox returns an inbox.
func NewInbox(db DB) *Inbox { return &Inbox{db: db} }

// Accept returns once a delivery is committed together with the job that applies
// it, and reports whether it is new. GitHub keeps the GUID when it redelivers, so
// recording one without the other would lose the event for good.
func (in *Inbox) Accept(ctx context.Context, d Delivery) (fresh bool, err error) {
	a := &arrival{guid: d.GUID, name: d.Name, done: make(chan struct{})}
	if d.Event != nil {
		if a.payload, err = json.Marshal(d.Event); err != nil {
			return false, err
		}
	}
	in.mu.Lock()
	if in.waiting = append(in.waiting, a); !in.busy {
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
		err := in.commit(ctx, batch)
		for _, a := range batch {
			a.err = err
			close(a.done)
		}
	}
}

func (in *Inbox) take() []*arrival {
	in.mu.Lock()
	defer in.mu.Unlock()
	batch := slices.Clone(in.waiting[:min(len(in.waiting), maxBatch)])
	in.waiting, in.busy = slices.Delete(in.waiting, 0, len(batch)), len(batch) > 0
	return batch
}

func (in *Inbox) commit(ctx context.Context, batch []*arrival) error {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	guids, names, payloads := make([]string, len(batch)), make([]string, len(batch)), make([][]byte, len(batch))
	for i, a := range batch {
		guids[i], names[i], payloads[i] = a.guid, string(a.name), a.payload
	}
	return in.db.Tx(ctx, func(tx DB) error {
		// Times keep the order of arrival. Rows go in by GUID, so that two replicas
		// with the same deliveries cannot deadlock.
		fresh, err := collect(ctx, tx, pgx.RowTo[string], `
			INSERT INTO deliveries (guid, event, payload, received_at)
			SELECT guid, event, payload, now() + place * interval '1 microsecond'
			FROM unnest($1::text[], $2::text[], $3::json[]) WITH ORDINALITY AS d (guid, event, payload, place) ORDER BY guid
			ON CONFLICT DO NOTHING RETURNING guid`, guids, names, payloads)
		if err != nil {
			return err
		}
		var toApply []string
		for i, a := range batch {
			if a.fresh = slices.Contains(fresh, a.guid) && !slices.Contains(guids[:i], a.guid); a.fresh && a.payload != nil {
				toApply = append(toApply, a.guid)
			}
		}
		switch len(toApply) {
		case 0:
			return nil
		case 1:
			return tx.Enqueue(ctx, LiveQueue, DeliveryJob{toApply[0]})
		}
		return tx.Enqueue(ctx, LiveQueue, BatchJob{toApply})
	})
}
