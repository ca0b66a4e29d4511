package query

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/agext/levenshtein"
)

// These bound the work that one query can ask for.
const (
	maxLength = 1000
	maxTests  = 40
)

var reference = regexp.MustCompile(`^(?:([\w./-]*)#|https?://[^/]+/(?:([^/]+/[^/]+)/issues|issues/([^/]+/[^/]+))/)(\d+)(?:[#/?]\S*)?$`)

// Reference reads #1, NAME#1, OWNER/NAME#1, and an issue's address on GitHub or on the dashboard.
func Reference(text string) (repo, number string, ok bool) {
	m := reference.FindStringSubmatch(text)
	if m == nil {
		return "", "", false
	}
	return m[1] + m[2] + m[3], m[4], true
}

// Parse reads a query in which ages count back from now. If the error is not nil,
// it is an [*Error].
func Parse(text string, now time.Time) (Query, error) {
	runes := []rune(text)
	if len(runes) > maxLength {
		return Query{}, &Error{fmt.Sprintf("a query may have at most %d characters", maxLength), maxLength, len(runes)}
	}
	if i := slices.Index(runes, 0); i >= 0 {
		return Query{}, &Error{"this character cannot be searched for", i, i + 1}
	}
	tokens, fault := scan(runes)
	p := parser{now: now.UTC()}
	for _, t := range tokens {
		if fault := p.add(t); fault != nil {
			return Query{}, fault
		}
	}
	if fault != nil {
		return Query{}, fault
	}
	return p.Query, nil
}

type parser struct {
	Query

	now   time.Time
	tests int
}

func (p *parser) add(t token) *Error {
	first := t.values[0]
	p.tests += len(t.values)
	if p.tests > maxTests {
		return first.fault(fmt.Sprintf("a query may have at most %d words and values", maxTests))
	}
	typed := t.typed()
	switch repo, number, isReference := Reference(typed.text); {
	case isReference:
		return p.addReference(t.negated, repo, word{number, false, t.start, typed.end})
	case t.field == "":
		return p.addWords(t.negated, first)
	case strings.EqualFold(t.source, "is:issue"):
		return nil // GitHub's own box starts with it.
	}

	d, isField := t.field.definition()
	if !isField {
		// "Error: …" and an address are pasted text, not a try at a field.
		if first.text == "" && !first.quoted || strings.HasPrefix(first.text, "//") {
			return p.addWords(t.negated, typed)
		}
		return &Error{fmt.Sprintf("%q is not a field; %s", t.field, suggest(string(t.field), fieldNames(), "to search for this text, put it in quotes")), t.start, first.start}
	}
	term := Term{Negated: t.negated}
	for _, w := range t.values {
		w.text = strings.ToLower(w.text)
		switch {
		case w.text == "" && !w.quoted:
			return &Error{fmt.Sprintf("a value is missing; write it with no space, as in %s:%s", d.Field, d.Example), t.start, w.end}
		case d.Choices != nil && !slices.Contains(d.Choices, w.text):
			return w.fault(fmt.Sprintf("%q is not a value of %s; %s", w.text, d.Field, suggest(w.text, d.Choices, "use one of "+strings.Join(d.Choices, ", "))))
		case d.Field == sortField && (t.negated || len(t.values) > 1):
			return &Error{"sort takes one order, and no minus", t.start, w.end}
		case d.Field == sortField:
			p.Sort = Sort(w.text)
			return nil
		}
		test, err := d.read(d.Field, w, p.now)
		if err != nil {
			return w.fault(err.Error())
		}
		term.Any = append(term.Any, test)
	}
	p.Terms = append(p.Terms, term)
	return nil
}

func (p *parser) addReference(negated bool, repo string, number word) *Error {
	test, err := readNumber(Issue, number, p.now)
	if err != nil {
		return number.fault(err.Error())
	}
	p.Terms = append(p.Terms, Term{negated, []Test{test}})
	if repo == "" {
		return nil
	}
	if negated {
		return number.fault("to leave out an issue, give only its number, as in -#812")
	}
	p.Terms = append(p.Terms, Term{Any: []Test{Name{Repo, strings.ToLower(repo), false}}})
	return nil
}

func (p *parser) addWords(negated bool, w word) *Error {
	if !w.quoted && slices.Contains([]string{"OR", "AND", "NOT"}, w.text) {
		return w.fault(w.text + " is not an operator: every term must hold, a comma gives alternatives, as in verdict:new,known, and a minus negates")
	}
	if number, err := readNumber(Issue, w, p.now); err == nil && !w.quoted {
		p.Terms = append(p.Terms, Term{negated, []Test{number, Words(w.text)}})
		return nil
	}
	// Punctuation is not indexed, so alone it asks for nothing.
	if strings.ContainsFunc(w.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		p.Terms = append(p.Terms, Term{negated, []Test{Words(w.text)}})
	}
	return nil
}

// suggest names the choice that was probably meant, or else gives other advice.
func suggest(typed string, choices []string, otherwise string) string {
	if best, near := nearest(choices, typed); near {
		return fmt.Sprintf("did you mean %q?", best)
	}
	return otherwise
}

// nearest returns the choice that is most like any spelling of a word, and whether a
// slip of the finger would explain the difference.
func nearest(choices []string, spellings ...string) (best string, near bool) {
	least := math.MaxInt
	for _, typed := range spellings {
		for _, choice := range choices {
			if distance := levenshtein.Distance(typed, choice, nil); distance < least {
				best, least = choice, distance
			}
		}
	}
	return best, least <= min(2, len(best)/2)
}
