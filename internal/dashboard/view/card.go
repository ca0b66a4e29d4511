package view

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A Card is one question, with all that it takes to answer it.
type Card struct {
	Question

	State CardState
	// Said is what has come of the last answer or undo, if there was one.
	Said FormResult

	// The rest is set while the question is open.
	Evidence Evidence
	// Told is what a yes would write. More counts the open reports that are left out of that.
	Told []review.Group
	More int
	// Digest identifies what was shown, so that a yes covers only that.
	Digest string

	issue    store.StoredIssue
	question review.Question
	told     []review.Told
	decided  triage.Decided
	// answer is the request of the answer that stands, if any, and last is the latest about the question.
	answer, last store.Request
}

// A CardState says whether a question can be answered.
type CardState string

// The states.
const (
	Asked    CardState = "asked"
	Queued   CardState = "queued" // an answer or an undo has yet to be carried out
	Answered CardState = "answered"
	Stale    CardState = "stale" // it was settled in another way, or its evidence has changed
)

// Card returns a question as it stands now.
func (v View) Card(ctx context.Context, name CardName) (Card, error) {
	c, err := v.loadCard(ctx, name)
	if err != nil || c.State != Asked {
		return c, err
	}
	c.Evidence, err = v.evidence(ctx, c.issue, c.decided.Decision, c.question.Suggestion)
	return c, err
}

// loadCard is Card without the evidence.
func (v View) loadCard(ctx context.Context, name CardName) (Card, error) {
	repo, err := v.repository(name.Repo)
	if err != nil {
		return Card{}, err
	}
	// The requests are read first, or the issue could be seen as it was before a request that is done.
	requests, err := v.requestsAbout(ctx, github.IssueRef{RepositoryID: repo.ID, Number: name.Number}, name.ID)
	if err != nil {
		return Card{}, err
	}
	c := Card{State: Stale}
	c.issue, c.decided, err = v.decideStored(ctx, name.IssueName)
	if err != nil {
		return Card{}, err
	}
	suggestion, stands := c.decided.Suggested(name.ID)
	c.question = review.Question{Suggestion: suggestion, On: name.Number}
	_, inForce := c.issue.Commands.WithoutAnswer(name.ID)
	for _, r := range requests {
		c.last, c.question = r, r.Review.Question
		if r.ID == inForce.RequestID {
			c.answer = r
		}
	}
	c.Question = newQuestion(repo.Name, c.issue.Source.Title, review.Item{Question: c.question})
	c.ID = name.ID

	switch {
	case c.last.ID != 0 && c.last.Pending():
		c.State, c.Said.Queued = Queued, "Saved. Dejaplan has yet to carry it out."
	// On a regression, a suggestion stands until the bug's original has been decided again.
	case c.answer.ID != 0 && (!stands || v.now.Sub(c.answer.SaidAt) < time.Minute):
		c.State = Answered
		c.Said, err = v.afterAnswer(ctx, c.answer)
	case stands:
		c.State = Asked
		err = v.foresee(ctx, &c)
	case c.last.ID == 0:
		c.Words = "This suggestion is out of date"
	}
	if c.last.State == store.RequestRefused && (c.State != Answered || c.last.Command.Verb == command.Undo) {
		c.Said.Stopped = newRequest(c.last).Answer
	}
	return c, err
}

// requestsAbout returns the answers to a suggestion, and the undoing of those, oldest first.
func (v View) requestsAbout(ctx context.Context, issue github.IssueRef, id learn.SuggestionID) ([]store.Request, error) {
	requests, err := v.db.Requests(ctx, issue)
	if err != nil {
		return nil, fmt.Errorf("listing the answers: %w", err)
	}
	return slices.DeleteFunc(requests, func(r store.Request) bool { return r.Review == nil || r.Command.Suggestion != id }), nil
}

// forecast decides a card's issue and some others, as a command would leave them.
func (v View) forecast(ctx context.Context, c Card, given command.Command, numbers []int) ([]triage.Forecast, error) {
	repo := c.issue.Repository
	others := slices.DeleteFunc(slices.Clone(numbers), func(number int) bool { return number == c.Number })
	issues := make([]triage.Snapshot, len(others))
	var loads errgroup.Group
	loads.SetLimit(2)
	for n, number := range others {
		loads.Go(func() error {
			issue, err := v.db.IssueIn(ctx, repo, number)
			issues[n] = issue.Snapshot
			return step.Wrap(fmt.Sprint("loading #", number), unlessMissing(err)) // A signature's main thread need not be stored.
		})
	}
	if err := loads.Wait(); err != nil {
		return nil, err
	}
	issues = slices.DeleteFunc(issues, func(issue triage.Snapshot) bool { return issue.Thread.Number == 0 })
	issues = slices.Insert(issues, 0, c.decided.Snapshot)
	forecasts, err := triage.Foresee(ctx, repo.Catalog(v.catalog), v.db.Tracker(repo.ID), issues, given, v.now)
	return forecasts, step.Wrap("working out what the answer would write", err)
}

// foresee works out which reporters a yes would tell what.
func (v View) foresee(ctx context.Context, c *Card) error {
	followed := review.Followed(c.question, c.decided)
	reports, err := v.all().Following(ctx, c.issue.Ref.RepositoryID, followed)
	if err != nil {
		return fmt.Errorf("listing the bug's reports: %w", err)
	}
	reports, c.More = review.Concerned(followed, reports)
	forecasts, err := v.forecast(ctx, *c, c.question.Command(review.Yes), reports)
	if err != nil {
		return err
	}
	c.told = review.Tell(forecasts)
	c.Told = review.Groups(c.told)
	// Whether a comment is new is left out, since that changes while an earlier answer's writes are made.
	var shows strings.Builder
	for _, t := range c.told {
		fmt.Fprintln(&shows, t.Issue, t.Digest, t.Writes())
	}
	c.Digest = learn.Digest(shows.String())
	return nil
}

// afterAnswer says what an answer did, and how far its writes have come.
func (v View) afterAnswer(ctx context.Context, r store.Request) (o FormResult, err error) {
	repo := v.repositoryWithID(r.Ref.RepositoryID)
	told := slices.Sorted(maps.Keys(r.Review.Approvals))
	busy, err := v.db.Jobs().Busy(ctx, refsIn(repo, told...)...)
	switch {
	case err != nil:
		return o, fmt.Errorf("asking whether the writes are made: %w", err)
	case busy:
		o.Queued = english.Plural(len(told), "report is", "reports are") + " being updated on GitHub."
	case len(told) > 0:
		o, err = v.applied(ctx, map[string][]int{repo.Name: told})
	}
	o.Done = strings.TrimSpace(fmt.Sprintf("%s said **%s**. %s", explain.Code(r.Author), replyIn(r), o.Done))
	o.Stopped = cmp.Or(r.Answer, o.Stopped)
	return o, err
}
