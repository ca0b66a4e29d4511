package filefmt

import "strings"

const (
	blockAdvice = `put the text in quotes, or write "|" after the key and the text on the lines below, indented`
	colonAdvice = "a colon followed by a space or a line's end starts a new key, so " + blockAdvice
)

// plainly rewords the parser's complaints about the slips that people make in prose, to
// say how the line should be written.
func plainly(complaint string) string {
	switch has := func(words string) bool { return strings.Contains(complaint, words) }; {
	case has("tab character"), has("\t"):
		return "this line is indented with a tab; use spaces"
	case has("mapping value is not allowed"):
		return colonAdvice
	case has("is a reserved character"):
		return "a value cannot start with a backtick or @, so " + blockAdvice
	case has("non-map value is specified"), has("value is not allowed in this context"):
		return "this line does not line up with those above it; check its indentation"
	}
	return complaint
}
