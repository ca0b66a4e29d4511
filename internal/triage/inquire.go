package triage

import (
	"context"
	"fmt"
	"maps"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// Answers are what GitHub has said about a report when it was asked. They are kept, so
// that each question costs one call however often the report is decided.
type Answers struct {
	Closing Closing
	// Rights says, by login, whether the author of a note is a maintainer.
	Rights map[string]bool
	// RightsWithheld is set if GitHub would not say that of someone on whom a statement depends.
	// It is not stored.
	RightsWithheld bool
}

// A Closing says how an issue was closed. It is stored as JSON.
type Closing struct {
	// At tells which closing it is about. The issue may have been reopened since.
	At          time.Time      `json:"at"`
	By          github.Account `json:"by,omitzero"`
	ReopenedAt  time.Time      `json:"reopened_at,omitzero"`
	DuplicateOf int            `json:"duplicate_of,omitempty"`
	Closer      learn.Closer   `json:"closer,omitzero"`
	// Refused is set if GitHub withheld any of that, as it does for lack of a permission.
	Refused bool `json:"refused,omitempty"`
}

// closing returns the issue's present closing, if it is closed and GitHub has been asked.
func (s Snapshot) closing() (Closing, bool) {
	if !s.Thread.Closed() || !s.Answers.Closing.At.Equal(s.Thread.ClosedAt) {
		return Closing{}, false
	}
	return s.Answers.Closing, true
}

// nextQuestion returns nil if there is none. An issue about something else never has one.
func (e *examiner) nextQuestion() func(context.Context) error {
	issue, d := e.issue, e.decided
	if issue.Comments != CommentsRead || !d.HasBug() && !d.hasReports {
		return nil
	}
	_, asked := issue.closing()
	mayHaveFix := issue.Thread.Reason != classify.NotPlanned && d.DuplicateOf == nil
	if issue.Thread.Closed() && !asked && (mayHaveFix || issue.Thread.Reason == classify.Duplicate) {
		return e.askClosing
	}
	if release := d.Learned.Compare; release != nil && !issue.Answers.Closing.Refused {
		return func(ctx context.Context) error { return e.askTag(ctx, *release) }
	}
	if n, ok := issue.nextToVet(d.Decision); ok {
		return func(ctx context.Context) error { return e.askRights(ctx, n) }
	}
	return nil
}

func (e *examiner) askClosing(ctx context.Context) error {
	thread := e.issue.Thread
	answer, err := e.ask.Closing(ctx, e.issue.Name(), thread.Reason == classify.Duplicate)
	closer := learn.Closer{Commit: answer.Commit, URL: answer.URL, ByBot: answer.By.IsBot()}
	if answer.Pull != 0 {
		closer.Pulls = []int{answer.Pull}
	}
	if err == nil && closer.Commit != "" {
		var files []string
		files, err = e.ask.ClosingFiles(ctx, e.issue.Source.Repo, answer)
		closer.OnlyTests = learn.OnlyTests(files)
	}
	if err != nil && !Unanswered(err) {
		return fmt.Errorf("asking what closed the issue: %w", err)
	}
	e.issue.Answers.Closing = Closing{thread.ClosedAt, answer.By, answer.ReopenedAt, answer.DuplicateOf, closer, err != nil}
	return nil
}

func (e *examiner) askTag(ctx context.Context, release learn.Release) error {
	closing := &e.issue.Answers.Closing
	contains, err := e.ask.TagContains(ctx, e.issue.Source.Repo, release.Tag, closing.Closer.Commit)
	switch {
	case Unanswered(err):
		closing.Refused = true
	case err != nil:
		return fmt.Errorf("asking whether %s has the fix: %w", release.Tag, err)
	default:
		closing.Closer.InTag = with(closing.Closer.InTag, release.Key(), contains)
	}
	return nil
}

// with returns a copy of a map with one more entry.
func with(m map[string]bool, key string, value bool) map[string]bool {
	more := map[string]bool{key: value}
	maps.Copy(more, m)
	return more
}

// closingAsCommand returns the closing of the issue as a duplicate, as a "Duplicate of #N" from whoever
// closed it. That is empty once the issue is reopened. It is news if the history has another closing.
func (e *examiner) closingAsCommand() (p PendingCommand, isNews bool) {
	if closing, _ := e.issue.closing(); closing.DuplicateOf != 0 && closing.By.Type == "User" {
		note := command.Command{Verb: command.DuplicateNote, Number: closing.DuplicateOf}
		p = PendingCommand{Author: closing.By, SaidAt: closing.At, Commands: []command.Command{note}}
	}
	return p, !p.SaidAt.Equal(e.issue.Commands.ClosedAsDuplicateAt)
}
