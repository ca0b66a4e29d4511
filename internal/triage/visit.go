package triage

import (
	"context"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A visit is one run of Reconcile, while it holds the issue's lock.
type visit struct {
	*Triager

	db    *store.Locked
	ref   store.IssueRef
	cause string

	issue    store.Issue
	decision *classify.Decision
	state
}

// decide judges the stored text, and loads the record of what the issue shows.
func (v *visit) decide(ctx context.Context) (err error) {
	if v.issue, err = v.db.Issue(ctx, v.ref); err != nil {
		return err
	}
	signatures, err := v.catalogInForce(ctx, v.db.DB)
	if err != nil {
		return err
	}
	filed := classify.Issue{Repo: v.issue.Source.Repo, Number: v.ref.Number, CreatedAt: v.issue.Thread.CreatedAt}
	v.decision = classify.Match(signatures, filed, report.Parse(v.issue.Source))
	if err := v.db.Tx(ctx, func(tx store.DB) error { return v.link(ctx, tx) }); err != nil {
		return err
	}

	v.writable = !v.issue.Gone && !v.issue.Thread.Locked
	v.welcome = v.issue.Watched && !v.issue.Thread.Closed()
	if v.labels, err = v.db.Labels(ctx, v.ref); err != nil {
		return err
	}
	v.reply, err = v.db.Reply(ctx, v.ref)
	return err
}

// link completes and stores the decision, and queues the issues that it bears
// on. It holds the repository's lock, so it is short and never calls GitHub.
func (v *visit) link(ctx context.Context, tx store.DB) error {
	if err := tx.LockRepository(ctx, v.ref.RepositoryID); err != nil {
		return err
	}
	candidates, err := tx.Candidates(ctx, v.issue, v.decision)
	if err != nil {
		return err
	}
	v.decision.Link(candidates)
	v.want = advice.For(v.decision)

	affected, err := tx.SaveDecision(ctx, v.issue, v.decision, explain.NewRecord(v.decision, v.want))
	if err != nil {
		return err
	}
	jobs := make([]river.JobArgs, len(affected))
	for i, ref := range affected {
		jobs[i] = store.ReconcileJob{IssueRef: ref, Cause: fmt.Sprintf("#%d changed", v.ref.Number)}
	}
	return tx.Enqueue(ctx, store.BulkQueue, jobs...)
}

// catchUp looks at the issue on GitHub and makes the writes that are still due,
// as far as the pace allows.
func (v *visit) catchUp(ctx context.Context) error {
	if err := v.awaitTurn(ctx); err != nil {
		return err
	}
	if err := v.observe(ctx); err != nil {
		return err
	}
	for _, w := range v.plan() {
		if err := v.awaitTurn(ctx); err != nil {
			return err
		}
		if err := v.perform(ctx, w); err != nil {
			return err
		}
	}
	if v.writable && v.reply.Unanswered > 0 {
		return notYet(max(time.Until(v.reply.UnsureUntil), 0))
	}
	return nil
}

func (v *visit) awaitTurn(ctx context.Context) error {
	wait, err := v.db.WriteWait(ctx, v.issue.InstallationID, v.config.Pace)
	if err == nil && wait > 0 {
		return notYet(wait)
	}
	return err
}

// pause holds back every job of the installation, on every replica.
func (v *visit) pause(ctx context.Context, limit *github.RateLimitError) error {
	wait, err := v.db.Pause(ctx, v.issue.InstallationID, limit.Wait)
	if err != nil {
		return err
	}
	v.log.Warn("rate limited", "installation", v.issue.InstallationID, "wait", wait.Round(time.Second).String())
	return notYet(wait)
}

func (v *visit) github() *github.Client { return v.app.Installation(v.issue.InstallationID) }
