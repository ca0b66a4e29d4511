// Package learn works out what a tracker already knows about a bug: which release has its
// fix, and where someone has described a workaround. It does no I/O and reads no clock.
//
// Text is first boiled down to facts, so that none of it has to be kept: a comment to a
// [Note], and a release's notes to a [Release]. [Of] then weighs the facts of one [Evidence].
// The App, the Action and replay differ only in where those come from.
//
// # Statements and suggestions
//
// A [Fix] or a [Workaround] is a statement: reporters are told it under a maintainer's name.
// It comes from a maintainer's command, from GitHub's records (records.go), or from a
// maintainer's sentence in one of a few fixed forms (announcement.go, workaround.go).
//
// Any other English can do two things. It can make a [Suggestion], which only maintainers
// see. And it can cast doubt on a fix that no command gave (castsDoubt), which turns that into
// a suggestion. So when the bot misses a wording, do not add a form: see that it is suggested.
package learn

import (
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/release"
)

// A Thread is the issue that stands for a bug: its original, or a signature's main thread.
type Thread struct {
	Number    int
	CreatedAt time.Time
	// ClosedAt is zero while it is open. What was said before ReopenedAt no longer counts.
	ClosedAt, ReopenedAt time.Time
	// Dismissed is set if it was closed as not planned, or as a duplicate.
	Dismissed bool
	Closer    Closer

	// These are from its first error. FailsOn is the provider's version, if that is stated.
	Resource, Attribute string
	FailsOn             release.Version
}

// A Closer is what closed an issue. Pull requests and commits of another repository are
// left out, since their numbers mean something else in this one's release notes. It is
// stored as JSON.
type Closer struct {
	// Pulls are merged. There is one, except from an export, which lists all that are linked.
	Pulls  []int  `json:"pulls,omitempty"`
	Commit string `json:"commit,omitempty"`
	URL    string `json:"url,omitempty"`
	// OnlyTests is set if it changes nothing that is released.
	OnlyTests bool `json:"only_tests,omitempty"`
	// ByBot is set if an App or a workflow closed the issue.
	ByBot bool `json:"by_bot,omitempty"`
	// InTag says, for the releases that were compared with the commit, whether they contain
	// it. Its keys are from [Release.Key].
	InTag map[string]bool `json:"in_tag,omitempty"`
}

// Evidence is all that the tracker has to say about one bug.
type Evidence struct {
	Thread

	// Notes are from the thread and from the bug's other reports, [MaxNotes] at most.
	Notes []Note
	// Releases are nil if they are not known.
	Releases []Release

	// hasLaterReleases is set by AsOf, if it has left some out.
	hasLaterReleases bool
}

// MaxNotes bounds the work for one bug, however many reports it has.
const MaxNotes = 200

// Known is what has been learned about a bug. It is stored as JSON.
type Known struct {
	// Fix and Workaround may be told to reporters. Suggestions are for maintainers, best first.
	Fix         *Fix         `json:"fix,omitempty"`
	Workaround  *Workaround  `json:"workaround,omitempty"`
	Suggestions []Suggestion `json:"suggestions,omitempty"`
	// Doubt is the address of the comment or the release that keeps a fix from being stated, if any.
	Doubt string `json:"doubt,omitempty"`
	// FixCommanded is set while a "/dejaplan fixed" is in force. There is then no Fix if that says
	// "none", or names a release that is not out. NoWorkaround is set by "/dejaplan workaround none".
	FixCommanded bool `json:"fix_commanded,omitempty"`
	NoWorkaround bool `json:"no_workaround,omitempty"`
	// Overturned is set if a command on another of the bug's reports gave a fix where the thread
	// itself shows none, or took the thread's away.
	Overturned bool `json:"overturned,omitempty"`
	// LastGood is the latest version that a report says worked.
	LastGood release.Version `json:"last_good,omitzero"`
	// Compare is a release that may contain the closing commit. The caller can ask GitHub,
	// and put the answer in [Closer.InTag].
	Compare *Release `json:"-"`
	// UnlistedSince is when someone last named a release for the fix that is not among the
	// bug's. If that was just now, the list may be out of date.
	UnlistedSince time.Time `json:"unlisted_since,omitzero"`
}

// ByCommand reports whether a maintainer's command about the fix or the workaround is in force.
func (k Known) ByCommand() bool {
	return k.FixCommanded || k.NoWorkaround || k.Workaround != nil && k.Workaround.IsCommand()
}

// ThreadShowsFix reports whether the bug's own thread shows a fix, whatever was said on its other reports.
func (k Known) ThreadShowsFix() bool { return (k.Fix != nil) != k.Overturned }

// WithoutFix returns what is known, less all that is about the provider's releases.
func (k Known) WithoutFix() Known {
	return Known{Workaround: k.Workaround, NoWorkaround: k.NoWorkaround, LastGood: k.LastGood, Suggestions: WithoutFixes(k.Suggestions)}
}

// Of weighs the evidence about a bug.
func Of(b Evidence) Known {
	b.Notes = slices.SortedStableFunc(slices.Values(b.Notes), func(x, y Note) int { return x.At.Compare(y.At) })
	b.Notes = slices.DeleteFunc(b.Notes, func(n Note) bool {
		return n.IsAboutFix() && (n.Issue != b.Number || !n.At.After(b.ReopenedAt))
	})
	b.Releases = slices.Clone(b.Releases)
	slices.SortFunc(b.Releases, func(x, y Release) int { return x.Version.Compare(y.Version) })

	k := b.weighFix()
	own := b
	own.Notes = slices.DeleteFunc(slices.Clone(b.Notes), func(n Note) bool { return n.IsCommand() && n.Issue != b.Number })
	if len(own.Notes) < len(b.Notes) {
		k.Overturned = (k.Fix == nil) != (own.weighFix().Fix == nil)
	}
	k.Workaround = b.workaround()
	command, commanded := b.lastCommand(WorkaroundCommand)
	k.NoWorkaround = commanded && command.None
	k.Suggestions = append(k.Suggestions, b.suggestWorkarounds(k.Workaround)...)
	for _, n := range b.Notes {
		if n.Kind != LastGood && len(b.listed(n.Versions)) < len(n.Versions) {
			k.UnlistedSince = n.At
		}
		if n.Kind == LastGood && (k.LastGood.IsZero() || n.Versions[0].Compare(k.LastGood) > 0) {
			k.LastGood = n.Versions[0]
		}
	}
	return k
}

// AsOf returns the evidence as it stood at some time, and when it next changed, if it did.
func (b Evidence) AsOf(at time.Time) (then Evidence, next time.Time) {
	later := func(t time.Time) bool {
		if t.After(at) && (next.IsZero() || t.Before(next)) {
			next = t
		}
		return t.After(at)
	}
	if later(b.ClosedAt) {
		b.ClosedAt, b.Dismissed, b.Closer = time.Time{}, false, Closer{}
	}
	b.hasLaterReleases = len(b.Releases) > 0
	b.Notes = slices.DeleteFunc(slices.Clone(b.Notes), func(n Note) bool { return later(n.At) })
	b.Releases = slices.DeleteFunc(slices.Clone(b.Releases), func(r Release) bool { return later(r.PublishedAt) })
	return b, next
}

// lastCommand returns the latest of a maintainer's commands of some kind, unless a reset followed it.
func (b Evidence) lastCommand(kind Kind) (Note, bool) {
	for _, n := range slices.Backward(b.Notes) {
		if n.Kind == kind || n.Kind == ResetCommand {
			return n, n.Kind == kind
		}
	}
	return Note{}, false
}
