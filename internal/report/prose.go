package report

import (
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
