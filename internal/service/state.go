package service

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/action/timeline"
	"github.com/dejaplan/dejaplan/internal/catalog"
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

// An issueState is [triage.State] in PostgreSQL.
type issueState struct {
	*runner

	locked *store.Locked
	// db is the locked connection or, between Lock and Save, its transaction.
	db      store.DB
	commit  func(context.Context) error
	job     jobs.Reconcile
	catalog *catalog.Catalog
	// bulk is set if the job is one of many, as after a catalog change or an outage.
	bulk bool
	// listed is set once this run has asked for the releases to be listed.
	listed bool
	// hadTurn is set once an import's job has asked for its turn.
	hadTurn bool
	// soonest is the shortest wait for a write since the last plan was saved, or nil.
	soonest *pace.InLine

	// issue is as it was last loaded or saved, and write is the one under way.
	issue store.StoredIssue
	write store.Action
	// live is what GitHub last showed of it.
	live triage.Live
}

func (r *runner) stateOf(db *store.Locked, job jobs.Reconcile, queue string) *issueState {
	return &issueState{runner: r, locked: db, db: db.DB, job: job, bulk: queue != jobs.LiveQueue}
}

func (s *issueState) Load(ctx context.Context) (triage.Snapshot, error) {
	issue, err := s.db.Issue(ctx, s.job.IssueRef)
	if err != nil {
		return triage.Snapshot{}, store.Obsolete(err)
	}
	s.issue = issue
	return issue.Snapshot, nil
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
	live, err := s.ingester.Fetch(ctx, s.db, s.issue)
	s.live = live
	if err == nil && ingest.ByAction(live.BotComments) && !s.job.Quiet {
		err = ingest.LeaveToTakeover(ctx, s.db, s.issue)
	}
	takesOver := ingest.ByAction(live.BotComments) && s.issue.Bot.Comment.ID == 0
	if err != nil || !s.job.RereadLabels && !takesOver {
		return live, err
	}
	live.LabelEvents, err = s.labelEvents(ctx)
	if err != nil && !github.Withheld(err) {
		return live, fmt.Errorf("asking who changed the labels: %w", err)
	}
	return live, nil
}

// labelEvents fetches the history of the issue's labels. Those that the Action gave count as the App's.
func (s *issueState) labelEvents(ctx context.Context) ([]github.LabelEvent, error) {
	events, err := s.app.Installation(s.issue.Repository.InstallationID).LabelEvents(ctx, s.issue.Name())
	if err != nil {
		return nil, err
	}
	var comment github.Comment
	if ingest.ByAction(s.live.BotComments) {
		comment = s.live.BotComments[0]
	}
	return timeline.ReadLabels(events, comment, s.issue.Repo.Settings, s.catalog).Events, nil
}

// body returns the text to send for a comment. An edit of the Action's says that the App has taken it over.
func (s *issueState) body(w policy.Write, _ *classify.Decision) string {
	if w.Kind == policy.EditComment && ingest.ByAction(s.live.BotComments) || w.Kind == policy.EditNotice && ingest.ByAction(s.live.Notices) {
		return w.Body + timeline.TakenOver
	}
	return w.Body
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

func (s *issueState) Lock(ctx context.Context) (unlock func(), err error) {
	tx, commit, rollback, err := s.locked.Begin(ctx)
	if err != nil {
		return nil, err
	}
	s.db, s.commit = tx, commit
	unlock = func() {
		_ = rollback(ctx) // It fails only after a commit, or with the connection.
		s.db = s.locked.DB
	}
	if err := tx.LockRepository(ctx, s.job.RepositoryID); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

func (s *issueState) Save(ctx context.Context, o triage.Outcome) error {
	affected, err := s.db.SaveOutcome(ctx, s.issue, o)
	if err != nil {
		return err
	}
	// In a burst, reports are decided out of order, and each would otherwise queue the next twenty again.
	affected, err = s.db.Jobs().Unqueued(ctx, s.job.RepositoryID, affected)
	if err != nil {
		return fmt.Errorf("looking for the other issues' jobs: %w", err)
	}
	next := jobs.Reconciles(jobs.Reconcile{Cause: fmt.Sprintf("#%d changed", s.job.Number)}, affected)
	if err := s.db.Jobs().Enqueue(ctx, jobs.BulkQueue, append(next, s.jobsAfter(o)...)...); err != nil {
		return err
	}
	// Its text and its Apply stay as they were loaded, since the store compares later ones with those.
	s.issue.Bot, s.issue.Profile = o.Snapshot.Bot, o.Snapshot.Profile
	s.issue.Answers, s.issue.Commands = o.Snapshot.Answers, o.Snapshot.Commands
	s.soonest = nil
	return s.commit(ctx)
}

// jobsAfter returns the work that an outcome calls for, other than deciding the issues that depend on it.
func (s *issueState) jobsAfter(o triage.Outcome) (next []river.JobArgs) {
	// Whether a fix has been released depends on an up-to-date list.
	commit := o.Snapshot.Answers.Closing.Closer.Commit
	merged := commit != "" && commit != s.issue.Answers.Closing.Closer.Commit
	announced := time.Since(o.Learned.UnlistedSince) < time.Hour
	if (merged || announced) && !ingest.ReadsInBulk(s.job) && !s.listed {
		s.listed = true
		next = append(next, jobs.Releases{RepositoryID: s.job.RepositoryID})
	}

	c := o.Command
	if c != nil && c.UnreadOriginal != 0 {
		original := github.IssueRef{RepositoryID: s.job.RepositoryID, Number: c.UnreadOriginal}
		next = append(next, jobs.Reconcile{IssueRef: original, Cause: s.job.Cause, Quiet: true, Reread: true})
	}
	if c != nil && c.Draft {
		next = append(next, jobs.Propose{
			IssueRef: s.job.IssueRef, Original: o.Bug.Original,
			CommentID: c.CommentID, RequestID: c.RequestID, Person: c.Author.Login, Cause: s.job.Cause,
		})
	}
	return next
}

func (s *issueState) Wait(ctx context.Context, w policy.Write) (time.Duration, error) {
	turn, err := s.pacer.Turn(ctx, s.locked, s.issue.Repository, s.action(w))
	if err == nil && (s.soonest == nil || turn.Wait < s.soonest.Wait) {
		s.soonest = &turn
	}
	return time.Duration(turn.Wait), err
}

func (s *issueState) BeginWrite(ctx context.Context, w policy.Write, record policy.BotState) error {
	if err := s.pacer.AwaitTurn(ctx, s.locked, s.issue.Repository, s.action(w)); err != nil {
		return err
	}
	return s.db.Tx(ctx, func(tx store.DB) (err error) {
		if w.Withdraws != "" {
			if err := tx.ForgetWorkaround(ctx, s.job.IssueRef, w.Withdraws); err != nil {
				return fmt.Errorf("taking a workaround out of the log: %w", err)
			}
		}
		s.write, err = s.pacer.Begin(ctx, tx, s.issue.Repository, s.action(w))
		if err != nil {
			return err
		}
		return s.saveRecord(ctx, tx, record)
	})
}

func (s *issueState) EndWrite(ctx context.Context, _ policy.Write, record policy.BotState, failure error) error {
	ctx, cancel := pace.Afterwards(ctx)
	defer cancel()
	return s.db.Tx(ctx, func(tx store.DB) error {
		if err := s.pacer.End(ctx, tx, s.issue.Repository, s.write, failure); err != nil {
			return err
		}
		return s.saveRecord(ctx, tx, record)
	})
}

func (s *issueState) saveRecord(ctx context.Context, tx store.DB, record policy.BotState) error {
	was := s.issue.Bot
	s.issue.Bot = record
	return tx.SaveBotState(ctx, s.job.IssueRef, was, record)
}

func (s *issueState) action(w policy.Write) store.Action {
	return store.Action{
		Number: s.job.Number, Kind: w.Kind, Cause: s.job.Cause, Person: w.Person, Bulk: s.bulk || w.Person == "",
		Detail: cmp.Or(w.Body+strings.Join(w.Labels, ", "), fmt.Sprint("comment ", w.CommentID)),
	}
}
