// Package pace keeps the service's calls to GitHub within the limits: GitHub's rate
// limits, the interval between writes, and the hourly cap.
//
// The limits are kept in PostgreSQL, so all replicas share them. A job that is over
// a limit does not sleep, which would hold up a worker. It returns a [Wait] error,
// and the queue runs it again later.
package pace

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Pacer makes the service's writes, and logs each.
type Pacer struct {
	limits store.Pace
	log    *slog.Logger
	writes *prometheus.CounterVec
}

// New returns a Pacer that gives each installation the same limits.
func New(limits store.Pace, log *slog.Logger, metrics prometheus.Registerer) *Pacer {
	return &Pacer{limits, log, promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "dejaplan_writes_total", Help: "Writes to GitHub, by kind and outcome.",
	}, []string{"kind", "outcome"})}
}

// An Attempt is one write to GitHub, with its bookkeeping. Each step but Send
// may be nil.
type Attempt struct {
	store.Action

	// Backfill is set for a write that can wait, and so leaves room for others.
	Backfill bool
	// Intend records what may be about to happen. If the call gets no answer,
	// that record stands until a look at GitHub settles it.
	Intend Step
	Send   func(context.Context) error
	// Done records the effect, and Refused takes the intent back.
	Done, Refused Step
}

// A Step is bookkeeping, done in the transaction that writes the action log.
type Step func(context.Context, store.DB) error

// Perform makes a write, if it is the repository's turn. Every write goes through
// here. The caller holds the lock on writes.
func (p *Pacer) Perform(ctx context.Context, db *store.Locked, repo store.Repository, a Attempt) error {
	if err := p.AwaitTurn(ctx, db, repo, a.Backfill); err != nil {
		return err
	}
	// The switch may have been thrown since the job began.
	if paused, err := db.Paused(ctx); err != nil {
		return err
	} else if paused {
		return LockWait
	}
	var id int64
	err := db.Tx(ctx, func(tx store.DB) (err error) {
		if id, err = tx.BeginAction(ctx, repo, a.Action, p.limits); err != nil || a.Intend == nil {
			return err
		}
		return a.Intend(ctx, tx)
	})
	if err != nil {
		return err
	}

	failure := a.Send(ctx)
	if a.Outcome = OutcomeOf(failure); failure != nil {
		a.Error = failure.Error()
	}
	p.writes.WithLabelValues(string(a.Kind), string(a.Outcome)).Inc()
	p.log.Info("write", "repo", repo.Name, "number", a.Number, "kind", a.Kind, "outcome", a.Outcome, "cause", a.Cause, "delivery", store.DeliveryIn(a.Cause))

	// The outcome is worth recording even if the job's time is up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	return errors.Join(failure, db.Tx(ctx, func(tx store.DB) error {
		switch err := tx.EndAction(ctx, id, a.Action, p.limits); {
		case err == nil && a.Outcome == store.Done && a.Done != nil:
			return a.Done(ctx, tx)
		case err == nil && a.Outcome == store.Refused && a.Refused != nil:
			return a.Refused(ctx, tx)
		default:
			return err
		}
	}))
}

// OutcomeOf tells from the error of a call whether it took effect.
func OutcomeOf(err error) store.Outcome {
	_, refused := errors.AsType[*github.Error](err)
	_, limited := errors.AsType[*github.RateLimitError](err)
	switch {
	case err == nil:
		return store.Done
	case refused || limited:
		return store.Refused
	}
	return store.Unknown
}

// AwaitTurn asks for the job to wait until the repository may be written to.
func (p *Pacer) AwaitTurn(ctx context.Context, db *store.Locked, repo store.Repository, backfill bool) error {
	limits, ownCap := p.limits, repo.Settings().HourlyCap
	if backfill {
		// Half of each cap is kept for new issues.
		limits.HourlyCap, ownCap = (limits.HourlyCap+1)/2, (ownCap+1)/2
	}
	wait, err := db.WriteWait(ctx, repo, limits, ownCap)
	if err == nil && wait > 0 {
		return Wait(wait)
	}
	return err
}

// ObeyLimit turns a rate limit into a wait for every job of the installation, on
// every replica. It returns any other error as it is.
func (p *Pacer) ObeyLimit(ctx context.Context, db store.DB, repo store.Repository, err error) error {
	limit, ok := errors.AsType[*github.RateLimitError](err)
	if !ok {
		return err
	}
	wait, err := db.Limit(ctx, repo.InstallationID, limit.Wait)
	if err != nil {
		return err
	}
	p.log.Warn("rate limited", "installation", repo.InstallationID, "wait", wait.Round(time.Second).String())
	return Wait(wait)
}

// AwaitLimit asks for the job to wait while the installation is rate limited.
func AwaitLimit(repo store.Repository) error {
	if repo.LimitedFor > 0 {
		return Wait(repo.LimitedFor)
	}
	return nil
}

// WaitOut turns a rate limit into a wait for this job alone.
func WaitOut(err error) error {
	if limit, ok := errors.AsType[*github.RateLimitError](err); ok {
		return Wait(max(limit.Wait, time.Minute))
	}
	return err
}

// A Wait error asks for the job to be run again after a while.
type Wait time.Duration

func (w Wait) Error() string { return fmt.Sprint("not for another ", time.Duration(w)) }

// LockWait is how long a job steps aside for another that holds a lock.
const LockWait = Wait(100 * time.Millisecond)

// WorkBudget is how long a job may go on starting more of the same work.
const WorkBudget = 5 * time.Second
