package action

import (
	"cmp"
	"context"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/report"
)

// handleIssue handles an event on an issue, or on one of its comments.
func (r *run) handleIssue(ctx context.Context) error {
	// Without a checkout the settings cost calls, so they are read only for an issue that some settings would answer.
	r.settings.Errors = report.Kinds()
	if r.job.Checkout != nil || r.concernsBot() || r.mayChangeAWorkaround() {
		r.configure(ctx)
	}
	if !r.concernsBot() {
		if !r.mayChangeAWorkaround() {
			return r.reportNothing(r.whyUnconcerned())
		}
		return r.correctThoseThatCite(ctx)
	}
	i, err := r.issue(ctx, r.event.Issue.Number)
	if err != nil {
		return err
	}
	if i.gone {
		if err := r.reportNothing("The issue has been deleted or transferred."); err != nil || !r.changesAPost() {
			return err
		}
		return r.correctThoseLike(ctx, r.event.Issue)
	}
	if err := r.open(ctx, i); err != nil {
		return err
	}
	if i.timeline.BelongsToApp() {
		return r.leaveToApp(ctx, i)
	}
	i.findNewCommands()
	if s, upToDate, err := r.skim(ctx, i); err != nil {
		return err
	} else if upToDate {
		return r.report(ctx, s)
	}
	if err := r.loadAndDecide(ctx, i); err != nil {
		return err
	}

	bugBefore, commandsBefore := i.bug(), i.commands.Fold()
	s := r.stateWithNews(i)
	errWrite := r.write(ctx, s)
	if err := r.report(ctx, s); err != nil || errWrite != nil { // The summary says what was written before a failure.
		return cmp.Or(errWrite, err)
	}

	commanded := !s.knewTooLittle && s.snapshot.Commands.Fold() != commandsBefore
	if r.incomplete || !commanded && !r.bearsOnOthers(i) {
		return nil
	}
	return r.updateOtherReports(ctx, i, bugBefore)
}

// whyUnconcerned says why the event's issue gets no answer.
func (r *run) whyUnconcerned() string {
	if off := r.match(r.event.Issue.Number, sourceOf(r.repo, r.event.Issue)).Report.Off; len(off) > 0 {
		return "There is nothing to do, since " + off[0].IsOff() + "."
	}
	return "This is no report of an error that Dejaplan knows, so there is nothing to do."
}

// match compares a text with the catalog alone.
func (t *tracker) match(number int, source report.Source) *classify.Decision {
	return classify.Match(t.catalog, classify.Filing{Repo: t.repo, Number: number}, report.Parse(source).Only(t.settings.Kinds()))
}
