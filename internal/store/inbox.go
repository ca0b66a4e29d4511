package store

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// An Inbox commits deliveries. Those that arrive during one commit share another,
// so a lone delivery waits for nothing, and a burst does not wait for the disk once each.
type Inbox struct {
	db DB

	mu      sync.Mutex
	waiting []*arrival
	// committing counts the commits under way.
	committing int
	// burstAt is when a burst of deliveries last waited for one commit, by installation.
	burstAt map[int64]time.Time
	// refused is the latest batch if the database could not store it, and refusal is why.
	refused []*arrival
	refusal error

	trials        rate.Sometimes
	badSignatures *rate.Limiter
}

type arrival struct {
	Delivery

	done  chan struct{}
	fresh bool
	err   error
}

const (
	// MaxBatch is the most deliveries in one commit, and that one job applies.
	MaxBatch = 64
	// maxCommits may be under way at once, so that in a burst one is prepared while the other waits for the disk.
	maxCommits = 2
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
	a := &arrival{Delivery: d, done: make(chan struct{})}
	in.mu.Lock()
	in.waiting = append(in.waiting, a)
	if batch := in.take(); batch != nil {
		go in.drain(context.WithoutCancel(ctx), batch)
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

func (in *Inbox) drain(ctx context.Context, batch []*arrival) {
	for ; batch != nil; batch = in.takeNext() {
		fresh, err := in.insert(ctx, in.db, batch)
		in.remember(batch, err)
		for i, a := range batch {
			repeated := slices.ContainsFunc(batch[:i], func(earlier *arrival) bool { return earlier.GUID == a.GUID })
			a.fresh, a.err = slices.Contains(fresh, a.GUID) && !repeated, err
			close(a.done)
		}
	}
}

func (in *Inbox) takeNext() []*arrival {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.committing--
	return in.take()
}

// take starts a commit and returns its deliveries, or returns nil if they had better wait. The caller holds the lock.
func (in *Inbox) take() []*arrival {
	if len(in.waiting) == 0 || in.committing == maxCommits || in.committing > 0 && len(in.waiting) < 2*burst {
		return nil
	}
	in.committing++
	batch := slices.Clone(in.waiting[:min(len(in.waiting), MaxBatch)])
	in.waiting = slices.Delete(in.waiting, 0, len(batch))

	counts := map[int64]int{}
	for _, a := range batch {
		counts[a.installationID()]++
		if counts[a.installationID()] == burst {
			in.burstAt[a.installationID()] = time.Now()
		}
	}
	return batch
}

// IsBursting reports whether an installation's deliveries are coming in about as fast as they can be committed.
func (in *Inbox) IsBursting(installationID int64) bool {
	return slices.Contains(in.bursting(), installationID)
}

func (in *Inbox) bursting() []int64 {
	in.mu.Lock()
	defer in.mu.Unlock()
	maps.DeleteFunc(in.burstAt, func(_ int64, at time.Time) bool { return time.Since(at) > burstLasts })
	return slices.Collect(maps.Keys(in.burstAt))
}
