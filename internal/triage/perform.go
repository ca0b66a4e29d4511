package triage

import (
	"context"
	"errors"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// An attempt is one write to GitHub, with its bookkeeping. Each step but send
// may be nil.
type attempt struct {
	store.Action

	// backfill is set for a write that can wait, and so leaves room for others.
	backfill bool
	// intend records what may be about to happen. If the call gets no answer,
	// that record stands until a look at GitHub settles it.
	intend step
	send   func(context.Context) error
	// done records the effect, and refused takes the intent back.
	done, refused step
}

// A step is bookkeeping, done in the transaction that writes the action log.
type step func(context.Context, store.DB) error

// perform makes a write, if it is the repository's turn. Every write goes through
// here. The caller holds the lock on writes.
func (t *Triager) perform(ctx context.Context, db *store.Locked, repo store.Repository, a attempt) error {
	if err := t.awaitTurn(ctx, db, repo, a.backfill); err != nil {
		return err
	}
	// The switch may have been thrown since the job began.
	if paused, err := db.Paused(ctx); err != nil {
		return err
	} else if paused {
		return lockWait
	}
	var id int64
	err := db.Tx(ctx, func(tx store.DB) (err error) {
		if id, err = tx.BeginAction(ctx, repo, a.Action, t.config.Pace); err != nil || a.intend == nil {
			return err
		}
		return a.intend(ctx, tx)
	})
	if err != nil {
		return err
	}

	failure := a.send(ctx)
	if a.Outcome = outcomeOf(failure); failure != nil {
		a.Error = failure.Error()
	}
	t.writes.WithLabelValues(string(a.Kind), string(a.Outcome)).Inc()
	t.log.Info("write", "repo", repo.Name, "number", a.Number, "kind", a.Kind, "outcome", a.Outcome, "cause", a.Cause, "delivery", deliveryIn(a.Cause))

	// The outcome is worth recording even if the job's time is up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	return errors.Join(failure, db.Tx(ctx, func(tx store.DB) error {
		switch err := tx.EndAction(ctx, id, a.Action, t.config.Pace); {
		case err == nil && a.Outcome == store.Done && a.done != nil:
			return a.done(ctx, tx)
		case err == nil && a.Outcome == store.Refused && a.refused != nil:
			return a.refused(ctx, tx)
		default:
			return err
		}
	}))
}

func outcomeOf(err error) store.Outcome {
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

func (t *Triager) awaitTurn(ctx context.Context, db *store.Locked, repo store.Repository, backfill bool) error {
	pace, ownCap := t.config.Pace, repo.Settings().HourlyCap
	if backfill {
		// Half of each cap is kept for new issues.
		pace.HourlyCap, ownCap = (pace.HourlyCap+1)/2, (ownCap+1)/2
	}
	wait, err := db.WriteWait(ctx, repo, pace, ownCap)
	if err == nil && wait > 0 {
		return notYet(wait)
	}
	return err
}

// obeyLimit turns a rate limit into a wait for every job of the installation, on
// every replica. It returns any other error as it is.
func (t *Triager) obeyLimit(ctx context.Context, db store.DB, repo store.Repository, err error) error {
	limit, ok := errors.AsType[*github.RateLimitError](err)
	if !ok {
		return err
	}
	wait, err := db.Limit(ctx, repo.InstallationID, limit.Wait)
	if err != nil {
		return err
	}
	t.log.Warn("rate limited", "installation", repo.InstallationID, "wait", wait.Round(time.Second).String())
	return notYet(wait)
}

// awaitLimit asks for the job to wait while the installation is rate limited.
func awaitLimit(repo store.Repository) error {
	if repo.LimitedFor > 0 {
		return notYet(repo.LimitedFor)
	}
	return nil
}
