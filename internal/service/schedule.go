package service

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/store"
)

// A chore is a job that one replica queues every so often, or never for 0.
type chore struct {
	job   river.JobArgs
	queue string
	every time.Duration
}

// afterOutage returns the chores that find what the bot has missed.
func afterOutage(config Config) []chore {
	return []chore{{store.RecoverJob{}, store.LiveQueue, config.Recovery}, {store.SweepJob{}, store.ImportQueue, config.Sweep}}
}

// catchUp queues those at once. River would wait for the election of a leader.
func catchUp(ctx context.Context, config Config, db store.DB) error {
	for _, c := range afterOutage(config) {
		if c.every == 0 {
			continue
		}
		if err := db.Enqueue(ctx, c.queue, c.job); err != nil {
			return err
		}
	}
	return nil
}

func periodicJobs(config Config) (jobs []*river.PeriodicJob) {
	chores := append(afterOutage(config), chore{store.PruneJob{}, store.BulkQueue, time.Hour})
	if config.Triage.CatalogRepo != "" {
		chores = append(chores, chore{store.CatalogJob{}, store.LiveQueue, config.CatalogPoll})
	}
	for _, c := range chores {
		if c.every > 0 {
			jobs = append(jobs, river.NewPeriodicJob(river.PeriodicInterval(c.every), func() (river.JobArgs, *river.InsertOpts) {
				return c.job, &river.InsertOpts{Queue: c.queue, MaxAttempts: 1} // The next one is its retry.
			}, nil))
		}
	}
	return jobs
}
