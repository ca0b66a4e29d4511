package service

import (
	"context"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A routine is a job that one replica queues every so often, or never for 0.
type routine struct {
	job   river.JobArgs
	queue string
	every time.Duration
}

// afterOutage returns the routines that find what the bot has missed.
func afterOutage(config Config) []routine {
	return []routine{{jobs.Recover{}, jobs.LiveQueue, config.Recovery}, {jobs.Sweep{}, jobs.ImportQueue, config.Sweep}}
}

// catchUp queues those at once. River would wait for the election of a leader.
func catchUp(ctx context.Context, config Config, db store.DB) error {
	for _, r := range afterOutage(config) {
		if r.every == 0 {
			continue
		}
		if err := db.Jobs().Enqueue(ctx, r.queue, r.job); err != nil {
			return err
		}
	}
	return nil
}

// oneAtATime skips a routine's turn while its last job is unfinished. Otherwise a machine that
// takes longer over one than its interval would gather them without end.
var oneAtATime = river.UniqueOpts{ByState: []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRunning, rivertype.JobStateScheduled,
}}

func periodicJobs(config Config) (periodic []*river.PeriodicJob) {
	routines := append(afterOutage(config), routine{jobs.Prune{}, jobs.BulkQueue, time.Hour}, routine{jobs.Relink{}, jobs.BulkQueue, 10 * time.Minute})
	if config.CatalogRepo != "" {
		routines = append(routines, routine{jobs.Catalog{}, jobs.LiveQueue, config.CatalogPoll})
	}
	for _, r := range routines {
		if r.every > 0 {
			periodic = append(periodic, river.NewPeriodicJob(river.PeriodicInterval(r.every), func() (river.JobArgs, *river.InsertOpts) {
				return r.job, &river.InsertOpts{Queue: r.queue, MaxAttempts: 1, UniqueOpts: oneAtATime} // The next one is its retry.
			}, nil))
		}
	}
	return periodic
}
