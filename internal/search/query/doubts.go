package query

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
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
	freeWords := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.field != "" })
	for _, t := range tokens {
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
		field, length, found := meantAsTerm(string(runes[typed.start:]), typed)
		// Among other words, a bare value is just a word, as in: unexpected new value.
		if found && (length > 0 || len(freeWords) == 1) {
			valueAt := typed.start + length
			d := Doubt{Error: *typed.fault(fmt.Sprintf("%q was looked for in the issues' text; to filter, write %q right before the value", typed.text, field+":"))}
			if length > 0 {
				d.End = min(d.End, valueAt)
			}
			d.Instead = replace(typed.start, valueAt, field+":")
			doubts = append(doubts, d)
		}
	}
	return doubts
}

// almostTerm matches the start of free text such as verdict=new, provider;google, "sinse: 90d" or "verdict : new".
var almostTerm = regexp.MustCompile(`^([A-Za-z]+) *[=;:]+ *`)

// meantAsTerm returns the field that a word of free text was probably meant for, and the length of
// what stands for that field's name. The rest of the query starts with the word.
func meantAsTerm(rest string, typed word) (field string, length int, found bool) {
	if m := almostTerm.FindStringSubmatch(rest); m != nil {
		field, found = nearest(fieldNames(), strings.ToLower(m[1]))
		return field, len(m[0]), found
	}
	name := strings.ToLower(typed.text)
	for _, d := range definitions {
		// A few choices, such as "order" and "other", are more likely to be meant as words.
		if slices.Contains(d.Choices, name) && (d.Field == Verdict || d.Field == Is || strings.Contains(name, "_")) {
			return string(d.Field), 0, true
		}
		value, joined := strings.CutPrefix(name, string(d.Field))
		if joined && (slices.Contains(d.Choices, value) || d.takesNumber(value)) {
			return string(d.Field), len(d.Field), true
		}
	}
	return "", 0, false
}

// takesNumber reports whether a value such as 90d or >=6.0 is one that the field can have.
func (d Definition) takesNumber(value string) bool {
	if d.Choices != nil || strings.IndexAny(value, "<>0123456789") != 0 {
		return false
	}
	_, err := d.read(d.Field, word{text: value}, time.Time{})
	return err == nil
}

// matcher returns the test of whether a typed value selects a known one.
func matcher(typed string, quoted bool) func(string) bool {
	pattern := regexp.QuoteMeta(typed)
	if !quoted {
		pattern = strings.ReplaceAll(pattern, `\*`, ".*")
	}
	return regexp.MustCompile("(?s)^" + pattern + "$").MatchString
}
