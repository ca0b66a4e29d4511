package action

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/action/timeline"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// This file has the steps for an issue that a run may write to.

// open fetches what the bot needs to write to an issue: its comments and its timeline.
func (r *run) open(ctx context.Context, i *issue) error {
	if err := r.readTimeline(ctx, i); err != nil {
		return err
	}
	// Keep back the calls in which the reconciler asks who edited them. It asks about the
	// comment whenever that is not the present advice, whatever its timestamps say.
	if len(i.timeline.Comments) > 0 {
		r.api.calls++
	}
	if cmp.Or(i.timeline.Notices...).Edited() {
		r.api.calls++
	}

	var shown []advice.Advice
	for _, source := range []report.Source{r.sourceBefore(i), i.source(r.repo)} {
		d := r.match(i.Number, source)
		d.Link(nil)
		shown = append(shown, r.settings.Advise(d))
	}
	i.commentLost = i.timeline.LostComment(shown...)
	return nil
}

func (r *run) readTimeline(ctx context.Context, i *issue) error {
	events, err := r.api.Timeline(ctx, r.name(i.Number))
	if err != nil {
		return fmt.Errorf("fetching the timeline of #%d: %w", i.Number, err)
	}
	i.timeline = new(timeline.Timeline)
	if i.comments == nil {
		if err := r.read(ctx, i); err != nil {
			return err
		}
	}
	i.timeline = timeline.Read(i.comments, events, r.settings, r.catalog)

	if e := r.event; e.Issue.Number == i.Number && e.Action == "deleted" && e.Comment.ByWorkflow(timeline.AnyMarker) {
		i.timeline.DeletedAt = time.Now()
		return nil
	}
	if i.timeline.DeletedAt.IsZero() {
		return nil
	}
	// The timeline does not say whose comment was deleted. If GraphQL will not either, it may have been the Action's.
	at, err := r.api.DeletedAt(ctx, r.name(i.Number), github.WorkflowLogin)
	if err == nil {
		i.timeline.DeletedAt = at
	} else if !github.Withheld(err) {
		return fmt.Errorf("asking whose comment was deleted from #%d: %w", i.Number, err)
	}
	return nil
}

// reopen fetches an issue that has been opened again, after a write to it.
func (r *run) reopen(ctx context.Context, i *issue) error {
	fetched, err := r.api.Issue(ctx, r.name(i.Number))
	if err != nil {
		return fmt.Errorf("fetching #%d again: %w", i.Number, err)
	}
	i.Issue = fetched
	i.forgetComments()
	return r.open(ctx, i)
}

// leaveToApp keeps an issue to one comment when the App is installed too. If both have posted
// at the same moment, the App's stays. The issue is decided all the same, for the step's outputs.
func (r *run) leaveToApp(ctx context.Context, i *issue) error {
	silenced := policy.Repo{Settings: r.settings}.Silenced() != ""
	if i.timeline.AppCommented && !silenced {
		for _, c := range i.timeline.Comments {
			if err := r.api.DeleteComment(ctx, r.name(i.Number), c.ID); err != nil {
				return fmt.Errorf("deleting the Action's comment on #%d: %w", i.Number, err)
			}
		}
	}
	r.log.say(fmt.Sprintf("The Dejaplan App has written to #%d, so the Action leaves it to the App.", i.Number))
	if err := r.loadAndDecide(ctx, i); err != nil {
		return err
	}
	return r.report(ctx, r.stateOf(i))
}

// write reconciles an issue. That decides it once more, now with what is news, but reads no other issue in full.
func (r *run) write(ctx context.Context, s *state) error {
	// With too little known, the advice may lack its link or its fix, and correcting the issue would take those back.
	i, original := s.of, r.issues[s.of.bug()]
	s.knewTooLittle = i.timeline.Wrote() && (r.incomplete || original == nil || !original.read || original.cutShort)
	if s.knewTooLittle {
		return nil
	}

	_, err := triage.Reconcile(ctx, r.reconciling(s))
	// A write that got no answer may have landed. As in the App, a later look shows if it is to be made again.
	for tries := 1; isUnanswered(err) && tries < maxTries && r.api.wait(ctx, settleTime); tries++ {
		err = r.reopen(ctx, i)
		if err == nil {
			_, err = triage.Reconcile(ctx, r.reconciling(s))
		}
	}
	i.newCommands, i.commands = nil, policy.Commands{} // They are all history now.
	for _, w := range s.made {
		r.log.say(fmt.Sprintf("#%d: %s", i.Number, describe(w)))
	}
	if err != nil {
		return fmt.Errorf("writing to #%d: %w", i.Number, err)
	}
	return nil
}

// plan works out the writes that an issue needs, and makes none.
func (r *run) plan(ctx context.Context, s *state) error {
	if err := triage.Record(ctx, r.reconciling(s)); err != nil {
		return fmt.Errorf("looking at #%d: %w", s.of.Number, err)
	}
	return nil
}

func (r *run) reconciling(s *state) triage.Run {
	return triage.Run{
		State: s, GitHub: labeller{r.api, r.settings}, Catalog: r.catalog, Clock: time.Now, KnownLabels: &r.knownLabels, Body: withRecord, Locate: r.answerLocate,
		Reread: true, // What the bot has written is known only from the timeline.
		CanDraft: func(context.Context, *classify.Decision, string) error {
			return command.Mistake("Only the App can open that pull request. `bot catalog new` drafts the known bug's file, which goes in `.github/dejaplan/`.")
		},
	}
}

// A labeller adds labels in such a way that a later run can tell them from another workflow's.
type labeller struct {
	*api

	settings settings.Settings
}

func (l labeller) AddLabels(ctx context.Context, issue github.IssueName, labels []string) error {
	for _, some := range timeline.InCalls(labels, l.settings) {
		if err := l.api.AddLabels(ctx, issue, some); err != nil {
			return err
		}
	}
	return nil
}

// A state is [triage.State] for the one reconciling of an issue that a run may write to.
type state struct {
	*tracker
	of       *issue
	snapshot triage.Snapshot
	// plan is the latest, and made are the writes so far.
	plan policy.Result
	made []policy.Write
	// knewTooLittle is set if the issue was left alone for that reason.
	knewTooLittle bool
}

// stateOf returns the state of an issue whose timeline has been read, with nothing new.
func (t *tracker) stateOf(i *issue) *state {
	s := &state{tracker: t, of: i, snapshot: t.snapshotOf(i)}
	s.snapshot.Bot.Comment.Overruled = i.commentLost
	s.snapshot.Bot.Noticed = i.timeline.AppNoticed
	// If all was taken back, as by an undo, showing the advice is a first write again.
	ownLabels := slices.DeleteFunc(timeline.LabelNames(t.settings, t.catalog), func(name string) bool { return t.settings.LabelNamed(name).IsShared() })
	takenBack := cmp.Or(i.timeline.Comments...).Body == advice.Retraction && !ownLabels.HasAny(i.LabelNames()...)
	s.snapshot.Grants.Labels.ForCorrection, s.snapshot.Grants.Comment.ForCorrection = takenBack, takenBack
	return s
}

func (s *state) Load(context.Context) (triage.Snapshot, error) { return s.snapshot, nil }

// Refresh makes no call: all that the run knows was fetched a moment ago.
func (s *state) Refresh(context.Context) (triage.Live, error) {
	t := s.of.timeline
	return triage.Live{Labels: s.of.LabelNames(), BotComments: t.Comments, Notices: t.Notices, LabelEvents: t.Events}, nil
}

// Lock has nothing to do, since a run decides one issue at a time.
func (*state) Lock(context.Context) (unlock func(), err error) { return func() {}, nil }

func (s *state) Save(_ context.Context, o triage.Outcome) error {
	s.snapshot, s.plan = o.Snapshot, o.Plan
	s.remember(s.of, o.Decided)
	return nil
}

// Wait never asks for a wait. The Action cannot count an hour's writes, so it bounds the issues of one run instead.
func (*state) Wait(context.Context, policy.Write) (time.Duration, error) { return 0, nil }

func (s *state) BeginWrite(_ context.Context, _ policy.Write, record policy.BotState) error {
	s.snapshot.Bot = record
	return nil
}

func (s *state) EndWrite(_ context.Context, w policy.Write, record policy.BotState, failure error) error {
	s.snapshot.Bot = record
	if failure == nil {
		s.made = append(s.made, w)
	}
	return nil
}
