package replay

import (
	"iter"
	"strings"
)

// A span is the text of one record, and the line on which it starts.
type span struct {
	line int
	text string
}

// records yields each record in an export. A JSON decoder cannot go on after a
// syntax error, so this only finds where records begin and end, and leaves each
// to be decoded by itself.
func records(export string) iter.Seq[span] {
	return func(yield func(span) bool) {
		line, inArray := 1, false
		for export != "" {
			length := 1
			switch export[0] {
			case '[', ']':
				inArray = export[0] == '['
			case ' ', '\t', '\r', '\n', ',':
			default:
				length = recordLength(export, inArray)
				if !yield(span{line, export[:length]}) {
					return
				}
			}
			line += strings.Count(export[:length], "\n")
			export = export[length:]
		}
	}
}

// recordLength returns the length of the record that starts s. A broken record
// ends where the next one must begin.
func recordLength(s string, inArray bool) int {
	depth, inString := 0, false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\n' && (inString || depth == 0 || strings.HasPrefix(s[i+1:], "{")):
			return i
		case inString && c == '\\' && !strings.HasPrefix(s[i+1:], "\n"):
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{':
			depth++
		case c == '}' && depth > 0:
			if depth--; depth == 0 && s[0] == '{' {
				return i + 1
			}
		case depth == 0 && inArray && (c == ',' || c == ']'):
			return i
		}
	}
	return len(s)
}
