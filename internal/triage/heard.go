package triage

import (
	"time"

	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A first write needs a filing or an author's edit. This file has the rules for what counts as
// one, for a [State] that stores what it hears. The random histories run on the same rules.

// Heard is what has been heard of an issue's filing and of its text.
type Heard struct {
	// WatchedSince is when the App was installed in the repository.
	WatchedSince time.Time
	// SeenFiled is set if the filing was delivered, and FilingCounted once a plan has counted it.
	SeenFiled, FilingCounted bool
	// PassedOver is set if its text was about something else, so that it got no job. Its filing
	// then gives no grant, even if a later catalog matches it.
	PassedOver bool

	Opening Revision
	// FollowUps are its author's comments, oldest first.
	FollowUps []Revision
}

// A Text is an issue's title and body, or a comment's body. It is empty for a comment that is not there.
type Text struct{ Title, Body string }

// A Revision is a text, and what that was when the issue was last planned.
type Revision struct {
	Text
	// Before is nil if the text has not changed since. ChangedAt is when its author last
	// changed it, and is zero if someone else did.
	Before               *Text
	WrittenAt, ChangedAt time.Time
}

// Changed returns the revision once the text has been seen to be another.
func (r Revision) Changed(to Text, at time.Time) Revision {
	if to == r.Text {
		return r
	}
	if r.Before == nil {
		r.Before = new(r.Text)
	}
	r.Text, r.ChangedAt = to, at
	return r
}

// NewsSince returns how far back an edit, or a command that was not delivered, still counts.
func (s Snapshot) NewsSince(now time.Time) time.Time {
	since := now.Add(-policy.GrantLife)
	if s.TransferredAt.After(since) {
		return s.TransferredAt
	}
	return since
}

// Hear completes a snapshot with its text, and with what is news in that.
func (s *Snapshot) Hear(h Heard, now time.Time) {
	s.FiledSinceInstall = h.SeenFiled || !s.Thread.CreatedAt.Before(h.WatchedSince)
	s.NewlyFiled = !h.PassedOver && !h.FilingCounted

	s.Source = report.Source{Repo: s.Source.Repo, Title: h.Opening.Title, Body: h.Opening.Body}
	edit := Edit{Before: s.Source}
	// An old change is taken as part of both texts. If it is only found now, an "any update?"
	// from the author must not get the credit for it.
	isNews := func(r Revision) bool { return r.Before != nil && r.ChangedAt.After(s.NewsSince(now)) }
	if isNews(h.Opening) {
		edit.At = h.Opening.ChangedAt
	}
	for _, c := range h.FollowUps {
		before := c.Text
		if isNews(c) {
			before = *c.Before
		}
		if isNews(c) && c.ChangedAt.After(edit.At) {
			edit.At = c.ChangedAt
		}
		edit.Before.FollowUps = appendFollowUp(edit.Before.FollowUps, before, c.WrittenAt)
		s.Source.FollowUps = appendFollowUp(s.Source.FollowUps, c.Text, c.WrittenAt)
	}

	// Any edit of the opening post dates the errors that it adds, even one that gives no grant.
	if before := h.Opening.Before; before != nil && (isNews(h.Opening) || edit.At.IsZero()) {
		edit.Before.Title, edit.Before.Body = before.Title, before.Body
	}
	s.Edit = nil
	if h.Opening.Before != nil || !edit.At.IsZero() {
		s.Edit = &edit
	}
}

func appendFollowUp(list []report.FollowUp, text Text, writtenAt time.Time) []report.FollowUp {
	if text.Body == "" {
		return list
	}
	return append(list, report.FollowUp{Text: text.Body, At: writtenAt})
}
