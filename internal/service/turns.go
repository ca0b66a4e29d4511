package service

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
)

// This file has jobs take turns, by way of a [jobs.Line]: installations at the workers, and
// one installation's jobs at whatever they all wait for.

// crowd is how many of a queue's workers one installation may have before its other jobs are parked.
const crowd = 3

// A headCount counts the jobs that are running on this replica, by their line for a worker.
type headCount struct {
	mu      sync.Mutex
	running map[jobs.Line]int
}

func (h *headCount) add(line jobs.Line, change int) (running int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.running[line] += change
	return h.running[line]
}

// inTurn does a job's work. If its installation is crowding the queue, the rest of that installation's
// jobs are parked first, and from then on are run one at a time. So the queue stays short for the others.
func (r *runner) inTurn(ctx context.Context, row *rivertype.JobRow, work func() error) (err error) {
	about := subjectOf(row)
	if about.RepositoryID != 0 {
		about.InstallationID, err = r.store.InstallationOf(ctx, about.RepositoryID)
		if err != nil {
			return fmt.Errorf("looking up the installation: %w", store.Obsolete(err))
		}
	}
	if about.InstallationID == 0 {
		return work()
	}

	line := jobs.LineFor(row.Queue, about.InstallationID, jobs.ForWorker)
	running := r.atWork.add(line, 1)
	defer r.atWork.add(line, -1)
	if running >= min(crowd, queues[row.Queue].MaxWorkers) {
		if err := r.store.Jobs().ParkCrowd(ctx, row.Queue, about.InstallationID); err != nil {
			return fmt.Errorf("parking the installation's other jobs: %w", err)
		}
		defer r.leave(ctx, row, line)
	}
	r.giveWay(ctx, about.InstallationID)
	return work()
}

// giveWay holds a job back while its installation's deliveries pour in, for two seconds at most. A job
// loses nothing by waiting, but GitHub does not send again what went unanswered. Any steady share for
// the workers would cost a slow machine far more of its rate than a fast one.
func (r *runner) giveWay(ctx context.Context, installationID int64) {
	deadline := time.Now().Add(2 * time.Second)
	for r.inbox.IsBursting(installationID) && time.Now().Before(deadline) && ctx.Err() == nil {
		time.Sleep(50 * time.Millisecond)
	}
}

// lineOf returns the line in which a job is to wait, or "" if it waits alone. It keeps its
// place in a narrower one: all who stand behind it there would have to wait too.
func lineOf(row *rivertype.JobRow, wait pace.InLine) jobs.Line {
	if wait.For == nil {
		return ""
	}
	line := jobs.LineFor(row.Queue, wait.InstallationID, wait.For...)
	if present := metadataOf(row).Line; present.Within(line) {
		return present
	}
	return line
}

// putOff has a job run again after a wait or, if others are ahead of it in a line, after them.
func (r *runner) putOff(ctx context.Context, row *rivertype.JobRow, args river.JobArgs, turn pace.InLine) error {
	present, line, wait := metadataOf(row).Line, lineOf(row, turn), time.Duration(turn.Wait)
	if r.redundant(ctx, row, args, turn) {
		r.leave(ctx, row, present)
		return nil
	}
	if present != line {
		r.leave(ctx, row, present)
	}
	if line == "" {
		return river.JobSnooze(wait + spread(row))
	}
	if first, err := r.store.Jobs().Join(ctx, row.ID, line, wait); err == nil && !first {
		return river.JobSnooze(jobs.Parked)
	}
	return river.JobSnooze(wait)
}

// leave takes a job out of a line, if there is one, and calls the next.
func (r *runner) leave(ctx context.Context, row *rivertype.JobRow, line jobs.Line) {
	if line != "" {
		_ = r.store.Jobs().Leave(ctx, row.ID, line) // If that fails, watch finds the line stalled.
	}
}

// redundant reports whether a job that has to wait can leave its work to an earlier one that
// waits too. Otherwise a long wait for GitHub would gather many jobs for each issue.
func (r *runner) redundant(ctx context.Context, row *rivertype.JobRow, args river.JobArgs, turn pace.InLine) bool {
	job, reconciles := args.(jobs.Reconcile)
	if !reconciles || job.Reread {
		return false
	}
	// No write has a shorter wait than one in the live queue's line.
	liveWrites := jobs.LineFor(jobs.LiveQueue, turn.InstallationID, pace.ForWrites()...)
	covered, _ := r.store.Jobs().Covered(ctx, row, job, time.Duration(turn.Wait)+maxSpread, lineOf(row, turn), liveWrites) // In doubt, the job stays.
	return covered
}

const maxSpread = 4 * time.Second

// spread is extra time that grows with each snooze, so that jobs which wait long for a lock do not keep the workers busy.
func spread(job *rivertype.JobRow) time.Duration {
	limit := min(time.Duration(metadataOf(job).Snoozes)*40*time.Millisecond, maxSpread)
	return rand.N(limit + 1) //nolint:gosec // Jitter needs no secrecy.
}
