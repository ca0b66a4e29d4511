package view

import (
	"github.com/dejaplan/dejaplan/internal/bug"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/learn"
)

// Learned is what the tracker teaches about a bug.
type Learned struct {
	// Fix is told to reporters. Hint is the suggestion of a release whose notes name the same attribute.
	Fix  *explain.Fix `json:"fix"`
	Hint *explain.Fix `json:"hint"`
	// CatalogSays is the signature's fixed_in, if that is another version. It wins.
	CatalogSays *string     `json:"catalog_says"`
	Workaround  *Workaround `json:"workaround"`
	LastGood    *string     `json:"last_good"`
	// The API has Suggestions in each decision. Doubt is the address of what keeps a fix from being stated.
	Suggestions []learn.Suggestion `json:"-"`
	Doubt       string             `json:"-"`
	// ByCommand is set if a maintainer's command gave the fix or the workaround.
	ByCommand bool `json:"-"`
}

// A Workaround is the place where one is described.
type Workaround struct {
	Issue int    `json:"issue"`
	URL   string `json:"url"`
	// Maintainer is set if a maintainer gave it, and Confirmed if one accepted it by its address.
	Maintainer bool `json:"maintainer"`
	Confirmed  bool `json:"confirmed"`
	// Text is the Markdown of a "/dejaplan workaround".
	Text string `json:"text"`
}

func newLearned(k bug.Bug) Learned {
	l := Learned{Fix: explain.NewFix(k.Fix), Suggestions: k.Suggestions, Doubt: k.Doubt, ByCommand: k.ByCommand}
	if k.Outranked.FromTracker() {
		l.Fix = explain.NewFix(k.Outranked)
		l.CatalogSays = explain.NewFix(k.Fix).Version
	}
	for _, s := range k.Suggestions {
		if s.Reason == learn.NotesMentionAttribute {
			l.Hint = &explain.Fix{Version: new(s.Versions[0].String()), Issue: k.LearnedFrom, Basis: learn.NotesNameAttribute, Evidence: s.Evidence}
		}
	}
	if w := k.Workaround; w != nil {
		issue, address, _ := w.Place()
		accepted := w.Accepts != learn.PostID{}
		l.Workaround = &Workaround{Issue: issue, URL: address, Maintainer: !accepted, Confirmed: accepted, Text: w.Text}
	}
	if !k.LastGood.IsZero() {
		l.LastGood = new(k.LastGood.String())
	}
	return l
}
