package view

import (
	"context"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/locate"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Evidence is what a suggestion rests on, to be read on its card.
type Evidence struct {
	// Reason is why it is suggested, and URL where the evidence is on GitHub.
	Reason learn.Reason
	URL    string
	// Comparison is set for a duplicate, and the rest for a fix or a workaround.
	Comparison *Comparison
	// Error is the bug's, in the column This.
	Error  []Row
	Quote  Quote
	Commit *locate.Change
	// Doubt is the address of the later comment that keeps a fix from being stated.
	Doubt string
}

// A Quote is a post, or the lines of a release's notes. It is someone else's text.
type Quote struct {
	// From says what it is, as in "A comment by octocat on #12".
	From, URL string
	Passages  []learn.Passage
}

func (v View) evidence(ctx context.Context, issue store.StoredIssue, d *classify.Decision, s learn.Suggestion) (e Evidence, err error) {
	e = Evidence{Reason: s.Reason, URL: s.Evidence}
	if s.Kind == learn.SuggestsDuplicate {
		e.Comparison, err = v.compare(ctx, issue, d, s.Issue)
		return e, err
	}
	first, _ := d.FirstError()
	for _, p := range partsOf(first, d.Report) {
		if p.text != "" {
			e.Error = append(e.Error, Row{Name: p.name, This: p.text})
		}
	}
	if s.Reason == learn.CrashedLineChanged {
		e.Commit, err = v.db.SuggestedChange(ctx, issue.Ref.RepositoryID, s.Evidence)
		return e, unlessMissing(err)
	}
	if s.Reason == learn.Doubted && d.Learned.Doubt != s.Evidence {
		e.Doubt = d.Learned.Doubt
	}
	e.Quote, err = v.quote(ctx, issue, d, s)
	return e, step.Wrap("loading the evidence", unlessMissing(err))
}

// quote returns the post that a suggestion rests on or, if that is no post, what the release notes say of the issue.
func (v View) quote(ctx context.Context, issue store.StoredIssue, d *classify.Decision, s learn.Suggestion) (Quote, error) {
	repo := issue.Repository
	address := s.Evidence
	post, _ := learn.PostAt(address)
	switch {
	case post.Comment != 0:
		c, err := v.db.Comment(ctx, repo.ID, post.Comment)
		return Quote{fmt.Sprintf("A comment by %s on #%d", c.Author, post.Issue), address, s.Passages(c.NotedText)}, err
	case post.Issue != 0:
		opened, err := v.db.IssueIn(ctx, repo, post.Issue)
		return Quote{fmt.Sprintf("The opening post of #%d, by %s", post.Issue, opened.Author.Login), address, s.Passages(opened.Source.Body)}, err
	case s.Kind == learn.SuggestsFix:
		notes, err := v.db.ReleaseNotes(ctx, repo.ID, address, s.Versions[0])
		thread := d.Evidence(issue.Thread, classify.History{Closer: issue.Answers.Closing.Closer}).Thread
		return Quote{"The release notes", address, thread.EntriesOn(repo.Name, notes)}, err
	}
	return Quote{}, nil
}
