package report

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/release"
)

// A report often names more than one version of a provider: the last one that worked,
// and others on which it fails too. This file tells which is which.

var (
	// workedWords say that a version was run and had no problem. They are fewer than
	// worksWords, which also has those for a version that is only promised or required.
	workedWords = wordSet(`works worked working work fine ok okay good succeeds succeeded unaffected cleanly away workaround`)
	// Going back to a version says nothing of how that went, unless a cure is named too.
	goingBackWords = wordSet(`downgrade downgraded downgrading revert reverted reverting rollback rolled rolling back stay staying pin pinned pinning`)
	cureWords      = wordSet(`fix fixes fixed help helps helped resolves resolved solves solved avoids`)
	// purposeWords start the reason for an upgrade, as in "to get the new resource".
	purposeWords = wordSet(`to for because hoping so`)
	problemWords = wordSet(`error errors problem problems issue issues happen occur fail`)
	// doubtWords, near such a word, mean that it did not help, or has not been tried.
	doubtWords = wordSet(`same still persists persisted neither either luck nothing ? will would should could might
		until before prior expected expect if whether`)
	// alsoWords add a version to those that fail.
	alsoWords = wordSet(`also too well likewise same still persists persisted both`)
)

// personWorking matches "I was working with", in which it is not the version that works.
var personWorking = regexp.MustCompile(`\b(?:i|we)(?:'m|'re| am| are| was| were|(?:'ve| have) been) working`)

func anyIn(words []string, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(word string) bool { return set[word] })
}

// sentenceAfter returns the rest of the number's sentence, with the mark that ends it.
func (c context) sentenceAfter() []string {
	if i := slices.IndexFunc(c.after, func(word string) bool { return sentenceEnds[word] }); i >= 0 {
		return c.after[:i+1]
	}
	return c.after
}

// worked reports whether a decoy is a version that the reporter ran without the problem.
func (c context) worked() bool {
	before, after := c.clauseBefore(), c.clauseAfter()
	// "The same configuration works" is no doubt, as "the same error" is.
	sentence := strings.Join(slices.Concat(before, c.sentenceAfter()), " ")
	for _, harmless := range []string{"same config", "same code", "same setup", "still work", "as expected", "before ."} {
		sentence = strings.ReplaceAll(sentence, harmless, "")
	}
	switch {
	case anyIn(strings.Fields(sentence), doubtWords), slices.ContainsFunc(after, isNegation) && firstCue(after) != works:
		return false
	case personWorking.MatchString(sentence), len(before) > 0 && before[len(before)-1] == "since":
		return false
	case c.last && anyIn(c.sentenceAfter()[len(after):], alsoWords): // "…, but it fails there too"
		return false
	case c.leftBehind():
		// What was left behind in an upgrade worked, if the problem came with the upgrade.
		rest := c.sentenceAfter()
		return lastCue(rest) != works && (len(rest) < 3 || !purposeWords[rest[2]])
	case anyIn(before, goingBackWords) && anyIn(slices.Concat(before, after), cureWords):
		return !slices.ContainsFunc(before, isNegation)
	}
	// A negation is a failure turned round, as in "had no such problem".
	ran := func(words []string) bool {
		return anyIn(words, workedWords) || slices.ContainsFunc(words, isNegation) && anyIn(words, problemWords)
	}
	return lastCue(before) == works && ran(before) && firstCue(after) != fails || firstCue(after) == works && ran(after)
}

// failsToo reports whether the words around a number add it to the versions that fail,
// as in "2.16.2, but also 3.1.2".
func (c context) failsToo() bool {
	near := slices.Concat(c.sentence(), c.sentenceAfter())
	return anyIn(near, alsoWords) && !slices.Contains(near, "?") && !slices.ContainsFunc(slices.Concat(c.clauseBefore(), c.clauseAfter()), isNegation)
}

// An outcome is what a statement says of running a version.
type outcome uint8

const (
	inUse     outcome = iota // it is the reporter's version
	alsoFails                // so it is, or another that has the problem too
	ranWell
	mayFail // it has the problem too, but may be Terraform's version and not the provider's
)

// higher reports whether version a is above b. Any version is above "".
func higher(a, b string) bool {
	x, errA := release.Parse(a)
	y, errB := release.Parse(b)
	return errA == nil && (errB != nil || x.Compare(y) > 0)
}

// A record is all that a report's parts say of running each provider's versions.
type record map[string][]statement

// highestFailing returns the highest version of a provider that is said to fail too, or "".
func (r record) highestFailing(provider string) (highest string) {
	for _, s := range r[provider] {
		if s.outcome == alsoFails && higher(s.text, highest) {
			highest = s.text
		}
	}
	return highest
}

// lastGood returns, for each provider, the highest version that worked, that is not also
// said to fail, and that is below the one in use.
func (r record) lastGood(failing Versions) map[string]string {
	good := map[string]string{}
	for provider, all := range r {
		for _, s := range all {
			inUse := failing.Providers[provider].Version
			fails := slices.ContainsFunc(all, func(other statement) bool {
				return other.text == s.text && other.outcome != ranWell && other.rank != pinned
			})
			if s.outcome == ranWell && !fails && (s.upgradedTo == "" || s.upgradedTo == inUse) && (inUse == "" || higher(inUse, s.text)) && higher(s.text, good[provider]) {
				good[provider] = s.text
			}
		}
	}
	return good
}

// WorkedIn sets each provider's last good version beside the one that fails, as in
// "acme worked in 3.28.2, fails in 3.29.1". It is empty if no version is said to work.
func (r Report) WorkedIn() string {
	var list []string
	for _, provider := range slices.Sorted(maps.Keys(r.LastGood)) {
		text := provider + " worked in " + r.LastGood[provider]
		if failing := r.Versions.Providers[provider].Version; failing != "" {
			text += ", fails in " + failing
		}
		list = append(list, text)
	}
	return strings.Join(list, "; ")
}
