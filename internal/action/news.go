package action

import (
	"reflect"
	"slices"
	"time"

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
	now, before := issue{Issue: e.Issue, comments: []github.Comment{e.Comment}}, issue{Issue: e.Before}
	commanded := !e.Comment.User.IsBot() && slices.ContainsFunc(command.Parse(e.Comment.Body, r.Repo), func(c command.Command) bool { return c.Verb != command.DuplicateNote })
	labelled := r.settings.LabelNames([]advice.Label{advice.InconsistentPlan, advice.KnownIssue, advice.FixReleased}).HasAny(e.Issue.LabelNames()...)
	return commanded || labelled || !r.match(e.Issue.Number, now.source(r.Repo)).Unrelated() ||
		e.Action == "edited" && !r.match(e.Issue.Number, before.source(r.Repo)).Unrelated()
}

// sourceBefore returns an issue's report without this event's edit, and without its author's recent comments.
func (r *run) sourceBefore(i *issue) report.Source {
	before := issue{Issue: i.Issue, comments: slices.DeleteFunc(slices.Clone(i.comments), func(c github.Comment) bool { return recent(c.UpdatedAt) })}
	if e := r.event; e.Name == github.IssuesEvent && e.Action == "edited" && e.Issue.Number == i.Number && e.Sender.Is(i.User) {
		before.Title, before.Body = e.Before.Title, e.Before.Body
	}
	return before.source(r.Repo)
}

// stateWithNews returns the state of the event's issue, with all that may allow a first write.
func (r *run) stateWithNews(i *issue) *state {
	s, t := r.stateOf(i), i.timeline
	l := &s.loaded
	l.NewlyFiled = len(t.ours) == 0 && (r.event.Action == "opened" && r.event.Changes.OldIssue == nil || recent(i.CreatedAt))
	// When the workflow was added is not known, so an issue that it has not labelled counts as older after a week.
	l.FiledSinceInstall = t.wrote() || time.Since(i.CreatedAt) < policy.GrantLife
	if l.Commands.Fold().Revoked.By == "" {
		l.Grants.Comment = t.deferred
	}
	if before := r.sourceBefore(i); !reflect.DeepEqual(before, l.Source) {
		l.Edit = &triage.Edit{Before: before, At: r.event.Issue.UpdatedAt}
	}
	// A closing as a duplicate is taken again, so that it can withdraw what the bot had said.
	l.Commands, l.Pending = l.Commands.WithoutClosing(), i.said(r.Repo, true)
	return s
}
