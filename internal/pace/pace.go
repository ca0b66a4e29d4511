// Package pace keeps the service's calls to GitHub within the limits: GitHub's rate
// limits, the interval between writes, and the hourly cap.
//
// The limits are kept in PostgreSQL, so all replicas share them. A job that is over
// a limit does not sleep, which would hold up a worker. It returns a [Wait] error,
// and the queue runs it again later. Where many jobs can wait for the same thing, the
// error is an [InLine], and they are run one after another.
package pace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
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

// Perform makes a write that needs no record besides the log's, if it is the repository's turn.
func (p *Pacer) Perform(ctx context.Context, db *store.Locked, repo store.Repository, a store.Action, send func() error) error {
	if err := p.AwaitTurn(ctx, db, repo, a); err != nil {
		return err
	}
	a, err := p.Begin(ctx, db.DB, repo, a)
	if err != nil {
		return err
	}
	failure := send()
	ctx, cancel := Afterwards(ctx)
	defer cancel()
	return errors.Join(failure, p.End(ctx, db.DB, repo, a, failure))
}

// Begin logs a write whose turn it is, and returns its entry. Every write goes through here.
func (p *Pacer) Begin(ctx context.Context, db store.DB, repo store.Repository, a store.Action) (store.Action, error) {
	// The switch may have been thrown since the job began.
	paused, err := db.Paused(ctx)
	if err != nil {
		return a, fmt.Errorf("checking for a pause: %w", err)
	}
	if paused {
		return a, LockWait
	}
	a.ID, err = db.BeginAction(ctx, repo, a, p.limits)
	if err != nil {
		return a, fmt.Errorf("logging the write: %w", err)
	}
	return a, nil
}

// End logs the outcome of that write, which failed if failure is not nil.
func (p *Pacer) End(ctx context.Context, db store.DB, repo store.Repository, a store.Action, failure error) error {
	a.Outcome = outcomeOf(failure)
	if failure != nil {
		a.Error = failure.Error()
	}
	p.writes.WithLabelValues(string(a.Kind), string(a.Outcome)).Inc()
	p.log.Info("write", "repo", repo.Name, "number", a.Number, "kind", a.Kind, "outcome", a.Outcome, "cause", a.Cause, "delivery", store.DeliveryIn(a.Cause))
	if err := db.EndAction(ctx, a, p.limits); err != nil {
		return fmt.Errorf("logging the write's outcome: %w", err)
	}
	return nil
}

// Afterwards returns the context for End. An outcome is worth recording even if the job's time is up.
func Afterwards(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
}

func outcomeOf(err error) store.WriteOutcome {
	switch {
	case err == nil:
		return store.Done
	case github.HadNoEffect(err):
		return store.Refused
	}
	return store.Unknown
}

// Turn takes the lock that makes an installation's writes serial, and returns how long it
// is until a write is within every limit. With no wait, the write may be made.
func (p *Pacer) Turn(ctx context.Context, db *store.Locked, repo store.Repository, a store.Action) (InLine, error) {
	err := db.LockWrites(ctx, repo.InstallationID)
	busy := errors.Is(err, store.ErrBusy)
	if err != nil && !busy {
		return InLine{}, fmt.Errorf("locking the installation's writes: %w", err)
	}
	quotas := quotasOf(a, repo.ID, 0, p.limits.HourlyCap)
	if own := repo.Settings().HourlyCap; own > 0 {
		quotas = append(quotas, quotasOf(a, repo.ID, repo.ID, own)...)
	}
	next, err := db.WriteWait(ctx, repo.InstallationID, quotas...)
	if err != nil {
		return InLine{}, fmt.Errorf("counting the hour's writes: %w", err)
	}
	if busy {
		next.Wait = max(next.Wait, time.Duration(LockWait))
	}
	return InLine{Wait(next.Wait), repo.InstallationID, writeLine(repo, a, next.Spent)}, nil
}

// writeLine names what a write waits for. One whose own share is used up stands apart from the
// installation's other writes, so that it does not hold them up.
func writeLine(repo store.Repository, a store.Action, spent []store.Quota) []string {
	line := ForWrites()
	if a.Bulk {
		line = []string{forCalls, "bulk writes"}
	}
	switch {
	case slices.ContainsFunc(spent, func(q store.Quota) bool { return q.Number != 0 }):
		return append(line, fmt.Sprint(repo.ID), a.Person, fmt.Sprint(a.Number))
	case slices.ContainsFunc(spent, func(q store.Quota) bool { return q.Person != "" }):
		return append(line, fmt.Sprint(repo.ID), a.Person)
	case slices.ContainsFunc(spent, func(q store.Quota) bool { return q.RepositoryID != 0 }):
		return append(line, fmt.Sprint(repo.ID))
	}
	return line
}

// AwaitTurn is Turn for a job that has nothing else to do meanwhile.
func (p *Pacer) AwaitTurn(ctx context.Context, db *store.Locked, repo store.Repository, a store.Action) error {
	turn, err := p.Turn(ctx, db, repo, a)
	if err == nil && turn.Wait > 0 {
		return turn
	}
	return err
}

// quotasOf returns the parts of an hourly cap that a write counts against. The cap is
// that of the repository capped or, for 0, of the whole installation.
func quotasOf(a store.Action, repositoryID, capped int64, hourlyCap int) []store.Quota {
	shares := policy.SharesOf(hourlyCap)
	quotas := []store.Quota{{Most: hourlyCap, RepositoryID: capped}}
	if a.Bulk {
		quotas[0].Most = shares.Bulk
	}
	if a.Number != 0 {
		quotas = append(quotas, store.Quota{Most: shares.Issue, RepositoryID: repositoryID, Number: a.Number})
	}
	if a.Person != "" {
		quotas = append(quotas, store.Quota{Most: shares.Person, RepositoryID: capped, Person: a.Person})
	}
	return quotas
}

// ObeyLimit turns a rate limit into a wait for every job of the installation, on
// every replica. It returns any other error as it is.
func (p *Pacer) ObeyLimit(ctx context.Context, db store.DB, repo store.Repository, err error) error {
	limit, ok := errors.AsType[*github.RateLimitError](err)
	if !ok {
		return err
	}
	if limit.OfGraphQL { // Most jobs need only REST, which has a limit of its own.
		return InLine{Wait(cmp.Or(limit.Wait, time.Minute)), repo.InstallationID, []string{"graphql"}}
	}
	repo.LimitedFor, err = db.Limit(ctx, repo.InstallationID, limit.Wait)
	if err != nil {
		return fmt.Errorf("recording a rate limit: %w", err)
	}
	p.log.Warn("rate limited", "installation", repo.InstallationID, "wait", repo.LimitedFor.Round(time.Second).String())
	return AwaitLimit(repo)
}
