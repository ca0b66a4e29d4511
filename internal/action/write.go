package action

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// This file has the steps for an issue that a run may write to.

// open fetches what the bot needs to write to an issue: its comments and its timeline.
func (r *run) open(ctx context.Context, i *issue) error {
	events, err := r.api.Timeline(ctx, r.name(i.Number))
	if err != nil {
		return fmt.Errorf("fetching the timeline of #%d: %w", i.Number, err)
	}
	i.timeline = new(timeline)
	if i.comments == nil {
		if err := r.read(ctx, i); err != nil {
			return err
		}
	}

	i.timeline = readTimeline(i.comments, events, r.settings, r.labelNames())
	if e := r.event; e.Issue.Number == i.Number && e.Action == "deleted" && e.Comment.ByWorkflow(anyMarker) {
		i.timeline.commentDeletedAt = time.Now()
	}
	// Keep back the calls in which the reconciler asks who edited them. It asks about the
	// comment whenever that is not the present advice, whatever its timestamps say.
	if len(i.timeline.ours) > 0 {
		r.api.calls++
	}
	if i.timeline.notice.Edited() {
		r.api.calls++
	}
	var shown []advice.Advice
	for _, source := range []report.Source{r.sourceBefore(i), i.source(r.repo)} {
		d := r.match(i.Number, source)
		d.Link(nil)
		shown = append(shown, r.settings.Advise(d))
	}
	i.timeline.commentLost = i.timeline.lostComment(shown...)
	return nil
}

// leaveToApp keeps an issue to one comment when the App is installed too. If both have posted
// at the same moment, the App's stays.
func (r *run) leaveToApp(ctx context.Context, i *issue) error {
	silenced := policy.Repo{Settings: r.settings}.Silenced() != ""
	if i.timeline.appCommented && !silenced {
		for _, c := range i.timeline.ours {
			if err := r.api.DeleteComment(ctx, r.name(i.Number), c.ID); err != nil {
				return fmt.Errorf("deleting the Action's comment on #%d: %w", i.Number, err)
			}
		}
	}
	return r.reportNothing(fmt.Sprintf("The Dejaplan App has written to #%d, so the Action leaves it to the App.", i.Number))
}

// write reconciles an issue. That decides it once more, now with what is news, but reads no other issue in full.
func (r *run) write(ctx context.Context, s *state) error {
	// With too little known, the advice may lack its link or its fix, and correcting the issue would take those back.
	i, original := s.of, r.issues[s.of.bug()]
	s.knewTooLittle = i.timeline.wrote() && (r.incomplete || original == nil || !original.read || original.cutShort)
	if s.knewTooLittle {
		return nil
	}

	_, err := triage.Reconcile(ctx, r.reconciling(s))
	i.newCommands, i.commands = nil, policy.Commands{} // They are all history now.
	for _, w := range s.made {
		r.log.say(fmt.Sprintf("#%d: %s", i.Number, describe(w)))
	}
	if err != nil {
		return fmt.Errorf("writing to #%d: %w", i.Number, err)
	}
	return nil
}

func (r *run) reconciling(s *state) triage.Run {
	return triage.Run{
		State: s, GitHub: r.api, Catalog: r.catalog, Clock: time.Now, KnownLabels: &r.knownLabels, Body: withRecord, Locate: r.answerLocate,
		Reread: true, // What the bot has written is known only from the timeline.
		CanDraft: func(context.Context, *classify.Decision, string) error {
			return command.Mistake("Only the App can open that pull request. `bot catalog new` drafts a signature, which goes in `.github/dejaplan/`.")
		},
	}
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
	s.snapshot.Bot.Comment.Overruled = i.timeline.commentLost
	// If all was taken back, as by an undo, showing the advice is a first write again.
	ownLabels := slices.DeleteFunc(t.labelNames(), func(name string) bool { return t.settings.LabelNamed(name).IsShared() })
	takenBack := cmp.Or(i.timeline.ours...).Body == advice.Retraction && !ownLabels.HasAny(i.LabelNames()...)
	s.snapshot.Grants.Labels.ForCorrection, s.snapshot.Grants.Comment.ForCorrection = takenBack, takenBack
	return s
}

func (s *state) Load(context.Context) (triage.Snapshot, error) { return s.snapshot, nil }

// Refresh makes no call: all that the run knows was fetched a moment ago.
func (s *state) Refresh(context.Context) (triage.Live, error) {
	return s.of.timeline.live(s.of.LabelNames()), nil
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
