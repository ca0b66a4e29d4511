package action

import (
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// Every run reads an issue's commands from its comments again. A command that succeeded has a
// thumbs-up, and is history. One that has only an answer was a mistake, and never takes effect.

// anyMarker starts each kind of comment that the bot writes.
const anyMarker = "<!-- dejaplan"

// answerMarker starts the Action's answer to the commands in a comment.
func answerMarker(commentID int64) string {
	return fmt.Sprintf("%s: answer to %d -->\n", anyMarker, commentID)
}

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

// said returns the commands in the issue's comments, oldest first: the new ones, or those of the
// others that still have an effect.
func (i *issue) said(repo string, wantNew bool) (said []triage.PendingCommand) {
	for _, c := range i.comments {
		if c.User.IsBot() || i.newCommands[c.ID] != wantNew {
			continue
		}
		commands := slices.DeleteFunc(command.Parse(c.Text(), repo), func(one command.Command) bool {
			inOldRepository := one.Number != 0 && i.timeline != nil && c.CreatedAt.Before(i.timeline.transferredAt)
			passing := slices.Contains([]command.Verb{command.Help, command.Explain, command.Catalog, command.Malformed}, one.Verb)
			return inOldRepository || passing && !wantNew
		})
		if len(commands) > 0 && (c.Reactions.Up > 0 || !i.answered(c)) {
			said = append(said, triage.PendingCommand{CommentID: c.ID, Author: c.User, SaidAt: c.CreatedAt, Commands: commands, Repeated: !wantNew})
		}
	}
	return said
}

// linkedAt returns when someone last named the issue's original, or the zero time.
func (i *issue) linkedAt(repo string) (at time.Time) {
	for _, p := range i.said(repo, false) {
		if slices.ContainsFunc(p.Commands, func(c command.Command) bool { return c.Number != 0 }) {
			at = p.SaidAt
		}
	}
	return at
}
