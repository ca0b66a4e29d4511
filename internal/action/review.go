package action

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"time"
	"unicode/utf8"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/step"
)

// With review_issue, the Action keeps one issue that lists the suggestions, each with a box for yes and
// one for no. A run for it takes these steps:
//
//  1. Find the issue, and read its hidden record (review_record.go).
//  2. Add the new ticks to the record, and save that (review_ticks.go).
//  3. Write to the reports that the record says are owed it.
//  4. Make the list again (review_list.go), and save it (review_body.go).
//
// GitHub cannot replace a body only if it is unchanged, so a save can wipe out a tick that was made a
// moment before. Ticks are therefore read from the body's history, which also says whose each is. The
// record says how far that has been read, so a run that is cancelled leaves the rest to the next.

// Each step takes up no more work once it has made this many calls to GitHub.
const (
	callsForTicks    = 100
	callsForWrites   = 150
	callsForListed   = 80 // the reports that are on the list, or have news
	callsForOthers   = 60 // the other open reports, in turn
	callsForPreviews = 60
)

// MaxReviewCalls is the most calls that one run for the review issue makes.
// It leaves room for each step to finish the work that it has taken up.
const MaxReviewCalls = 600

// errOvertaken is returned in place of a save that would wipe out another run's.
var errOvertaken = errors.New("another run keeps changing the review issue. Check that the workflow has the `concurrency` that `bot init` writes")

// handleReview brings the review issue up to date. If another run does that meanwhile, it starts over.
func (r *run) handleReview(ctx context.Context) error {
	r.api.most = r.api.total + MaxReviewCalls
	err := r.updateReview(ctx)
	if errors.Is(err, errOvertaken) {
		r.tracker = newTracker(r.api, r.job)
		return r.updateReview(ctx)
	}
	return err
}

func (r *run) updateReview(ctx context.Context) error {
	r.callsForDeciding = math.MaxInt // Each step has a budget of its own.
	r.configure(ctx)
	_, isMistake := errors.AsType[filefmt.Problems](r.fault)
	switch {
	case r.fault != nil && !isMistake:
		return nil // GitHub has failed to show the files, and the run has said so.
	case r.fault == nil && !r.asRead.ReviewIssue:
		return r.reportNothing("The setting review_issue is off, so there is nothing to do.")
	}
	if err := r.findReviewIssue(ctx); err != nil {
		return err
	}
	page := r.review
	closed := !page.ClosedTime().IsZero()
	// Anyone can comment, so that alone causes no work.
	unfinished := len(page.record.Owed) > 0 && r.event.Name != github.CommentEvent
	switch {
	case r.fault != nil && (closed || page.Number == 0 && !r.asRead.ReviewIssue):
		return nil
	case r.fault != nil:
		return r.saveReview(ctx, faultText(r.fault)) // Ticks wait until that is fixed.
	case len(page.newEdits()) > 0, unfinished:
		return r.rebuild(ctx)
	case closed:
		return r.reportNothing(fmt.Sprintf("The review issue, #%d, is closed. Reopen it to have it rebuilt.", page.Number))
	case r.event.Issue.Number != 0 && r.event.Action != "reopened":
		return r.reportNothing("Nothing new is ticked, so there is nothing to do.")
	}
	return r.rebuild(ctx)
}

func (r *run) rebuild(ctx context.Context) error {
	err := r.findOpenReports(ctx)
	if err != nil {
		return fmt.Errorf("finding the open reports: %w", err)
	}
	var remarks []string
	if r.settings.Mode != settings.Observe {
		remarks, err = r.takeTicks(ctx)
		if err != nil {
			return err
		}
		if err := r.writeWhatIsOwed(ctx); err != nil {
			return err
		}
	}
	list, err := r.makeList(ctx)
	if err != nil {
		return err
	}
	list.remarks = remarks
	text := list.text(r.review.record)
	if _, err := io.WriteString(r.job.Summary, "\n"+text); err != nil {
		return err
	}
	return r.saveReview(ctx, text)
}

// errIncomplete ends a run that might otherwise take a tick for out of date, or drop suggestions from the list.
var errIncomplete = errors.New("GitHub did not show all the reports, so the review issue is left as it is. No tick is lost; run the workflow again")

// writeWhatIsOwed reconciles the reports that answers have changed, and takes each off the record.
func (r *run) writeWhatIsOwed(ctx context.Context) error {
	record, spent := &r.review.record, r.api.budget(callsForWrites)
	most := r.mostCorrected()
	var left []owed
	for _, o := range record.Owed {
		if time.Since(o.Approval.At) > policy.GrantLife {
			continue
		}
		if spent() || most == 0 {
			left = append(left, o)
			continue
		}
		s, err := r.tell(ctx, o)
		_, refused := errors.AsType[*github.Error](err)
		switch {
		case refused: // One report must not hold up the others.
			r.log.fail(err)
			left = append(left, o)
			continue
		case err != nil:
			return err
		case len(s.plan.Deferred) > 0:
			o.Approval.At = time.Now() // Its days start when the label comes off.
			left = append(left, o)
		case s.knewTooLittle:
			left = append(left, o)
		}
		if len(s.made) > 0 {
			most--
		}
	}
	record.Owed = left
	return nil
}

// tell writes to one report. That report's own run may post at the same moment, so it is read just
// before and again after, and a second comment is deleted.
func (r *run) tell(ctx context.Context, o owed) (*state, error) {
	i, err := r.issue(ctx, o.Issue)
	if err != nil || i.gone {
		return &state{}, err
	}
	if err := r.examine(ctx, i); err != nil {
		return nil, err
	}
	i.forgetComments()
	s, err := r.correctOne(ctx, i, o.Approval)
	if err != nil || len(s.made) == 0 {
		return s, err
	}
	if err := r.reopen(ctx, i); err != nil || len(i.timeline.Comments) < 2 {
		return s, err
	}
	return r.correctOne(ctx, i, policy.Approval{})
}

// saveReview gives the review issue some text and the record, and opens it if there is none.
func (r *run) saveReview(ctx context.Context, text string) error {
	page := r.review
	record := page.record.encode()
	if utf8.RuneCountInString(text)+len(record) > maxBody {
		text = "Dejaplan is working on your answers. The list is back after its next run.\n"
	}
	body := report.ReviewMarker + "\n" + text + record
	if r.asRead.Mode == settings.Observe {
		r.log.say("In observe mode the review issue is not written. This run's summary has the list.")
		return nil
	}
	if body == page.Body {
		return nil
	}
	now, err := r.fetchReviewIssue(ctx)
	switch {
	case err != nil:
		return err
	case now.Number != page.Number || now.ours != page.ours:
		return errOvertaken
	case page.Number == 0:
		page.Issue, err = r.api.OpenIssue(ctx, r.repo, reviewTitle, body)
	default:
		err = r.api.EditIssue(ctx, r.name(page.Number), body)
	}
	page.Body, page.ours = body, body
	return step.Wrap("saving the review issue", err)
}
