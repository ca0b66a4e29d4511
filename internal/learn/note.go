package learn

import (
	"regexp"
	"slices"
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
	// Opening is set for the issue's opening post, and OnDashboard for a command that is not on the issue at all.
	Opening     bool   `json:"opening,omitempty"`
	OnDashboard bool   `json:"on_dashboard,omitempty"`
	Author      string `json:"author,omitempty"`
	Maintainer  bool   `json:"maintainer,omitempty"`
	// NeedsRights is set if the note counts only from a maintainer. See [Vet].
	NeedsRights bool `json:"needs_rights,omitempty"`
	// Votes are the thumbs up, less the thumbs down.
	Votes int `json:"votes,omitempty"`

	// Versions has one, unless a fix is in several release lines.
	Versions release.Fixes `json:"versions,omitempty"`
	// Text is that of a maintainer's "/dejaplan workaround".
	Text string `json:"text,omitempty"`
}

// A Kind is what a note says.
type Kind string

// The kinds of note.
const (
	Released        Kind = "released"   // the fix is in Versions
	NotFixed        Kind = "not_fixed"  // it is not fixed after all
	Stale           Kind = "stale"      // a bot is closing the issue for lack of activity
	GivesWorkaround Kind = "workaround" // the text describes a workaround
	Confirms        Kind = "confirms"   // the workaround above worked for its author too
	LastGood        Kind = "last_good"  // the report says that its one version worked

	// These are maintainers' commands.
	ToldFixed      Kind = "told_fixed"
	ToldWorkaround Kind = "told_workaround"
	ToldReset      Kind = "told_reset"
)

// IsCommand reports whether the note is a maintainer's command.
func (n Note) IsCommand() bool {
	return n.Kind == ToldFixed || n.Kind == ToldWorkaround || n.Kind == ToldReset
}

// A Post is a comment, or an issue's opening post.
type Post struct {
	// Note has all but the Kind and the Versions.
	Note

	// Repo is the OWNER/NAME of the tracker.
	Repo, Markdown string
	// ByBot is set for an App or a workflow. Only a repository's owners can set one up.
	ByBot bool
}

// RightsMatter reports whether it makes a difference if the note's author is a maintainer.
func (n Note) RightsMatter() bool {
	return !n.Maintainer && (n.NeedsRights || n.Kind == GivesWorkaround)
}

// Vet returns the notes that count, given by login who is known to be a maintainer.
func Vet(notes []Note, maintainers map[string]bool) (vetted []Note) {
	for _, n := range notes {
		if n.Maintainer = n.Maintainer || maintainers[n.Author]; n.Maintainer || !n.NeedsRights {
			vetted = append(vetted, n)
		}
	}
	return vetted
}

// cues are words of which a post needs one to be worth parsing. Most have none.
var cues = []string{
	"around", "temporar", "away", "solv", "fix", "releas", "ship", "available", "includ", "landed",
	"stale", "inactiv", "downgrad", "pin", "revert", "roll", "ignore_changes", "-replace", "work", "trick", "avoid", " out",
}

func hasAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// Notes returns what a post says, whoever wrote it. They must be vetted before use.
func (p Post) Notes() (notes []Note) {
	lower := strings.ToLower(p.Markdown)
	if !hasAny(lower, cues) {
		return nil
	}
	add := func(kind Kind, v release.Fixes, needsRights bool) {
		n := p.Note
		n.Kind, n.Versions, n.NeedsRights = kind, v, needsRights
		notes = append(notes, n)
	}
	blocks := readBlocks(p.Markdown)
	switch versions := releaseIn(blocks, p.ByBot); {
	case p.Opening:
	case len(versions) > 0:
		add(Released, versions, !p.ByBot)
	case !p.ByBot && anySentence(blocks, notFixed.MatchString):
		add(NotFixed, nil, true)
	}
	switch at := workaroundAt(blocks); {
	case p.ByBot:
		if closingAsStale.MatchString(lower) {
			add(Stale, nil, false)
		}
	case at >= 0:
		add(GivesWorkaround, nil, !staysInRepository(blocks, at, p))
	case !p.Opening && anySentence(blocks, confirms):
		add(Confirms, nil, false)
	}
	return notes
}

var (
	closingAsStale = regexp.MustCompile(`(?s)clos.*(?:stale|stalled|inactiv|no (?:recent )?(?:activity|response))|(?:stale|stalled|inactiv).*clos`)

	statesRelease = regexp.MustCompile(`\b(released|shipped|available|included|fixed|resolved|addressed|landed|went out) (?:now )?(?:in|with|as(?: part)? of|as) (?:the )?(?:latest )?(?:provider )?(?:version |release )?(?:of the provider )?\(?` +
		`(` + fullVersion + `(?:(?:,| and|, and) ` + fullVersion + `)*)([^\w-].*|)$`)
	// ofTerraform matches what follows a version that is not the provider's.
	ofTerraform = regexp.MustCompile(`^\W*(?:release )?of (?:the )?(?:terraform|opentofu)(?: core| cli| itself)?(?:\W*$|[,;(]| and | so )`)
	// unsure matches a promise, a guess, a denial, a question, or a fix that is of something else.
	unsure = regexp.MustCompile(`\?|'ll\b|n't\b|\bfor #\d|\b(?:will|would|should|shall|could|may|might|going to|to be|once|when|if|whether|until|upcoming|next|planned|scheduled|expect\w*|hop\w+|think|thought|believe|likely|probably|possibly|supposed\w*|` +
		`not|never|partial\w*|similar|another|different|but|remains?|revert\w*|upstream|sdk|framework|api|library|module|client)\b`)
	// signOff matches the invitation that often ends such a sentence, and takes nothing back.
	signOff = regexp.MustCompile(`[,;:-] (?:so )?(?:please|let (?:me|us) know|feel free|reopen)\b.*`)
	// aboutTheFix matches a sentence whose subject is this bug, and not some feature.
	aboutTheFix = regexp.MustCompile(`\b(?:fix\w*|resolved|addressed)\b|^\W*(?:(?:this|that|it)(?: \w+)?(?: \w+)? (?:has|is|was|went)\b|it's|(?:now )?(?:released|shipped|available|landed))`)
	notFixed    = regexp.MustCompile(`^(?:\w+[:,] )?(?:this|it|that|the bug|the issue)(?: is| was|'s)(?: still)?(?: not|n't)(?: actually| really| fully)? (?:fixed|resolved)\b[^?]*$`)
	oneVersion  = regexp.MustCompile(fullVersion)
)

const fullVersion = `v?\d+\.\d+\.\d+`

// releaseIn finds a statement that the fix is in some versions. Bots also answer questions
// nowadays, so only the wording of release automation counts from one.
func releaseIn(blocks []block, byBot bool) (versions release.Fixes) {
	anySentence(blocks, func(s string) bool {
		if strings.Count(s, ".") < 2 {
			return false // It names no version.
		}
		s = signOff.ReplaceAllString(s, "")
		m := statesRelease.FindStringSubmatch(s)
		if m != nil && !unsure.MatchString(s) && !ofTerraform.MatchString(m[3]) && aboutTheFix.MatchString(s) && (!byBot || strings.Contains(s, "has been "+m[1])) {
			versions, _ = release.ParseFixes(oneVersion.FindAllString(m[2], -1)...)
		}
		return len(versions) > 0
	})
	return versions
}
