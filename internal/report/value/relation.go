package value

import (
	"slices"
	"strings"
)

// A Relation names how a new value differs from the old one. It is empty when
// a message does not show enough of both.
type Relation string

// The relations.
const (
	NumberPrecision Relation = "number_precision" // a number, rounded to fit a float
	ReferenceForm   Relation = "reference_form"   // one thing as a name, path, URL or ARN
	LetterCase      Relation = "letter_case"
	WhiteSpace      Relation = "white_space"
	EquivalentJSON  Relation = "equivalent_json"
	Order           Relation = "order"
	SameTime        Relation = "same_time"     // one instant or duration
	SameQuantity    Relation = "same_quantity" // such as 1000m and 1
	NullOrEmpty     Relation = "null_or_empty" // null against "", [], {}, 0 or false
	Counter         Relation = "counter"       // a revision number that moved on
	TimeMoved       Relation = "time_moved"    // another instant or duration
	FilledIn        Relation = "filled_in"     // nothing, then a value
	Dropped         Relation = "dropped"       // a value, then nothing
	Different       Relation = "different"
	Hidden          Relation = "hidden" // sensitive, masked or redacted
)

// Relations lists every relation.
func Relations() []Relation {
	return []Relation{
		NumberPrecision, ReferenceForm, LetterCase, WhiteSpace, EquivalentJSON, Order, SameTime,
		SameQuantity, NullOrEmpty, Counter, TimeMoved, FilledIn, Dropped, Different, Hidden,
	}
}

// Describe says in a few words how the values differ.
func (r Relation) Describe() string { return relationWords[r] }

var relationWords = map[Relation]string{
	NumberPrecision: "one number, rounded", ReferenceForm: "one name, in two forms", LetterCase: "only in letter case", WhiteSpace: "only in white space",
	EquivalentJSON: "the same JSON, written differently", Order: "only in order", SameTime: "one time, written differently",
	SameQuantity: "one amount, written differently", NullOrEmpty: "null against empty", Counter: "a counter moved on", TimeMoved: "two different times",
	FilledIn: "nothing, then a value", Dropped: "a value, then nothing", Different: "really different", Hidden: "hidden",
}

// Respelling reports whether r is one value written in two ways.
func (r Relation) Respelling() bool {
	return slices.Contains([]Relation{
		NumberPrecision, ReferenceForm, LetterCase, WhiteSpace, EquivalentJSON, Order, SameTime, SameQuantity,
	}, r)
}

// Relate names how now differs from was.
func Relate(was, now Value) Relation {
	switch {
	case was.Kind == Null && now.Empty(), now.Kind == Null && was.Empty():
		return NullOrEmpty
	case was.Kind == Absent || now.Kind == Absent || was.Kind == Unknown || now.Kind == Unknown:
		return ""
	case was.Blank() && !now.Blank():
		return FilledIn
	case now.Blank() && !was.Blank():
		return Dropped
	case was.Partial || now.Partial:
		return ""
	case was.Equal(now):
		// Terraform saw a difference, so the paste has lost it.
		return Hidden
	case was.Kind != now.Kind && was.Text != "" && was.Text == now.Text:
		return SameQuantity
	case was.Kind != now.Kind:
		return Different
	case was.Kind == Number:
		return relateNumbers(was.Text, now.Text)
	case was.Kind == String:
		return relateStrings(was.Text, now.Text)
	}
	return relateCollections(was, now)
}

// relateCollections returns the relation that all changed elements share.
func relateCollections(was, now Value) Relation {
	if len(was.Elems) == 0 || len(was.Elems) != len(now.Elems) || !slices.Equal(was.Keys, now.Keys) {
		return Different
	}
	if was.Kind == List && Reordered(was.Elems, now.Elems) {
		return Order
	}
	var shared Relation
	for i, elem := range was.Elems {
		if elem.Equal(now.Elems[i]) {
			continue
		}
		relation := Relate(elem, now.Elems[i])
		if shared != "" && relation != shared {
			return Different
		}
		shared = relation
	}
	return shared
}

// Reordered reports whether two lists hold the same elements, in any order.
func Reordered(was, now []Value) bool {
	return len(was) > 1 && slices.Equal(sortedTexts(was), sortedTexts(now))
}

func sortedTexts(values []Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.String()
	}
	slices.Sort(texts)
	return texts
}

func relateStrings(was, now string) Relation {
	switch {
	case masked(was) || masked(now):
		return Hidden
	case strings.EqualFold(was, now):
		return LetterCase
	case sameJSON(was, now, false):
		return EquivalentJSON
	case slices.Equal(strings.Fields(was), strings.Fields(now)):
		return WhiteSpace
	case sameJSON(was, now, true), sameItems(was, now):
		return Order
	}
	if relation := relateTimes(was, now); relation != "" {
		return relation
	}
	if relation := relateNumbers(was, now); relation != Different {
		return relation
	}
	switch {
	case sameQuantity(was, now):
		return SameQuantity
	case sameReference(was, now), sameReference(now, was):
		return ReferenceForm
	case movedOn(was, now):
		return Counter
	}
	return Different
}

// masked reports whether s is only a stand-in that an API or a reporter put
// in place of a value.
func masked(s string) bool {
	s = strings.ToLower(s)
	if len(s) >= 3 && strings.Trim(s, "x*#•.") == "" {
		return true
	}
	return slices.Contains([]string{"redacted", "masked", "hidden", "sensitive", "sensitive value"}, strings.Trim(s, "<>[](){}*_"))
}
