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

// disowned returns the issues that a text sets itself apart from. The expression
// is slow, so it only gets the words before each reference.
func disowned(text string) (numbers []int) {
	const reach, most = 300, 10
	text, from := head(text, maxProse), 0
	for i := 1; i < len(text) && len(numbers) < most; i++ {
		if !isDigit(text[i]) || text[i-1] != '#' && !strings.HasSuffix(text[:i], "/issues/") {
			continue
		}
		end := len(text) - len(strings.TrimLeft(text[i:], "0123456789"))
		if m := disowning.FindStringSubmatch(tail(text[from:end], reach)); m != nil {
			number, _ := strconv.Atoi(m[1])
			numbers = append(numbers, number)
		}
		from, i = end, end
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
		if budget -= len(line); budget < 0 || len(words) == maxWords {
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
		if word := stem(field); len(word) > 2 && len(word) < 60 && len(words) < maxWords && isPlain(field) && !commonWords[word] {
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
