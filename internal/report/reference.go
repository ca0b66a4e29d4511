package report

import (
	"regexp"
	"strconv"
	"strings"
)

// A Reference is what a reporter says of another issue in the same repository.
type Reference uint8

// The references. Where a report has several to one issue, the highest counts.
const (
	Mentions  Reference = iota + 1 // "see #12"
	SameAs                         // "the same as #12"
	NotSameAs                      // "not the same as #12"
)

const maxReferences = 10

const sameness = `(?:same(?: \w+){0,2} (?:as|in)|identical to|(?:duplicate|dupe?) of|(?:as|already) (?:described|reported) in|re-?open(?:ing)?(?: of)?)`

// These match the words that lead up to a reference.
var (
	equating = regexp.MustCompile(`(?i)\b` + sameness + `(?: in)?(?: issue)?:? $`)
	denying  = regexp.MustCompile(`(?i)(?:(?:\bnot?|n't)(?: (?:think|believe|seem|look|like|to|be|it|it's|this|is|quite|exactly|really|the|an?))* (?:` + sameness + `|related to)|` +
		`(?:different|differs|separate|distinct)(?: \w+)? (?:from|than|to)|unlike|unrelated to)(?: in)?(?: issues?)?(?: \S*\d,?(?: n?or| and)?)* $`)
	commanding = regexp.MustCompile(`(?i)/dejaplan duplicate (?:of )?$`)
	// doubting matches a sentence that only wonders, up to its reference.
	doubting = regexp.MustCompile(`(?i)(?:\b(?:if|whether|maybe|perhaps|possibly|might|may|could|unsure|not sure)\b[^.!?]*|(?:^|[.!?] )is (?:this|it) [^.!?]*)$`)
)

// addReferences finds the issues that a text names, by number or by address.
func addReferences(references map[int]Reference, text, repo string) {
	const reach = 100 // The expressions are slow, so they only get the words just before.
	text, address := head(text, maxProse), "/"+strings.ToLower(repo)+"/issues/"
	for i := 1; i < len(text) && len(references) < maxReferences; i++ {
		if !isDigit(text[i]) || text[i-1] != '#' && !strings.HasSuffix(text[:i], "/issues/") {
			continue
		}
		before := tail(text[:i], reach+len(address))
		end := len(text) - len(strings.TrimLeft(text[i:], "0123456789"))
		number, err := strconv.ParseInt(text[i:end], 10, 32)
		i = end

		// The word is such as "(#", "acme/widgets#" or "https://github.com/acme/widgets/issues/".
		start := strings.LastIndexByte(before, ' ') + 1
		word := strings.ToLower(strings.TrimLeft(before[start:], "([<*_"))
		here := word == "#" || word == strings.ToLower(repo)+"#" || strings.HasSuffix(word, address) || repo == "" && strings.HasSuffix(word, "/issues/")
		if err != nil || !here || end < len(text) && isLetter(text[end]) {
			continue
		}
		// A command counts by itself, and only for an issue that was related without it.
		if commanding.MatchString(before[:start]) {
			continue
		}
		says := Mentions
		if denying.MatchString(before[:start]) {
			says = NotSameAs
		} else if equating.MatchString(before[:start]) && !doubting.MatchString(before[:start]) && !strings.HasPrefix(text[end:], "?") {
			says = SameAs
		}
		references[int(number)] = max(references[int(number)], says)
	}
}
