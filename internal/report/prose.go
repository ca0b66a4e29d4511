package report

import (
	"slices"
	"strings"
	"unicode"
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

// contextReach is how much of the text before a phrase is looked at, in bytes.
const contextReach = 160

// A context is the words that lead up to a phrase.
type context struct{ before []string }

// sentence returns those that are in the phrase's own sentence.
func (c context) sentence() []string {
	for i, word := range slices.Backward(c.before) {
		if word == "." {
			return c.before[i+1:]
		}
	}
	return c.before
}

// splitWords returns the words of text in lower case, with "." for the end of each sentence.
func splitWords(text string) []string {
	var words []string
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if bare := strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }); bare != "" {
			words = append(words, bare)
		}
		if strings.ContainsAny(tail(word, 1), ".;!?") {
			words = append(words, ".")
		}
	}
	return words
}

func isNegation(word string) bool {
	return vocabulary[word] == "not" || word == "cannot" || strings.HasSuffix(word, "n't")
}

func anyIn(words []string, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(word string) bool { return set[word] })
}
