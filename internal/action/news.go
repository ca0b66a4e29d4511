package action

import (
	"reflect"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/action/timeline"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// This file works out what is news on an issue. The service knows that from what it has stored.

// recent reports whether the run for something that happened may have been cancelled in favour of
// this one. GitHub gives up on a job that has waited for a day.
func recent(at time.Time) bool { return time.Since(at) < 24*time.Hour }

// concernsBot reports, from the payload alone, whether an event may call for a write.
func (r *run) concernsBot() bool {
	e := r.event
	if e.Issue.PullRequest != nil {
		return false
	}
	p, _ := triage.CommandsIn(e.Comment, r.repo)
	labels := r.settings.LabelNames(slices.DeleteFunc(advice.Labels(), func(l advice.Label) bool {
		return l.IsShared() || !l.IsForError() && l != advice.KnownIssue && l != advice.FixReleased // Other workflows may use the rest.
	}))
	switch {
	case slices.ContainsFunc(p.Commands, command.Command.IsForBot), labels.HasAny(e.Issue.LabelNames()...):
		return true
	case e.Action == "edited" && !r.match(e.Issue.Number, sourceOf(r.repo, e.Before)).Unrelated():
		return true
	}
	return !r.match(e.Issue.Number, sourceOf(r.repo, e.Issue, e.Comment)).Unrelated()
}

// sourceBefore returns an issue's report without this event's edit, and without its author's recent comments.
func (r *run) sourceBefore(i *issue) report.Source {
	before := i.Issue
	if e := r.event; e.Name == github.IssuesEvent && e.Action == "edited" && e.Issue.Number == i.Number && e.Sender.Is(i.User) {
		before.Title, before.Body = e.Before.Title, e.Before.Body
	}
	older := slices.DeleteFunc(slices.Clone(i.comments), func(c github.Comment) bool { return recent(c.UpdatedAt) })
	return sourceOf(r.repo, before, older...)
}

// stateWithNews returns the state of the event's issue, with all that may allow a first write.
func (r *run) stateWithNews(i *issue) *state {
	s, t := r.stateOf(i), i.timeline
	l := &s.snapshot
	justFiled := r.event.Action == "opened" && r.event.Changes.OldIssue == nil
	l.NewlyFiled = len(t.Comments) == 0 && (justFiled || recent(i.CreatedAt) && !t.MayHaveLabelled)
	// When the workflow was added is not known, so an issue that it has not labelled counts as older after a week.
	l.FiledSinceInstall = t.Wrote() || time.Since(i.CreatedAt) < policy.GrantLife
	if l.Commands.Fold().Revoked.By == "" && t.Deferred.Kind != "" {
		l.Grants.Comment = t.Deferred
	}
	if before := r.sourceBefore(i); !reflect.DeepEqual(before, l.Source) {
		l.Edit = &triage.Edit{Before: before, At: r.event.Issue.UpdatedAt}
	}
	// A closing as a duplicate is taken again, so that it can withdraw what the bot had said.
	l.Commands = l.Commands.WithoutClosing()
	l.Pending = i.newlyGiven(r.repo)
	return s
}

// Every run reads an issue's commands from its comments again. A command that succeeded has a
// thumbs-up, and is history. One that has only an answer was a mistake, and never takes effect.

// findNewCommands finds the comments whose commands no run has carried out. As in the App, none
// is carried out because it was edited. And a comment of the Action's that was deleted since may have been its answer.
func (i *issue) findNewCommands() {
	i.newCommands = map[int64]bool{}
	for _, c := range i.comments {
		untouched := !c.Edited() && !c.CreatedAt.Before(i.timeline.TransferredAt) && !c.CreatedAt.Before(i.timeline.DeletedAt)
		i.newCommands[c.ID] = recent(c.CreatedAt) && untouched && c.Reactions.Up == 0 && !timeline.Answered(c, i.comments)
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
		if i.timeline != nil && c.CreatedAt.Before(i.timeline.TransferredAt) { // Its links are to another repository's issues.
			p.Commands = slices.DeleteFunc(p.Commands, func(one command.Command) bool { return one.Number != 0 })
		}
		if len(p.Commands) > 0 && (c.Reactions.Up > 0 || !timeline.Answered(c, i.comments)) {
			given = append(given, p)
		}
	}
	given = slices.Concat(i.ticked, given)
	slices.SortStableFunc(given, func(a, b triage.PendingCommand) int { return a.SaidAt.Compare(b.SaidAt) })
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
