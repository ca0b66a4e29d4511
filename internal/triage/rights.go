package triage

import (
	"context"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
)

// Much of what people say counts only from a maintainer, and it takes a call to find out who
// is one. This file chooses whom to ask about.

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
