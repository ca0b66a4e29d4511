package action

import (
	"cmp"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// An issue is what this run knows about one of the repository's issues.
type issue struct {
	github.Issue

	// gone is set if it was deleted or transferred, or is no issue at all.
	gone bool
	// read is set once its comments have been fetched. Until then it is decided by its text alone.
	read     bool
	comments []github.Comment
	// timeline is set only for an issue that the run may write to.
	timeline *timeline
	// newCommands are the comments whose commands this run is to carry out, by id. Any other command is history.
	newCommands map[int64]bool

	// The rest is from the last time that it was reconciled.
	triage.Outcome
	commands  policy.Commands
	candidate classify.Candidate
	keys      []string
}

func (i *issue) undecided() bool { return i.Decision == nil }

func (i *issue) thread() classify.Thread {
	return classify.Thread{Number: i.Number, CreatedAt: i.CreatedAt, ClosedAt: i.ClosedTime(), Reason: classify.CloseReason(i.StateReason), Locked: i.Locked, Gone: i.gone}
}

// source returns the report: the issue's text, and its author's comments.
func (i *issue) source(repo string) report.Source {
	source := report.Source{Repo: repo, Title: i.Title, Body: i.Body}
	for _, c := range i.comments {
		if c.User.Is(i.User) && !c.User.IsBot() {
			source.FollowUps = append(source.FollowUps, report.FollowUp{Text: c.Body, At: c.CreatedAt})
		}
	}
	return source
}

// said returns the commands in its comments, oldest first: the new ones, or the others.
func (i *issue) said(repo string, wantNew bool) (said []triage.PendingCommand) {
	for _, c := range i.comments {
		if commands := command.Parse(c.Body, repo); len(commands) > 0 && !c.User.IsBot() && i.newCommands[c.ID] == wantNew {
			said = append(said, triage.PendingCommand{CommentID: c.ID, Author: c.User, SaidAt: c.CreatedAt, Commands: commands})
		}
	}
	return said
}

// linkedAt returns when someone last named its original, or the zero time.
func (i *issue) linkedAt(repo string) (at time.Time) {
	for _, p := range i.said(repo, false) {
		if slices.ContainsFunc(p.Commands, func(c command.Command) bool { return c.Number != 0 }) {
			at = p.SaidAt
		}
	}
	return at
}

// byAge orders issues as their reports are ordered.
func byAge(a, b *issue) int {
	reportedAt := func(i *issue) time.Time { return cmp.Or(i.candidate.Profile.AddedAt, i.CreatedAt) }
	return cmp.Or(reportedAt(a).Compare(reportedAt(b)), a.Number-b.Number)
}
