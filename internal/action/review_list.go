package action

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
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
	// concerned and more are as [review.Concerned] returns them.
	concerned []int
	more      int
	told      []review.Told
}

const maxItems = 30

// findOpenReports searches for them, and decides each by its text. For one with no comments, that is all there is to read.
func (r *run) findOpenReports(ctx context.Context) error {
	if err := r.searchOpen(ctx); err != nil {
		return err
	}
	for _, i := range r.inOrder((*issue).HasNoComments) {
		if err := r.read(ctx, i); err != nil {
			return err
		}
	}
	return r.decideUntilStable(ctx)
}

// makeList reads as many of the open reports as it can, and lists their questions.
func (r *run) makeList(ctx context.Context) (list reviewList, _ error) {
	if err := r.examineOpenReports(ctx); err != nil {
		return list, err
	}
	list.linker = r.linker()
	var reports []review.Report
	for _, i := range r.inOrder((*issue).isOpenReport) {
		if !i.examined {
			list.unread++
		}
		// Without the original's comments, a maintainer may have settled the question already.
		original := r.issues[i.bug()]
		known := i.examined && original != nil && original.read && !original.cutShort
		if known {
			// The Action keeps no count of how often it is right, so only a reporter's link is worth asking about.
			questions := slices.DeleteFunc(review.Questions(i.decided), func(a review.Asked) bool { return a.IsLink() && !i.decided.Issue.Correction.ByAuthor })
			reports = append(reports, review.Report{Number: i.Number, Original: cmp.Or(i.decided.LinkedTo(), i.Number), Questions: questions})
		}
		switch {
		case known && i.decided.FixShipped(), !known && r.hasLabel(i, advice.FixReleased):
			list.shipped = append(list.shipped, i.Number)
		case known && i.decided.Verdict == classify.Regression, !known && r.hasLabel(i, advice.PossibleRegression):
			list.regressions = append(list.regressions, i.Number)
		}
	}

	spent := r.api.budget(callsForPreviews)
	for _, item := range review.List(reports) {
		if len(list.items) == maxItems || spent() {
			list.unlisted++
			continue
		}
		listed, leftToApp, err := r.preview(ctx, item)
		if err != nil {
			return list, err
		}
		if !leftToApp {
			list.items = append(list.items, listed)
		}
	}
	return list, nil
}

func (t *tracker) hasLabel(i *issue, label advice.Label) bool {
	return t.settings.LabelNames([]advice.Label{label}).HasAny(i.LabelNames()...)
}

// examineOpenReports reads those that are on the list or have news, and then the rest, from where
// the last run stopped. So on a large tracker each gets its turn.
func (r *run) examineOpenReports(ctx context.Context) error {
	open := r.inOrder((*issue).isOpenReport)
	slices.SortFunc(open, func(a, b *issue) int { return b.Number - a.Number })

	var first []int
	boxes, _ := boxesIn(r.review.ours)
	for _, b := range boxes {
		if b.reply == review.Yes && r.review.record.placeOf(b) < 0 {
			first = append(first, slices.Sorted(maps.Keys(b.reports))...)
		}
	}
	for _, i := range open {
		if recent(i.UpdatedAt) {
			first = append(first, i.Number)
		}
	}
	spent := r.api.budget(callsForListed)
	for _, number := range first {
		if i := r.issues[number]; slices.Contains(open, i) && !spent() {
			if err := r.examine(ctx, i); err != nil {
				return err
			}
		}
	}

	record := &r.review.record
	resumeAt := max(slices.IndexFunc(open, func(i *issue) bool { return i.Number <= record.ResumeAt }), 0)
	record.ResumeAt, spent = 0, r.api.budget(callsForOthers)
	for _, i := range slices.Concat(open[resumeAt:], open[:resumeAt]) {
		if !i.examined && spent() {
			record.ResumeAt = i.Number
			break
		}
		if err := r.examine(ctx, i); err != nil {
			return err
		}
	}
	return nil
}

// examine finds out, once, all that a report's own run would. For a crash, that includes the
// later changes to its line.
func (r *run) examine(ctx context.Context, i *issue) error {
	if i.examined {
		return nil
	}
	i.examined, r.api.calls = true, 0
	if !r.isComplete(ctx, i) {
		if err := r.readOther(ctx, i.Number); err != nil {
			return err
		}
		if err := r.loadAndDecide(ctx, i); err != nil {
			return err
		}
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

// isComplete reports whether all that matters to a report is known already, as for most of a bug's
// reports after the first. It makes the report's searches to find out.
func (r *run) isComplete(ctx context.Context, i *issue) bool {
	if !i.read || i.undecided() {
		return false
	}
	known := len(r.issues)
	if err := r.searchAlike(ctx, i.decided.Decision); err != nil {
		r.giveUp(err)
	}
	return len(r.issues) == known && !slices.ContainsFunc(r.matterTo(i), r.isUnread)
}

// preview works out what a yes would write, unless the App looks after one of the item's reports.
func (r *run) preview(ctx context.Context, item review.Item) (listed listItem, leftToApp bool, err error) {
	followed := review.Followed(item.Question, r.issues[item.On].decided)
	reports := slices.Clone(item.Reports)
	for _, i := range r.inOrder((*issue).isOpenReport) {
		follows := slices.Contains(followed, i.bug()) || slices.Contains(followed, i.decided.LinkedTo())
		if follows && !slices.Contains(reports, i.Number) {
			reports = append(reports, i.Number)
		}
	}
	listed = listItem{Item: item, errors: map[int]string{}}
	listed.concerned, listed.more = review.Concerned(followed, reports)
	listed.told, leftToApp, err = r.foresee(ctx, item.Suggestion, listed.concerned)
	if err != nil || leftToApp {
		return listed, leftToApp, err
	}
	listed.likeness, _ = r.issues[item.On].decided.Likeness(item.Suggestion.Issue)
	for _, number := range []int{item.On, item.Suggestion.Issue} {
		if i := r.issues[number]; i != nil && !i.undecided() {
			if first, ok := i.decided.FirstError(); ok {
				listed.errors[number] = first.String()
			}
		}
	}
	return listed, false, nil
}

// seeWrites finds out what the bot has written to a report, and what people did with that. It writes nothing.
func (r *run) seeWrites(ctx context.Context, i *issue) error {
	if i.written != nil {
		return nil
	}
	if err := r.examine(ctx, i); err != nil {
		return err
	}
	r.api.calls = 0
	if err := r.open(ctx, i); err != nil {
		return err
	}
	s := r.stateOf(i)
	if err := r.plan(ctx, s); err != nil {
		return err
	}
	i.written = &s.snapshot.Bot
	return nil
}

// foresee returns what a yes would write to the open ones among some issues. It is given on the first.
func (r *run) foresee(ctx context.Context, s learn.Suggestion, numbers []int) (told []review.Told, leftToApp bool, _ error) {
	var issues []*issue
	for _, number := range numbers {
		i := r.issues[number]
		if i == nil || i.undecided() {
			continue
		}
		if !i.thread().Closed() && !i.gone {
			if err := r.seeWrites(ctx, i); err != nil || i.timeline.BelongsToApp() {
				return nil, err == nil, err
			}
		}
		issues = append(issues, i)
	}
	snapshots := make([]triage.Snapshot, len(issues))
	for n, i := range issues {
		snapshots[n] = r.snapshotOf(i)
		snapshots[n].Bot = *cmp.Or(i.written, &policy.BotState{})
	}
	forecasts, err := triage.Foresee(ctx, r.catalog, r.tracker, snapshots, command.Accepting(s), time.Now())
	return review.Tell(forecasts), false, step.Wrap("working out what a yes would write", err)
}
