package query

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A Doubt is a part of a valid query that is probably a slip, such as provider:gogle.
// Unless it is named, the empty list that it gives reads as "there are none". It is not
// an error, since a saved query may well ask for something that has yet to be reported.
type Doubt struct {
	Error

	// Instead is the query with the slip corrected, or empty if nothing comes near.
	Instead string `json:"instead"`
}

// A Vocabulary lists, in lower case, the values that exist of each field that has no fixed choices.
type Vocabulary map[Field][]string

// Doubts returns the doubts about a valid query.
func Doubts(text string, known Vocabulary) []Doubt {
	runes, doubts := []rune(text), []Doubt{}
	replace := func(start, end int, with string) string { return string(runes[:start]) + with + string(runes[end:]) }
	checkValue := func(field Field, w word) {
		values, open := known[field]
		typed := strings.ToLower(w.text)
		if !open || slices.ContainsFunc(values, matcher(typed, w.quoted)) {
			return
		}
		d := Doubt{Error: *w.fault(fmt.Sprintf("no %s here is called %q", field, w.text))}
		if len(values) > 0 {
			// A provider is often written with its namespace, as in hashicorp/google.
			best, _ := nearest(values, typed, path.Base(typed))
			d.Message += fmt.Sprintf("; the nearest is %q", best)
			d.Instead = replace(w.start, w.end, quote(best))
		}
		doubts = append(doubts, d)
	}

	tokens := tokensOf(text)
	for i, t := range tokens {
		typed := t.typed()
		if repo, _, isReference := Reference(typed.text); isReference {
			if strings.HasPrefix(typed.text, repo+"#") && repo != "" {
				checkValue(Repo, word{repo, true, typed.start, typed.start + len(repo)})
			}
			continue
		}
		if _, isField := t.field.definition(); isField {
			for _, w := range t.values {
				checkValue(t.field.canonical(), w)
			}
			continue
		}
		m := almostTerm.FindStringSubmatch(typed.text)
		if m == nil {
			continue
		}
		if field, near := nearest(fieldNames(), strings.ToLower(m[1])); near {
			end := typed.start + len(m[0])
			d := Doubt{Error: Error{fmt.Sprintf("%q was looked for in the issues' text; to filter, write %q with no space after it", typed.text, field+":"), typed.start, end}}
			if end == typed.end && i+1 < len(tokens) {
				end = tokens[i+1].start
			}
			d.Instead = replace(typed.start, end, field+":")
			doubts = append(doubts, d)
		}
	}
	return doubts
}

// almostTerm matches the start of free text such as verdict=new, provider;google or "sinse: 90d".
var almostTerm = regexp.MustCompile(`^([A-Za-z]+)(?:[=;]+|:$)`)

// matcher returns the test of whether a typed value selects a known one.
func matcher(typed string, quoted bool) func(string) bool {
	pattern := regexp.QuoteMeta(typed)
	if !quoted {
		pattern = strings.ReplaceAll(pattern, `\*`, ".*")
	}
	return regexp.MustCompile("(?s)^" + pattern + "$").MatchString
}
