// Package bug merges all that is known of one bug into one record.
//
// That knowledge is in three places, and they can disagree. In order of rank, they are:
//
//  1. a maintainer's command, such as "/dejaplan fixed 3.30.0";
//  2. the bug's signature in the catalog;
//  3. what the tracker's comments, closings and releases show (package learn).
//
// [Of] is the only place where they meet. Comments, pages, the API and the backtest all read
// the [Bug] that it returns, so they cannot contradict each other. It does no I/O.
package bug

import (
	"slices"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/report"
)

// Sources are all that a [Bug] is made from.
type Sources struct {
	// Host is the address of the tracker's GitHub, or "" for github.com. Repo is its OWNER/NAME.
	Host, Repo string
	// Provider is the one at fault, if that is known.
	Provider  string
	Original  int
	Signature *catalog.Signature
	// Tracker is what the issue LearnedFrom shows, maintainers' commands included.
	Tracker     learn.Known
	LearnedFrom int
}

// A Bug is all that is known of one bug, in one repository.
type Bug struct {
	// Original is the issue that stands for the bug: its signature's main thread, or its first report.
	Original int
	// LearnedFrom is the original or, if the bug came back and was fixed again, the first report of that.
	LearnedFrom int
	// Signature is nil if the catalog lacks the bug.
	Signature *catalog.Signature

	// Fix is the one in force, or nil. Outranked is one of a lower rank that names other releases.
	Fix, Outranked *Fix
	// Doubt is the address of a comment or a release that keeps the tracker's fix from being stated.
	Doubt string

	// Workaround is the one from a command or a comment, and CatalogWorkarounds are the signature's.
	// [Bug.WorkaroundsFor] says which of them a reporter gets.
	Workaround         *learn.Workaround
	CatalogWorkarounds []catalog.Advice

	// Suggestions are what a maintainer could confirm, best first.
	Suggestions []learn.Suggestion
	// LastGood is the latest version that a report says worked.
	LastGood release.Version
	// ByCommand is set while a maintainer's command about the fix or the workaround is in force.
	// FixCommanded is set if that is about the fix, even to say that there is none.
	ByCommand, FixCommanded bool
}

// Of returns the bug that some sources describe.
func Of(s Sources) Bug {
	if !ReleasesApply(s.Repo, s.Provider) {
		s.Tracker = s.Tracker.WithoutFix()
	}
	b := Bug{
		Original:           s.Original,
		LearnedFrom:        s.LearnedFrom,
		Signature:          s.Signature,
		Workaround:         s.Tracker.Workaround,
		CatalogWorkarounds: s.catalogWorkarounds(),
		Suggestions:        s.Tracker.Suggestions,
		LastGood:           s.Tracker.LastGood,
		ByCommand:          s.Tracker.ByCommand(),
		FixCommanded:       s.Tracker.FixCommanded,
	}
	b.Fix, b.Outranked = s.rankFixes()
	if s.catalogSettlesFix() {
		b.Suggestions = learn.WithoutFixes(b.Suggestions)
	}
	if b.Fix == nil {
		b.Doubt = s.Tracker.Doubt
	}
	return b
}

// ReleasesApply reports whether a repository's releases are those of the provider at fault. A
// module's are not, and its version says nothing about a reporter's provider.
func ReleasesApply(repo, provider string) bool {
	own := report.ProviderOf(repo)
	switch {
	case repo == "":
		return true
	case own == "":
		return false
	}
	return provider == "" || report.Family(own) == report.Family(provider)
}

func (s Sources) catalogWorkarounds() []catalog.Advice {
	if s.Signature == nil || s.Tracker.NoWorkaround {
		return nil
	}
	if s.Signature.Workaround == "" {
		return s.Signature.Advice
	}
	return append(slices.Clip(s.Signature.Advice), catalog.Advice{Text: s.Signature.Workaround})
}

// WorkaroundsFor returns the workarounds for a reporter with some configuration: the catalog's, as
// Markdown, and the tracker's. A command's is always given. A comment's is given if the catalog has none.
func (b Bug) WorkaroundsFor(config report.Config) (fromCatalog []string, fromTracker *learn.Workaround) {
	lacks := func(feature string) bool { return !config.Has(feature) }
	for _, w := range b.CatalogWorkarounds {
		if !slices.ContainsFunc(w.Config, lacks) {
			fromCatalog = append(fromCatalog, w.Text)
		}
	}
	if b.Workaround != nil && (len(fromCatalog) == 0 || b.Workaround.IsCommand()) {
		return fromCatalog, b.Workaround
	}
	return fromCatalog, nil
}
