package paste

import (
	"regexp"
	"slices"
	"strings"
)

// lineStarts are texts that Terraform only prints at the start of a line, so
// whatever precedes one was put there by something else.
var lineStarts = []string{
	gutter, "Error: ", "When expanding", "When applying", "After the apply", "After applying",
	`Provider "`, "This is a bug",
}

// maxPrefix is the longest log prefix that is recognised, in bytes.
const maxPrefix = 240

// trimSharedPrefixes removes the prefixes of tools that it has never heard of.
// Text before a known start of a line is a prefix if a neighbouring line begins
// the same way, and it is removed from the whole run of lines that do.
func trimSharedPrefixes(lines []string) {
	floor := 0 // Lines before this one are done.
	for i := 0; i < len(lines); i++ {
		prefix := leadIn(lines[i])
		if prefix == "" {
			continue
		}
		has := func(i int) bool {
			_, ok := cutAlike(lines[i], prefix)
			return ok
		}
		first, last := i, i
		for first > floor && has(first-1) {
			first--
		}
		for last+1 < len(lines) && has(last+1) {
			last++
		}
		if first == last {
			continue
		}
		for j := first; j <= last; j++ {
			lines[j], _ = cutAlike(lines[j], prefix)
		}
		i, floor = last, last+1
	}
}

// leadIn returns what precedes the first known start of a line, unless that is
// itself part of a message.
func leadIn(line string) string {
	head := line[:min(len(line), maxPrefix)]
	end := len(head)
	for _, start := range lineStarts {
		if i := strings.Index(head, start); i >= 0 {
			end = min(end, i)
		}
	}
	if end == len(head) || containsAny(head[:end], "cty.", "but now", "produced", "new value") {
		return ""
	}
	return strings.TrimSpace(head[:end])
}

// cutAlike cuts prefix from line, letting any number stand for any other and
// any white space for any other.
func cutAlike(line, prefix string) (string, bool) {
	const digits, spaces = "0123456789", " \t"
	for prefix != "" {
		if line == "" {
			return "", false
		}
		switch p, l := prefix[0], line[0]; {
		case isDigit(p) && isDigit(l):
			prefix, line = strings.TrimLeft(prefix, digits), strings.TrimLeft(line, digits)
		case isSpace(p) || isSpace(l):
			prefix, line = strings.TrimLeft(prefix, spaces), strings.TrimLeft(line, spaces)
		case p == l:
			prefix, line = prefix[1:], line[1:]
		default:
			return "", false
		}
	}
	return line, true
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func isQuote(line string) bool { return strings.HasPrefix(line, ">") && !strings.HasPrefix(line, ">=") }

const timeStamp = `\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[-+]\d\d:?\d\d)?\]?`

var (
	leadingStamp  = regexp.MustCompile(`^` + timeStamp + `(?: +(?:STDERR|STDOUT) +(?:\[[^\]]{0,200}\] +)?\w+:)?(?:\s|$)`)
	trailingStamp = regexp.MustCompile(timeStamp + ` *$`)
)

// trimMargin removes the marks that are a margin wherever they start a line.
func trimMargin(line string) string {
	for {
		line = strings.TrimLeft(line, " \t|\uFFFD"+gutter)
		switch {
		case line == "":
			return ""
		case isQuote(line):
			line = line[1:]
		case strings.HasPrefix(line, "##[error]"), strings.HasPrefix(line, "::error::"):
			line = line[len("##[error]"):]
		case isDigit(line[0]) || line[0] == '[':
			stamp := leadingStamp.FindString(line[:min(len(line), maxPrefix)])
			if stamp == "" {
				return line
			}
			line = line[len(stamp):]
		default:
			return line
		}
	}
}

// withoutGutters mends a message whose line breaks were lost, leaving its
// gutters, and perhaps their time stamps, in the middle of the line.
func withoutGutters(line string) string {
	if strings.Contains(line, "| When ") || strings.Contains(line, "| This is a bug") {
		line = strings.ReplaceAll(line, " | ", " "+gutter+" ")
	}
	if !strings.Contains(line, gutter) {
		return line
	}
	var pieces []string
	for piece := range strings.SplitSeq(line, gutter) {
		tail := max(len(piece)-len("[2006-01-02T15:04:05.999999999+07:00]  "), 0)
		piece = strings.TrimSuffix(piece, trailingStamp.FindString(piece[tail:]))
		pieces = appendLine(pieces, strings.Trim(piece, " |"))
	}
	return strings.Join(pieces, " ")
}
