package classify

import (
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A burst is how close together two errors were reported.
type burst struct{ recent, sameRelease bool }

// likeness compares two errors.
func likeness(a, b Symptom, when burst) tally {
	var t tally
	if a.Family != b.Family && a.Family != "" && b.Family != "" {
		t.add(-duplicateScore, "different providers")
		return t
	}
	if a.Class != b.Class {
		t.add(-8, "different class of error")
	}
	if a.FollowOn || b.FollowOn {
		t.add(-5, "only a consequence of another error")
	}
	t.resources(a, b)
	t.attributes(a, b)
	t.violations(a, b)
	t.relations(a, b)

	// A plan is checked before any API is called. When plans of different
	// resources go wrong together, the cause is in what they share.
	switch {
	case !when.recent || a.Class != report.InvalidPlan || b.Class != a.Class || a.Resource == b.Resource:
	case when.sameRelease && a.Violation == b.Violation && a.Violation != report.OtherViolation:
		t.tie(11, "plans of several resources broke on one release")
	default:
		t.tie(3, "plans of several resources broke at about one time")
	}
	return t
}

func (t *tally) resources(a, b Symptom) {
	switch {
	case a.Resource == b.Resource && a.Resource != "":
		t.tie(6, "same resource")
	case siblings(a.Resource, b.Resource):
		t.tie(4, "sibling resources")
	case a.Attribute == b.Attribute && providerWide(a.Attribute):
		t.add(4, "an attribute that all of a provider's resources share")
	case a.Resource == "" || b.Resource == "":
		t.add(2, "resource not shown")
	case service(a.Resource) == service(b.Resource) && a.Violation == b.Violation:
		t.tie(2, "resources of one service")
		t.ownResults(a)
	default:
		t.add(0, "different resources")
		t.ownResults(a)
	}
}

// ownResults counts against a result error that different resources share, since
// each has code of its own to read its result.
func (t *tally) ownResults(s Symptom) {
	if s.Class == report.InconsistentResult && s.Relation != value.NumberPrecision {
		t.add(-5, "each resource reads its own result")
	}
}

// siblings reports whether two resource types are variants of one thing: they
// differ in one word, and not in the only word that says what they are.
func siblings(a, b string) bool {
	x, y := strings.Split(a, "_"), strings.Split(b, "_")
	if len(x) > len(y) {
		x, y = y, x
	}
	front := 0
	for front < len(x) && x[front] == y[front] {
		front++
	}
	back := 0
	for front+back < len(x) && x[len(x)-1-back] == y[len(y)-1-back] {
		back++
	}
	shared := front + back
	if front == 0 || len(y)-shared > 1 {
		return false
	}
	// PROVIDER_SERVICE_A and PROVIDER_SERVICE_B share only a service.
	return shared == len(x) || shared >= 3 || back > 0
}

// providerWide reports whether an attribute is of the kind that providers
// implement once for all their resources.
func providerWide(attribute string) bool {
	return slices.ContainsFunc(strings.Split(attribute, "_"), func(word string) bool {
		return word == "tags" || word == "labels" || word == "annotations"
	}) && !strings.Contains(attribute, ".")
}

func (t *tally) attributes(a, b Symptom) {
	parent := func(path string) string { return strings.TrimSuffix(path, leaf(path)) }
	top := func(path string) string { return strings.SplitN(path, ".", 2)[0] }
	x, y := a.Attribute, b.Attribute
	switch {
	case x == "" && a.CutShort, y == "" && b.CutShort:
		t.add(0, "attribute not shown")
	case x == "" && y == "":
		t.add(2, "the resource as a whole")
	case x == "" || y == "":
		t.add(-6, "an attribute against the whole resource")
	case x == y && (a.Resource == b.Resource || strings.ContainsAny(x, "._")):
		t.tie(6, "same attribute")
	case x == y:
		t.tie(1, "same common attribute name")
	case leaf(x) == leaf(y):
		t.tie(3, "same attribute in another block")
	case strings.HasPrefix(x, y+".") || strings.HasPrefix(y, x+"."):
		t.add(2, "a block and an attribute in it")
	case parent(x) != "" && parent(x) == parent(y):
		t.add(1, "attributes of one block")
	case top(x) == top(y):
		t.add(-3, "different parts of one block")
	default:
		t.add(-4, "different attributes")
	}
}

// Groups of violations that one cause gives in turn, by the luck of the data.
var (
	collectionChanged = []report.Violation{report.LengthChanged, report.SetMismatch, report.ElementAppeared, report.ElementVanished}
	learnedLate       = []report.Violation{report.ValueChanged, report.BecameSet, report.BecameUnknown, report.ElementAppeared}
)

func (t *tally) violations(a, b Symptom) {
	same := a.Violation == b.Violation
	both := func(group []report.Violation) bool {
		return slices.Contains(group, a.Violation) && slices.Contains(group, b.Violation)
	}
	switch {
	case same && (a.Violation == report.SensitiveChanged || a.Violation == report.WrongType):
		t.add(-2, "a violation that shows no values, and so says little")
	case a.Violation == report.SensitiveChanged || b.Violation == report.SensitiveChanged:
		t.add(0, "one of the values is sensitive")
	case a.CutShort || b.CutShort:
		t.add(1, "violation not shown")
	case same && a.Violation == report.BecameAbsent && a.Attribute == "":
		t.add(2, "vanished after apply, which has many causes")
	case a.Direction != b.Direction && a.Direction != "" && b.Direction != "":
		t.add(-6, "changes in different directions")
	case same:
		t.add(4, "same violation")
	case both(collectionChanged), both(learnedLate) && a.Class == report.InconsistentFinalPlan:
		t.add(2, "kindred violations")
	default:
		t.add(-6, "different violations")
	}
}

// telling gives, for the relations that point to one mechanism, how rarely two
// different bugs share them.
var telling = map[value.Relation]int{
	value.NumberPrecision: 9,
	value.ReferenceForm:   4, value.SameQuantity: 4, value.SameTime: 4, value.TimeMoved: 4, value.Counter: 3,
	value.LetterCase: 1, value.WhiteSpace: 1, value.EquivalentJSON: 1, value.Order: 1, value.NullOrEmpty: 1,
}

func (t *tally) relations(a, b Symptom) {
	x, y := a.Relation, b.Relation
	switch {
	case a.PlannedUnknown && b.PlannedUnknown:
		t.add(3, "both planned with unknown values")
	case x == "" || y == "" || x == value.Hidden || y == value.Hidden:
	case x == y && telling[x] > 1:
		t.tie(telling[x], "values differ in the same way")
	case x == y && telling[x] > 0:
		t.add(telling[x], "values differ in the same way")
	case x == value.Different && y == x && a.Key != b.Key && a.Key != "" && b.Key != "" && !providerWide(leaf(a.Attribute)):
		t.add(-9, "different keys of a map, changed in no telling way")
	case x == value.Order && y == value.Different, x == value.Different && y == value.Order:
		// One element of a reordered list just looks different.
	case x != y && (x.Respelling() || y.Respelling()):
		t.add(-9, "values differ in different ways")
	}
}
