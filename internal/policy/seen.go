package policy

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// Deliveries get lost and databases get restored from backups, so the record of what
// the bot wrote can be wrong. This file corrects it from what GitHub shows.

// A SeenComment is a comment on GitHub that has the bot as its author, and one of the bot's
// markers. It is stored as JSON.
type SeenComment struct {
	ID   int64  `json:"id,omitempty"`
	Body string `json:"body,omitempty"`
}

// IsOwnText reports whether the text of the bot's comment is one that the bot knows as
// its own: the one that it last wrote, or the one that it would write now.
func (f *Facts) IsOwnText(c SeenComment) bool {
	return plain(c.Body) == plain(f.Bot.Comment.Body) || plain(c.Body) == plain(f.Repo.Settings.Sign(f.Advice.Comment))
}

// SeeComments returns the record, given the bot's comments that GitHub lists, oldest
// first. Rewritten is set if a person has edited the first.
func (f *Facts) SeeComments(ours []SeenComment, rewritten bool) BotState {
	b := f.Bot
	c := &b.Comment
	deleted := c.ID != 0 && !slices.ContainsFunc(ours, func(seen SeenComment) bool { return seen.ID == c.ID })
	c.Overruled, b.ExtraComments = c.Overruled || deleted || rewritten, nil
	if len(ours) > 0 || f.Now.After(c.UnsureUntil) {
		c.UnsureUntil = time.Time{}
	}
	if len(ours) == 0 || c.Overruled {
		return b
	}
	c.ID, c.Body = ours[0].ID, plain(ours[0].Body)
	for _, extra := range ours[1:] {
		// If deleting it fails, this has the next run look again.
		b.ExtraComments, c.UnsureUntil = append(b.ExtraComments, extra.ID), f.Now
	}
	return b
}

// SeeNotices returns the record, given the bot's release notices that GitHub lists, oldest first.
// Rewritten is set if a person has edited the first.
func (f *Facts) SeeNotices(ours []SeenComment, rewritten bool) BotState {
	b := f.Bot
	b.Noticed, b.Notice = b.Noticed || len(ours) > 0, SeenComment{}
	if b.Noticed || f.Now.After(b.NoticeUnsureUntil) {
		b.NoticeUnsureUntil = time.Time{}
	}
	if len(ours) == 0 || rewritten {
		return b
	}
	b.Notice = ours[0]
	for _, extra := range ours[1:] {
		b.ExtraComments, b.NoticeUnsureUntil = append(b.ExtraComments, extra.ID), f.Now
	}
	return b
}

// A LabelChange is the latest time that a label was added to an issue, or removed.
type LabelChange struct{ Added, ByBot bool }

// SeeLabels returns the record, given the labels that the issue has on GitHub. It also
// reports whether the record could not account for them. The caller should then ask
// GitHub who changed which label, and call it again with those changes, which are by
// name in lower case.
func (f *Facts) SeeLabels(live settings.Names, changes map[string]LabelChange) (b BotState, unexplained bool) {
	b, s := f.Bot, f.Repo.Settings
	// A label that was renamed on GitHub and in the settings is still the same label.
	for old, label := range f.Bot.Labels {
		name := s.LabelName(label.Role)
		if label.State != Declined && !live.HasAny(old) && live.HasAny(name) && b.Labels[strings.ToLower(name)].State == "" {
			b = b.withLabels("", s, old).withLabels(label.State, s, name)
		}
	}
	own := s.LabelNames(slices.Concat(advice.Labels(), f.Advice.Labels))
	for _, name := range slices.AppendSeq(slices.Concat(own, live), maps.Keys(b.Labels)) {
		was, present := b.Labels[strings.ToLower(name)].State, live.HasAny(name)
		last, changed := changes[strings.ToLower(name)]
		vanished := !present && (was == Ours || was == Theirs)
		unexplained = unexplained || !present && was.MayBeOurs() || present && was == "" && own.HasAny(name) && !s.LabelNamed(name).IsShared()

		var is LabelState
		switch {
		case was == Declined:
			is = was
		case present && (was.MayBeOurs() || last.Added && last.ByBot):
			is = Ours
		case present:
			is = Theirs
		case changed && !last.Added && last.ByBot:
			is = "" // The bot removed it, and may add it again.
		case changed && !last.Added, vanished:
			is = Declined
		}
		if is != was {
			b = b.withLabels(is, s, name)
		}
	}
	return b, unexplained
}
