package dashboard

import (
	"regexp"
	"strings"
	"time"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// A span is a run of a value's text.
type span struct {
	Text    string
	Changed bool
}

// A difference is two values, each with the parts marked that the other lacks.
type difference struct{ Was, Now []span }

// maxSpan is how much of one run is shown. The middle of a longer one is left
// out, so that a small change in a large value can be found.
const maxSpan = 400

var (
	wordOrDigit  = regexp.MustCompile(`(?s)\pL+|.`)
	wordOrNumber = regexp.MustCompile(`(?s)\pL+|\d+(?:\.\d+)*|.`)
)

// diff compares two values by words and digits, since a match of single letters says nothing.
func diff(was, now *string) difference { return diffBy(wordOrDigit, was, now) }

// contrast compares a part of two errors. A version or a line number is marked whole.
func contrast(a, b string) difference { return diffBy(wordOrNumber, &a, &b) }

func diffBy(token *regexp.Regexp, was, now *string) (d difference) {
	var words []string
	codes := map[string]rune{}
	// The library compares runes, so each distinct word stands in as one.
	const firstCode, lastCode = 0x10000, 0x10FFFF
	encode := func(text *string) (runes []rune) {
		for _, word := range token.FindAllString(orEmpty(text), (lastCode-firstCode)/2) {
			if codes[word] == 0 {
				codes[word] = firstCode + rune(len(words)) //nolint:gosec // The count is bounded above.
				words = append(words, word)
			}
			runes = append(runes, codes[word])
		}
		return runes
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 20 * time.Millisecond
	for _, part := range differ.DiffCleanupSemantic(differ.DiffMainRunes(encode(was), encode(now), false)) {
		var text strings.Builder
		for _, code := range part.Text {
			text.WriteString(words[code-firstCode])
		}
		s := span{text.String(), part.Type != diffmatchpatch.DiffEqual && was != nil && now != nil}
		if runes := []rune(s.Text); len(runes) > maxSpan {
			s.Text = string(runes[:maxSpan/2]) + " … " + string(runes[len(runes)-maxSpan/2:])
		}
		if part.Type != diffmatchpatch.DiffInsert {
			d.Was = append(d.Was, s)
		}
		if part.Type != diffmatchpatch.DiffDelete {
			d.Now = append(d.Now, s)
		}
	}
	return d
}
