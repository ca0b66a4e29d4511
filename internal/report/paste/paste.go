// Package paste undoes what terminals, CI systems and Markdown do to
// Terraform's output on its way into an issue.
//
// It works in stages, each linear in the input: characters (colour codes and
// mojibake), then structure (JSON streams and other escaped lines), then the
// margin (gutters, quotes, time stamps and log prefixes). Lines stay as
// they were wrapped; [Flatten] joins them.
package paste

import "strings"

// Undo returns the lines of text as Terraform and the reporter wrote them,
// without indentation or blank lines. In the middle of millions of lines, some are joined.
func Undo(text string) []string {
	text = withoutComments(plainCharacters(text))
	var lines collector
	for line := range strings.Lines(text) {
		if inner, ok := unpack(line); ok {
			for line := range strings.Lines(plainCharacters(inner)) {
				lines.add(line)
			}
		} else {
			lines.add(line)
		}
	}
	return lines.finish()
}

// WithoutQuotes drops the lines of a Markdown text that are block quotes.
func WithoutQuotes(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if !isQuote(strings.TrimSpace(line)) {
			b.WriteString(line)
		}
	}
	return b.String()
}

// withoutComments drops HTML comments, in which issue templates keep their
// hints and example versions. GitHub does not show them either.
func withoutComments(text string) string {
	if !strings.Contains(text, "<!--") {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	for {
		before, after, _ := strings.Cut(text, "<!--")
		comment, rest, closed := strings.Cut(after, "-->")
		if !closed {
			b.WriteString(text)
			return b.String()
		}
		b.WriteString(before)
		// A comment that starts inside a printed string is part of the string.
		line := before[strings.LastIndexByte(before, '\n')+1:]
		if strings.LastIndex(line, stringStart) > strings.LastIndex(line, `")`) {
			b.WriteString("<!--" + comment + "-->")
		}
		text = rest
	}
}

const stringStart = `StringVal("`

// Flatten joins lines into one, so that a message reads the same however it
// was wrapped. Outside of printed strings, which it leaves alone, it also
// reduces white space to single spaces and drops Markdown's code and bold marks.
func Flatten(lines []string) string {
	size := 0
	for _, line := range lines {
		size += len(line) + 1
	}
	var b strings.Builder
	b.Grow(size)

	inString := false
	space := func() {
		if s := b.String(); s != "" && (inString || s[len(s)-1] != ' ') {
			b.WriteByte(' ')
		}
	}
	for _, line := range lines {
		space()
		for i := 0; i < len(line); i++ {
			c, rest := line[i], line[i+1:]
			switch {
			case inString && c == '\\' && rest != "":
				b.WriteString(line[i : i+2])
				i++
			case c == '"':
				b.WriteByte(c)
				inString = !inString && strings.HasSuffix(line[:i+1], stringStart)
			case inString:
				b.WriteByte(c)
			case c == ' ' || c == '\t':
				space()
			case c == '`', c == '\\' && strings.HasPrefix(rest, "_"):
			case c == '*' && strings.HasPrefix(rest, "*"):
				i++
			default:
				n := 1 + plainLength(rest)
				b.WriteString(line[i : i+n])
				i += n - 1
			}
		}
	}
	return b.String()
}

// plainLength returns how much of the start of s is words and single spaces.
func plainLength(s string) int {
	for i := range len(s) {
		switch s[i] {
		case '"', '`', '\\', '*', '\t':
			return i
		case ' ':
			if i > 0 && s[i-1] == ' ' {
				return i
			}
		}
	}
	return len(s)
}
