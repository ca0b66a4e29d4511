package triage

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A state is how an issue should look and how it does. The bot's rules about
// what it may write are all in its methods, which do no I/O.
type state struct {
	want advice.Advice

	// now is taken before any look at GitHub, so that a post which may still
	// land after the look is never taken for one that cannot.
	now time.Time
	// writable is unset for an issue that GitHub would refuse any write to.
	writable bool
	// welcome is unset for an issue that gets no first write: a closed one, or
	// one from before the installation.
	welcome bool

	labels map[string]store.LabelState
	reply  store.Reply
	// strays are comments of the bot's other than the first.
	strays []int64
}

// A write is one call that changes an issue.
type write struct {
	kind      store.ActionKind
	commentID int64
	body      string
	labels    []string
}

// due reports whether the issue needs a look on GitHub.
func (s state) due() bool {
	return s.writable && (s.reply.Unanswered > 0 || len(s.plan()) > 0)
}

// plan returns the writes that bring the issue in line. The comment comes
// first, since that is what the reporter is waiting for.
func (s state) plan() []write {
	if !s.writable {
		return nil
	}
	var writes []write
	for _, id := range s.strays {
		writes = append(writes, write{kind: store.DeleteComment, commentID: id})
	}
	return slices.Concat(writes, s.planComment(), s.planLabels())
}

func (s state) planComment() []write {
	body := s.want.Comment
	switch {
	case s.reply.Overruled:
	case s.reply.CommentID != 0:
		// A comment is retracted, not deleted, so that there is never a second.
		if body == "" {
			body = advice.Retraction
		}
		if body != s.reply.Body {
			return []write{{kind: store.EditComment, commentID: s.reply.CommentID, body: body}}
		}
	case body != "" && s.welcome && s.settled():
		return []write{{kind: store.PostComment, body: body}}
	}
	return nil
}

// settled reports whether every post so far has either landed or never will.
func (s state) settled() bool { return s.reply.Unanswered == 0 || s.now.After(s.reply.UnsureUntil) }

func (s state) planLabels() []write {
	var writes []write
	var missing []string
	wanted := map[string]bool{}
	for _, label := range s.want.Labels {
		name := strings.ToLower(string(label))
		wanted[name] = true
		if state := s.labels[name]; state == "" || state == store.Adding || state == store.Removing {
			missing = append(missing, string(label))
		}
	}
	if len(missing) > 0 && (s.welcome || s.touched()) {
		writes = append(writes, write{kind: store.AddLabels, labels: missing})
	}
	for _, name := range slices.Sorted(maps.Keys(s.labels)) {
		if !wanted[name] && mayBeOurs(s.labels[name]) {
			writes = append(writes, write{kind: store.RemoveLabel, labels: []string{name}})
		}
	}
	return writes
}

// touched reports whether the bot has written to the issue before.
func (s state) touched() bool {
	return s.reply.CommentID != 0 || slices.Contains(slices.Collect(maps.Values(s.labels)), store.Ours)
}

func mayBeOurs(state store.LabelState) bool {
	return state == store.Ours || state == store.Adding || state == store.Removing
}

// labelSeen returns a label's state, now that GitHub has said whether the issue
// has it.
func labelSeen(state store.LabelState, present bool) store.LabelState {
	switch {
	case state == store.Declined:
		return state
	case present && mayBeOurs(state):
		return store.Ours
	case present:
		return store.Theirs
	case state == store.Ours || state == store.Theirs:
		return store.Declined
	}
	return ""
}
