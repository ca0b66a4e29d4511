package triage_test

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// This file is triage.State in memory, with as much of ingesting as that needs.

// stored is what the bot has stored about an issue.
type stored struct {
	triage.Snapshot

	version int
	// heard are the comments whose commands have been recorded.
	heard map[int64]bool
	// candidate and claim are from the latest decision, and hold from the latest plan.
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
	source := report.Source{Repo: repo, Body: l.body}
	for _, c := range l.comments {
		if c.User == author {
			source.FollowUps = append(source.FollowUps, report.FollowUp{Text: c.Body, At: c.CreatedAt})
		}
	}
	switch changed := source.Body != s.Source.Body || !slices.Equal(source.FollowUps, s.Source.FollowUps); {
	case s.version == 0:
		s.NewlyFiled = s.FiledSinceInstall
	case changed && s.Edit == nil:
		s.Edit = &triage.Edit{Before: s.Source, At: l.updatedAt}
	case changed:
		s.Edit.At = l.updatedAt
	}
	s.version, s.Source, s.Labels, s.UpdatedAt = l.version, source, l.labels, l.updatedAt
	s.Thread = classify.Thread{Number: i.number, CreatedAt: l.createdAt, ClosedAt: l.closedAt, Locked: l.locked}
}

func (i *issue) hear(c github.Comment) {
	if commands := command.Parse(c.Body, repo); c.User != bot && len(commands) > 0 && !i.stored.heard[c.ID] {
		i.stored.heard[c.ID] = true
		i.stored.Pending = append(i.stored.Pending, triage.PendingCommand{CommentID: c.ID, Author: c.User, SaidAt: c.CreatedAt, Commands: commands})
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

func (i *issue) Evidence(context.Context, learn.Evidence) (triage.OtherEvidence, error) {
	return triage.OtherEvidence{}, nil
}

func (i *issue) Save(_ context.Context, decide func() (triage.Outcome, error)) error {
	o, err := decide()
	if err != nil {
		return err
	}
	s, key := &i.stored, o.Advice.Key
	if d := o.Decision; d.DuplicateOf != nil {
		key.Original = d.DuplicateOf.Number
	}
	s.NewlyFiled, s.Edit, s.Applied = false, nil, policy.Approval{}
	s.Bot, s.Grants, s.hold, s.Profile, s.Answers = o.Bot, o.Plan.Grants, o.Plan.Hold, o.Decision.Profile(), o.Answers
	if c := o.Command; c != nil {
		s.Commands, i.mistakes = c.History, i.mistakes || c.Answer != "" && !c.Accepted
		s.Pending = slices.DeleteFunc(s.Pending, func(p triage.PendingCommand) bool { return p.CommentID == c.CommentID && p.RequestID == c.RequestID })
	}
	was := s.candidate
	i.isDecided(key.Original != 0 && key.Original != was.DuplicateOf)
	s.claim = feedback.Claim{Verdict: key.Verdict, Signature: key.Signature, DuplicateOf: key.Original}
	s.candidate = classify.Candidate{Thread: s.Thread, Profile: o.Decision.Profile(), DuplicateOf: key.Original}
	if is := s.candidate; was.Thread != is.Thread || was.DuplicateOf != is.DuplicateOf || was.Profile.Verdict != is.Profile.Verdict ||
		was.Profile.Signature != is.Profile.Signature || !slices.Equal(was.Profile.Symptoms, is.Profile.Symptoms) {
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

func (i *issue) Perform(ctx context.Context, _ policy.Write, before policy.BotState, send func(context.Context) (policy.BotState, error)) error {
	i.checkWrite()
	i.stored.Bot = before
	after, err := send(ctx)
	if i.flaky && i.random.IntN(20) == 0 {
		return errNoAnswer // The process dies before it can store the outcome.
	}
	i.stored.Bot = after
	return err
}
