package learn

import (
	"slices"
	"strings"
	"unicode"
)

// This file finds the posts that may describe a workaround. That only leads to a suggestion,
// so it is generous, and does not try to tell help from spam.

// A cueList has the starts of words, or of phrases. A space at the end of one ends its word.
type cueList []string

func cues(list string) cueList {
	return strings.Split(strings.NewReplacer("\n", "", "\t", "").Replace(list), "|")
}

var (
	workaroundCues = cues(`workaround|around |get past|got past|get rid|got rid|temporar|interim|meantime|meanwhile|for now|stopgap|mitigat|bypass|trick|solution|avoid|
		downgrad|pin |pinn|locked to|locking |reverted|reverting|rollback|roll back|rolled |rolling back|go back|going back|went back|switched back|
		away |disappear|occur if|occur when|happen if|happen when|ended up|had to|managed to|instead|manually|by hand|
		you can |you could |try setting|try using|try adding|try removing|please use|please set|
		ignore_changes|depends_on|taint |untaint|state rm|terraform rm|terraform import|terraform refresh`)
	// One of each of these is as in "it works if I set it" and "setting it helped".
	successCues   = cues(`works |worked|is working|now working|helps|helped|succeed|passes|fine |solve|resolved it|resolves it|fixed it|fixes it|fixed by|fixed with|fixed the|fixes the`)
	conditionCues = cues(`if |when |after |once |with|by |second |again |and |then `)
	questionWords = cues(`is |are |any|has |have |do |does |did |what |how |why `)
)

// in reports whether some words, each with a space before and after it, have one of the cues.
func (l cueList) in(words string) bool {
	return slices.ContainsFunc(l, func(cue string) bool { return strings.Contains(words, " "+cue) })
}

// mayBeWorkaround reports whether a post is worth a maintainer's glance.
func mayBeWorkaround(text prose) bool {
	for i, sentence := range text.sentences {
		// Issue forms have a heading for it, and most reporters leave that empty.
		if advice, ok := afterWorkaroundForm(text.sentences[i:]); ok && nothing.MatchString(advice) {
			continue
		}
		if len(sentence) < maxSentence && hasCue(sentence) {
			return true
		}
	}
	return strings.Contains(text.code, "ignore_changes")
}

func hasCue(sentence string) bool {
	list := strings.FieldsFunc(sentence, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	// "Is there a workaround?" is far more common than one.
	if len(list) == 0 || strings.HasSuffix(sentence, "?") && questionWords.in(" "+list[0]+" ") {
		return false
	}
	words := " " + strings.Join(list, " ") + " "
	isConditional := conditionCues.in(words) || strings.HasSuffix(list[0], "ing")
	return workaroundCues.in(words) || successCues.in(words) && isConditional
}
