package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/dejaplan/dejaplan/internal/action/timeline"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// This file finds out what an issue's advice depends on, within the calls that one report may cost.
// Nothing here writes to GitHub.

// loadAndDecide decides an issue among the others that it may repeat. If GitHub fails to show
// those, that is a warning, and the issue is decided without them.
func (t *tracker) loadAndDecide(ctx context.Context, i *issue) error {
	if err := t.decide(ctx, i); err != nil || t.incomplete {
		return err
	}
	err := t.searchAlike(ctx, i.decided.Decision)
	if err == nil {
		err = t.readAround(ctx, i)
	}
	if err == nil {
		return nil
	}
	t.giveUp(err)
	return t.decide(ctx, i)
}

func (t *tracker) giveUp(err error) {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // A search's address has the reporter's words in it.
	}
	t.incomplete = true
	t.api.log.warn("The earlier issues could not be searched and read, so no duplicate is linked, and nothing that Dejaplan wrote before is changed. Re-run this job to try again. " + err.Error())
}

// readAround reads the issues that matter most to one, for as long as calls are left. What each
// says can change which matters next.
func (t *tracker) readAround(ctx context.Context, i *issue) error {
	tried := map[int]bool{}
	for {
		if err := t.decideUntilStable(ctx, i); err != nil {
			return err
		}
		numbers := t.matterTo(i)
		at := slices.IndexFunc(numbers, func(n int) bool { return !tried[n] && t.isUnread(n) })
		if at < 0 || t.api.calls >= callsForReading {
			return nil
		}
		tried[numbers[at]] = true
		if err := t.readOther(ctx, numbers[at]); err != nil {
			return err
		}
	}
}

// isUnread is false for the number 0, which stands for no issue.
func (t *tracker) isUnread(number int) bool {
	return number != 0 && (t.issues[number] == nil || !t.issues[number].read)
}

// readOther fetches an issue and its comments, unless the calls for reading run out.
func (t *tracker) readOther(ctx context.Context, number int) error {
	defer t.api.limitTo(callsForReading)()
	other, err := t.issue(ctx, number)
	if err == nil && !other.read {
		err = t.read(ctx, other)
	}
	if errors.Is(err, triage.ErrOverBudget) {
		return nil
	}
	return err
}

// matterTo lists the issues whose comments or closing can change an issue's advice, the most telling first.
func (t *tracker) matterTo(i *issue) []int {
	d := i.decided
	numbers := []int{d.Bug.Original, d.Bug.LearnedFrom, d.LinkedTo(), d.Issue.Correction.DuplicateOf}
	for _, p := range i.newlyGiven(t.repo) {
		for _, c := range p.Commands {
			numbers = append(numbers, c.Number)
		}
	}
	// An original that the comment names must not be lost when it drops out of the search's results.
	numbers = append(numbers, timeline.RestsOn(i.comments)...)
	for _, n := range slices.Sorted(maps.Keys(d.Report.References)) {
		if d.Report.References[n] == report.SameAs {
			numbers = append(numbers, n)
		}
	}
	if t.skimming {
		return numbers
	}
	if len(d.Related) > 0 {
		numbers = append(numbers, d.Related[0].Number)
	}
	// Any report of the bug can have a workaround, or a maintainer's command. The bot's own comment is one.
	reports := t.inOrder(func(other *issue) bool { return other.bug() == i.bug() && !other.HasNoComments() })
	slices.SortStableFunc(reports, func(a, b *issue) int { return *cmp.Or(b.Comments, new(0)) - *cmp.Or(a.Comments, new(0)) })
	for _, other := range reports {
		numbers = append(numbers, other.Number)
	}
	return numbers
}

// decideUntilStable decides the issues that are new to the tracker, and brings the rest, and
// last of all some that the run is about, up to date with what has been read.
func (t *tracker) decideUntilStable(ctx context.Context, last ...*issue) error {
	read := t.inOrder(func(i *issue) bool { return i.read })
	// Links are taken in the order in which they were given, so that every run refuses the same one of a circle.
	slices.SortStableFunc(read, func(a, b *issue) int { return a.linkedAt(t.repo).Compare(b.linkedAt(t.repo)) })
	for _, i := range read {
		i.commands = policy.Commands{}
	}
	if err := t.decideAll(ctx, slices.Concat(t.inOrder((*issue).undecided), read)); err != nil {
		return err
	}
	// An original learns from its duplicates' notes, and they then take what it has learned.
	return t.decideAll(ctx, append(t.inOrder(func(i *issue) bool { return i.read || t.lagsBehind(i) }), last...))
}

// lagsBehind reports whether an issue's original has turned out to have a fix, or to be a duplicate
// itself. Nothing else about it can change what the issue means to a third.
func (t *tracker) lagsBehind(i *issue) bool {
	original := t.issues[i.bug()]
	if original == nil || !original.read || original.undecided() {
		return false
	}
	return original.bug() != original.Number || original.decided.Learned.Fix != nil && !i.decided.Bug.Fix.FromTracker()
}

// decideAll decides some issues in turn, within the calls for that.
func (t *tracker) decideAll(ctx context.Context, issues []*issue) error {
	defer t.api.limitTo(t.callsForDeciding)()
	for _, i := range issues {
		if err := t.decide(ctx, i); err != nil && !errors.Is(err, triage.ErrOverBudget) {
			return err
		}
	}
	return nil
}

// decide decides an issue with its earlier commands, from what has been fetched so far.
func (t *tracker) decide(ctx context.Context, i *issue) error {
	snapshot, skippedBefore := t.snapshotOf(i), t.api.skipped
	if len(i.commands.WithoutClosing().Given) == 0 {
		snapshot.Pending = i.givenEarlier(t.repo)
	}
	decided, err := triage.Decide(ctx, snapshot, t.catalog, t, t.api)
	if decided.Decision != nil {
		i.errorAddedAt = decided.Profile().AddedAt
		i.cutShort = i.cutShort || t.api.skipped > skippedBefore || decided.Snapshot.Answers.RightsWithheld
		t.remember(i, decided)
	}
	if err != nil {
		return fmt.Errorf("deciding #%d: %w", i.Number, err)
	}
	return nil
}
