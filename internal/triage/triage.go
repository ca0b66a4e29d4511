// Package triage reconciles one issue: it works out how the issue should look, and
// makes up the difference.
//
// A webhook only says that an issue may have changed. Whatever the cause, the same
// steps follow, so a delivery that is late, repeated or lost needs no path of its own:
//
//  1. Load the issue as it was last seen, with the record of what the bot wrote.
//  2. Decide what it is (package classify), and plan the writes (package policy).
//  3. If there is a write to make or a command to carry out, refresh the issue from
//     GitHub, carry out the commands, and plan again.
//  4. Perform the writes, and save the result.
//
// So an issue costs a call to GitHub only if it needs a write, has a new command, or has a
// write that GitHub did not confirm. A report also costs the few questions in inquire.go,
// each of which is asked once.
//
// No rule about what may be written is here: they are all in package policy. Nor is
// there a database or a queue. All that the reconciler remembers goes through [State],
// which the service implements with PostgreSQL, and the Action with the issue's timeline.
package triage

import (
	"context"
	"net/url"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
)

// State is what the bot knows about one issue and its repository. Only one reconciler
// at a time may use an issue's state.
type State interface {
	Tracker

	// Load returns the issue as it was last seen.
	Load(ctx context.Context) (Snapshot, error)
	// Refresh fetches the issue, its comments and the repository's settings from
	// GitHub, for the next Load.
	Refresh(ctx context.Context) (Live, error)
	// Neighbour returns another issue of the repository, and makes it a candidate.
	Neighbour(ctx context.Context, number int) (Neighbour, error)
	// Save stores what decide returns, whole or not at all. No other issue of the
	// repository is decided meanwhile, or two first reports would not see each other.
	Save(ctx context.Context, decide func() (Outcome, error)) error

	// Wait returns how long a write has to wait, for its share of the hourly cap or for
	// a rate limit.
	Wait(ctx context.Context, w policy.Write) (time.Duration, error)
	// Perform stores the record before a write, calls send, and stores the record that
	// send returns, even with an error.
	Perform(ctx context.Context, w policy.Write, before policy.BotState, send func(context.Context) (policy.BotState, error)) error
}

// GitHub is the part of [github.Client] that the reconciler uses.
type GitHub interface {
	CanTriage(ctx context.Context, repo, login string) (bool, error)
	Closing(ctx context.Context, issue github.IssueName, asDuplicate bool) (github.Closing, error)
	ClosingFiles(ctx context.Context, repo string, closing github.Closing) ([]string, error)
	Post(ctx context.Context, issue github.IssueName, commentID int64, since time.Time) (github.Post, error)
	TagContains(ctx context.Context, repo, tag, commit string) (bool, error)
	LabelEvents(ctx context.Context, issue github.IssueName) ([]github.LabelEvent, error)
	EditedByPerson(ctx context.Context, comment github.Comment) (bool, error)
	HasLabel(ctx context.Context, repo, name string) (bool, error)
	CreateLabel(ctx context.Context, repo, name, colour, description string) error
	AddLabels(ctx context.Context, issue github.IssueName, labels []string) error
	RemoveLabel(ctx context.Context, issue github.IssueName, label string) error
	PostComment(ctx context.Context, issue github.IssueName, body string) (github.Comment, error)
	EditComment(ctx context.Context, issue github.IssueName, id int64, body string) error
	DeleteComment(ctx context.Context, issue github.IssueName, id int64) error
	React(ctx context.Context, issue github.IssueName, id int64) error
}

// A Snapshot is all that is known about an issue.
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
	// Notes are from its comments, and are not vetted.
	Notes   []learn.Note
	Answers Answers
	// AwaitsImport is set while an import has yet to fetch its comments.
	AwaitsImport bool
	// Profile is from its last decision.
	Profile classify.Profile

	Bot      policy.BotState
	Grants   policy.Grants
	Commands policy.Commands
	// Posts are those on which its workarounds rest, pending ones included, as far as they have
	// been seen. The Action needs none, since it carries out every command again in each run.
	Posts map[learn.PostID]policy.SeenPost

	// The rest has happened since the last Save.
	NewlyFiled bool
	Edit       *Edit
	Applied    policy.Approval
	Pending    []PendingCommand
}

// Name returns the issue's name on GitHub.
func (i Snapshot) Name() github.IssueName {
	return github.IssueName{Repo: i.Source.Repo, Number: i.Thread.Number}
}

// ToClassify returns what package classify needs to know of the issue, besides its text.
func (i Snapshot) ToClassify(told policy.CommandState) classify.Filing {
	if i.Thread.Gone {
		told, i.Profile = policy.CommandState{}, classify.Profile{}
	}
	var host string
	if address, err := url.Parse(i.URL); err == nil && address.Host != "" {
		host = address.Scheme + "://" + address.Host
	}
	return classify.Filing{
		Host: host, Repo: i.Source.Repo, Number: i.Thread.Number, CreatedAt: i.Thread.CreatedAt,
		Correction: told.Correction, Confirmed: told.Confirmed, Before: i.Profile,
	}
}

// An Edit is a change to an issue's text, or to its author's comments.
type Edit struct {
	Before report.Source
	// At is the time of the author's change. It is zero for anyone else's, which gives no grant.
	At time.Time
}

// A PendingCommand is a comment that holds commands, or a command from the dashboard,
// which has yet to be carried out.
type PendingCommand struct {
	// One of these is 0, and both are for the closing of the issue as a duplicate.
	CommentID, RequestID int64

	Author   github.Account
	SaidAt   time.Time
	Commands []command.Command
	// Repeated is set if it has been carried out before, and is only read again, as in each run of the Action.
	Repeated bool
}

// FromClosing reports whether the command stands for the closing, or the reopening, of a duplicate.
func (p PendingCommand) FromClosing() bool { return p.CommentID == 0 && p.RequestID == 0 }

// Live is what GitHub has just shown of an issue.
type Live struct {
	Labels []string
	// BotComments have the bot as their author, and its marker. The oldest is first.
	BotComments []github.Comment
	// Noticed is set if the issue has a release notice, from the App or the Action. Notice is
	// set if that is the bot's own to edit.
	Noticed bool
	Notice  github.Comment
	// LabelEvents are not nil if they were fetched too. Otherwise they are, when the record needs them.
	LabelEvents []github.LabelEvent
}

// A Neighbour is another issue of the same repository.
type Neighbour struct {
	// Exists is false for a pull request, and for an issue that was deleted.
	Exists bool
	// Claim is its stored decision, and LinkedTo the issue that a maintainer named as its original.
	Claim    feedback.Claim
	LinkedTo int
}

// An Outcome is a decision with its plan.
type Outcome struct {
	Decision *classify.Decision
	Advice   policy.Advice
	Plan     policy.Result
	Bot      policy.BotState
	// Notes are what the issue has to say about its bug.
	Notes   []learn.Note
	Answers Answers
	// Command is set if a pending command has just been dealt with.
	Command *CommandResult
	// Revised is set if a workaround's command has been changed or withdrawn, and has all the commands.
	Revised *policy.Commands
}

// A CommandResult is what became of a pending command.
type CommandResult struct {
	PendingCommand

	Speaker policy.Speaker
	// History is all that has now been said on the issue.
	History policy.Commands
	// Accepted is set if a command for the bot succeeded. Answer is Markdown.
	Accepted bool
	Answer   string
	// Reset takes back the feedback of earlier commands, and Feedback comes after that.
	Reset    bool
	Feedback []feedback.Entry
	// UnreadOriginal is an original that the command names, if it shows no error. Its thread has
	// then never been read for a fix or a workaround.
	UnreadOriginal int
	// Draft asks for a pull request that adds the bug to the catalog.
	Draft bool
}

// NotesIn returns what a comment says about its issue's bug, besides any commands.
func NotesIn(c github.Comment, issue github.IssueName) []learn.Note {
	return learn.Post{Repo: issue.Repo, Markdown: c.Text(), ByBot: c.User.IsBot(), Edited: c.Edited(), Note: learn.Note{
		Issue: issue.Number, URL: c.URL, At: c.CreatedAt, Author: c.User.Login, Votes: c.Reactions.Up - c.Reactions.Down,
	}}.Notes()
}
