package learn

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/release"
)

// A Suggestion is an original, a fix or a workaround that is worth a maintainer's glance, and not
// sure enough to tell a reporter. It is stored as JSON.
type Suggestion struct {
	Kind SuggestionKind `json:"kind"`
	// Versions are set for a fix, and Issue for an original.
	Versions release.Fixes `json:"versions,omitempty"`
	Issue    int           `json:"issue,omitempty"`
	// Evidence is the address at which to check it. Digest is that of the post there, or of the two errors.
	Evidence string `json:"evidence"`
	Digest   string `json:"digest,omitempty"`
	Reason   Reason `json:"reason"`
	// Pull is the pull request that is suggested as the fix, if the evidence is one of its commits.
	Pull int `json:"pull,omitempty"`
}

// A SuggestionKind is what is suggested. The values are public.
type SuggestionKind string

// The kinds of suggestion.
const (
	SuggestsDuplicate  SuggestionKind = "duplicate"
	SuggestsFix        SuggestionKind = "fix"
	SuggestsWorkaround SuggestionKind = "workaround"
)

// A SuggestionID identifies a suggestion together with its evidence. A maintainer's answer is to
// an id, so it does not carry over to evidence that they have not seen.
type SuggestionID string

// ID returns the suggestion's id. It is stored, so it must stay the same from one build to the
// next. It also outlasts a new name for the repository.
func (s Suggestion) ID() SuggestionID {
	return SuggestionID(Digest(fmt.Sprintln(s.Kind, s.Versions, s.Issue, path.Base(s.Evidence), s.Digest, s.Reason)))
}

// Digest returns 16 hexadecimal digits that stand for a text.
func Digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// Command returns the comment with which a maintainer accepts the suggestion.
func (s Suggestion) Command() string {
	switch s.Kind {
	case SuggestsDuplicate:
		return fmt.Sprint("/dejaplan duplicate #", s.Issue)
	case SuggestsFix:
		return "/dejaplan fixed " + strings.ReplaceAll(s.Versions.String(), " and ", " ")
	default:
		return "/dejaplan workaround " + s.Evidence
	}
}

// A Reason says why something is suggested, and why it is no more than that.
type Reason string

// The reasons.
const (
	Doubted               Reason = "doubted"
	NotCompleted          Reason = "not_completed"
	NamedOnThread         Reason = "named_on_thread"
	NotesMentionIssue     Reason = "notes_mention_issue"
	NotesMentionAttribute Reason = "notes_mention_attribute"
	CrashedLineChanged    Reason = "crashed_line_changed"
	SoundsLikeWorkaround  Reason = "sounds_like_workaround"
	SimilarError          Reason = "similar_error"
	// Linked is for a link that is in force already, and that a maintainer can confirm.
	Linked Reason = "linked"
)

// Describe returns the reason as a clause.
func (r Reason) Describe() string {
	return map[Reason]string{
		Doubted:               "it looked fixed, but a later comment or release casts doubt on that",
		NotCompleted:          "it looks fixed, but the issue is not closed as completed",
		NamedOnThread:         "a maintainer or a bot names this release on the issue",
		NotesMentionIssue:     "the release notes mention the issue",
		NotesMentionAttribute: NotesNameAttribute.Describe(),
		CrashedLineChanged:    "the code that crashed was changed in that release",
		SoundsLikeWorkaround:  "the post sounds like a workaround, and no maintainer has accepted it",
		SimilarError:          "the errors are alike, but not enough to be sure",
		Linked:                "the two are linked, and no maintainer has checked that",
	}[r]
}

// WithoutFixes returns the suggestions that are not of a fix.
func WithoutFixes(suggestions []Suggestion) []Suggestion {
	return slices.DeleteFunc(slices.Clone(suggestions), func(s Suggestion) bool { return s.Kind == SuggestsFix })
}

// maxSuggestions is of each kind, for one bug.
const maxSuggestions = 3

// suggest adds the suggestion of a fix, unless its releases are stated or suggested already.
func (k *Known) suggest(fix *Fix, reason Reason) {
	if fix != nil && len(fix.Versions) > 0 {
		k.add(Suggestion{Kind: SuggestsFix, Versions: fix.Versions, Evidence: fix.Evidence, Reason: reason})
	}
}

func (k *Known) add(s Suggestion) {
	version := s.Versions[0]
	stated := k.Fix != nil && k.Fix.Versions.Has(version)
	suggested := slices.ContainsFunc(k.Suggestions, func(other Suggestion) bool { return other.Versions.Has(version) })
	if !stated && !suggested && len(k.Suggestions) < maxSuggestions {
		k.Suggestions = append(k.Suggestions, s)
	}
}

// suggestFixes returns the fixes that were turned into suggestions, and then the weaker hints.
func (b Evidence) suggestFixes(k Known) []Suggestion {
	// A comment's fix can be in doubt, and the records then give the same one after that doubt.
	k.Suggestions = slices.DeleteFunc(k.Suggestions, func(s Suggestion) bool { return k.Fix != nil && k.Fix.Versions.Has(s.Versions[0]) })

	latestFirst := slices.SortedStableFunc(slices.Values(b.Notes), func(x, y Note) int { return y.At.Compare(x.At) })
	for _, n := range latestFirst {
		if n.Kind == NamesRelease && b.canFix(n.Versions[0]) && len(b.Existing(n.Versions)) > 0 {
			k.suggest(&Fix{Versions: n.Versions, Evidence: n.URL}, NamedOnThread)
		}
	}
	if k.Fix != nil && len(k.Fix.Versions) > 0 {
		return k.Suggestions
	}
	k.suggest(b.fixIn(NotesNameIssue, b.mentionsIssue), NotesMentionIssue)
	for _, n := range latestFirst {
		if n.Kind == LineChanged && b.canFix(n.Versions[0]) {
			k.add(n.Suggestion())
		}
	}
	k.suggest(b.fixIn(NotesNameAttribute, b.mentionsAttribute), NotesMentionAttribute)
	return k.Suggestions
}

// Suggestion returns the one that a note of the kind [LineChanged] makes.
func (n Note) Suggestion() Suggestion {
	return Suggestion{Kind: SuggestsFix, Versions: n.Versions, Evidence: n.URL, Reason: CrashedLineChanged, Pull: n.Pull}
}

func (b Evidence) mentionsIssue(r Release) bool {
	return b.since(r) && slices.Contains(r.Named, b.Number)
}

func (b Evidence) mentionsAttribute(r Release) bool {
	return b.since(r) && b.isSubjectOf(r.ReleaseNotes)
}

// isSubjectOf reports whether one entry in some notes names both the thread's resource and its attribute.
func (t Thread) isSubjectOf(notes ReleaseNotes) bool {
	leaf := t.Attribute[strings.LastIndexByte(t.Attribute, '.')+1:]
	return slices.ContainsFunc(notes.Subjects, func(names []string) bool {
		return slices.Contains(names, t.Resource) && slices.Contains(names, leaf)
	})
}

// suggestWorkarounds returns the posts that may describe one, other than the one in force: those
// in a fixed form, then those with the most thumbs up, then the earliest. A command settles it.
func (b Evidence) suggestWorkarounds(inForce *Workaround) (suggestions []Suggestion) {
	if inForce != nil && inForce.IsCommand() {
		return nil
	}
	posts := slices.DeleteFunc(slices.Clone(b.Notes), func(n Note) bool {
		return !n.IsWorkaround() || inForce != nil && n.URL == inForce.URL
	})
	posts = slices.DeleteFunc(posts, func(n Note) bool { return b.dismissed(WorkaroundAt(n.URL, n.Digest)) })
	rank := map[Kind]int{GivesWorkaround: 0, MayBeWorkaround: 1}
	slices.SortStableFunc(posts, func(x, y Note) int { return cmp.Or(rank[x.Kind]-rank[y.Kind], y.Votes-x.Votes) })
	for _, n := range posts[:min(len(posts), maxSuggestions)] {
		suggestions = append(suggestions, WorkaroundAt(n.URL, n.Digest))
	}
	return suggestions
}

// WorkaroundAt returns the suggestion of the post at an address, given the [Digest] of its text.
func WorkaroundAt(address, digest string) Suggestion {
	return Suggestion{Kind: SuggestsWorkaround, Evidence: address, Digest: digest, Reason: SoundsLikeWorkaround}
}

// undismissedFixes gives some suggested fixes the digests of their posts, and leaves out those that
// were dismissed. That comes last, or a dismissed release would return at once on weaker evidence.
func (b Evidence) undismissedFixes(fixes []Suggestion) (left []Suggestion) {
	for _, s := range fixes {
		if at := slices.IndexFunc(b.Notes, func(n Note) bool { return n.URL == s.Evidence }); at >= 0 {
			s.Digest = b.Notes[at].Digest
		}
		if !b.dismissed(s) {
			left = append(left, s)
		}
	}
	return left
}

func (b Evidence) dismissed(s Suggestion) bool {
	return slices.ContainsFunc(b.Notes, func(n Note) bool { return n.Kind == Dismissal && n.Dismisses == s.ID() })
}
