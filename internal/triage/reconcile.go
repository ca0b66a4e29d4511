package triage

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/ingest"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A visit is one run of Reconcile, while it holds the issue's lock.
type visit struct {
	*Triager
	state

	db  *store.Locked
	job store.ReconcileJob
	ref store.IssueRef

	issue    store.Issue
	settings settings.Settings
	decision *classify.Decision
	advice   advice.Advice
}

// Reconcile makes an issue's labels and comment agree with its current text.
// It is safe to run any number of times.
func (t *Triager) Reconcile(ctx context.Context, job store.ReconcileJob) error {
	if err := t.awaitStart(ctx, job); err != nil {
		return err
	}
	db, err := t.store.LockIssue(ctx, job.IssueRef)
	if err != nil {
		return err
	}
	defer db.Release(ctx)

	v := &visit{Triager: t, state: state{now: time.Now()}, db: db, job: job, ref: job.IssueRef}
	if err := v.decide(ctx); err != nil {
		return err
	}
	if job.Reread {
		if err := v.reread(ctx); err != nil {
			return t.pacer.ObeyLimit(ctx, db.DB, v.issue.Repository, err)
		}
	}
	if job.Quiet {
		return v.db.SetHold(ctx, v.ref, v.hold())
	}
	if job.Upkeep() && v.issue.Thread.Closed() {
		hold := v.hold()
		if hold == store.Queued || hold == store.Paused {
			hold = store.History
		}
		return v.db.SetHold(ctx, v.ref, hold)
	}
	if v.concernsGitHub() {
		if err := v.act(ctx); err != nil {
			return t.pacer.ObeyLimit(ctx, db.DB, v.issue.Repository, errors.Join(err, v.db.SetHold(ctx, v.ref, v.hold())))
		}
	}
	return v.conclude(ctx)
}

// awaitStart asks for a job to wait for the recovery or the import that it is part of.
func (t *Triager) awaitStart(ctx context.Context, job store.ReconcileJob) error {
	switch {
	case job.Late:
		return ingest.AwaitRecovery(ctx, t.store.DB)
	case job.Cause == ingest.ImportCause && job.Reread:
		repo, err := t.store.Repository(ctx, job.RepositoryID)
		if err != nil {
			return err
		}
		return t.ingester.AwaitImportTurn(ctx, repo)
	}
	return nil
}

// reread fetches the issue's comments, unless it is out of reach.
func (v *visit) reread(ctx context.Context) error {
	if v.issue.Gone || v.issue.Repository.Suspended {
		return nil
	}
	if err := pace.AwaitLimit(v.issue.Repository); err != nil {
		return err
	}
	return v.observeComments(ctx)
}

// concernsGitHub reports whether any settings at all could call for a write.
// Until that is so, not even the settings are fetched.
func (v *visit) concernsGitHub() bool {
	if v.issue.Gone || v.issue.Repository.Suspended {
		return false
	}
	s := v.situation()
	s.settings, s.issue.Repository.Paused = settings.Default(), false
	s.settings.HoldLabels = nil
	return len(v.orders) > 0 || v.due(s.permit())
}

// act carries out commands, looks at the issue on GitHub and makes the writes
// that are due, as far as the pace allows.
func (v *visit) act(ctx context.Context) error {
	if err := v.prepareRepository(ctx); err != nil {
		return err
	}
	if err := v.obey(ctx); err != nil {
		return err
	}
	if !v.due(v.permit()) {
		return nil
	}
	// If this job is killed, whichever comes next must know that writes were owed.
	if err := v.db.SetHold(ctx, v.ref, v.hold()); err != nil {
		return err
	}
	if err := v.db.LockWrites(ctx, v.issue.Repository.InstallationID); err != nil {
		return err
	}
	if err := v.pacer.AwaitTurn(ctx, v.db, v.issue.Repository, v.backfill()); err != nil {
		return err
	}
	if err := v.observe(ctx); err != nil {
		return err
	}
	for _, w := range v.plan(v.permit()) {
		if err := v.write(ctx, w); err != nil {
			return err
		}
	}
	if err := v.recall(ctx); err != nil || !v.unsure(v.permit()) {
		return err
	}
	return pace.Wait(max(time.Until(v.reply.UnsureUntil), 0))
}

// prepareRepository makes sure of the settings. For a repository whose
// installation was never announced, it also starts the import.
func (v *visit) prepareRepository(ctx context.Context) error {
	repo := v.issue.Repository
	if !repo.SettingsStale {
		return nil
	}
	if err := v.ingester.ReadSettings(ctx, v.db.DB, repo); err != nil {
		return err
	}
	if err := v.db.StartImport(ctx, repo.ID, false); err != nil {
		return err
	}
	return v.decide(ctx)
}

// conclude records what was not permitted, so that it is not done later either.
func (v *visit) conclude(ctx context.Context) error {
	may, hold := v.permit(), v.hold()
	return v.db.Tx(ctx, func(tx store.DB) error {
		for _, o := range v.orders {
			if !may.respond && o.Commands == nil {
				if err := tx.SetResponse(ctx, o.CommentID, false, ""); err != nil {
					return err
				}
			}
		}
		if hold != "" && may.withholdBy != "" {
			if err := tx.SetWithheldBy(ctx, v.ref, may.withholdBy); err != nil {
				return err
			}
		}
		if v.issue.Approval.Digest != "" {
			if err := tx.EndApproval(ctx, v.ref, v.issue.Approval.Digest); err != nil {
				return err
			}
		}
		if hold != "" && may.withhold != "" {
			if err := tx.SetWithheld(ctx, v.ref, may.withhold); err != nil {
				return err
			}
		}
		return tx.SetHold(ctx, v.ref, hold)
	})
}

func (v *visit) situation() situation {
	digest := v.issue.Approval.Digest
	s := situation{issue: v.issue, settings: v.settings, approved: digest == store.NextAdvice || digest == v.advice.Digest()}
	s.stale = v.now.Sub(v.issue.NewsAt) > ingest.LookBack
	if signature := v.decision.Signature(); signature != nil {
		s.signature = signature.ID
	}
	return s
}

// backfill reports whether the issue is one of many: of a list that was applied, or of
// those that another change bears on.
func (v *visit) backfill() bool {
	return v.job.Upkeep() || v.issue.Approval.Digest != "" && !v.issue.Approval.Commanded
}

func (v *visit) permit() permit { return v.situation().permit() }

// hold returns why the issue does not show its decision, if it does not.
func (v *visit) hold() store.Hold {
	shown := func(may permit) bool { return len(slices.Concat(v.planComment(may), v.planLabels(may))) == 0 }
	switch may := v.permit(); {
	case v.issue.Gone || shown(everything):
		return ""
	case shown(may):
		return may.hold
	}
	return store.Queued
}
