package action

import (
	"context"
	"time"

	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/triage"
)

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
