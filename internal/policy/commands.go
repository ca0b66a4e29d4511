package policy

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// A Speaker is someone who gave a command. A maintainer has triage rights or more.
type Speaker struct {
	By         string `json:"by,omitempty"`
	Maintainer bool   `json:"maintainer,omitempty"`
}

// MayGive reports whether the speaker has the right to give a command at all. An author's
// "duplicate" must also name one of the issues that the bot told them may be related.
func (s Speaker) MayGive(verb command.Verb, isAuthor bool) bool {
	return s.Maintainer || isAuthor && (verb == command.Recheck || verb == command.Wrong || verb == command.Duplicate)
}

// Gets returns the part of a response that the speaker is given. Only a maintainer is
// answered, and in approve mode only a maintainer's word causes any write.
func (s Speaker) Gets(r Response, mode settings.Mode) Response {
	if !s.Maintainer {
		r.React, r.Answer = r.React && mode != settings.Approve, ""
	}
	return r
}

// GivenCommand is a command that passed its checks. It is stored as JSON.
type GivenCommand struct {
	command.Command
	Speaker

	At time.Time `json:"at"`
	// RequestID is set for a command on the dashboard or the review issue. For that and for a closing, CommentID
	// is that of the latest command before it, which orders the two if they fall in the same second.
	CommentID int64 `json:"comment_id,omitempty"`
	RequestID int64 `json:"request_id,omitempty"`
	// For a link, SameBug is set if the bot had named that bug itself, and OtherBug if
	// it had named another.
	SameBug  bool `json:"same_bug,omitempty"`
	OtherBug bool `json:"other_bug,omitempty"`
	// Closing is set if it was not said in words, but by closing the issue as a duplicate.
	Closing bool `json:"closing,omitempty"`
	// These are for a workaround. Accepted is how the post that it names read at the time.
	// Withdrawn is set for good once that has changed, or the command's own comment is gone.
	Accepted  PostVersion `json:"accepted,omitzero"`
	Withdrawn bool        `json:"withdrawn,omitempty"`
}

func (s GivenCommand) String() string {
	if s.Closing {
		return fmt.Sprintf("closed it as a duplicate of #%d", s.Number)
	}
	return s.Command.String()
}

// Compare orders commands as they were said. GitHub's times go to the second.
func (s GivenCommand) Compare(other GivenCommand) int {
	return cmp.Or(s.At.Truncate(time.Second).Compare(other.At.Truncate(time.Second)), cmp.Compare(s.CommentID, other.CommentID), cmp.Compare(s.RequestID, other.RequestID))
}

// CommandState is what an issue's commands come to.
type CommandState struct {
	Correction classify.Correction `json:"correction"`
	Ignored    bool                `json:"ignored"`
	// Confirmed is the original that a maintainer named when the bot had named it too.
	Confirmed int `json:"confirmed,omitempty"`
	// ByMaintainer is set once a maintainer has said what the issue is. From then on,
	// its author's "wrong" and "duplicate" have no effect.
	ByMaintainer bool `json:"by_maintainer"`

	// Last is the latest command that had an effect. Approved is the one that has the
	// advice applied, unless a later one superseded it. Revoked is the latest that ends
	// the issue's grants, and TookBack the latest that contradicts the bot.
	Last     GivenCommand `json:"last,omitzero"`
	Approved GivenCommand `json:"-"`
	Revoked  GivenCommand `json:"-"`
	TookBack GivenCommand `json:"-"`

	// These are for the whole bug. BugReset undoes what was said on the bug's other reports too.
	Fixed      GivenCommand `json:"-"`
	Workaround GivenCommand `json:"-"`
	BugReset   GivenCommand `json:"-"`
}

// Notes returns the commands that are for the whole bug, given the issue's number and a way to
// the address of a command's comment. That gets 0 for one from the dashboard.
func (t CommandState) Notes(issue int, address func(commentID int64) string) (notes []learn.Note) {
	add := func(kind learn.Kind, s GivenCommand, n learn.Note) {
		n.OnDashboard = s.RequestID != 0
		if n.OnDashboard {
			s.CommentID = 0
		}
		if s.By != "" {
			n.Kind, n.Issue, n.URL, n.At, n.Author, n.Maintainer = kind, issue, address(s.CommentID), s.At, s.By, true
			notes = append(notes, n)
		}
	}
	workaround := learn.Note{Accepts: t.Workaround.Post, None: t.Workaround.Text == command.None}
	if workaround.Accepts == (learn.PostID{}) && !workaround.None {
		workaround.Text = t.Workaround.Text
	}
	add(learn.ResetCommand, t.BugReset, learn.Note{})
	add(learn.FixedCommand, t.Fixed, learn.Note{Versions: t.Fixed.Versions()})
	add(learn.WorkaroundCommand, t.Workaround, workaround)
	return notes
}

// Corrected reports whether someone has said what this issue is, or to ignore it.
func (t CommandState) Corrected() bool {
	return t.HasCorrection() || t.Ignored || t.Confirmed != 0
}

// HasCorrection reports whether a person's word stands in for the bot's own judgement.
func (t CommandState) HasCorrection() bool { return t.Correction != classify.Correction{} }

// SpeaksForBug reports whether the bug's fix or its workaround was given on this issue.
func (t CommandState) SpeaksForBug() bool { return t.Fixed.By != "" || t.Workaround.By != "" }

// Commands are all that has been said on an issue. They are stored as JSON.
type Commands struct {
	// Start stands for commands that are not listed: those that an earlier release
	// carried out, and those from before the issue was transferred.
	Start CommandState   `json:"start"`
	Given []GivenCommand `json:"said"`
	// ClosedAsDuplicateAt is the time of the closing that they take account of, if any.
	ClosedAsDuplicateAt time.Time `json:"closed_as_duplicate_at,omitzero"`
}

// WithoutClosing returns the commands without what an earlier closing as a duplicate said.
// Reopening an issue takes that back, on GitHub and here.
func (c Commands) WithoutClosing() Commands {
	return Commands{Start: c.Start, Given: slices.DeleteFunc(slices.Clone(c.Given), func(s GivenCommand) bool { return s.Closing })}
}

// WithoutLinks returns the commands without any that names an original.
func (c Commands) WithoutLinks() Commands {
	c.Start.Correction.Wrong = c.Start.saidWrong()
	c.Start.Correction.DuplicateOf = 0
	c.Given = slices.DeleteFunc(slices.Clone(c.Given), func(s GivenCommand) bool { return s.Number != 0 })
	return c
}

// AfterTransfer returns what still holds once the issue is in another repository. A link does not,
// since its original stays behind, and nor does what the link implied.
func (c Commands) AfterTransfer() Commands {
	t := c.WithoutLinks().Fold()
	return Commands{Start: CommandState{Correction: t.Correction, Ignored: t.Ignored, ByMaintainer: t.ByMaintainer}}
}

// Before returns the commands that were said before one.
func (c Commands) Before(s GivenCommand) Commands {
	c.Given = slices.DeleteFunc(slices.Clone(c.Given), func(other GivenCommand) bool { return other.Compare(s) >= 0 })
	return c
}

// With returns the commands with one more.
func (c Commands) With(s GivenCommand) Commands {
	if s.CommentID == 0 {
		s.CommentID = c.Fold().Last.CommentID
	}
	c.Given = append(slices.Clip(c.Given), s)
	return c
}

// Fold works out what the commands come to. It takes them in the order in which they
// were said, so the order in which they were delivered makes no difference.
func (c Commands) Fold() CommandState {
	t := c.Start
	saidWrong := t.saidWrong()
	for _, s := range slices.SortedStableFunc(slices.Values(c.Given), GivenCommand.Compare) {
		if s.Compare(c.Start.Last) < 0 {
			continue
		}
		link := t.Correction
		link.DuplicateOf, link.Wrong = s.Number, saidWrong || s.OtherBug && link.Signature == ""
		link.ByAuthor = !s.Maintainer

		switch {
		case s.Verb == command.Recheck && s.Maintainer && !t.Ignored:
			t.Approved = s
		case s.Verb == command.Wrong && (s.Maintainer || !t.ByMaintainer):
			t.correct(classify.Correction{Wrong: true}, s)
			t.TookBack, saidWrong = s, true
		case s.Verb == command.Match:
			t.correct(classify.Correction{Signature: s.Signature}, s)
			t.Approved, saidWrong = s, false
		case s.Verb == command.Duplicate && s.Maintainer && s.Suggestion == "":
			t.correct(link, s)
			t.Approved = s
		// An answer to a suggestion approves only what was shown with it; see answers.go. And an
		// author must not hand the fix or the workaround that was given here to another bug.
		case s.Verb == command.Duplicate && (s.Maintainer || !t.ByMaintainer && !t.SpeaksForBug()):
			t.correct(link, s)
		case s.Verb == command.DuplicateNote && s.SameBug && !t.HasCorrection():
			t.ByMaintainer, t.Confirmed = true, s.Number
		case s.Verb == command.DuplicateNote:
			// The maintainer has just told the reporter, so the bot must not say it again.
			t.correct(link, s)
			t.Revoked, t.TookBack = s, s
		case s.Verb == command.Ignore:
			t.Ignored, t.ByMaintainer = true, true
			t.Approved, t.Revoked = GivenCommand{}, s
		case s.Verb == command.Fixed:
			t.Fixed = s
		case s.Verb == command.Workaround:
			t.Workaround = s
		case s.Verb == command.Reset && s.Scope == command.OfBug:
			t.Fixed, t.Workaround, t.BugReset = GivenCommand{}, GivenCommand{}, s
		case s.Verb == command.Reset:
			t, saidWrong = t.reset(s), false
		default:
			continue
		}
		t.Last = s
	}
	return t
}

// saidWrong reports whether someone said "wrong". A link to another bug also sets Wrong, but
// only for as long as that link stands.
func (t CommandState) saidWrong() bool { return t.Correction.Wrong && t.Correction.DuplicateOf == 0 }

// reset returns what is left after a reset.
func (t CommandState) reset(s GivenCommand) CommandState {
	left := CommandState{BugReset: t.BugReset}
	if s.Scope == command.OfIssue {
		left.Fixed, left.Workaround = t.Fixed, t.Workaround
	} else if !t.Corrected() && !t.SpeaksForBug() {
		left.BugReset = s
	}
	// On the dashboard, reset is the Undo button, which approves nothing.
	if s.RequestID == 0 {
		left.Approved = s
	} else if t.HasCorrection() {
		left.TookBack = s
	}
	return left
}

// correct puts a correction in force, in place of any earlier one.
func (t *CommandState) correct(c classify.Correction, by GivenCommand) {
	t.Correction, t.ByMaintainer, t.Confirmed = c, by.Maintainer, 0
	t.Approved, t.TookBack = GivenCommand{}, GivenCommand{}
}

// ChangesState reports whether a command can change what the bot has been told. The others,
// such as "help" and the author's "recheck", approve nothing and are not kept.
func (s GivenCommand) ChangesState() bool {
	return s.Verb == command.Dismiss || Commands{Given: []GivenCommand{s}}.Fold() != CommandState{}
}
