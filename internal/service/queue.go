package service

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"

	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/store"
)

const (
	liveWorkers   = 8
	bulkWorkers   = 2
	importWorkers = 2

	// Every job is short, so one that has run for longer than stuckAfter has lost its worker.
	jobTimeout = 15 * time.Second
	stuckAfter = 20 * time.Second
	// A job that has run for longer than slowAfter no longer holds up those behind it in its line.
	slowAfter = 3 * time.Second

	maxSweepPatience = 10 * time.Minute
)

var queues = map[string]river.QueueConfig{
	jobs.LiveQueue:   {MaxWorkers: liveWorkers},
	jobs.BulkQueue:   {MaxWorkers: bulkWorkers},
	jobs.ImportQueue: {MaxWorkers: importWorkers},
}

func newQueue(config Config, s *store.Store, workers *river.Workers) (*river.Client[pgx.Tx], error) {
	return river.NewClient(riverpgxv5.New(s.Pool), &river.Config{
		Workers:      workers,
		PeriodicJobs: periodicJobs(config),
		Queues:       queues,
		Logger:       slog.New(warningsOnly{config.Log.Handler()}),
		RetryPolicy:  doubling{},
		// River's defaults take a second to pick up a job.
		FetchCooldown:        jobs.FetchCooldown,
		FetchPollInterval:    100 * time.Millisecond,
		JobTimeout:           jobTimeout,
		RescueStuckJobsAfter: stuckAfter,
		SoftStopTimeout:      shutdownGrace,
		// Failed jobs stay for a maintainer to see and retry.
		CompletedJobRetentionPeriod: time.Hour,
		CancelledJobRetentionPeriod: 7 * 24 * time.Hour,
		DiscardedJobRetentionPeriod: 7 * 24 * time.Hour,
	})
}

// doubling waits 2, 4, 8 seconds and so on, up to an hour. River's own policy has a
// reporter wait over a minute after three failures, and days after twenty.
type doubling struct{}

// NextRetry implements river.ClientRetryPolicy.
func (doubling) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(min(2*time.Second<<min(len(job.Errors), 12), time.Hour))
}

// watch calls the jobs of stalled lines, and hands back those of killed workers, until ctx is done. River
// does the second too, but only every 30 seconds, and on a leader that may be the one that died.
func watch(ctx context.Context, db store.DB, log *slog.Logger) {
	lines, workers := time.Tick(500*time.Millisecond), time.Tick(2*time.Second)
	// With the database down there is nothing to do, and others will say so.
	for {
		select {
		case <-ctx.Done():
			return
		case <-lines:
			_ = db.Jobs().CallStalled(ctx, slowAfter)
		case <-workers:
			if n, err := db.Jobs().Rescue(ctx, stuckAfter); err == nil && n > 0 {
				log.Warn("took back jobs whose worker was lost", "jobs", n)
			}
		}
	}
}

// warningsOnly keeps River's routine reports out of the log.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}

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
