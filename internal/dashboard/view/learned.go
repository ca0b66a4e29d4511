package view

import (
	"slices"

	"github.com/dejaplan/dejaplan/internal/bug"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/report"
)

// Learned is the public form of a [bug.Bug]. No page or answer has a fix or a workaround from anywhere else.
type Learned struct {
	// Fix is the one in force, and FixedIn has all its releases. Outranked is one of a lower rank that names others.
	Fix       *explain.Fix                        `json:"fix"`
	FixedIn   map[catalog.Component]release.Fixes `json:"fixed_in,omitempty"`
	Outranked *explain.Fix                        `json:"outranked"`
	// CatalogSays is the catalog's version, if those two disagree.
	CatalogSays *string `json:"catalog_says"`
	// Hint is the suggestion of a release whose notes name the same attribute.
	Hint *explain.Fix `json:"hint"`

	// Workaround is the tracker's. It is the OutrankedWorkaround instead if the catalog's take its place.
	Workaround          *Workaround         `json:"workaround"`
	OutrankedWorkaround *Workaround         `json:"outranked_workaround"`
	CatalogWorkarounds  []CatalogWorkaround `json:"catalog_workarounds,omitempty"`
	// Withdrawn is set if the catalog has workarounds, and a maintainer has said that there is none.
	Withdrawn bool    `json:"-"`
	LastGood  *string `json:"last_good"`

	// Suggestions are for pages, and Suggested is their public form.
	Suggestions []learn.Suggestion   `json:"-"`
	Suggested   []explain.Suggestion `json:"suggestions"`
	// Doubt is the address of what keeps a fix from being stated.
	Doubt string `json:"-"`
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

// A CatalogWorkaround is Markdown, for the reporters whose configuration has all of some features.
type CatalogWorkaround struct {
	Config []string `json:"config,omitempty"`
	Text   string   `json:"text"`
}

// newLearned returns the public form of a bug. The configuration says which workaround outranks which.
func newLearned(b bug.Bug, config report.Config) Learned {
	l := Learned{
		Fix: explain.NewFix(b.Fix), Outranked: explain.NewFix(b.Outranked), Doubt: b.Doubt, ByCommand: b.ByCommand,
		Suggestions: b.Suggestions, Suggested: explain.NewSuggestions(b.Suggestions),
	}
	if _, released := b.Fix.First(); len(released) > 0 {
		l.FixedIn = b.Fix.In
	}
	if b.Outranked.FromTracker() {
		l.CatalogSays = l.Fix.Version
	} else if b.Outranked != nil {
		l.CatalogSays = l.Outranked.Version
	}
	for _, s := range b.Suggestions {
		if s.Reason == learn.NotesMentionAttribute {
			l.Hint = &explain.Fix{Version: new(s.Versions[0].String()), Issue: b.LearnedFrom, Basis: learn.NotesNameAttribute, Evidence: s.Evidence}
		}
	}

	for _, w := range b.CatalogWorkarounds {
		l.CatalogWorkarounds = append(l.CatalogWorkarounds, CatalogWorkaround(w))
	}
	l.Withdrawn = len(b.CatalogWorkarounds) < len(bug.Of(bug.Sources{Signature: b.Signature}).CatalogWorkarounds)
	if _, given := b.WorkaroundsFor(config); given != nil {
		l.Workaround = newWorkaround(given)
	} else if b.Workaround != nil {
		l.OutrankedWorkaround = newWorkaround(b.Workaround)
	}
	if !b.LastGood.IsZero() {
		l.LastGood = new(b.LastGood.String())
	}
	return l
}

func newWorkaround(w *learn.Workaround) *Workaround {
	issue, address, _ := w.Place()
	accepted := w.Accepts != learn.PostID{}
	return &Workaround{Issue: issue, URL: address, Maintainer: !accepted, Confirmed: accepted, Text: w.Text}
}

// learnedFor returns a report's bug as its reporter gets it: with the release for their
// version, and those of the catalog's workarounds that fit their configuration.
func learnedFor(d *classify.Decision, fix *explain.Fix) Learned {
	b := d.Bug
	b.Suggestions = d.AboutBug()
	l := newLearned(b, d.Report.Config)
	l.Fix = fix
	given, _ := b.WorkaroundsFor(d.Report.Config)
	l.CatalogWorkarounds = slices.DeleteFunc(l.CatalogWorkarounds, func(w CatalogWorkaround) bool {
		return !d.Verdict.IsReport() || !slices.Contains(given, w.Text)
	})
	return l
}
