package report

import (
	"slices"
	"strings"
)

// A cue is a word that tells whether a version has the problem.
type cue uint8

const (
	noCue cue = iota
	fails
	works
)

var (
	worksWords = wordSet(`works worked working work fine ok okay good succeeds succeeded unaffected fix fixed fixes resolved
		resolves solved solves away downgrade downgraded downgrading revert reverted reverting rollback rolled rolling back
		stay staying previous previously prior until available cleanly workaround old
		require requires changelog against`)
	failsWords = wordSet(`fails failed failing fail error errors broke broken breaks bug problem problems issue issues
		regression happen happens happened occur occurs occurred reproduce reproduced reproducible affected see
		upgrade upgraded upgrading updated updating bumped bumping move moved moving since tried`)
	negations = wordSet(`no not without never nor cannot stopped stops`)
	// endings turn a failure into its cure, as in "the error goes away".
	endings = wordSet(`away gone disappears disappeared`)
	// contrasts end the clause that a number belongs to.
	contrasts = wordSet(`but while whereas however although though vs`)
	// pronouns carry a clause on past an "and", as in "I tried 4.1.0 and it works".
	pronouns = wordSet(`it that this everything all`)
)

func isNegation(word string) bool { return negations[word] || strings.HasSuffix(word, "n't") }

// cueAt returns the cue that words[i] gives, turned round by a negation.
func cueAt(words []string, i int) cue {
	lead := words[max(i-3, 0):i]
	negated := slices.ContainsFunc(lead, isNegation)
	switch good, bad := worksWords[words[i]], failsWords[words[i]]; {
	case !good && !bad, good && slices.Contains(lead, "plan"): // It is the apply that fails.
		return noCue
	case bad && slices.ContainsFunc(words[i+1:min(i+3, len(words))], func(w string) bool { return endings[w] }):
		return works
	case good != negated:
		return works
	}
	return fails
}

func lastCue(words []string) cue {
	for i := range slices.Backward(words) {
		if c := cueAt(words, i); c != noCue {
			return c
		}
	}
	return noCue
}

func firstCue(words []string) cue {
	for i := range words {
		if c := cueAt(words, i); c != noCue {
			return c
		}
	}
	return noCue
}

// decoy reports whether the number is a version other than the one with the
// problem: one that worked, was left behind, or is merely available.
func (c context) decoy() bool {
	if c.inFileName {
		return false // The words around it are the log's, and not the reporter's.
	}
	before, after := c.clauseBefore(), c.clauseAfter()
	lead := strings.Join(before[max(len(before)-3, 0):], " ")
	if lead == "is" || lead == "version is" || lead == "latest version is" {
		return true // Terraform's notice that it is out of date, wrapped or not.
	}
	if c.leftBehind() {
		return lastCue(before) != works // What is left behind in a downgrade is the bad one.
	}
	return lastCue(before) == works || firstCue(after) == works
}

// leftBehind reports whether the number is the first in "from 1.0.0 to 2.0.0".
func (c context) leftBehind() bool {
	before := c.clauseBefore()
	return len(c.after) > 0 && (c.after[0] == "->" || c.after[0] == "to" && slices.Contains(before, "from") && before[len(before)-1] != "to")
}

func (c context) clauseBefore() []string {
	words := c.sentence()
	for i, word := range slices.Backward(words) {
		if contrasts[word] || word == "," && i+1 < len(words) && (words[i+1] == "i" || words[i+1] == "we") {
			return words[i+1:]
		}
	}
	return words
}

// clauseAfter returns the words that are still about the number, or about a
// list of numbers that it is in.
func (c context) clauseAfter() []string {
	words := c.after
	for len(words) > 1 && (words[0] == "and" || words[0] == "or" || words[0] == ",") && isNumber(words[1]) {
		words = words[2:]
	}
	for i, word := range words {
		goesOn := c.last && (word == "," || i+1 < len(words) && pronouns[words[i+1]])
		if sentenceEnds[word] || contrasts[word] || isNumber(word) || (word == "and" || word == ",") && !goesOn {
			return words[:i]
		}
	}
	return words
}

func isNumber(word string) bool {
	word = strings.TrimPrefix(word, "v")
	return word != "" && isDigit(word[0]) && strings.Contains(word, ".")
}
