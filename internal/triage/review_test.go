package triage_test

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// This file has the part of a history in which a maintainer answers suggestions.

// A card is a question as the Review page showed it.
type card struct {
	review.Question

	told []review.Told
}

// An answer is a yes or a no that was given, and can be undone.
type answer struct {
	review.Question

	reached review.Reached
}

func urlOf(issue int) string { return fmt.Sprint("https://github.com/", repo, "/issues/", issue) }

// hint has someone say what can only make a suggestion.
func (i *issue) hint() {
	i.note("#%d: a fix or a workaround is hinted at", i.number)
	if i.random.IntN(2) == 0 {
		i.addComment(maintainer, "2.5.0 is out.")
	} else {
		i.addComment(stranger, "It works if I apply twice.")
	}
}

// review opens a card, answers one that may have been open for long, or undoes an answer.
func (h *history) review() {
	switch dice := h.random.IntN(8); {
	case dice == 0 && len(h.answers) > 0:
		h.undo(h.random.IntN(len(h.answers)))
	case dice == 1 && len(h.cards) > 0:
		h.answer(pick(h, h.cards...))
	default:
		h.settle()
		if c, ok := h.openCard(); ok {
			h.cards = append(h.cards, c)
			h.answerAtRest(c)
		}
	}
}

func (h *history) questions() []review.Item {
	var reports []review.Report
	for _, i := range h.issues {
		if d := i.stored.decided; d.Decision != nil {
			reports = append(reports, review.Report{Number: i.number, Original: i.number, Questions: review.Questions(d)})
		}
	}
	return review.List(reports)
}

func (h *history) openCard() (_ card, found bool) {
	items := h.questions()
	if len(items) == 0 {
		return card{}, false
	}
	q := pick(h, items...).Question
	return card{q, review.Tell(h.foresee(q.On, command.Accepting(q.Suggestion)))}, true
}

// foresee returns every issue as a command on one of them would leave it.
func (h *history) foresee(on int, c command.Command) []triage.Forecast {
	snapshots := []triage.Snapshot{h.issues[on-1].preview().Snapshot}
	for _, i := range h.issues {
		if i.number != on && i.stored.version > 0 {
			snapshots = append(snapshots, i.preview().Snapshot)
		}
	}
	forecasts, _ := triage.Foresee(context.Background(), h.catalog, h.issues[on-1], snapshots, c, h.now) // Nothing in memory fails.
	return forecasts
}

func (h *history) reached() (all []review.Reached) {
	for _, a := range h.answers {
		all = append(all, a.reached)
	}
	return all
}

// undo undoes one of the answers. That gives no reason for a first write.
func (h *history) undo(at int) {
	a := h.answers[at]
	h.answers = slices.Delete(h.answers, at, at+1)
	h.note("the answer to %q is undone", a.Words(urlOf))
	undo, approvals := command.Command{Verb: command.Undo, Suggestion: a.Suggestion.ID()}, map[int]policy.Approval{}
	for _, f := range h.foresee(a.On, undo) {
		if issue := f.After.Issue.Number; slices.Contains(a.reached.Issues(), issue) {
			approvals[issue] = a.reached.Undoing(issue, f.After.Facts.Advice.Digest, h.reached(), maintainer.Login, h.now)
		}
	}
	h.request(a.On, undo, approvals)
}

// answer says yes or no to a card. Only the reports that it showed get a reason for a first write.
func (h *history) answer(c card) (yes bool) {
	yes = h.random.IntN(3) > 0
	h.note("the answer to %q is yes: %v", c.Words(urlOf), yes)
	if !yes {
		h.request(c.On, command.Refusing(c.Suggestion), nil)
		h.answers = append(h.answers, answer{Question: c.Question})
		return false
	}
	approvals := map[int]policy.Approval{}
	for _, t := range c.told {
		if t.Writes() {
			approvals[t.Issue] = policy.ApproveAnswer(t.Digest, h.now)
			h.issues[t.Issue-1].giveReason()
		}
	}
	h.request(c.On, command.Accepting(c.Suggestion), approvals)
	h.answers = append(h.answers, answer{c.Question, review.Reach(c.told, h.reached())})
	return true
}

func (h *history) request(on int, c command.Command, approvals map[int]policy.Approval) {
	i := h.issues[on-1]
	h.lastID++
	i.stored.Pending = append(i.stored.Pending, triage.PendingCommand{
		RequestID: h.lastID, Author: maintainer, SaidAt: h.now, Commands: []command.Command{c}, Approvals: approvals,
	})
	i.queued = true
}

// answerAtRest answers a card at once. Half the time it lets the bot finish, and checks the result.
func (h *history) answerAtRest(c card) {
	h.now = h.now.Add(time.Second)
	yes := h.answer(c)
	if h.capped || h.random.IntN(2) == 0 {
		return
	}
	h.catchUp()
	if slices.ContainsFunc(h.questions(), func(item review.Item) bool { return item.Suggestion.ID() == c.Suggestion.ID() && item.On == c.On }) {
		h.fail("ASKED AGAIN: %s", c.Words(urlOf))
	}
	for _, t := range c.told {
		shows := func(comment github.Comment) bool { return comment.User == bot && comment.Body == t.Comment }
		if yes && t.Comment != "" && !t.Delayed && !slices.ContainsFunc(h.issues[t.Issue-1].live.comments, shows) {
			h.fail("UNLIKE THE CARD: #%d lacks the comment %q", t.Issue, t.Comment)
		}
	}
}
