package learn

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/release"
)

// A Note is one thing that was said about a bug. It is stored as JSON.
type Note struct {
	Kind Kind `json:"kind"`
	// Issue is where it was said. URL is that of the comment, or else of the issue.
	Issue int       `json:"issue"`
	URL   string    `json:"url,omitempty"`
	At    time.Time `json:"at"`
	// Opening is set for the issue's opening post, and OnDashboard for a command from the dashboard or the review issue.
	Opening     bool   `json:"opening,omitempty"`
	OnDashboard bool   `json:"on_dashboard,omitempty"`
	Author      string `json:"author,omitempty"`
	Maintainer  bool   `json:"maintainer,omitempty"`
	// NeedsRights is set if the note counts only from a maintainer. See [Vet].
	NeedsRights bool `json:"needs_rights,omitempty"`
	// Digest is that of the post's text.
	Digest string `json:"digest,omitempty"`
	// Votes are the thumbs up, less the thumbs down.
	Votes int `json:"votes,omitempty"`

	// Versions has one, unless a fix is in several release lines. Also is set for "Also fixed in 1.1.1."
	Versions release.Fixes `json:"versions,omitempty"`
	Also     bool          `json:"also,omitempty"`
	// Pull is the pull request that changed a line, if that is known.
	Pull int `json:"pull,omitempty"`
	// Text is that of a maintainer's "/dejaplan workaround". If that was only an address, Accepts is set instead.
	// None is set for "/dejaplan workaround none". A command that has been withdrawn has none of the three.
	Text    string `json:"text,omitempty"`
	Accepts PostID `json:"accepts,omitzero"`
	None    bool   `json:"none,omitempty"`

	Dismisses SuggestionID `json:"dismisses,omitempty"`
}

// A Kind is what a note says.
type Kind string

// The kinds of note.
const (
	// These are fixed forms, from which a statement can follow.
	Released        Kind = "released"   // "Fixed in 3.30.0."
	GivesWorkaround Kind = "workaround" // "As a workaround, …"

	// These are free English, which can only suggest or cast doubt.
	NamesRelease    Kind = "names_release"    // "3.30.0 is out"
	MayBeWorkaround Kind = "maybe_workaround" // "It goes away if I set the size."
	Doubt           Kind = "not_fixed"        // "I still get this."
	Stale           Kind = "stale"            // a bot is closing the issue for lack of activity

	// LastGood has the version that a report says worked.
	LastGood Kind = "last_good"
	// LineChanged has the release that changed the line of a crash, and the commit's address. It can only suggest.
	LineChanged Kind = "line_changed"

	// Dismissal is a maintainer's no to a suggestion.
	Dismissal Kind = "told_dismissed"

	// These are maintainers' commands. The first two are empty if they say that there is none.
	FixedCommand      Kind = "told_fixed"
	WorkaroundCommand Kind = "told_workaround"
	ResetCommand      Kind = "told_reset"
)

// IsCommand reports whether the note is a maintainer's command.
func (n Note) IsCommand() bool {
	return n.Kind == FixedCommand || n.Kind == WorkaroundCommand || n.Kind == ResetCommand
}

// IsAboutFix reports whether the note is talk about a fix. That counts only on a bug's own thread.
func (n Note) IsAboutFix() bool {
	return n.Kind == Released || n.Kind == NamesRelease || n.Kind == Doubt || n.Kind == Stale
}

// IsWorkaround reports whether the note is of a post that gives a workaround, or may.
func (n Note) IsWorkaround() bool { return n.Kind == GivesWorkaround || n.Kind == MayBeWorkaround }

// CanSuggest reports whether the note's post could be suggested as a fix or a workaround.
func (n Note) CanSuggest() bool {
	return n.IsWorkaround() || n.Kind == Released || n.Kind == NamesRelease
}

// Vet returns the notes that count, given the login of the issue's reporter and, by login,
// who is known to be a maintainer.
func Vet(notes []Note, reporter string, maintainers map[string]bool) (vetted []Note) {
	for _, n := range notes {
		n.Maintainer = n.Maintainer || maintainers[n.Author]
		reportersDoubt := n.Kind == Doubt && n.Author == reporter && reporter != ""
		if n.Maintainer || !n.NeedsRights || reportersDoubt {
			vetted = append(vetted, n)
		}
	}
	return vetted
}

// A PostID names a comment or, with no Comment, an issue's opening post. It is stored as JSON.
type PostID struct {
	Issue   int   `json:"issue"`
	Comment int64 `json:"comment,omitempty"`
}

// URL returns the post's address, given the address of any issue or comment in its repository.
func (id PostID) URL(neighbour string) string {
	repo := neighbour[:max(strings.LastIndex(neighbour, "/issues/"), 0)]
	address := fmt.Sprint(repo, "/issues/", id.Issue)
	if id.Comment == 0 {
		return address
	}
	return fmt.Sprint(address, "#issuecomment-", id.Comment)
}

var postAddress = regexp.MustCompile(`^<?https?://[^/\s]+/([\w.-]+/[\w.-]+)/issues/([1-9]\d{0,8})/?(?:\?[\w=&%-]*)?(?:#issuecomment-([1-9]\d{0,17})|#issue-\d+)?>?\.?$`)

// PostAt returns the post at an address, and the OWNER/NAME of its repository. Both are zero for any other text.
func PostAt(address string) (id PostID, repo string) {
	m := postAddress.FindStringSubmatch(address)
	if m == nil {
		return PostID{}, ""
	}
	// The pattern admits only numbers, and an opening post has no comment's.
	id.Issue, _ = strconv.Atoi(m[2])
	id.Comment, _ = strconv.ParseInt(m[3], 10, 64)
	return id, m[1]
}

// A Post is a comment, or an issue's opening post.
type Post struct {
	// Note says where and when it was written, and by whom.
	Note

	// Repo is the OWNER/NAME of the tracker.
	Repo, Markdown string
	// ByBot is set for an App or a workflow. Only a repository's owners can set one up.
	ByBot bool
	// Edited is set for a comment that has been changed since it was posted. It states nothing,
	// since nobody can tell what it said to those who read it, or who changed it.
	Edited bool
}

// Notes returns what a post says, whoever wrote it. They must be vetted before use.
func (p Post) Notes() (notes []Note) {
	text := readProse(p.Markdown)
	// What is past the limit could take a statement back, as an edit could.
	p.Edited = p.Edited || len(p.Markdown) > maxPost && !p.Opening
	if !p.Opening {
		notes = p.notesOnFix(text)
	}
	switch {
	case p.ByBot && slices.ContainsFunc(text.sentences, asStale.MatchString):
		return append(notes, p.note(Stale))
	case p.ByBot:
		return notes
	case givesWorkaround(text) && !p.Edited:
		return append(notes, p.note(GivesWorkaround))
	case mayBeWorkaround(text):
		return append(notes, p.note(MayBeWorkaround))
	}
	return notes
}

var asStale = regexp.MustCompile(`stale|stalled|inactiv|no (?:recent )?(?:activity|response)`)

func (p Post) notesOnFix(text prose) (notes []Note) {
	said := p.note(Released)
	said.Versions, said.Also = statedRelease(text, p.Repo, p.ByBot)
	if len(said.Versions) > 0 && !p.Edited {
		return []Note{said}
	}
	// An edited statement may have corrected an earlier one, which must not come back.
	if !p.ByBot && (castsDoubt(text) || len(said.Versions) > 0) {
		notes = append(notes, p.note(Doubt))
	}
	for _, version := range namedReleases(text, p.Repo) {
		named := p.note(NamesRelease)
		named.Versions = release.Fixes{version}
		notes = append(notes, named)
	}
	return notes
}

func (p Post) note(kind Kind) Note {
	n := p.Note
	n.Kind = kind
	n.Digest = Digest(p.Markdown)
	n.NeedsRights = n.IsAboutFix() && !p.ByBot
	return n
}
