package dashboard

import (
	"fmt"
	"html/template"
	"math"
	"reflect"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/advice/firstaid"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// functions are what templates may call.
func functions(l links) template.FuncMap {
	return template.FuncMap{
		"static": staticURL, "issues": issuesURL, "issue": issueURL, "card": cardURL, "withParam": withParam,
		"onGitHub": l.issue, "thread": l.thread, "edit": l.edit, "markdown": l.markdown,
		"needsRemedy": admin.NeedsRemedy, "modeMeaning": modeMeaning, "fileOnGitHub": l.file, "place": l.place, "inRepo": l.inRepo,
		"planFirst": func() string { return firstaid.PlanFirst }, "suggested": explain.Suggested,

		"term": query.Write, "terms": query.Join, "sorted": query.Sorted, "sorts": query.Sorts, "fields": query.Definitions, "filters": query.Filters,
		"bugOrders": view.BugOrders, "choice": choice,
		"reference": func(number int) string { return fmt.Sprint("#", number) },

		"timeChart": timeChart, "lineChart": lineChart, "sparkline": sparkline, "diff": diff, "contrast": contrast,

		"comma": func(n int) string { return humanize.Comma(int64(n)) }, "plural": plural, "percent": percent,
		"ago": ago, "stamp": stamp, "sentence": sentence, "join": strings.Join,
		"shortRepo": view.ShortName, "fixWords": fixWords, "hold": policy.Hold.Describe, "text": text,
		"heading": heading, "capital": capital, "facetValue": facetValue, "verdictMeaning": verdictMeaning, "verdicts": classify.Verdicts, "cause": cause,
		"maxText": func() int { return view.MaxText }, "tooLong": func() string { return sentence(view.TooLong) },
	}
}

// text returns what a pointer to any kind of string points to, or "".
func text(pointer any) string {
	if v := reflect.ValueOf(pointer); !v.IsNil() {
		return v.Elem().String()
	}
	return ""
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

// percent never rounds to all or nothing.
func percent(share float64) string {
	n := math.Round(100 * share)
	if share > 0 && share < 1 {
		n = min(max(n, 1), 99)
	}
	return fmt.Sprintf("%.0f%%", n)
}

func ago(t time.Time) string {
	if time.Since(t).Abs() < time.Minute {
		return "just now"
	}
	return humanize.Time(t)
}

func stamp(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") }

// sentence makes one of an error's words, unless they begin with a name.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); size > 0 && !strings.ContainsAny(word, "/_-") {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if strings.HasSuffix(text, "?") {
		return text
	}
	return strings.TrimSuffix(text, ".") + "."
}
