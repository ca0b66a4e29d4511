package view

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/review"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
	"github.com/dejaplan/dejaplan/internal/step"
)

// A Review is one page of the questions that wait for a maintainer.
type Review struct {
	Paging

	Query string `json:"query"`
	// The list has either the suggestions or the links that nobody has checked. These count both.
	Suggestions int           `json:"suggestions"`
	Links       int           `json:"links"`
	Questions   []Question    `json:"questions"`
	Doubts      []query.Doubt `json:"doubts"`
}

// A CardName names a question: the issue on which it is answered, and its suggestion.
type CardName struct {
	IssueName

	ID learn.SuggestionID `json:"id"`
}

// A Question is one of the list.
type Question struct {
	CardName

	Words string `json:"question"`
	// Title is that of the issue on which it is answered.
	Title      string             `json:"title"`
	Suggestion explain.Suggestion `json:"suggestion"`
	// Reports are the open ones that it is about. Helps counts those that a yes would help.
	Reports []int `json:"reports"`
	Helps   int   `json:"helps"`
	IsLink  bool  `json:"-"`
	// Answer is set in the list of those that were answered last.
	Answer *Answer `json:"-"`
}

// An Answer is a maintainer's yes or no.
type Answer struct {
	Reply review.Reply
	By    string
	At    time.Time
}

// A listed is an item of one repository's list.
type listed struct {
	review.Item

	repo int64
}

// Review returns the questions about the open reports that a query selects: the suggestions, or else the links.
func (v View) Review(ctx context.Context, text string, links bool, paging Paging) (r Review, err error) {
	r = Review{Paging: paging, Query: text}
	q, err := v.parse(text)
	if err != nil {
		return r, err
	}
	r.Doubts, err = v.doubts(ctx, text, search.Survey{})
	if err != nil {
		return r, err
	}
	var suggestions, unchecked []listed
	var parts errgroup.Group
	parts.Go(func() (err error) {
		suggestions, err = v.list(ctx, q, false)
		return err
	})
	parts.Go(func() (err error) {
		r.Links, err = v.db.Search(v.scope(), q).CountLinks(ctx)
		return step.Wrap("counting the links", err)
	})
	if links {
		parts.Go(func() (err error) {
			unchecked, err = v.list(ctx, q, true)
			return err
		})
	}
	if err := parts.Wait(); err != nil {
		return r, err
	}
	r.Suggestions = len(suggestions)
	wanted := suggestions
	if links {
		wanted = unchecked
	}
	r.Total = len(wanted)
	wanted = wanted[min(paging.offset(), len(wanted)):]
	r.Questions, err = v.questions(ctx, wanted[:min(paging.PerPage, len(wanted))])
	return r, err
}

// list merges the repositories' lists. It keeps the items that are about any report which a query selects.
func (v View) list(ctx context.Context, q query.Query, links bool) (all []listed, _ error) {
	open, err := v.all().Questions(ctx, q, links)
	if err != nil {
		return nil, fmt.Errorf("listing the questions: %w", err)
	}
	for _, repo := range v.shown {
		var reports []review.Report
		selected := map[int]bool{}
		for _, r := range open {
			if r.RepositoryID == repo.ID {
				reports = append(reports, r.Report)
				selected[r.Number] = r.Selected
			}
		}
		for _, item := range review.List(reports) {
			if slices.ContainsFunc(item.Reports, func(number int) bool { return selected[number] }) {
				all = append(all, listed{item, repo.ID})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b listed) int { return a.Compare(b.Item) })
	return all, nil
}

func (v View) questions(ctx context.Context, items []listed) ([]Question, error) {
	refs := make([]github.IssueRef, len(items))
	for i, item := range items {
		refs[i] = github.IssueRef{RepositoryID: item.repo, Number: item.On}
	}
	titles, err := v.db.Titles(ctx, refs...)
	if err != nil {
		return nil, fmt.Errorf("loading the titles: %w", err)
	}
	questions := make([]Question, len(items))
	for i, item := range items {
		questions[i] = newQuestion(v.repositoryWithID(item.repo).Name, titles[refs[i]], item.Item)
	}
	return questions, nil
}

func newQuestion(repo, title string, item review.Item) Question {
	return Question{
		CardName: CardName{IssueName{repo, item.On}, item.Suggestion.ID()},
		Words:    item.Words(func(issue int) string { return fmt.Sprint("#", issue) }),
		Title:    title, Suggestion: explain.NewSuggestion(item.Suggestion),
		Reports: item.Reports, Helps: item.Helps, IsLink: item.IsLink(),
	}
}

// Answered returns the questions that were answered last, so that an answer can be undone later.
func (v View) Answered(ctx context.Context) ([]Question, error) {
	const most = 10
	requests, err := v.db.Answers(ctx, v.scope(), most)
	if err != nil {
		return nil, fmt.Errorf("listing the answers: %w", err)
	}
	items := make([]listed, len(requests))
	for i, r := range requests {
		items[i] = listed{review.Item{Question: r.Review.Question}, r.Ref.RepositoryID}
	}
	questions, err := v.questions(ctx, items)
	for i := range questions {
		questions[i].Answer = &Answer{replyIn(requests[i]), requests[i].Author, requests[i].SaidAt}
	}
	return questions, err
}
