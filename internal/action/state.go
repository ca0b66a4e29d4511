package action

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A state is [triage.State] for one reconciling of one issue.
type state struct {
	*tracker

	of     *issue
	loaded triage.Snapshot
	// made are the writes so far.
	made []policy.Write
}

// stateOf returns an issue's state as the last reconciling left it, with nothing new.
func (t *tracker) stateOf(i *issue) *state {
	s := &state{tracker: t, of: i, loaded: triage.Snapshot{
		Repo: policy.Repo{Settings: t.settings}, Author: i.User, Thread: i.thread(), Source: i.source(t.repo), Labels: i.LabelNames(),
		UpdatedAt: i.UpdatedAt, URL: i.URL, Notes: i.notes, AwaitsImport: !i.read, Answers: i.Answers, Bot: i.Bot, Commands: i.commands,
	}}
	if i.timeline != nil {
		s.loaded.TransferredAt, s.loaded.ReopenedAt = i.timeline.transferredAt, i.timeline.reopenedAt
	}
	return s
}

// decide reconciles an issue with its writes paused. That carries out its earlier commands once
// more, without their approving anything or being answered.
func (t *tracker) decide(ctx context.Context, i *issue) error {
	s := t.stateOf(i)
	s.loaded.Repo.Paused = true
	if len(i.commands.WithoutClosing().Given) == 0 {
		s.loaded.Pending = i.said(t.repo, false)
	}
	return s.reconcile(ctx)
}

func (s *state) reconcile(ctx context.Context) error {
	s.api.cutShort = false
	defer func() { s.of.cutShort = s.of.cutShort || s.api.cutShort || s.loaded.Answers.RightsWithheld }()
	_, err := triage.Reconcile(ctx, triage.Run{
		State: s, GitHub: s.api, Catalog: s.catalog, Clock: time.Now, KnownLabels: &s.knownLabels, Refresh: s.of.timeline != nil,
		Reading: &s.of.reading,
		CanDraft: func(context.Context, *classify.Decision, string) error {
			return command.Mistake("Only the App can open that pull request. `bot catalog new` drafts a signature, which goes in `.github/dejaplan/`.")
		},
	})
	return err
}

func (s *state) Load(context.Context) (triage.Snapshot, error) { return s.loaded, nil }

// Refresh makes no call: all that the run knows was fetched a moment ago.
func (s *state) Refresh(context.Context) (triage.Live, error) {
	if s.of.timeline == nil {
		return triage.Live{}, nil
	}
	return s.of.timeline.live(s.of.LabelNames()), nil
}

func (s *state) Neighbour(ctx context.Context, number int) (triage.Neighbour, error) {
	i, err := s.issue(ctx, number)
	if err == nil && i.undecided() {
		err = s.decide(ctx, i)
	}
	if err != nil {
		return triage.Neighbour{}, err
	}
	claim := feedback.Claim{Verdict: i.Decision.Verdict, Signature: i.Advice.Key.Signature, DuplicateOf: i.candidate.DuplicateOf}
	return triage.Neighbour{Exists: !i.gone, Claim: claim, LinkedTo: i.commands.Fold().Correction.DuplicateOf}, nil
}

// Candidates returns what an index would: the earlier issues that share a key, those that the
// decision asks for, and the originals of both.
func (s *state) Candidates(_ context.Context, d *classify.Decision) (candidates []classify.Candidate, _ error) {
	keys, numbers := d.Keys(), d.Wanted()
	// By the order that every run sees. Only the run for an edit knows when that added the error.
	for _, i := range s.issues {
		if !s.incomplete && byAge(i, s.of) < 0 && slices.ContainsFunc(i.keys, func(key string) bool { return slices.Contains(keys, key) }) {
			numbers = append(numbers, i.Number)
		}
	}
	for _, n := range numbers {
		if i := s.issues[n]; i != nil {
			numbers = append(numbers, i.candidate.DuplicateOf, i.candidate.Bug)
		}
	}
	slices.Sort(numbers)
	for _, n := range slices.Compact(numbers) {
		if i := s.issues[n]; i != nil && !i.undecided() && i != s.of {
			candidates = append(candidates, i.candidate)
		}
	}
	return candidates, nil
}

func (s *state) Evidence(ctx context.Context, own learn.Evidence) (e triage.OtherEvidence, err error) {
	if !s.of.read {
		return e, nil
	}
	for _, i := range s.inOrder(func(i *issue) bool { return i.candidate.Bug == own.Number && i != s.of }) {
		e.HasReports, e.Notes = true, append(e.Notes, i.Notes...)
	}
	// No release can have fixed an issue that has only just been filed.
	if e.HasReports || !own.ClosedAt.IsZero() || len(own.Notes) > 0 || !recent(own.CreatedAt) {
		e.Releases, err = s.releasesSince(ctx, own.CreatedAt)
	}
	return e, err
}

func (s *state) Save(_ context.Context, decide func() (triage.Outcome, error)) error {
	o, err := decide()
	if err != nil {
		return err
	}
	i, l, d := s.of, &s.loaded, o.Decision
	l.NewlyFiled, l.Edit, l.Bot, l.Grants, l.Answers = false, nil, o.Bot, o.Plan.Grants, o.Answers
	if c := o.Command; c != nil {
		l.Commands = c.History
	}
	i.Outcome, i.commands = o, l.Commands
	if l.Repo.Paused {
		i.Bot.Responses = nil
	}
	addedAt := i.candidate.Profile.AddedAt
	i.keys, i.candidate = d.Keys(), classify.Candidate{
		Thread: l.Thread, Profile: d.Profile(), DuplicateOf: cmp.Or(d.DuplicateOf, &classify.Thread{}).Number, Bug: d.Bug.Original, Known: d.Learned,
	}
	if !l.Repo.Paused {
		i.candidate.Profile.AddedAt = addedAt
	}
	return nil
}

// Wait never asks for a wait. The Action cannot count an hour's writes, so it bounds the issues of one run instead.
func (*state) Wait(context.Context, policy.Write) (time.Duration, error) { return 0, nil }

func (s *state) Perform(ctx context.Context, w policy.Write, _ policy.BotState, send func(context.Context) (policy.BotState, error)) error {
	s.api.marker = ""
	if w.Kind == policy.Answer {
		s.api.marker = answerMarker(w.CommentID)
	}
	_, err := send(ctx)
	if err == nil {
		s.made = append(s.made, w)
	}
	return err
}
