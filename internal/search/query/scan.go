package query

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is one term as it was typed.
type token struct {
	source  string
	start   int
	negated bool
	// field is empty for free text, which has one value.
	field  Field
	values []word
}

// typed returns the whole token as one word, without its minus.
func (t token) typed() word {
	text, end := strings.TrimPrefix(t.source, "-"), t.values[len(t.values)-1].end
	return word{text, false, end - utf8.RuneCountInString(text), end}
}

// A word is a value, and its place in the query.
type word struct {
	text       string
	quoted     bool
	start, end int
}

func (w word) fault(message string) *Error { return &Error{message, w.start, max(w.end, w.start+1)} }

func isSpace(r rune) bool { return unicode.IsSpace(r) }

// isQuote takes the curly quotes that phones type for straight ones.
func isQuote(r rune) bool { return r == '"' || r == '“' || r == '”' }

type scanner struct {
	text []rune
	at   int
}

func scan(text []rune) (tokens []token, err *Error) {
	s := scanner{text: text}
	for s.skip(isSpace); s.at < len(text); s.skip(isSpace) {
		t, err := s.token()
		if err != nil {
			return tokens, err
		}
		tokens = append(tokens, t)
	}
	return tokens, nil
}

func (s *scanner) skip(while func(rune) bool) {
	for s.at < len(s.text) && while(s.text[s.at]) {
		s.at++
	}
}

func (s *scanner) take(r rune) bool {
	found := s.at < len(s.text) && s.text[s.at] == r
	if found {
		s.at++
	}
	return found
}

func (s *scanner) token() (token, *Error) {
	t := token{start: s.at}
	t.negated = s.take('-')
	start := s.at
	s.skip(func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) })
	if name := string(s.text[start:s.at]); name != "" && s.take(':') {
		t.field = Field(strings.ToLower(name))
	} else {
		s.at = start
	}
	for more := true; more; more = t.field != "" && s.take(',') {
		w, err := s.word(t.field != "")
		if err != nil {
			return t, err
		}
		t.values = append(t.values, w)
	}
	t.source = string(s.text[t.start:s.at])
	return t, nil
}

func (s *scanner) word(inList bool) (word, *Error) {
	start := s.at
	if !slices.ContainsFunc(s.text[start:min(start+1, len(s.text))], isQuote) {
		s.skip(func(r rune) bool { return !isSpace(r) && (!inList || r != ',') })
		return word{string(s.text[start:s.at]), false, start, s.at}, nil
	}
	var text strings.Builder
	for s.at++; s.at < len(s.text); s.at++ {
		if isQuote(s.text[s.at]) {
			s.at++
			return word{text.String(), true, start, s.at}, nil
		}
		if s.text[s.at] == '\\' && s.at+1 < len(s.text) {
			s.at++
		}
		text.WriteRune(s.text[s.at])
	}
	return word{}, &Error{"this quote is never closed", start, len(s.text)}
}
