package view

import (
	"context"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Reply is what a maintainer does with a card.
type Reply string

// The replies.
const (
	Yes  Reply = "yes"
	No   Reply = "no"
	Undo Reply = "undo"
)

// Reply answers a question, or undoes the answer. A yes comes with the digest of the card that
// was shown. It waits a moment for the outcome, so that the card can usually show it.
func (v View) Reply(ctx context.Context, name CardName, reply Reply, digest string) error {
	c, err := v.loadCard(ctx, name)
	if err != nil {
		return err
	}
	request, err := v.requestFor(c, reply, digest)
	if err != nil {
		return err
	}
	if request.Review != nil {
		request.Ref, request.Author = c.issue.Ref, v.login
		if err := v.db.AddRequest(ctx, request, v.cause()); err != nil {
			return fmt.Errorf("saving the answer: %w", err)
		}
	}
	return briefly(func() (bool, error) {
		requests, err := v.requestsAbout(ctx, c.issue.Ref, name.ID)
		return slices.ContainsFunc(requests, store.Request.Pending), err
	})
}

// requestFor returns the request that carries out a reply. It is zero if that has been made already, as by a second click.
func (v View) requestFor(c Card, reply Reply, digest string) (store.Request, error) {
	s := c.question.Suggestion
	given := map[Reply]command.Command{Yes: command.Accepting(s), No: command.Refusing(s), Undo: {Verb: command.Undo, Suggestion: c.ID}}[reply]
	switch {
	case given.Verb == "":
		return store.Request{}, Refusal{Reason: "the answer must be yes, no or undo"}
	case c.issue.Repository.Suspended:
		return store.Request{}, Refusal{Reason: "the App is suspended in this repository"}
	case given == c.last.Command && c.State == Queued, given == c.answer.Command && c.State == Answered, reply == Undo && c.State == Asked:
		return store.Request{}, nil
	case c.State == Queued:
		return store.Request{}, Refusal{Reason: "nothing was done, since the last answer has yet to be carried out"}
	case c.State == Stale:
		return store.Request{}, Refusal{Reason: "nothing was done, since this suggestion is out of date"}
	case reply == Undo:
		restoring := review.Undoing(c.answer.Review.Restores, v.login, v.now)
		return store.Request{Command: given, Review: &store.Review{Question: c.question, Approvals: restoring}}, nil
	case c.State == Answered:
		return store.Request{}, Refusal{Reason: "nothing was done, since this has been answered already"}
	case reply == Yes && digest != c.Digest:
		return store.Request{}, Refusal{Reason: "nothing was done, since what reporters would be told has changed; please look again"}
	}

	r := &store.Review{Question: c.question}
	if reply == Yes {
		r.Approvals, r.Restores = review.Approvals(c.told, v.now)
	} else if c.IsLink {
		r.Restores = map[int]policy.Approval{c.Number: policy.Restoring(c.decided.Facts)}
	}
	return store.Request{Command: given, Review: r}, nil
}
