package report

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// isHeading reports whether line is a Markdown heading, or bold text that
// serves as one.
func isHeading(line string) bool {
	if rest := strings.TrimLeft(line, "#"); rest != line {
		return strings.HasPrefix(rest, " ")
	}
	return len(line) > 4 && strings.HasPrefix(line, "**") && strings.HasSuffix(strings.TrimSuffix(line, ":"), "**")
}

// affectedResources returns the text of the field in which issue forms ask
// which resource the report is about.
func affectedResources(lines []string) string {
	start := slices.IndexFunc(lines, func(line string) bool {
		return len(line) < 80 && strings.Contains(line, "ffected") && strings.Contains(strings.ToLower(line), "resource")
	})
	if start < 0 {
		return ""
	}
	field := lines[start:min(start+10, len(lines))]
	if end := slices.IndexFunc(field[1:], isHeading); end >= 0 {
		field = field[:end+1]
	}
	return head(strings.Join(field, " "), maxProse)
}

var disowning = regexp.MustCompile(`(?i)(?:(?:not|n't)(?: quite| exactly)? (?:the same(?: \w+)? as|a duplicate of|related to)|(?:different|separate|distinct)(?: \w+)? (?:from|than|to)|unlike|unrelated to) (?:issue )?(?:#|\S+/issues/)(\d{1,9})`)

// disowned returns the issues that a text sets itself apart from.
func disowned(text string) []int {
	var numbers []int
	for _, m := range disowning.FindAllStringSubmatch(head(text, maxProse), 10) {
		number, _ := strconv.Atoi(m[1])
		numbers = append(numbers, number)
	}
	return numbers
}

// maxWords is how many telling words a report keeps.
const maxWords = 64

// tellingWords returns the words that set a report apart from others in the
// same template about the same error: those of its own prose, less the common
// ones.
func tellingWords(title, body []string) []string {
	words := map[string]bool{}
	fenced, boilerplate, budget := false, false, maxProse
	for _, line := range slices.Concat(title, body[:min(len(body), 5000)]) {
		if budget -= len(line); budget < 0 {
			break
		}
		switch lower := strings.ToLower(line); {
		case isFence(line):
			fenced = !fenced
		case isHeading(line):
			fenced = false
			boilerplate = slices.ContainsFunc(templateSections, func(s string) bool { return strings.Contains(lower, s) })
		case !fenced && !boilerplate && !strings.HasPrefix(line, "- ["):
			addWords(words, lower)
		}
	}
	return slices.Sorted(maps.Keys(words))
}

var templateSections = []string{"community note", "confirmation", "existing issue", "code of conduct", "would you like", "version"}

func addWords(words map[string]bool, line string) {
	for field := range strings.FieldsSeq(line) {
		word := strings.TrimRight(strings.Trim(field, "`*_\"',:;!?()[]"), "`*_\"'.)]")
		plain := !strings.ContainsFunc(word, func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') })
		if word = stem(word); plain && len(word) > 2 && len(word) < 60 && !commonWords[word] && len(words) < maxWords {
			words[word] = true
		}
	}
}

// stem strips the commonest English endings.
func stem(word string) string {
	for _, suffix := range []string{"ing", "ion", "ed", "es", "e", "s"} {
		if base, ok := strings.CutSuffix(word, suffix); ok && len(base) > 2 {
			return base
		}
	}
	return word
}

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
