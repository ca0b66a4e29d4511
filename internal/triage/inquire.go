package triage

import (
	"context"
	"fmt"
	"maps"
	"slices"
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

// Much of what people say counts only from a maintainer, and it takes a call to find out who
// is one. The rest of this file chooses whom to ask about.

// These bound the calls that strangers can cause on one issue. Many of them name a release,
// so only the latest comments that do are asked about.
const (
	maxVetted          = 30
	maxVettedForNaming = 3
)

func (a Answers) canVetMore() bool { return !a.RightsWithheld && len(a.Rights) < maxVetted }

// nextToVet returns a note whose author's rights could change the decision, and are not known.
// Those that bear on a statement come before those that could only be a suggestion.
func (s Snapshot) nextToVet(d *classify.Decision) (learn.Note, bool) {
	if !s.Answers.canVetMore() {
		return learn.Note{}, false
	}
	notes := s.allNotes()
	var statements, naming []learn.Note
	for i, n := range slices.Backward(notes) {
		switch {
		case n.Kind == learn.GivesWorkaround:
			statements = append(statements, n)
		case !n.NeedsRights || d.DuplicateOf != nil: // Talk of a fix counts only on the bug's own thread.
		case n.Kind == learn.Released, n.Kind == learn.Doubt && s.couldUndoFix(notes, i, d.Learned.Fix):
			statements = append(statements, n)
		case n.Kind == learn.NamesRelease && !slices.ContainsFunc(naming, func(later learn.Note) bool { return later.Author == n.Author }):
			naming = append(naming, n)
		}
	}
	for _, n := range slices.Concat(statements, naming[:min(len(naming), maxVettedForNaming)]) {
		if _, vetted := s.Answers.Rights[n.Author]; !vetted {
			return n, true
		}
	}
	return learn.Note{}, false
}

// couldUndoFix reports whether the doubt at some place in the notes came after a fix's evidence,
// and counts only if it is a maintainer's.
func (s Snapshot) couldUndoFix(notes []learn.Note, at int, fix *learn.Fix) bool {
	doubt := notes[at]
	if fix == nil || fix.Basis == learn.Command || doubt.Author == s.Author.Login {
		return false
	}
	return !doubt.At.Before(s.Thread.ClosedAt) || slices.ContainsFunc(notes[:at], func(n learn.Note) bool { return n.Kind == learn.Released })
}

func (e *examiner) askRights(ctx context.Context, about learn.Note) error {
	maintains, err := e.ask.CanTriage(ctx, e.issue.Source.Repo, about.Author)
	switch {
	case err != nil && !Unanswered(err):
		return fmt.Errorf("asking for the rights of %s: %w", about.Author, err)
	case err != nil && about.Kind != learn.NamesRelease:
		e.issue.Answers.RightsWithheld = true
	default:
		e.issue.Answers.Rights = with(e.issue.Answers.Rights, about.Author, maintains)
	}
	return nil
}

// vettedNotes returns the notes that count. Once nobody else can be asked about, a
// doubt counts unless it is known to be a stranger's.
func (s Snapshot) vettedNotes() []learn.Note {
	notes := s.allNotes()
	for i, n := range notes {
		if _, vetted := s.Answers.Rights[n.Author]; n.Kind == learn.Doubt && !vetted && !s.Answers.canVetMore() {
			notes[i].Maintainer = true
		}
	}
	return learn.Vet(notes, s.Author.Login, s.Answers.Rights)
}
