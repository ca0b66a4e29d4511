package triage_test

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/triage"
	"github.com/dejaplan/dejaplan/internal/triage/statetest"
)

// This file is triage.State in memory, with as much of ingesting as that needs.

// stored is what the bot has stored about an issue.
type stored struct {
	triage.Snapshot
	// heard has its text, from the copy of some version, and followUps the place there of each of the author's comments.
	heard     triage.Heard
	version   int
	followUps map[int64]int
	// commanded are the comments whose commands have been recorded.
	commanded map[int64]bool
	// decided, candidate and claim are from the latest decision, and hold from the latest plan.
	decided   triage.Decided
	candidate classify.Candidate
	claim     feedback.Claim
	hold      policy.Hold
}

// store stores a copy of the issue, unless a newer one is stored.
func (i *issue) store(l liveIssue) {
	s := &i.stored
	if l.version <= s.version {
		return
	}
	if s.version == 0 {
		s.heard.Opening.Body = l.body
	}
	s.heard.Opening = s.heard.Opening.Changed(triage.Text{Body: l.body}, l.updatedAt)
	s.Notes = nil
	for _, c := range l.comments {
		if !c.User.IsBot() { // The only bot here is our own, whose comments are not read.
			s.Notes = append(s.Notes, triage.NotesIn(c, github.IssueName{Repo: repo, Number: i.number})...)
		}
		if _, known := s.followUps[c.ID]; !known && triage.IsFollowUp(c, author) {
			s.followUps[c.ID] = len(s.heard.FollowUps)
			s.heard.FollowUps = append(s.heard.FollowUps, triage.Revision{WrittenAt: c.CreatedAt}.Changed(triage.Text{Body: c.Body}, c.CreatedAt))
		}
	}
	s.version, s.Labels, s.UpdatedAt = l.version, l.labels, l.updatedAt
	s.Thread = classify.Thread{Number: i.number, CreatedAt: l.createdAt, ClosedAt: l.closedAt, Locked: l.locked}
}

func (i *issue) hear(c github.Comment) {
	if p, found := triage.CommandsIn(c, repo); found && !i.stored.commanded[c.ID] {
		i.stored.commanded[c.ID] = true
		i.stored.Pending = append(i.stored.Pending, p)
	}
}

func (i *issue) decline(name string) {
	label, recorded := i.stored.Bot.Labels[name]
	label.State = policy.Declined
	if !recorded {
		label.Role = i.repo.Settings.LabelNamed(name)
	}
	i.stored.Bot.Labels = maps.Collect(maps.All(i.stored.Bot.Labels))
	i.stored.Bot.Labels[name] = label
}

func (i *issue) Load(context.Context) (triage.Snapshot, error) {
	loaded := i.stored.Snapshot
	loaded.Repo, loaded.SettingsStale, loaded.Pending = i.repo, i.pushed != nil, slices.Clone(loaded.Pending)
	loaded.Hear(i.stored.heard, i.now)
	slices.SortStableFunc(loaded.Pending, func(a, b triage.PendingCommand) int { return a.SaidAt.Compare(b.SaidAt) })
	return loaded, nil
}

func (i *issue) Refresh(context.Context) (triage.Live, error) {
	i.readSettings()
	i.store(i.live)
	live := triage.Live{Labels: i.live.labels}
	for _, c := range i.live.comments {
		if isAdvice(c) {
			live.BotComments = append(live.BotComments, c)
		} else if !i.deliveriesOnly {
			i.hear(c)
		}
	}
	return live, nil
}

func (i *issue) Neighbour(_ context.Context, number int) (triage.Neighbour, error) {
	if number > len(i.issues) {
		return triage.Neighbour{}, nil
	}
	other := i.issues[number-1]
	if other.stored.version == 0 {
		other.store(other.live)
		other.queued = true
	}
	return triage.Neighbour{Exists: true, Claim: other.stored.claim, LinkedTo: other.stored.Commands.Fold().Correction.DuplicateOf}, nil
}

func (i *issue) Candidates(context.Context, *classify.Decision) (all []classify.Candidate, _ error) {
	for _, other := range i.issues {
		if c := other.stored.candidate; other.stored.version > 0 {
			c.Thread = other.stored.Thread
			all = append(all, c)
		}
	}
	return all, nil
}

func (i *issue) Evidence(_ context.Context, own learn.Evidence) (e triage.OtherEvidence, _ error) {
	for _, other := range i.issues {
		if other.stored.candidate.Bug == own.Number && other.number != own.Number {
			e.HasReports = true
			e.Notes = append(e.Notes, other.stored.decided.Notes...)
		}
	}
	return e, nil
}

func (*issue) Lock(context.Context) (unlock func(), _ error) { return func() {}, nil }

func (i *issue) Save(_ context.Context, o triage.Outcome) error {
	s := &i.stored
	was, notesWere := s.candidate, s.decided.Notes
	s.Snapshot, s.decided, s.hold = o.Snapshot, o.Decided, o.Plan.Hold
	s.candidate, s.claim = o.Candidate(s.Thread), feedback.ClaimOf(o.Decision)
	s.heard.FilingCounted, s.heard.Opening.Before = s.FiledSinceInstall, nil
	for n := range s.heard.FollowUps {
		s.heard.FollowUps[n].Before = nil
	}
	if c := o.Command; c != nil && c.Answer != "" && !c.Accepted {
		i.mistakes = true
	}

	if c := o.Command; c != nil && c.Accepted {
		for number, approval := range c.Approvals {
			if other := i.issues[number-1]; other != i {
				other.stored.Applied, other.queued = approval, true
			}
		}
	}
	i.isDecided(o.LinkedTo() != 0 && o.LinkedTo() != was.DuplicateOf)
	if !reflect.DeepEqual(was, s.candidate) || !reflect.DeepEqual(notesWere, o.Notes) {
		for _, other := range i.issues {
			other.queued = other.queued || other != i && other.stored.version > 0
		}
	}
	return nil
}

func (i *issue) Wait(context.Context, policy.Write) (time.Duration, error) {
	if i.capped || i.flaky && i.random.IntN(8) == 0 {
		return time.Second, nil
	}
	return 0, nil
}

func (i *issue) BeginWrite(_ context.Context, _ policy.Write, record policy.BotState) error {
	i.checkWrite()
	i.stored.Bot = record
	return nil
}

func (i *issue) EndWrite(_ context.Context, _ policy.Write, record policy.BotState, _ error) error {
	if i.flaky && i.random.IntN(20) == 0 {
		return errNoAnswer // The process dies before it can store the outcome.
	}
	i.stored.Bot = record
	return nil
}

func TestStateInMemory(t *testing.T) {
	t.Parallel()
	h := &history{now: time.Now(), repo: policy.Repo{Settings: settings.Default()}}
	statetest.Run(t, func(body string) triage.State {
		i := h.open(body, true)
		i.store(i.live)
		return i
	})
}
