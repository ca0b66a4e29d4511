package triage

import (
	"context"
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
func (i Snapshot) closing() (Closing, bool) {
	if !i.Thread.Closed() || !i.Answers.Closing.At.Equal(i.Thread.ClosedAt) {
		return Closing{}, false
	}
	return i.Answers.Closing, true
}

// inquire asks GitHub what the decision lacks, and decides again after each answer.
func (r *reconciler) inquire(ctx context.Context) error {
	for ask := r.nextQuestion(); ask != nil; ask = r.nextQuestion() {
		if err := ask(ctx); err != nil {
			return err
		}
		if err := r.plan(ctx, nil); err != nil {
			return err
		}
	}
	return r.takeClosing(ctx)
}

// nextQuestion returns nil if there is none. An issue about something else never has one.
func (r *reconciler) nextQuestion() func(context.Context) error {
	issue, d := r.issue, r.outcome.Decision
	if issue.AwaitsImport || !d.HasBug() && !r.hasReports {
		return nil
	}
	_, asked := issue.closing()
	mayHaveFix := issue.Thread.Reason != classify.NotPlanned && d.DuplicateOf == nil
	if issue.Thread.Closed() && !asked && (mayHaveFix || issue.Thread.Reason == classify.Duplicate) {
		return r.askClosing
	}
	if release := d.Learned.Compare; release != nil && !issue.Answers.Closing.Refused {
		return func(ctx context.Context) error { return r.askTag(ctx, *release) }
	}
	if n, ok := issue.nextToVet(d); ok {
		return func(ctx context.Context) error { return r.askRights(ctx, n) }
	}
	return nil
}

func (r *reconciler) askClosing(ctx context.Context) error {
	thread := r.issue.Thread
	answer, err := r.GitHub.Closing(ctx, r.issue.Name(), thread.Reason == classify.Duplicate)
	closer := learn.Closer{Commit: answer.Commit, URL: answer.URL, ByBot: answer.By.IsBot()}
	if answer.Pull != 0 {
		closer.Pulls = []int{answer.Pull}
	}
	if err == nil && closer.Commit != "" {
		var files []string
		files, err = r.GitHub.ClosingFiles(ctx, r.issue.Source.Repo, answer)
		closer.OnlyTests = learn.OnlyTests(files)
	}
	if err != nil && !github.Withheld(err) {
		return err
	}
	r.issue.Answers.Closing = Closing{thread.ClosedAt, answer.By, answer.ReopenedAt, answer.DuplicateOf, closer, err != nil}
	return nil
}

func (r *reconciler) askTag(ctx context.Context, release learn.Release) error {
	closing := &r.issue.Answers.Closing
	contains, err := r.GitHub.TagContains(ctx, r.issue.Source.Repo, release.Tag, closing.Closer.Commit)
	closing.Refused = github.Withheld(err)
	if closing.Refused {
		return nil
	} else if err == nil {
		closing.Closer.InTag = with(closing.Closer.InTag, release.Key(), contains)
	}
	return err
}

// with returns a copy of a map with one more entry.
func with(m map[string]bool, key string, value bool) map[string]bool {
	more := map[string]bool{key: value}
	maps.Copy(more, m)
	return more
}

// takeClosing takes the closing of an issue as a duplicate for a "Duplicate of #N" from
// whoever closed it, for as long as it stays closed.
func (r *reconciler) takeClosing(ctx context.Context) error {
	history := r.issue.Commands.WithoutClosing()
	var p PendingCommand
	if closing, _ := r.issue.closing(); closing.DuplicateOf != 0 && closing.By.Type == "User" {
		history.ClosedAsDuplicateAt = closing.At
		p = PendingCommand{Author: closing.By, SaidAt: closing.At, Commands: []command.Command{{Verb: command.DuplicateNote, Number: closing.DuplicateOf}}}
	}
	if history.ClosedAsDuplicateAt.Equal(r.issue.Commands.ClosedAsDuplicateAt) {
		return nil
	}
	// If the link would make a circle, the closing is tried again by the next run. And if
	// the link that it had replaced would now make one, that is dropped.
	without := r.issue.Commands.WithoutClosing()
	return r.run(ctx, p, history, without, without.WithoutLinks())
}
