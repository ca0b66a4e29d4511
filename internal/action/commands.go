package action

import (
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// Every run reads an issue's commands from its comments again. A command that succeeded has a
// thumbs-up, and is history. One that has only an answer was a mistake, and never takes effect.

func (i *issue) answered(c github.Comment) bool {
	return slices.ContainsFunc(i.comments, func(later github.Comment) bool { return later.ByWorkflow(answerMarker(c.ID)) })
}

// findNewCommands finds the comments whose commands no run has carried out. As in the App, none
// is carried out because it was edited. And a comment that was deleted since may have been its answer.
func (i *issue) findNewCommands() {
	i.newCommands = map[int64]bool{}
	for _, c := range i.comments {
		untouched := !c.Edited() && !c.CreatedAt.Before(i.timeline.transferredAt) && !c.CreatedAt.Before(i.timeline.commentDeletedAt)
		i.newCommands[c.ID] = recent(c.CreatedAt) && untouched && c.Reactions.Up == 0 && !i.answered(c)
	}
}

// newlyGiven returns the commands that this run is to carry out, oldest first.
func (i *issue) newlyGiven(repo string) []triage.PendingCommand {
	return slices.DeleteFunc(i.given(repo), func(p triage.PendingCommand) bool { return !i.newCommands[p.CommentID] })
}

// givenEarlier returns the other commands that still have an effect, oldest first.
func (i *issue) givenEarlier(repo string) []triage.PendingCommand {
	lasts := func(c command.Command) bool { return c.Verb.Lasts() }
	return slices.DeleteFunc(i.given(repo), func(p triage.PendingCommand) bool {
		return i.newCommands[p.CommentID] || !slices.ContainsFunc(p.Commands, lasts)
	})
}

func (i *issue) given(repo string) (given []triage.PendingCommand) {
	for _, c := range i.comments {
		p, _ := triage.CommandsIn(c, repo)
		if i.timeline != nil && c.CreatedAt.Before(i.timeline.transferredAt) { // Its links are to another repository's issues.
			p.Commands = slices.DeleteFunc(p.Commands, func(one command.Command) bool { return one.Number != 0 })
		}
		if len(p.Commands) > 0 && (c.Reactions.Up > 0 || !i.answered(c)) {
			given = append(given, p)
		}
	}
	return given
}

// linkedAt returns when someone last named the issue's original, or the zero time.
func (i *issue) linkedAt(repo string) (at time.Time) {
	for _, p := range i.givenEarlier(repo) {
		if slices.ContainsFunc(p.Commands, func(c command.Command) bool { return c.Number != 0 }) {
			at = p.SaidAt
		}
	}
	return at
}
