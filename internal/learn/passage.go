package learn

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/release"
)

// A Passage is a part of a post or of a release's notes, as it is written there.
type Passage struct {
	Text string
	// Telling is set if it is a reason for the suggestion.
	Telling bool
}

// writtenSentence matches up to the end of a sentence or a line.
var writtenSentence = regexp.MustCompile(`(?s).+?(?:[.!?]\s+|\n|$)`)

// Passages cuts the post that a suggestion rests on into its sentences.
func (s Suggestion) Passages(markdown string) (passages []Passage) {
	for _, sentence := range writtenSentence.FindAllString(markdown[:min(len(markdown), maxPost)], -1) {
		passages = append(passages, Passage{sentence, s.restsOn(sentence)})
	}
	if len(markdown) > maxPost {
		passages = append(passages, Passage{Text: markdown[maxPost:]})
	}
	return passages
}

func (s Suggestion) restsOn(sentence string) bool {
	if s.Kind == SuggestsWorkaround {
		return mayBeWorkaround(readProse(sentence))
	}
	return slices.ContainsFunc(s.Versions, func(v release.Version) bool { return strings.Contains(sentence, v.String()) })
}

// EntriesOn returns the lines of a release's notes that name a thread, the change that closed it,
// or its resource and attribute. The repository is OWNER/NAME.
func (t Thread) EntriesOn(repo, notes string) (entries []Passage) {
	for line := range strings.Lines(notes) {
		entry := readNotes(repo, line)
		isOurs := func(number int) bool { return number == t.Number || slices.Contains(t.Closer.Pulls, number) }
		isCloser := func(commit string) bool { return strings.HasPrefix(t.Closer.Commit, commit) }
		if slices.ContainsFunc(slices.Concat(entry.Named, entry.Reverted), isOurs) || slices.ContainsFunc(entry.Commits, isCloser) || t.isSubjectOf(entry) {
			entries = append(entries, Passage{Text: line})
		}
	}
	return entries
}
