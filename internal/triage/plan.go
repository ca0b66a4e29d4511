package triage

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A state is how an issue should look and how it does. Its methods do no I/O.
type state struct {
	// wantLabels are under the repository's own names, and wantComment is signed.
	wantLabels  []string
	wantComment string

	labels map[string]store.LabelState
	reply  store.Reply
	// strays are comments of the bot's other than the first.
	strays []int64
	orders []store.Order
	// now is taken before any look at GitHub, so that a post which may still
	// land after the look is never taken for one that cannot.
	now time.Time
}

// A write is one call that changes an issue.
type write struct {
	kind      store.ActionKind
	commentID int64
	body      string
	labels    []string
}

// plan returns the permitted writes that bring the issue in line. The comment
// comes first, since that is what the reporter is waiting for.
func (s state) plan(may permit) []write {
	return slices.Concat(s.planComment(may), s.planLabels(may), s.planResponses(may))
}

// due reports whether the issue needs a look on GitHub.
func (s state) due(may permit) bool { return len(s.plan(may)) > 0 || s.unsure(may) }

// unsure reports whether the bot may have a comment that it has yet to find.
func (s state) unsure(may permit) bool { return may.respond && s.reply.Unanswered > 0 }

// settled reports whether every post so far has either landed or never will.
func (s state) settled() bool { return s.reply.Unanswered == 0 || s.now.After(s.reply.UnsureUntil) }

func (s state) planComment(may permit) []write {
	var writes []write
	for _, id := range s.strays {
		if may.respond {
			writes = append(writes, write{kind: store.DeleteComment, commentID: id})
		}
	}
	switch body := s.wantComment; {
	case s.reply.Overruled:
	case s.reply.CommentID != 0:
		// A comment is retracted, not deleted, so that there is never a second.
		if body == "" {
			body = advice.Retraction
		}
		if may.edit && body != s.reply.Body {
			writes = append(writes, write{kind: store.EditComment, commentID: s.reply.CommentID, body: body})
		}
	case may.post && body != "" && s.settled():
		writes = append(writes, write{kind: store.PostComment, body: body})
	}
	return writes
}

func (s state) planLabels(may permit) []write {
	if !may.relabel {
		return nil
	}
	var writes []write
	var missing []string
	wanted := map[string]bool{}
	for _, label := range s.wantLabels {
		wanted[strings.ToLower(label)] = true
		if state := s.labels[strings.ToLower(label)]; state == "" || state == store.Adding || state == store.Removing {
			missing = append(missing, label)
		}
	}
	if len(missing) > 0 && (may.firstLabel || s.touched()) {
		writes = append(writes, write{kind: store.AddLabels, labels: missing})
	}
	for _, name := range slices.Sorted(maps.Keys(s.labels)) {
		if !wanted[name] && store.MayBeOurs(s.labels[name]) {
			writes = append(writes, write{kind: store.RemoveLabel, labels: []string{name}})
		}
	}
	return writes
}

func (s state) planResponses(may permit) []write {
	var writes []write
	for _, o := range s.orders {
		if may.respond && o.Answer != "" {
			writes = append(writes, write{kind: store.Answer, commentID: o.CommentID, body: o.Answer})
		}
		if may.respond && o.React {
			writes = append(writes, write{kind: store.React, commentID: o.CommentID})
		}
	}
	return writes
}

// touched reports whether the bot has written to the issue before.
func (s state) touched() bool {
	return s.reply.CommentID != 0 || slices.Contains(slices.Collect(maps.Values(s.labels)), store.Ours)
}

// labelSeen returns a label's state, now that GitHub has said whether the issue
// has it.
func labelSeen(state store.LabelState, present bool) store.LabelState {
	switch {
	case state == store.Declined:
		return state
	case present && store.MayBeOurs(state):
		return store.Ours
	case present:
		return store.Theirs
	case state == store.Ours || state == store.Theirs:
		return store.Declined
	}
	return ""
}
