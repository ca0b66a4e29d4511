package triage

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A Snapshot is all that is known about an issue at one moment.
type Snapshot struct {
	Repo policy.Repo
	// SettingsStale is set if the repository's settings may have changed since they were read.
	SettingsStale bool

	Author                   github.Account
	Thread                   classify.Thread
	Source                   report.Source
	Labels                   []string
	UpdatedAt, TransferredAt time.Time
	FiledSinceInstall        bool
	URL                      string
	ReopenedAt               time.Time

	Comments CommentState
	// Notes are from its comments, and are not vetted.
	Notes   []learn.Note
	Answers Answers
	// Parsed may be carried over from an earlier snapshot, to spare parsing the same text again.
	Parsed *Parsed

	// Profile is from its last decision.
	Profile  classify.Profile
	Bot      policy.BotState
	Grants   policy.Grants
	Commands policy.Commands
	// Posts are those on which its workarounds rest, pending ones included, as far as they have
	// been seen. The Action needs none, since it carries out every command again in each run.
	Posts map[learn.PostID]policy.SeenPost

	// The rest has happened since the last plan.
	NewlyFiled bool
	Edit       *Edit
	Applied    policy.Approval
	Pending    []PendingCommand
}

// A CommentState says whether the bot knows an issue's comments. Until it does, it asks GitHub
// nothing about the issue, since a comment could make the answer needless.
type CommentState uint8

// The states.
const (
	CommentsRead   CommentState = iota
	CommentsUnread              // the issue seemed to be about something else, or to matter little
	CommentsComing              // an import is about to fetch them
)

// An Edit is a change to an issue's text, or to its author's comments.
type Edit struct {
	Before report.Source
	// At is the time of the author's change. It is zero for anyone else's, which gives no grant.
	At time.Time
}

// A PendingCommand is a comment that holds commands, or a command from the dashboard or the
// review issue, which has yet to be carried out.
type PendingCommand struct {
	// One of these is 0, and both are for the closing of the issue as a duplicate.
	CommentID, RequestID int64

	Author   github.Account
	SaidAt   time.Time
	Commands []command.Command
	// Inherited is set if the Action has carried it out already. It then counts, but approves no write and gets no answer.
	Inherited bool
	// Approvals are by issue. They come with an answer to a suggestion, and count if that is carried out.
	Approvals map[int]policy.Approval
}

// FromClosing reports whether the command stands for the closing, or the reopening, of a duplicate.
func (p PendingCommand) FromClosing() bool { return p.CommentID == 0 && p.RequestID == 0 }

// lasting returns p without the commands whose only effect is their answer.
func (p PendingCommand) lasting() PendingCommand {
	p.Commands = slices.DeleteFunc(slices.Clone(p.Commands), func(c command.Command) bool { return !c.Verb.Lasts() })
	return p
}

// Parsed is an issue's text, with what was read from it.
type Parsed struct {
	source       report.Source
	url          string
	report       report.Report
	openingNotes []learn.Note
}

// parse brings Parsed up to date. The text has seldom changed.
func (s *Snapshot) parse() {
	if s.Parsed != nil && s.Parsed.url == s.URL && reflect.DeepEqual(s.Parsed.source, s.Source) {
		return
	}
	opening := learn.Post{
		Repo: s.Source.Repo, Markdown: s.Source.Body,
		Note: learn.Note{Issue: s.Thread.Number, URL: s.URL, At: s.Thread.CreatedAt, Opening: true, Author: s.Author.Login},
	}
	s.Parsed = &Parsed{s.Source, s.URL, report.Parse(s.Source), opening.Notes()}
}

// report returns what was read from the issue, less the kinds of error that its repository has not turned on.
func (s Snapshot) report() report.Report { return s.Parsed.report.Only(s.Repo.Settings.Kinds()) }

// Name returns the issue's name on GitHub.
func (s Snapshot) Name() github.IssueName {
	return github.IssueName{Repo: s.Source.Repo, Number: s.Thread.Number}
}

// filing returns what package classify needs to know of the issue, besides its text.
func (s Snapshot) filing(commands policy.CommandState) classify.Filing {
	f := classify.Filing{Host: classify.HostOf(s.URL), Repo: s.Source.Repo, Number: s.Thread.Number, CreatedAt: s.Thread.CreatedAt}
	if !s.Thread.Gone {
		f.Correction, f.Confirmed, f.Before = commands.Correction, commands.Confirmed, s.Profile
		f.Dismissed = s.Commands.Dismissed()
	}
	return f
}

// allNotes returns those of the opening post and the comments, not yet vetted.
func (s Snapshot) allNotes() []learn.Note { return slices.Concat(s.Parsed.openingNotes, s.Notes) }

// history returns what has happened on the issue.
func (s Snapshot) history(commands policy.CommandState) classify.History {
	commandNotes := commands.Notes(s.Thread.Number, func(commentID int64) string {
		return learn.PostID{Issue: s.Thread.Number, Comment: commentID}.URL(s.URL)
	})
	for _, id := range s.Commands.Dismissed() {
		commandNotes = append(commandNotes, learn.Note{Kind: learn.Dismissal, Issue: s.Thread.Number, Dismisses: id})
	}
	h := classify.History{Notes: append(s.vettedNotes(), commandNotes...), ReopenedAt: s.ReopenedAt}
	if closing, ok := s.closing(); ok {
		h.Closer = closing.Closer
		h.ReopenedAt = cmp.Or(closing.ReopenedAt, h.ReopenedAt)
	}
	return h
}
