// Package paste undoes what terminals, CI systems and Markdown do to
// Terraform's output on its way into an issue.
//
// It works in stages, each linear in the input: characters (colour codes and
// mojibake), then structure (JSON streams and other escaped lines), then the
// margin (gutters, quotes, time stamps and log prefixes). Lines stay as
// they were wrapped; [Flatten] joins them.
package paste

import (
	"encoding/json"
	"strings"
)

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

// event is a line of the stream that "apply -json" prints.
type event struct {
	Message    string `json:"@message"`
	Terraform  string `json:"terraform"`
	Tofu       string `json:"tofu"`
	Diagnostic struct {
		Detail  string `json:"detail"`
		Address string `json:"address"`
	} `json:"diagnostic"`
}

// unpack returns the output that a line carries inside a JSON event or an
// escaped string.
func unpack(line string) (string, bool) {
	if !strings.Contains(line, `"@`) && !strings.Contains(line, `\`) {
		return "", false
	}
	var e event
	if i := strings.Index(line, `{"`); i >= 0 && json.Unmarshal([]byte(line[i:]), &e) == nil && e.Message != "" {
		switch {
		case e.Tofu != "":
			return "OpenTofu v" + e.Tofu, true
		case e.Terraform != "":
			return "Terraform v" + e.Terraform, true
		case e.Diagnostic.Address != "":
			return e.Message + "\nwith " + e.Diagnostic.Address + ",\n" + e.Diagnostic.Detail, true
		}
		return e.Message + "\n" + e.Diagnostic.Detail, true
	}
	if containsAny(line, escapedSigns...) {
		return unescaper.Replace(line), true
	}
	return "", false
}

// escapedSigns show that a whole message was escaped, as by a structured
// logger or Go's %q, and not just a string value inside it.
var escapedSigns = []string{
	`\nWhen `, `\nAfter `, `\nProvider `, `\nError: `, `\nThis is a bug`, `\ngoroutine `, `\n` + gutter, `\u2502`,
	`rovider \"registry.`, `rovider \"provider[`, `rovider \"module.`, `StringVal(\"`,
}

var unescaper = strings.NewReplacer(
	`\\`, `\`, `\"`, `"`, `\n`, "\n", `\r`, "", `\t`, " ", `\'`, "'",
	`\u2502`, gutter, `\u2577`, gutter, `\u2575`, gutter,
	`\u0022`, `"`, `\u0026`, "&", `\u0027`, "'", `\u003c`, "<", `\u003e`, ">",
)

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
