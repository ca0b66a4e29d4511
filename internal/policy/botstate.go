package policy

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// BotState is the record of what the bot wrote to an issue, and what people did with
// it. Its methods return a changed copy.
type BotState struct {
	// Labels are by their names on GitHub, in lower case.
	Labels  map[string]BotLabel
	Comment BotComment
	// Noticed is set once a release notice has been posted. NoticeUnsureUntil is as [BotComment.UnsureUntil] is for the comment.
	Noticed           bool
	NoticeUnsureUntil time.Time
	// Notice is that notice. It has no ID if it is not known, or if a person deleted or rewrote it.
	Notice SeenComment
	// ExtraComments are ids of the bot's comments and notices other than the first of each. There can be one
	// if a post that got no answer lands very late.
	ExtraComments []int64
	// Responses are what is still owed to commands, oldest first.
	Responses []Response
}

// A BotLabel is the record of one label.
type BotLabel struct {
	State LabelState
	// Role is which of the bot's labels it is, by the default name. So the record still
	// holds when the settings give that label another name.
	Role advice.Label
}

// A LabelState says whose a label is. It is empty for one that has no record.
type LabelState string

// The states. The bot removes only its own labels, and never adds a declined one again.
const (
	Adding   LabelState = "adding" // GitHub has not confirmed the call
	Ours     LabelState = "ours"
	Removing LabelState = "removing" // GitHub has not confirmed the call
	Theirs   LabelState = "theirs"   // someone else added it
	Declined LabelState = "declined" // someone else removed it
)

// MayBeOurs reports whether the bot added the label, or tried to.
func (s LabelState) MayBeOurs() bool { return s == Ours || s == Adding || s == Removing }

// A BotComment is the record of the bot's one comment.
type BotComment struct {
	// ID is 0 until the comment is known to exist, and Body is empty while it is not
	// known what it says.
	ID   int64
	Body string
	// UnsureUntil is set after a post that GitHub did not confirm. Only a look at the
	// issue after that time can show that the post will never land.
	UnsureUntil time.Time
	// Overruled is set for good once a person deletes or rewrites the comment.
	Overruled bool
}

// A Response is what the bot owes to a comment that held commands.
type Response struct {
	CommentID int64
	// To is who gave the commands, and Commands is how they read.
	To, Commands string
	React        bool
	Answer       string
}

func (b BotState) hasLabel(such func(BotLabel) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(b.Labels)), such)
}

func (b BotState) hasWritten() bool {
	return b.Comment.ID != 0 || b.hasLabel(func(l BotLabel) bool { return l.State == Ours })
}

// UnsureUntil returns when a look will show whether the posts that GitHub did not confirm have landed, or the zero time if there is none.
func (b BotState) UnsureUntil() time.Time {
	return slices.MaxFunc([]time.Time{b.Comment.UnsureUntil, b.NoticeUnsureUntil}, time.Time.Compare)
}

func (b BotState) unsure() bool {
	return !b.UnsureUntil().IsZero() || b.hasLabel(func(l BotLabel) bool { return l.State == Adding || l.State == Removing })
}

func (b BotState) declined(role advice.Label) bool {
	return b.hasLabel(func(l BotLabel) bool { return l == BotLabel{Declined, role} })
}

// LinkIsRemoved reports whether a person has removed the label or the comment that shows a link.
func (b BotState) LinkIsRemoved() bool {
	return b.Comment.Overruled || b.declined(advice.PossibleDuplicate)
}

// Before returns the record to store before a write is sent. It stands if the call gets
// no answer, or the process dies. A post can take until settledAt to land.
func (b BotState) Before(w Write, s settings.Settings, settledAt time.Time) BotState {
	switch w.Kind {
	case PostComment:
		b.Comment.UnsureUntil = settledAt
	case EditComment:
		// A withdrawal is planned from the text as it stands, and is safe to repeat.
		if w.Withdraws == "" {
			b.Comment.Body = ""
		}
	case AddLabels:
		return b.withLabels(Adding, s, w.Labels...)
	case RemoveLabel:
		return b.withLabels(Removing, s, w.Labels...)
	case PostNotice:
		b.NoticeUnsureUntil = settledAt
	case Answer:
		return b.After(w, s, 0) // One that is lost is better than two.
	default:
	}
	return b
}

// After returns the record once GitHub has confirmed a write. For a post, that gave
// the comment's id.
func (b BotState) After(w Write, s settings.Settings, commentID int64) BotState {
	switch w.Kind {
	case PostComment:
		b.Comment = BotComment{ID: commentID, Body: w.Body}
	case EditComment:
		b.Comment.Body = w.Body
	case PostNotice:
		b.Noticed, b.NoticeUnsureUntil = true, time.Time{}
		b.Notice = SeenComment{commentID, w.Body}
	case EditNotice:
		b.Notice.Body = w.Body
	case DeleteComment:
		b.ExtraComments = slices.DeleteFunc(slices.Clone(b.ExtraComments), func(id int64) bool { return id == w.CommentID })
	case AddLabels:
		return b.withLabels(Ours, s, w.Labels...)
	case RemoveLabel:
		return b.withLabels("", s, w.Labels...)
	case Answer:
		return b.withResponse(w.CommentID, func(r *Response) { r.Answer = "" })
	case React:
		return b.withResponse(w.CommentID, func(r *Response) { r.React = false })
	default:
	}
	return b
}

// AfterTransfer returns what still holds once the issue is in another repository. What people removed
// stays removed. What the bot wrote may have come along, which a look at any time since some past one will tell.
func (b BotState) AfterTransfer(since time.Time) BotState {
	moved := BotState{Labels: map[string]BotLabel{}}
	for name, label := range b.Labels {
		if label.State == Ours {
			label.State = Adding
		}
		if label.State != Theirs {
			moved.Labels[name] = label
		}
	}
	if b.Comment != (BotComment{}) {
		moved.Comment = BotComment{UnsureUntil: since, Overruled: b.Comment.Overruled}
	}
	return moved
}

func (b BotState) withResponse(commentID int64, change func(*Response)) BotState {
	b.Responses = slices.Clone(b.Responses)
	change(&b.Responses[slices.IndexFunc(b.Responses, func(r Response) bool { return r.CommentID == commentID })])
	return b
}

func (b BotState) withLabels(state LabelState, s settings.Settings, names ...string) BotState {
	labels := map[string]BotLabel{}
	maps.Copy(labels, b.Labels)
	for _, name := range names {
		key := strings.ToLower(name)
		labels[key] = BotLabel{state, cmp.Or(labels[key].Role, s.LabelNamed(name))}
		if state == "" {
			delete(labels, key)
		}
	}
	b.Labels = labels
	return b
}
