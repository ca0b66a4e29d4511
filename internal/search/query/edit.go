package query

import (
	"slices"
	"strings"
)

// These functions change a query's text for a link, and keep the rest as it was typed.

// Toggle returns a query without a term's value if it asks for that, alone or among
// alternatives, and otherwise with the term.
func Toggle(text, term string) (toggled string, had bool) {
	runes, wanted := []rune(text), tokensOf(term)[0]
	rest := rewrite(text, func(t token) string {
		if t.negated || t.field.canonical() != wanted.field {
			return t.source
		}
		var kept []string
		for _, w := range t.values {
			if strings.EqualFold(w.text, wanted.values[0].text) {
				had = true
			} else {
				kept = append(kept, string(runes[w.start:w.end]))
			}
		}
		if len(kept) == 0 {
			return ""
		}
		return string(runes[t.start:t.values[0].start]) + strings.Join(kept, ",")
	})
	if had {
		return rest, true
	}
	return Join(text, term), false
}

// Sorted returns a query with its order replaced.
func Sorted(text string, order Sort) string {
	text = without(text, func(t token) bool { return t.field == sortField })
	if order == Newest {
		return text
	}
	return Join(text, Write(sortField, string(order)))
}

// A Filter is one term of a query as it was typed, and the query without it.
type Filter struct{ Term, Without string }

// Filters returns the terms that narrow a query.
func Filters(text string) (filters []Filter) {
	for _, t := range slices.DeleteFunc(tokensOf(text), func(t token) bool { return t.field == sortField }) {
		filters = append(filters, Filter{t.source, without(text, func(other token) bool { return other.start == t.start })})
	}
	return filters
}

func without(text string, drop func(token) bool) string {
	return rewrite(text, func(t token) string {
		if drop(t) {
			return ""
		}
		return t.source
	})
}

func rewrite(text string, change func(token) string) (rewritten string) {
	for _, t := range tokensOf(text) {
		rewritten = Join(rewritten, change(t))
	}
	return rewritten
}

// tokensOf returns as much of a query as can be read.
func tokensOf(text string) []token {
	tokens, _ := scan([]rune(text))
	return tokens
}
