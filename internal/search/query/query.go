// Package query reads the dashboard's search language, which is in GitHub's style:
//
//	verdict:regression resource:google_compute_* version:>=6.0 since:30d -is:closed self link
//
// Every term must hold, a comma gives alternatives, and a leading minus negates.
// Parsing checks every value, so a [Query] is always one that can be run.
package query

import (
	"fmt"
	"strings"
	"time"
)

// A Query selects reports. The zero Query selects them all, newest first.
type Query struct {
	Terms []Term
	Sort  Sort
}

// A Term holds if any of its tests does or, when negated, if none does.
type Term struct {
	Negated bool
	Any     []Test
}

// A Test is a [Name], [Words], [Number], [Versions], [Period] or [Flag].
type Test interface{ isTest() }

// A Name is a value of a field, in lower case.
type Name struct {
	Field Field
	Text  string
	// Glob is set if a * in Text stands for any run of characters.
	Glob bool
}

// Words must occur in the text, in this order.
type Words string

// A Number is an issue's own number, or that of its cluster's original.
type Number struct {
	Field Field
	Value int
}

// A Range runs from From up to, but without, Below. A zero end is open.
type Range[T any] struct{ From, Below T }

// Versions are releases of the provider, Terraform or OpenTofu, by their numbers.
type Versions struct {
	Field Field
	Range[[]int]
}

// A Period is when an issue was filed.
type Period Range[time.Time]

// A Flag is something that is or is not so of a report, as it is typed.
type Flag string

// The flags.
const (
	IsOpen       Flag = "is:open"
	IsClosed     Flag = "is:closed"
	IsDuplicate  Flag = "is:duplicate"
	IsMentioned  Flag = "is:mentioned"
	IsShipped    Flag = "is:shipped"
	IsWaiting    Flag = "is:waiting"
	IsAnswered   Flag = "is:answered"
	IsUnreviewed Flag = "is:unreviewed"
	HasSignature Flag = "has:signature"
	HasVersion   Flag = "has:version"
)

func (Name) isTest()     {}
func (Words) isTest()    {}
func (Number) isTest()   {}
func (Versions) isTest() {}
func (Period) isTest()   {}
func (Flag) isTest()     {}

// A Sort is an order of results.
type Sort string

// The orders.
const (
	Newest     Sort = "newest"
	Oldest     Sort = "oldest"
	ByVersion  Sort = "version"
	ByResource Sort = "resource"
)

// Sorts lists every order, the default first.
func Sorts() []Sort { return []Sort{Newest, Oldest, ByVersion, ByResource} }

// An Error says what is wrong with a query, and where.
type Error struct {
	Message string `json:"message"`
	// Start and End count characters from 0. End is just past the fault.
	Start int `json:"start"`
	End   int `json:"end"`
}

func (e *Error) Error() string { return fmt.Sprintf("column %d: %s", e.Start+1, e.Message) }

// Write returns the term that asks for exactly one value of a field.
func Write(field Field, value string) string { return string(field) + ":" + quote(value) }

// quote puts a value in quotes, if it would otherwise be read as something else.
func quote(value string) string {
	if value != "" && !strings.ContainsFunc(value, func(r rune) bool { return isSpace(r) || isQuote(r) || r == ',' || r == '*' }) {
		return value
	}
	var quoted strings.Builder
	for _, r := range value {
		if isQuote(r) || r == '\\' {
			quoted.WriteByte('\\')
		}
		quoted.WriteRune(r)
	}
	return `"` + quoted.String() + `"`
}

// Join returns the query that has the terms of all the given ones.
func Join(queries ...string) string {
	var joined string
	for _, q := range queries {
		joined = strings.TrimSpace(joined + " " + q)
	}
	return joined
}
