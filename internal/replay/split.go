package replay

import (
	"io"
	"strings"
)

// A span is the text of one record, and its place.
type span struct {
	position, line int
	text           string
}

// A splitter finds where the records of an export begin and end. A JSON decoder
// cannot go on after a syntax error, so each is left to be decoded by itself.
type splitter struct {
	export io.Reader
	// rest has been read but not split, and err is why no more can be read.
	rest string
	err  error
}

// readMore at least doubles what is at hand, so that a long record is scanned only a few times.
func (s *splitter) readMore() {
	var more strings.Builder
	size := max(len(s.rest), 256<<10)
	more.Grow(len(s.rest) + size)
	more.WriteString(s.rest)
	_, s.err = io.CopyN(&more, s.export, int64(size))
	s.rest = more.String()
}

func (s *splitter) records(yield func(span) bool) {
	position, line, inArray := 0, 1, false
	for s.rest != "" || s.err == nil {
		length, isRecord := 1, s.rest != "" && !strings.ContainsAny(s.rest[:1], "[], \t\r\n")
		if isRecord {
			length = recordLength(s.rest, inArray)
		}
		switch {
		case length >= len(s.rest) && s.err == nil:
			s.readMore()
			continue
		case isRecord:
			position++
			if !yield(span{position, line, s.rest[:length]}) {
				return
			}
		case s.rest[0] == '[' || s.rest[0] == ']':
			inArray = s.rest[0] == '['
		}
		line += strings.Count(s.rest[:length], "\n")
		s.rest = s.rest[length:]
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
			depth--
			if depth == 0 && s[0] == '{' {
				return i + 1
			}
		case depth == 0 && inArray && (c == ',' || c == ']'):
			return i
		}
	}
	return len(s)
}
