package triage

import (
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// This file says what a comment means to the bot, for the App and the Action alike.

// IsFollowUp reports whether a comment counts as part of the report that some author filed.
func IsFollowUp(c github.Comment, author github.Account) bool {
	return c.User.Is(author) && !c.User.IsBot()
}

// NotesIn returns what a comment says about its issue's bug, besides any commands.
func NotesIn(c github.Comment, issue github.IssueName) []learn.Note {
	post := learn.Post{
		Repo: issue.Repo, Markdown: c.Text(), ByBot: c.User.IsBot(), Edited: c.Edited(),
		Note: learn.Note{Issue: issue.Number, URL: c.URL, At: c.CreatedAt, Author: c.User.Login, Votes: c.Reactions.Up - c.Reactions.Down},
	}
	return post.Notes()
}

// CommandsIn returns a comment as a pending command, and whether it holds any. A bot gives none.
func CommandsIn(c github.Comment, repo string) (PendingCommand, bool) {
	if c.User.IsBot() {
		return PendingCommand{}, false
	}
	commands := command.Parse(c.Text(), repo)
	return PendingCommand{CommentID: c.ID, Author: c.User, SaidAt: c.CreatedAt, Commands: commands}, len(commands) > 0
}
