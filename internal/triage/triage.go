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
// There are four ways in, and each does more than the last:
//
//   - [Decider.Preview] decides from what is stored, for a page or a backtest.
//   - [Decide] also asks GitHub those questions. It stores nothing and writes nothing.
//   - [Record] also stores the decision, as an import does.
//   - [Reconcile] takes all four steps.
//
// [Foresee] is a preview of several issues under a command that has yet to be given.
//
// No rule about what may be written is here: they are all in package policy. Nor is
// there a database or a queue. All that the reconciler remembers goes through [State],
// which the service implements with PostgreSQL, and the Action with the issue's timeline.
package triage

import (
	"context"
	"errors"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
)

// A Tracker is what is known of the other issues of a repository, and of its releases.
type Tracker interface {
	// Candidates returns the issues that a decision is to be linked with.
	Candidates(ctx context.Context, d *classify.Decision) ([]classify.Candidate, error)
	// Evidence returns what there is to learn from about a bug, besides its own thread.
	// It may leave out the release notes that have nothing to do with it.
	Evidence(ctx context.Context, own learn.Evidence) (OtherEvidence, error)
}

// OtherEvidence is what the rest of the repository says about a bug: its other reports' notes,
// and the releases. HasReports is set if any other issue belongs to the bug.
type OtherEvidence struct {
	Notes      []learn.Note
	Releases   []learn.Release
	HasReports bool
}

// Neighbours are a [Tracker] that can also fetch an issue which it has not seen.
type Neighbours interface {
	Tracker
	// Neighbour returns another issue of the repository, and makes it a candidate.
	Neighbour(ctx context.Context, number int) (Neighbour, error)
}

// A Neighbour is another issue of the same repository.
type Neighbour struct {
	// Exists is false for a pull request, and for an issue that was deleted.
	Exists bool
	// Claim is its stored decision, and LinkedTo the issue that a maintainer named as its original.
	Claim    feedback.Claim
	LinkedTo int
}

// State is what the bot knows about one issue and its repository. Only one reconciler
// at a time may use an issue's state. Package statetest checks an implementation.
type State interface {
	Neighbours
	// Load returns the issue as it was last seen.
	Load(ctx context.Context) (Snapshot, error)
	// Refresh fetches the issue, its comments and the repository's settings from
	// GitHub, for the next Load.
	Refresh(ctx context.Context) (Live, error)

	// Lock keeps any other issue of the repository from being decided, until Save or unlock
	// is called. Without it, two first reports of a bug would not see each other.
	Lock(ctx context.Context) (unlock func(), err error)
	// Save stores an outcome that was reached under that lock, whole or not at all.
	Save(ctx context.Context, o Outcome) error

	// Wait returns how long a write has to wait, for its share of the hourly cap or for
	// a rate limit.
	Wait(ctx context.Context, w policy.Write) (time.Duration, error)
	// BeginWrite stores the record that stands if a write gets no answer.
	BeginWrite(ctx context.Context, w policy.Write, record policy.BotState) error
	// EndWrite stores the record after that write, which failed if failure is not nil.
	EndWrite(ctx context.Context, w policy.Write, record policy.BotState, failure error) error
}

// Live is what GitHub has just shown of an issue.
type Live struct {
	Labels []string
	// BotComments have the bot as their author, and its marker. The oldest is first.
	BotComments []github.Comment
	// Notices are the bot's release notices, likewise.
	Notices []github.Comment
	// LabelEvents are not nil if they were fetched too. Otherwise they are, when the record needs them.
	LabelEvents []github.LabelEvent
}

// An Outcome is a decision with its plan. Its Snapshot is the issue as that plan leaves it.
type Outcome struct {
	Decided
	Plan policy.Result
	// Command is set if a pending command has just been dealt with.
	Command *CommandResult
}

// Questions are what deciding may ask GitHub. They are part of [github.Client].
type Questions interface {
	CanTriage(ctx context.Context, repo, login string) (bool, error)
	Closing(ctx context.Context, issue github.IssueName, asDuplicate bool) (github.Closing, error)
	ClosingFiles(ctx context.Context, repo string, closing github.Closing) ([]string, error)
	Post(ctx context.Context, issue github.IssueName, commentID int64, since time.Time) (github.Post, error)
	TagContains(ctx context.Context, repo, tag, commit string) (bool, error)
}

// GitHub is the part of [github.Client] that the reconciler uses.
type GitHub interface {
	Questions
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

// ErrOverBudget is what a caller's [GitHub] returns in place of a call that it cannot afford. Where
// the answer would only add to what is known, the bot goes on without it, and says less.
var ErrOverBudget = errors.New("as many calls to GitHub have been made as one report may cost")

// Unanswered reports whether a question to GitHub is not going to be answered, so that there is
// no use in failing and trying again.
func Unanswered(err error) bool { return github.Withheld(err) || errors.Is(err, ErrOverBudget) }

func refused(err error) bool {
	_, ok := errors.AsType[*github.Error](err)
	return ok
}
