package report

import (
	"maps"
	"slices"
	"strings"
)

// How many telling words a report has at most, and from how many lines of its body.
const (
	MaxWords      = 64
	maxProseLines = 5000
)

// Words returns, sorted, the words that set a report apart from others in the
// same template about the same error: those of its own prose, less the common
// ones.
func (r Report) Words() []string { return tellingWords(r.prose) }

// TitleWords returns those of the words that are in the title. Names of resources and
// attributes are left out, since the error has them too.
func (r Report) TitleWords() []string {
	return slices.DeleteFunc(tellingWords(r.title), func(word string) bool { return strings.Contains(word, "_") })
}

func tellingWords(lines []string) []string {
	words := map[string]bool{}
	fenced, boilerplate, budget := false, false, maxProse
	for _, line := range lines {
		budget -= len(line)
		if budget < 0 || len(words) == MaxWords {
			break
		}
		switch {
		case isFence(line):
			fenced = !fenced
		case isHeading(line):
			lower := strings.ToLower(line)
			fenced = false
			boilerplate = slices.ContainsFunc(templateSections, func(s string) bool { return strings.Contains(lower, s) })
		case !fenced && !boilerplate && !strings.HasPrefix(line, "- ["):
			addWords(words, strings.ToLower(line))
		}
	}
	return slices.Sorted(maps.Keys(words))
}

var templateSections = []string{"community note", "confirmation", "existing issue", "code of conduct", "would you like", "version"}

func addWords(words map[string]bool, line string) {
	for field := range strings.FieldsSeq(line) {
		if !isLetter(field[0]) || !isLetter(field[len(field)-1]) {
			field = strings.TrimRight(strings.Trim(field, "`*_\"',:;!?()[]"), "`*_\"'.)]")
		}
		if word := stem(field); len(word) > 2 && len(word) < 60 && len(words) < MaxWords && isPlain(field) && !commonWords[word] {
			words[word] = true
		}
	}
}

func isPlain(word string) bool {
	for i := range len(word) {
		if c := word[i]; c != '_' && (c < 'a' || c > 'z') {
			return false
		}
	}
	return true
}

// stem strips the commonest English endings.
func stem(word string) string {
	if len(word) < 4 {
		return word
	}
	for _, suffix := range stemSuffixes {
		if suffix[len(suffix)-1] == word[len(word)-1] && len(word)-len(suffix) > 2 && strings.HasSuffix(word, suffix) {
			return word[:len(word)-len(suffix)]
		}
	}
	return word
}

var stemSuffixes = []string{"ing", "ion", "ed", "es", "e", "s"}

// commonWords are those of Terraform's messages, of any bug report, and of
// English in general.
var commonWords = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(`
		absent action actual after appeared applied applies apply attribute block bug changes config configuration
		correlate count during element error expanding far final hashicorp include inconsistency inconsistent invalid
		issue known learned length new null object opentofu output own plan planned present produced provider reported
		resource result root sensitive set terraform tofu tracker unexpected unknown value vanished version
		above behavior behaviour below code debug example expected fail failure fine following hello help log message
		none problem reproduce response run running see show steps success successfully succeed thanks tried try work
		about again all also and any are because been before being but can cannot could did does doing for from get
		getting give got had has have how into its just like more not now one only other our out same seems should
		since some still than that the their them then there these they this those too use using very was were what
		when where which while why will with without would you your`) {
		words[stem(word)] = true
	}
	return words
}()
