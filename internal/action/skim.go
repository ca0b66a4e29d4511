package action

import (
	"context"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// Most comments, such as "Thanks!", change nothing. But the run for one may have cancelled a run that
// would have. So it skims: it reads the little that tells whether the issue is up to date, and
// only if it is not does it read all that any other run does.

// isSmallTalk reports whether the event is a new comment with no command, and nothing to learn from.
func (r *run) isSmallTalk() bool {
	return r.event.Name == github.CommentEvent && r.event.Action == "created" && !r.saysAnything(r.event.Comment)
}

// skim reports whether the event's issue is up to date, and its bug's other reports too. If so, it returns the issue's state.
func (r *run) skim(ctx context.Context, i *issue) (_ *state, upToDate bool, _ error) {
	if !r.isSmallTalk() || r.settings.Mode == settings.Observe || len(i.newlyGiven(r.repo)) > 0 {
		return nil, false, nil
	}
	r.skimming = true
	defer func() { r.skimming = false }()

	if err := r.loadAndDecide(ctx, i); err != nil || r.incomplete {
		return nil, false, err
	}
	s := r.stateWithNews(i)
	if err := r.plan(ctx, s); err != nil || len(s.plan.Writes) > 0 {
		return nil, false, err
	}
	if !r.bearsOnOthers(i) {
		return s, true, nil
	}
	upToDate, err := r.lastReportIsUpToDate(ctx, i)
	return s, upToDate, err
}

// lastReportIsUpToDate tells whether an earlier run has passed on an issue's closing. Its bug's
// reports are corrected in order, so the last that was filed by then stands for them all.
func (r *run) lastReportIsUpToDate(ctx context.Context, original *issue) (bool, error) {
	reports := r.correctable(r.inOrder(func(i *issue) bool {
		return i != original && i.bug() == original.bug() && !i.CreatedAt.After(original.ClosedTime())
	}))
	if len(reports) == 0 {
		return false, nil // Only a search of the comments finds those that a maintainer has linked.
	}
	last := reports[len(reports)-1]
	if err := r.open(ctx, last); err != nil {
		return false, err
	}
	if err := r.loadAndDecide(ctx, last); err != nil || r.incomplete {
		return false, err
	}
	s := r.stateOf(last)
	err := r.plan(ctx, s)
	showsAdvice := len(last.timeline.Comments) > 0 && !last.timeline.BelongsToApp() && !s.snapshot.Bot.Comment.Overruled
	return showsAdvice && s.plan.Hold == "" && len(s.plan.Writes) == 0, err
}
