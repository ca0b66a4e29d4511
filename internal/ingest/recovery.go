package ingest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// GitHub never repeats a delivery by itself, so the bot has two nets of its own.
// Recover asks again for those that GitHub lists as failed, which brings back
// every kind of event. Sweep finds the issues that changed with no delivery at all.

const (
	// overlap is how far each look goes back into the last, since clocks differ and
	// GitHub's lists can lag.
	overlap = 15 * time.Minute
	// redeliveries is how many are asked for in redeliveryPause, well inside
	// GitHub's 180 writes a minute.
	redeliveries    = 20
	redeliveryPause = pace.Wait(10 * time.Second)
)

// window returns where a look starts. It goes back no further than a grant lasts, since
// an older change can cause no first write.
func window(lookedUntil, now time.Time) time.Time {
	return slices.MaxFunc([]time.Time{lookedUntil.Add(-overlap), now.Add(-policy.GrantLife)}, time.Time.Compare)
}

// Recover reads a page of GitHub's list of deliveries and records those that
// failed. After the last new one, it has them asked for.
func (in *Ingester) Recover(ctx context.Context, job jobs.Recover) error {
	if job.Page == "" {
		if listing, err := in.store.Jobs().Listing(ctx); err != nil || listing {
			return step.Wrap("looking for a listing under way", err)
		}
		job.Began = time.Now()
	}
	listedAt, err := in.store.ListedAt(ctx)
	if err != nil {
		return fmt.Errorf("loading when the deliveries were last listed: %w", err)
	}
	page, err := in.app.Self.AttemptPage(ctx, job.Page)
	if err != nil {
		return pace.WaitOut(err)
	}
	since := window(listedAt, job.Began)
	more := page.Next != "" && !slices.ContainsFunc(page.Items, func(a github.Attempt) bool { return a.At.Before(since) })
	// A 400 or a 413 is asked for too. GitHub sends nothing that the bot answers so, but a proxy may.
	attempts := slices.DeleteFunc(page.Items, func(a github.Attempt) bool { return !a.Succeeded() && a.At.Before(since) })
	return in.store.Tx(ctx, func(tx store.DB) error {
		if err := tx.SaveAttempts(ctx, attempts); err != nil {
			return fmt.Errorf("saving the failed deliveries: %w", err)
		}
		job.Page = page.Next
		if more {
			return tx.Jobs().Enqueue(ctx, jobs.LiveQueue, job)
		}
		return errors.Join(tx.SetListedAt(ctx, job.Began), tx.Jobs().Enqueue(ctx, jobs.LiveQueue, jobs.Redeliver{}))
	})
}

// Redeliver asks GitHub for the missed deliveries that are due, oldest first.
func (in *Ingester) Redeliver(ctx context.Context, _ jobs.Redeliver) error {
	for asked, deadline := 0, time.Now().Add(pace.WorkBudget); asked < redeliveries && time.Now().Before(deadline); asked++ {
		id, err := in.store.TakeMissed(ctx, in.app.DeliveryLife())
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("taking a missed delivery: %w", err)
		}
		err = in.app.Self.Redeliver(ctx, id)
		if github.Missing(err) {
			err = in.store.ForgetMissed(ctx, id)
		} else if github.Refused(err, http.StatusUnprocessableEntity) {
			break // That may be throttling, so the delivery keeps its later turns.
		}
		if err != nil {
			return pace.WaitOut(err)
		}
		in.log.Info("asked for a missed delivery", "attempt", id)
	}
	return redeliveryPause
}

// AwaitRecovery asks for a sweep to wait while missed deliveries are coming in, since only a
// delivery tells who edited an issue.
func (in *Ingester) AwaitRecovery(ctx context.Context) error {
	listing, err := in.store.Jobs().Recovering(ctx)
	if err != nil {
		return fmt.Errorf("looking for a recovery under way: %w", err)
	}
	arriving, err := in.store.AwaitsRedelivery(ctx)
	if err != nil {
		return fmt.Errorf("looking for redeliveries: %w", err)
	}
	if listing || arriving {
		return pace.Wait(3 * time.Second)
	}
	return nil
}
