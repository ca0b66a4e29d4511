package store_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

func TestEachDeliveryOfABurstIsFreshOnceAndHasOneJob(t *testing.T) {
	s := open(t)
	const deliveries = 300
	replicas := []*store.Inbox{store.NewInbox(s.DB), store.NewInbox(s.DB)}
	var fresh atomic.Int64
	var senders sync.WaitGroup
	for i := range 4 * deliveries {
		senders.Go(func() {
			d := store.Delivery{GUID: fmt.Sprint(i / 4), Name: "ping"}
			if i/4%3 != 0 {
				d.Event = &github.Event{Action: "two\nlines " + d.GUID}
			}
			if isFresh, err := replicas[i%2].Accept(t.Context(), d); err != nil {
				t.Error(err)
			} else if isFresh {
				fresh.Add(1)
			}
		})
	}
	senders.Wait()

	var batches, queued, whole int
	must(t, s.Pool.QueryRow(t.Context(), `
		SELECT count(DISTINCT id), count(*), count(DISTINCT guid) FILTER (WHERE payload ->> 'action' = E'two\nlines ' || guid)
		FROM river_job JOIN deliveries ON args -> 'guids' ? guid OR id = batch_id AND payload IS NOT NULL`).Scan(&batches, &queued, &whole))
	if useful := deliveries * 2 / 3; fresh.Load() != deliveries || queued != useful || whole != useful || batches >= useful {
		t.Errorf("%d were fresh, and %d queued in %d jobs, %d of them with their own payload", fresh.Load(), queued, batches, whole)
	}
}
