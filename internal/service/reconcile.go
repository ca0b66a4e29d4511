package service

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/ingest"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// reconcile runs the reconciler on an issue, while it holds that issue's lock.
func (r *runner) reconcile(ctx context.Context, queue string, job jobs.Reconcile) error {
	db, err := r.store.LockIssue(ctx, job.IssueRef)
	if err != nil {
		return err
	}
	defer db.Release(ctx)
	repo, err := db.Repository(ctx, job.RepositoryID)
	if err != nil {
		return err
	}
	signatures, err := r.catalogs.InForce(ctx, db.DB)
	if err != nil {
		return err
	}
	state := &issueState{runner: r, locked: db, db: db.DB, job: job, bulk: queue != jobs.LiveQueue}
	wait, err := triage.Reconcile(ctx, triage.Run{
		State: state, GitHub: limitedClient{r.app.Installation(repo.InstallationID), state.awaitTurn},
		Catalog: repo.Catalog(signatures), Clock: time.Now, Settle: r.settle, KnownLabels: &r.knownLabels,
		CanDraft: func(ctx context.Context, d *classify.Decision, login string) error {
			return r.catalogs.CanPropose(ctx, db.DB, repo, d, login)
		},
		Refresh: job.Reread, RefreshLabels: job.RereadLabels, DecideOnly: job.Quiet,
	})
	if err == nil && wait > 0 {
		return pace.Wait(wait)
	}
	return r.pacer.ObeyLimit(ctx, db.DB, repo, err)
}

// relink passes on the edits of prose since it last ran. An original that is edited six
// times meanwhile then costs each of its duplicates one job, and not six.
func (r *runner) relink(ctx context.Context, _ jobs.Relink) error {
	return r.store.Tx(ctx, func(tx store.DB) error {
		affected, err := tx.TakeReworded(ctx)
		if err != nil {
			return err
		}
		return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconciles(jobs.Reconcile{Cause: "an earlier issue was reworded"}, affected)...)
	})
}

// A limitedClient holds back the calls that the reconciler can make without a refresh, which
// waits for its turn itself.
type limitedClient struct {
	*github.Client

	awaitTurn func(context.Context) error
}

func (c limitedClient) CanTriage(ctx context.Context, repo, login string) (bool, error) {
	if err := c.awaitTurn(ctx); err != nil {
		return false, err
	}
	return c.Client.CanTriage(ctx, repo, login)
}

func (c limitedClient) Closing(ctx context.Context, issue github.IssueName, asDuplicate bool) (github.Closing, error) {
	if err := c.awaitTurn(ctx); err != nil {
		return github.Closing{}, err
	}
	return c.Client.Closing(ctx, issue, asDuplicate)
}

func (c limitedClient) TagContains(ctx context.Context, repo, tag, commit string) (bool, error) {
	if err := c.awaitTurn(ctx); err != nil {
		return false, err
	}
	return c.Client.TagContains(ctx, repo, tag, commit)
}

// An issueState is [triage.State] in PostgreSQL.
type issueState struct {
	*runner

	locked *store.Locked
	// db is the locked connection or, during Save, its transaction.
	db  store.DB
	job jobs.Reconcile
	// bulk is set if the job is one of many, as after a catalog change or an outage.
	bulk bool
	// listed is set once this run has asked for the releases to be listed.
	listed bool
	// hadTurn is set once an import's job has asked for its turn.
	hadTurn bool
	// issue is as it was loaded, with the record of the bot's writes as it was last saved.
	issue store.StoredIssue
}

func (s *issueState) Load(ctx context.Context) (_ triage.Snapshot, err error) {
	s.issue, err = s.db.Issue(ctx, s.job.IssueRef)
	return s.issue.Snapshot, err
}

// awaitTurn asks for the job to wait out a rate limit or, for an import, to keep to its pace.
// That is one turn for each run, so that a run which needs several calls gets anywhere.
func (s *issueState) awaitTurn(ctx context.Context) error {
	if !ingest.ReadsInBulk(s.job) || s.hadTurn {
		return pace.AwaitLimit(s.issue.Repository)
	}
	s.hadTurn = true
	return s.ingester.AwaitImportTurn(ctx, s.db, s.issue.Repository)
}

func (s *issueState) Refresh(ctx context.Context) (triage.Live, error) {
	if err := s.awaitTurn(ctx); err != nil {
		return triage.Live{}, err
	}
	return s.ingester.Fetch(ctx, s.db, s.issue)
}

func (s *issueState) Neighbour(ctx context.Context, number int) (triage.Neighbour, error) {
	return s.ingester.Neighbour(ctx, s.db, s.issue, number)
}

func (s *issueState) Candidates(ctx context.Context, d *classify.Decision) ([]classify.Candidate, error) {
	return s.db.Tracker(s.job.RepositoryID).Candidates(ctx, d)
}

func (s *issueState) Evidence(ctx context.Context, own learn.Evidence) (triage.OtherEvidence, error) {
	return s.db.Tracker(s.job.RepositoryID).Evidence(ctx, own)
}

func (s *issueState) Save(ctx context.Context, decide func() (triage.Outcome, error)) error {
	defer func() { s.db = s.locked.DB }()
	return s.locked.Tx(ctx, func(tx store.DB) error {
		if err := tx.LockRepository(ctx, s.job.RepositoryID); err != nil {
			return err
		}
		s.db = tx
		o, err := decide()
		if err != nil {
			return err
		}
		affected, err := tx.SaveOutcome(ctx, s.issue, o)
		if err != nil {
			return err
		}
		s.issue.Bot, s.issue.Profile = o.Bot, o.Decision.Profile()
		next := jobs.Reconciles(jobs.Reconcile{Cause: fmt.Sprintf("#%d changed", s.job.Number)}, affected)
		// Whether a fix has been released depends on an up-to-date list.
		commit := o.Answers.Closing.Closer.Commit
		merged, announced := commit != "" && commit != s.issue.Answers.Closing.Closer.Commit, time.Since(o.Decision.Learned.UnlistedSince) < time.Hour
		if (merged || announced) && !ingest.ReadsInBulk(s.job) && !s.listed {
			s.listed = true
			next = append(next, jobs.Releases{RepositoryID: s.job.RepositoryID})
		}
		s.issue.Answers = o.Answers
		if c := o.Command; c != nil && c.UnreadOriginal != 0 {
			next = append(next, jobs.Reconcile{IssueRef: github.IssueRef{RepositoryID: s.job.RepositoryID, Number: c.UnreadOriginal}, Cause: s.job.Cause, Quiet: true, Reread: true})
		}
		if c := o.Command; c != nil && c.Draft {
			next = append(next, jobs.Propose{
				IssueRef: s.job.IssueRef, Original: o.Decision.Bug.Original,
				CommentID: c.CommentID, RequestID: c.RequestID, Person: c.Author.Login, Cause: s.job.Cause,
			})
		}
		return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, next...)
	})
}

func (s *issueState) Wait(ctx context.Context, w policy.Write) (time.Duration, error) {
	return s.pacer.Turn(ctx, s.locked, s.issue.Repository, s.action(w))
}

func (s *issueState) Perform(ctx context.Context, w policy.Write, record policy.BotState, send func(context.Context) (policy.BotState, error)) error {
	return s.pacer.Perform(ctx, s.locked, s.issue.Repository, pace.Attempt{
		Action: s.action(w),
		Send: func(ctx context.Context) (err error) {
			record, err = send(ctx)
			return err
		},
		Record: func(ctx context.Context, tx store.DB) error {
			if w.Withdraws != "" {
				if err := tx.ForgetWorkaround(ctx, s.job.IssueRef, w.Withdraws); err != nil {
					return fmt.Errorf("taking a workaround out of the log: %w", err)
				}
			}
			was := s.issue.Bot
			s.issue.Bot = record
			return tx.SaveBotState(ctx, s.job.IssueRef, was, record)
		},
	})
}

func (s *issueState) action(w policy.Write) store.Action {
	return store.Action{
		Number: s.job.Number, Kind: w.Kind, Cause: s.job.Cause, Person: w.Person, Bulk: s.bulk || w.Person == "",
		Detail: cmp.Or(w.Body+strings.Join(w.Labels, ", "), fmt.Sprint("comment ", w.CommentID)),
	}
}
