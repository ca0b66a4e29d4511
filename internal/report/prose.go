package report

import (
	"slices"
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

// met reports whether a text names an error as something that its author ran into.
func (e errorsShown) met() bool { return e.classless || slices.ContainsFunc(e.leadIns, ranInto) }

// ranInto reports whether the text before an error's name says that the author got it, as
// "apply fails with" does, and "so that we catch" and "this is not the" do not.
func ranInto(before string) bool {
	const reach = 160 // bytes
	// A word stands in for the name, so that the last sentence is the name's own.
	sentences := names{}.sentences(ownWords(tail(before, reach)) + " name")
	if len(sentences) == 0 {
		return false
	}
	s := sentences[len(sentences)-1]
	lead := s[:len(s)-2]
	return !lead[max(len(lead)-2, 0):].has("not", "cures") && (len(lead) <= 2 || lead.has("see", "fails", "problem"))
}
