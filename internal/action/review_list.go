package action

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A reviewList is what the review issue shows.
type reviewList struct {
	linker

	items []listItem
	// unlisted counts the suggestions that there was no room or no call for, and unread the open reports likewise.
	unlisted, unread     int
	shipped, regressions []int
	remarks              []string
}

// A listItem is a question, with what a yes would write.
type listItem struct {
	review.Item

	// errors has the first of each of the issues that the question names.
	errors   map[int]string
	likeness []classify.Evidence
	told     []review.Told
}

const maxItems = 30

// makeList reads as many of the open reports as it can, and lists their questions.
func (r *run) makeList(ctx context.Context) (list reviewList, _ error) {
	open, spent := r.openReports(), r.api.spend(callsForReports)
	list.linker, r.review.record.Next = r.linker(), 0
	for _, i := range open {
		if !i.examined && spent() {
			list.unread++
			r.review.record.Next = cmp.Or(r.review.record.Next, i.Number)
		} else if err := r.examine(ctx, i); err != nil {
			return list, err
		}
	}

	var reports []review.Report
	for _, i := range open {
		// Without the original's comments, a maintainer may have settled the question already.
		original := r.issues[i.bug()]
		known := i.examined && original != nil && original.read && !original.cutShort
		if known {
			questions := slices.DeleteFunc(review.Questions(i.decided), review.Asked.IsLink)
			reports = append(reports, review.Report{Number: i.Number, Original: cmp.Or(i.decided.LinkedTo(), i.Number), Questions: questions})
		}
		switch {
		case known && i.decided.FixShipped(), !known && r.hasLabel(i, advice.FixReleased):
			list.shipped = append(list.shipped, i.Number)
		case known && i.decided.Verdict == classify.Regression, !known && r.hasLabel(i, advice.PossibleRegression):
			list.regressions = append(list.regressions, i.Number)
		}
	}

	spent = r.api.spend(callsForPreviews)
	for _, item := range review.List(reports) {
		if len(list.items) == maxItems || spent() {
			list.unlisted++
			continue
		}
		listed, ours, err := r.preview(ctx, item)
		if err != nil {
			return list, err
		}
		if ours {
			list.items = append(list.items, listed)
		}
	}
	return list, nil
}

func (t *tracker) hasLabel(i *issue, label advice.Label) bool {
	return t.settings.LabelNames([]advice.Label{label}).HasAny(i.LabelNames()...)
}

// openReports returns them in the order in which they are read: those on the list now, those with
// news, and then the rest, from where the last run stopped. So on a large tracker each gets its turn.
func (r *run) openReports() []*issue {
	listed := map[int]bool{}
	boxes, _ := boxesIn(r.review.ours)
	for _, b := range boxes {
		for number := range b.reports {
			listed[number] = true
		}
	}
	turn := func(i *issue) int {
		return slices.Index([]bool{listed[i.Number], recent(i.UpdatedAt), i.Number <= r.review.record.Next, true}, true)
	}
	open := r.inOrder(func(i *issue) bool {
		return !i.gone && !i.thread().Closed() && !i.undecided() && i.decided.NeedsCandidates()
	})
	slices.SortFunc(open, func(a, b *issue) int { return cmp.Or(turn(a)-turn(b), b.Number-a.Number) })
	return open
}

// examine finds out, once, all that a report's own run would. For a crash, that includes the
// later changes to its line.
func (r *run) examine(ctx context.Context, i *issue) error {
	if i.examined {
		return nil
	}
	i.examined, r.api.calls = true, 0
	if err := r.readOther(ctx, i.Number); err != nil {
		return err
	}
	if err := r.loadAndDecide(ctx, i); err != nil {
		return err
	}
	if r.incomplete {
		return errIncomplete
	}
	first, _ := i.decided.FirstError()
	if first.Crash == nil || i.decided.Bug.Fix != nil || r.job.CheckoutDir == "" {
		return nil
	}
	found, _, _ := r.trace(ctx, i, i.decided.Report) // If that fails, there is only no fix to suggest.
	i.noteLaterChange(found)
	return r.decideUntilStable(ctx, i)
}

// preview works out what a yes would write. The item is not ours if the App looks after one of its reports.
func (r *run) preview(ctx context.Context, item review.Item) (_ listItem, ours bool, _ error) {
	shown := item.Reports[:min(len(item.Reports), review.MaxTold)]
	for _, number := range shown {
		i := r.issues[number]
		if err := r.seeWrites(ctx, i); err != nil || i.timeline.belongsToApp() {
			return listItem{}, false, err
		}
	}
	forecasts, err := r.foresee(ctx, item.Question, shown)
	if err != nil {
		return listItem{}, false, err
	}
	// An original is decided for what it learns. What it shows on GitHub has not been looked at.
	forecasts = slices.DeleteFunc(forecasts, func(f triage.Forecast) bool { return !slices.Contains(shown, f.After.Issue.Number) })
	listed := listItem{Item: item, told: review.Tell(forecasts), errors: map[int]string{}}
	listed.likeness, _ = r.issues[item.On].decided.Likeness(item.Suggestion.Issue)
	for _, number := range []int{item.On, item.Suggestion.Issue} {
		if i := r.issues[number]; i != nil && !i.undecided() {
			if first, ok := i.decided.FirstError(); ok {
				listed.errors[number] = first.String()
			}
		}
	}
	return listed, true, nil
}

// seeWrites finds out what the bot has written to a report, and what people did with that. It writes nothing.
func (r *run) seeWrites(ctx context.Context, i *issue) error {
	if i.written != nil {
		return nil
	}
	r.api.calls = 0
	if err := r.open(ctx, i); err != nil {
		return err
	}
	s := r.stateOf(i)
	if err := triage.Record(ctx, r.reconciling(s)); err != nil {
		return fmt.Errorf("looking at #%d: %w", i.Number, err)
	}
	i.written = &s.snapshot.Bot
	return nil
}

// foresee decides a question's issue, its original and some reports, as a yes would leave them.
func (r *run) foresee(ctx context.Context, q review.Question, reports []int) ([]triage.Forecast, error) {
	var issues []triage.Snapshot
	for _, number := range review.Concerned(q, r.issues[q.On].decided.Decision, reports) {
		i := r.issues[number]
		if i == nil || i.undecided() {
			continue
		}
		snapshot := r.snapshotOf(i)
		if i.written != nil {
			snapshot.Bot = *i.written
		}
		issues = append(issues, snapshot)
	}
	forecasts, err := triage.Foresee(ctx, r.catalog, r.tracker, issues, command.Accepting(q.Suggestion), time.Now())
	return forecasts, step.Wrap("working out what a yes would write", err)
}
