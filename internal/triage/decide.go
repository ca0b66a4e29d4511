package triage

import (
	"context"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// Decide decides an issue, and asks GitHub what that takes. It stores nothing and writes nothing.
//
// The issue's pending commands are taken for history: they count, but approve no write and get
// no answer. After an error, the result is the last decision that was reached, if any.
func Decide(ctx context.Context, issue Snapshot, signatures *catalog.Catalog, others Neighbours, gh Questions) (Decided, error) {
	e := newExaminer(signatures, others, gh, time.Now())
	e.issue, e.replaying = issue, true
	if err := e.decide(ctx); err != nil {
		return Decided{}, err
	}
	for _, p := range issue.Pending {
		if err := e.replay(ctx, p.lasting()); err != nil {
			return e.decided, err
		}
	}
	for ask := e.nextQuestion(); ask != nil; ask = e.nextQuestion() {
		if err := ask(ctx); err != nil {
			return e.decided, err
		}
		if err := e.decide(ctx); err != nil {
			return e.decided, err
		}
	}
	if p, isNews := e.closingAsCommand(); isNews {
		err := e.replay(ctx, p)
		return e.decided, err
	}
	return e.decided, nil
}

// An examiner holds the latest view of one issue, and finds out what its decision depends on.
type examiner struct {
	decider Decider
	others  Neighbours
	ask     Questions
	// replaying is set if the commands have been carried out before, and are only read again.
	replaying bool

	issue   Snapshot
	decided Decided
	// speakers are the people whose rights GitHub has been asked about, by login.
	speakers map[string]policy.Speaker
}

func newExaminer(signatures *catalog.Catalog, others Neighbours, gh Questions, now time.Time) *examiner {
	return &examiner{decider: Decider{signatures, others, now}, others: others, ask: gh, speakers: map[string]policy.Speaker{}}
}

// decide decides the issue as it is known now.
func (e *examiner) decide(ctx context.Context) error {
	decided, err := e.decider.Preview(ctx, e.issue)
	if err != nil {
		return err
	}
	e.decided, e.issue = decided, decided.Snapshot
	return nil
}

// replay adds a command to the issue's history, and decides again.
func (e *examiner) replay(ctx context.Context, p PendingCommand) error {
	c, err := e.check(ctx, p)
	if err != nil {
		return err
	}
	if err := e.take(ctx, c); err != nil {
		return err
	}
	return e.decide(ctx)
}

// match compares the issue with the catalog, as if its commands came to something else.
func (e *examiner) match(commands policy.CommandState) *classify.Decision {
	return classify.Match(e.decider.Catalog, e.issue.filing(commands), e.issue.report())
}
