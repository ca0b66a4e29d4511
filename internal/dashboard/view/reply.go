package view

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Reply answers a question, or undoes the answer. A yes comes with the digest of the card that
// was shown. It waits a moment for the outcome, so that the card can usually show it.
func (v View) Reply(ctx context.Context, name CardName, reply review.Reply, digest string) error {
	c, err := v.loadCard(ctx, name)
	if err != nil {
		return err
	}
	given := c.question.Command(reply)
	isRepeat := given == c.last.Command && c.State == Queued || given == c.answer.Command && c.State == Answered || reply == review.Undo && c.State == Asked
	if !isRepeat {
		if err := v.request(ctx, c, reply, digest); err != nil {
			return err
		}
	}
	return briefly(func() (bool, error) {
		requests, err := v.requestsAbout(ctx, c.issue.Ref, name.ID)
		return slices.ContainsFunc(requests, store.Request.Pending), err
	})
}

// request records a reply, with the job that carries it out.
func (v View) request(ctx context.Context, c Card, reply review.Reply, digest string) error {
	if reason := c.obstacleTo(reply, digest); reason != "" {
		return Refusal{Reason: "nothing was done, since " + reason}
	}
	r := &store.Review{Question: c.question}
	var err error
	switch {
	case reply == review.Yes:
		r.Approvals, r.Reached, err = v.approvalsOfYes(ctx, c)
	case reply == review.Undo:
		r.Approvals, err = v.approvalsOfUndo(ctx, c)
	case c.IsLink:
		r.Reached = review.Reached{c.Number: review.WaitedIn(c.decided.Facts)}
	}
	if err != nil {
		return err
	}
	err = v.db.AddRequest(ctx, store.Request{Ref: c.issue.Ref, Author: v.login, Command: c.question.Command(reply), Review: r}, v.cause())
	return step.Wrap("saving the answer", err)
}

// approvalsOfYes approves what a card shows, by issue.
func (v View) approvalsOfYes(ctx context.Context, c Card) (map[int]policy.Approval, review.Reached, error) {
	others, err := v.reachedByOthers(ctx, c)
	if err != nil {
		return nil, nil, err
	}
	approvals := map[int]policy.Approval{}
	for _, t := range c.told {
		if t.Writes() {
			approvals[t.Issue] = policy.ApproveAnswer(t.Digest, v.now)
		}
	}
	return approvals, review.Reach(c.told, others), nil
}

// approvalsOfUndo puts the reports that a card's answer reached back as they were, by issue.
func (v View) approvalsOfUndo(ctx context.Context, c Card) (map[int]policy.Approval, error) {
	others, err := v.reachedByOthers(ctx, c)
	if err != nil {
		return nil, err
	}
	reached := c.answer.Review.Reached
	forecasts, err := v.forecast(ctx, c, c.question.Command(review.Undo), slices.Concat(review.Followed(c.question, c.decided), reached.Issues()))
	if err != nil {
		return nil, err
	}
	approvals := map[int]policy.Approval{}
	for _, f := range forecasts {
		issue := f.After.Issue.Number
		if _, wasReached := reached[issue]; wasReached {
			approvals[issue] = reached.Undoing(issue, f.After.Facts.Advice.Digest, others, v.login, v.now)
		}
	}
	return approvals, nil
}

// reachedByOthers returns what the answers to the repository's other questions wrote to.
func (v View) reachedByOthers(ctx context.Context, c Card) (others []review.Reached, _ error) {
	answers, err := v.db.Answers(ctx, store.ScopeOf(c.issue.Repository), math.MaxInt32)
	if err != nil {
		return nil, fmt.Errorf("listing the answers: %w", err)
	}
	for _, r := range answers {
		if r.Command.Suggestion != c.ID {
			others = append(others, r.Review.Reached)
		}
	}
	return others, nil
}

// obstacleTo returns why a card cannot take a reply, or "".
func (c Card) obstacleTo(reply review.Reply, digest string) string {
	switch {
	case reply != review.Yes && reply != review.No && reply != review.Undo:
		return "the answer must be yes, no or undo"
	case c.issue.Repository.Suspended:
		return "the App is suspended in this repository"
	case c.State == Queued:
		return "the last answer has yet to be carried out"
	case c.State == Stale:
		return "this suggestion is out of date"
	case c.State == Answered && reply != review.Undo:
		return "this has been answered already"
	case reply == review.Yes && digest != c.Digest:
		return "what reporters would be told has changed; please look again"
	}
	return ""
}

// replyIn returns the answer that a request gives.
func replyIn(r store.Request) review.Reply {
	if r.Command == r.Review.Question.Command(review.Yes) {
		return review.Yes
	}
	return review.No
}
