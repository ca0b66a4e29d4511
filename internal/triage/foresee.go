package triage

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// A Forecast is what a command would change on one issue.
type Forecast struct {
	Before, After Decided
}

// Foresee decides some issues as they are, and as they would be once a maintainer had given a command
// on the first of them. It stores nothing and makes no call to GitHub.
func Foresee(ctx context.Context, signatures *catalog.Catalog, stored Neighbours, issues []Snapshot, c command.Command, now time.Time) ([]Forecast, error) {
	tracker := &supposing{Neighbours: stored, found: map[search][]classify.Candidate{}, known: map[int]classify.Candidate{}, decided: map[int]Decided{}}
	e := newExaminer(signatures, tracker, nil, now)
	forecasts := make([]Forecast, len(issues))
	for n, issue := range issues {
		before, err := e.decider.Preview(ctx, issue)
		if err != nil {
			return nil, fmt.Errorf("deciding #%d: %w", issue.Thread.Number, err)
		}
		forecasts[n] = Forecast{before, before}
	}

	e.issue = forecasts[0].Before.Snapshot
	given := policy.GivenCommand{Command: c, Speaker: policy.Speaker{By: "a maintainer", Maintainer: true}, At: now, RequestID: math.MaxInt64}
	given.Accepted.UpdatedAt = now
	if c.Number != 0 {
		var err error
		given, err = e.judgeAfter(ctx, e.issue.Commands, given)
		if err != nil {
			return nil, err
		}
	}
	commands := e.issue.Commands.With(given)
	if c.Verb == command.Undo {
		commands, _ = e.issue.Commands.WithoutAnswer(c.Suggestion)
	}
	forecasts[0].After.Snapshot.Commands = commands

	decideAll := func() error {
		for n, f := range forecasts {
			after, err := e.decider.Preview(ctx, f.After.Snapshot)
			if err != nil {
				return fmt.Errorf("deciding #%d after the command: %w", f.Before.Issue.Number, err)
			}
			forecasts[n].After = after
			tracker.decided[after.Issue.Number] = after
		}
		return nil
	}
	if err := decideAll(); err != nil {
		return nil, err
	}
	// If the issue has an original, that has only now learned from it.
	if on := forecasts[0].After; on.Bug.Original != on.Issue.Number {
		if err := decideAll(); err != nil {
			return nil, err
		}
	}
	forecasts[0].After.Facts.Events.CommandsBefore = &forecasts[0].Before.Facts.Commands
	return forecasts, nil
}

// supposing is a tracker in which some decisions take the place of the stored ones.
type supposing struct {
	Neighbours

	decided map[int]Decided
	// found are the stored candidates, which are fetched once, and known has each of them by number.
	found map[search][]classify.Candidate
	known map[int]classify.Candidate
}

// A search is one issue's search for candidates.
type search struct {
	number int
	terms  string
}

func (t *supposing) Candidates(ctx context.Context, d *classify.Decision) ([]classify.Candidate, error) {
	key := search{d.Issue.Number, fmt.Sprint(d.Keys(), d.Wanted())}
	if _, fetched := t.found[key]; !fetched {
		found, err := t.Neighbours.Candidates(ctx, d)
		if err != nil {
			return nil, fmt.Errorf("in the tracker: %w", err)
		}
		t.found[key] = found
		for _, c := range found {
			t.known[c.Number] = c
		}
	}
	candidates := slices.Clone(t.found[key])
	for n := 0; n < len(candidates); n++ {
		decided, changed := t.decided[candidates[n].Number]
		if !changed {
			continue
		}
		candidates[n] = decided.Candidate(candidates[n].Thread)
		// A candidate comes with its original, which may be another one now.
		for _, number := range []int{decided.LinkedTo(), decided.Bug.Original} {
			original, known := t.known[number]
			if known && !slices.ContainsFunc(candidates, func(c classify.Candidate) bool { return c.Number == number }) {
				candidates = append(candidates, original)
			}
		}
	}
	return candidates, nil
}

func (t *supposing) Evidence(ctx context.Context, own learn.Evidence) (OtherEvidence, error) {
	e, err := t.Neighbours.Evidence(ctx, own)
	if err != nil {
		return e, fmt.Errorf("in the tracker: %w", err)
	}
	for _, number := range slices.Sorted(maps.Keys(t.decided)) {
		e.Notes = slices.DeleteFunc(e.Notes, func(n learn.Note) bool { return n.Issue == number })
		if d := t.decided[number]; d.Bug.Original == own.Number && number != own.Number {
			e.Notes = append(e.Notes, d.Notes...)
		}
	}
	return e, nil
}
