package learn

import (
	"cmp"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/release"
)

// A Fix is a bug's fix, with the evidence for it.
type Fix struct {
	// Versions are the first fixed release of each line. There are none while the fix is
	// merged and not released.
	Versions release.Fixes `json:"versions,omitempty"`
	// Older are the releases with a higher number that came out before it. There are some
	// if only a backport is out: 2.0.0 can be older than 1.1.1, and then lacks its fix.
	Older release.Fixes `json:"older,omitempty"`
	Basis Basis         `json:"basis"`
	// Evidence is the address at which to check it. If that is a comment, SaidOn is its issue.
	Evidence string `json:"evidence"`
	SaidOn   int    `json:"said_on,omitempty"`
	// Published has, by version, the time of each of those releases that the bot saw come
	// out. One that an import found is no news to anyone.
	Published map[string]time.Time `json:"published,omitempty"`
	// ShownAt is when the thread came to show the fix, by a comment or by its closing.
	ShownAt time.Time `json:"shown_at,omitzero"`
}

// A Basis is a kind of evidence for a fix. The values are public.
type Basis string

// The kinds of evidence, strongest first. The last only ever makes a suggestion.
const (
	Command            Basis = "command"
	Signature          Basis = "signature"
	Comment            Basis = "comment"
	NotesNameChange    Basis = "notes_name_change"
	NotesNameIssue     Basis = "notes_name_issue"
	TagHasCommit       Basis = "tag_has_commit"
	Merged             Basis = "merged"
	NotesNameAttribute Basis = "notes_name_attribute"
)

// Describe says what the evidence is, in words that follow "because".
func (b Basis) Describe() string {
	return map[Basis]string{
		Command:            "a maintainer said so, with /dejaplan fixed",
		Signature:          "the known bug's file says so",
		Comment:            "a maintainer or the release automation said so on the issue",
		NotesNameChange:    "the release notes name the change that closed the issue",
		NotesNameIssue:     "the release notes name the issue as fixed",
		TagHasCommit:       "it is the first release with the commit that closed the issue",
		Merged:             "a merged change closed the issue, and no release has it yet",
		NotesNameAttribute: "the release notes name the same resource and attribute, which is often a coincidence",
	}[b]
}

// weighFix returns the fix by the strongest evidence that nothing speaks against, and the
// suggestions of a fix.
func (b Evidence) weighFix() (k Known) {
	command, commanded := b.lastCommand(FixedCommand)
	if commanded && !command.At.Before(b.ReopenedAt) {
		return Known{Fix: b.commandedFix(command), FixCommanded: true}
	}
	announced, announcedAt := b.announcedFix()
	k.consider(b, announced, b.Notes[announcedAt:])
	if k.Fix == nil {
		var recorded *Fix
		recorded, k.Compare = b.recordedFix()
		k.consider(b, recorded, b.notesAfterRecords(recorded))
	}
	k.Suggestions = b.undismissedFixes(b.suggestFixes(k))
	return k
}

// consider states an inferred fix, or else suggests it. The notes are those that came after its evidence.
func (k *Known) consider(b Evidence, fix *Fix, later []Note) {
	if fix == nil {
		return
	}
	doubt := cmp.Or(doubtIn(later), b.revertOf(fix))
	switch {
	case !b.completed():
		k.suggest(fix, NotCompleted)
	case doubt != "":
		k.Doubt = doubt
		k.suggest(fix, Doubted)
	default:
		k.Fix, k.Doubt = fix, ""
	}
}

// doubtIn returns the address of the first doubt in some notes, or "".
func doubtIn(notes []Note) string {
	for _, n := range notes {
		if n.Kind == Doubt {
			return n.URL
		}
	}
	return ""
}

// notesAfterRecords returns the notes that can cast doubt on a fix from GitHub's records. A
// maintainer can tell from the closing on. The reporter can only once the fix is released, and
// until then "I still get this" says that they are waiting.
func (b Evidence) notesAfterRecords(fix *Fix) []Note {
	var released Release
	if fix != nil && len(fix.Versions) > 0 {
		released, _ = b.release(fix.Versions[0])
	}
	return slices.DeleteFunc(slices.Clone(b.Notes), func(n Note) bool {
		return n.At.Before(b.ClosedAt) || !n.Maintainer && n.At.Before(released.PublishedAt)
	})
}

// completed reports whether the thread is closed as completed, and not by a bot because nobody answered.
func (b Evidence) completed() bool {
	wentStale := !b.Closer.merged() && slices.ContainsFunc(b.Notes, func(n Note) bool {
		return n.Kind == Stale && n.At.Sub(b.ClosedAt).Abs() < time.Hour
	})
	return !b.ClosedAt.IsZero() && !b.Dismissed && !wentStale
}

// commandedFix returns the fix that a maintainer's command names. Until that release exists,
// no other is stated in its place, but a change that closed the issue still counts as merged.
func (b Evidence) commandedFix(n Note) *Fix {
	if len(n.Versions) == 0 {
		return nil // "/dejaplan fixed none"
	}
	versions := b.Existing(n.Versions)
	if len(versions) == 0 {
		if recorded, _ := b.recordedFix(); recorded != nil && recorded.Basis == Merged && b.completed() {
			return recorded
		}
		return nil
	}
	fix := &Fix{Versions: versions, Basis: Command, Evidence: n.URL, SaidOn: n.Issue, ShownAt: n.At.UTC()}
	if n.OnDashboard {
		r, _ := b.release(versions[0])
		fix.Evidence, fix.SaidOn = cmp.Or(r.URL, n.URL), 0
	}
	return b.dated(fix)
}

// announcedFix returns the fix that comments state in a fixed form, and the place in the notes
// of the last that does. "Fixed in 3.30.0" is often written before that release is out, and
// counts from then on.
func (b Evidence) announcedFix() (fix *Fix, at int) {
	var (
		versions release.Fixes
		evidence Note
	)
	for i, n := range b.Notes {
		if n.Kind != Released {
			continue
		}
		if doubtIn(b.Notes[at:i]) != "" {
			versions = nil
		}
		// A later and higher version of one major release is a correction, unless it says "also".
		versions = slices.DeleteFunc(slices.Clone(versions), func(earlier release.Version) bool {
			return !n.Also && earlier.Major() == n.Versions.Highest().Major() && earlier.Compare(n.Versions.Highest()) < 0
		})
		versions, at = release.NewFixes(append(versions, n.Versions...)...), i
		if len(b.Existing(n.Versions)) > 0 {
			evidence = n
		}
	}
	versions = b.Existing(versions)
	if len(versions) == 0 || !b.canFix(versions.Highest()) {
		return nil, 0
	}
	return b.dated(&Fix{Versions: versions, Basis: Comment, Evidence: evidence.URL, SaidOn: evidence.Issue, ShownAt: evidence.At.UTC()}), at
}

// canFix reports whether a release is later than the one on which the bug was reported.
func (b Evidence) canFix(v release.Version) bool {
	return b.FailsOn.IsZero() || v.Compare(b.FailsOn) > 0
}

func (b Evidence) release(v release.Version) (Release, bool) {
	if i := slices.IndexFunc(b.Releases, func(r Release) bool { return r.Version.Compare(v) == 0 }); i >= 0 {
		return b.Releases[i], true
	}
	return Release{}, false
}

// listed returns those of some versions that are among the releases.
func (b Evidence) listed(versions release.Fixes) release.Fixes {
	return slices.DeleteFunc(slices.Clone(versions), func(v release.Version) bool {
		_, listed := b.release(v)
		return !listed
	})
}

// Existing returns those of some versions that are released. Where no releases are known at
// all, it takes the word of whoever named them.
func (b Evidence) Existing(versions release.Fixes) release.Fixes {
	if len(b.Releases) == 0 && !b.hasLaterReleases {
		return versions
	}
	return b.listed(versions)
}

// dated completes a fix with what follows from the dates of its releases.
func (b Evidence) dated(f *Fix) *Fix {
	if b.ClosedAt.After(f.ShownAt) {
		f.ShownAt = b.ClosedAt.UTC()
	}
	f.Published = map[string]time.Time{}
	for _, v := range f.Versions {
		if r, listed := b.release(v); listed && !r.Imported {
			f.Published[v.String()] = r.PublishedAt.UTC()
		}
	}
	highest, _ := b.release(f.Versions.Highest())
	for _, r := range b.Releases {
		if r.PublishedAt.Before(highest.PublishedAt) && r.Version.Compare(highest.Version) > 0 {
			f.Older = append(f.Older, r.Version)
		}
	}
	return f
}
