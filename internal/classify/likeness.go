package classify

import (
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// likeness returns the features that two errors have by themselves.
func likeness(a, b *Symptom) Features {
	fs := resourceLikeness(a, b) | attributeLikeness(a, b) | violationLikeness(a, b) | valueLikeness(a, b)
	switch {
	case !fs.has(differentResources):
	case fs.has(sharedTags):
		fs &^= 1 << differentResources // The same code handles the tags of them all.
	case fs.has(sameAttribute):
		fs = fs&^(1<<sameAttribute) | 1<<sameName
	}
	fs.addIf(fs.has(differentResources) && a.readsResult(), ownResults)
	const doubts = 1<<differentClass | 1<<differentRelations | 1<<differentKeys | 1<<followOn | 1<<hiddenValues
	fs.addIf((fs.has(sameResource) || fs.has(resourceNotShown)) && fs.has(sameAttribute) && fs.has(sameViolation) && fs&doubts == 0, sameError)
	return fs
}

func resourceLikeness(a, b *Symptom) Features {
	switch {
	case a.Resource == "" || b.Resource == "":
		return 1 << resourceNotShown
	case a.Resource == b.Resource:
		return 1 << sameResource
	case siblings(a.Resource, b.Resource):
		return 1 << siblingResources
	case service(a.Resource) == service(b.Resource):
		return 1<<differentResources | 1<<sameService
	}
	return 1 << differentResources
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

func attributeLikeness(a, b *Symptom) (fs Features) {
	x, y := a.Attribute, b.Attribute
	switch {
	case x == "" && a.CutShort, y == "" && b.CutShort, x == "" && y == "":
	case x == y:
		tags := providerWide(x)
		fs.addIf(true, sameAttribute)
		fs.addIf(tags, sharedTags)
		// The keys of tags are the reporters' own. Those of another map may be the API's fields.
		fs.addIf(!tags && a.Key != b.Key && a.Key != "" && b.Key != "", differentKeys)
	case leaf(x) == leaf(y):
		return 1 << sameName
	case strings.HasPrefix(x, y+".") || strings.HasPrefix(y, x+"."):
		return 1 << sameBlock
	case top(x) == top(y):
		return 1<<differentAttributes | 1<<sameBlock
	default:
		return 1 << differentAttributes
	}
	return fs
}

// Groups of violations that one cause gives in turn, by the luck of the data.
var (
	collectionChanged = []report.Violation{report.LengthChanged, report.SetMismatch, report.ElementAppeared, report.ElementVanished}
	learnedLate       = []report.Violation{report.ValueChanged, report.BecameSet, report.BecameUnknown, report.ElementAppeared}
	misplanned        = []report.Violation{report.ConfigMismatch, report.NotComputed}
)

func violationLikeness(a, b *Symptom) (fs Features) {
	both := func(group []report.Violation) bool {
		return slices.Contains(group, a.Violation) && slices.Contains(group, b.Violation)
	}
	hides := func(s *Symptom) bool {
		return s.Violation == report.SensitiveChanged || s.Violation == report.WrongType
	}
	// Terraform and the plugin framework each have a class for an object that is absent.
	sameClass := a.Class == b.Class || a.Vanished() && b.Vanished()
	fs.addIf(!sameClass && a.Class != "" && b.Class != "", differentClass)
	fs.addIf(a.FollowOn || b.FollowOn, followOn)
	fs.addIf(hides(a) || hides(b), hiddenValues)
	switch {
	case a.CutShort || b.CutShort:
		return fs | 1<<violationNotShown
	case a.Direction != b.Direction && a.Direction != "" && b.Direction != "":
	case a.Violation == b.Violation:
		return fs | 1<<sameViolation
	case both(collectionChanged), both(misplanned), both(learnedLate) && a.Class == report.InconsistentFinalPlan, fs.has(hiddenValues):
		return fs | 1<<kindredViolations
	}
	return fs | 1<<differentViolations
}

func valueLikeness(a, b *Symptom) (fs Features) {
	x, y := a.Relation, b.Relation
	switch {
	case a.PlannedUnknown && b.PlannedUnknown:
		fs.addIf(true, sameRelation)
	case x == "" || y == "" || x == value.Hidden || y == value.Hidden:
	case x == y:
		fs.addIf(x != value.Different, sameRelation)
		fs.addIf(telling(x), tellingRelation)
	case x == value.Order && y == value.Different, x == value.Different && y == value.Order:
		// One element of a reordered list just looks different.
	default:
		fs.addIf(telling(x) || telling(y) || x.Respelling() || y.Respelling(), differentRelations)
	}
	fs.addIf(a.Now != "" && a.Now == b.Now, sameValue)
	return fs
}

// differentFaults reports whether two changed values show different faults. An empty value
// that gets filled, a value that gets emptied and one that gets replaced are three.
func differentFaults(a, b *Symptom) bool {
	shown := func(s *Symptom) bool {
		return s.Violation == report.ValueChanged && s.Relation != "" && s.Relation != value.Hidden
	}
	fillsOrEmpties := func(s *Symptom) bool { return s.Relation == value.FilledIn || s.Relation == value.Dropped }
	return shown(a) && shown(b) && a.Relation != b.Relation && (fillsOrEmpties(a) || fillsOrEmpties(b))
}

// separateResults reports whether two errors after apply are on different resource types.
// Each type has code of its own to read its result, even for an attribute that all have.
func separateResults(a, b *Symptom) bool {
	return a.readsResult() && a.Resource != b.Resource && a.Resource != "" && b.Resource != ""
}

// telling reports whether a relation points to one mechanism, as "it was rounded" does.
// Unrelated bugs too often share the others, such as "it was dropped" or "its case changed".
func telling(r value.Relation) bool {
	return slices.Contains([]value.Relation{value.NumberPrecision, value.ReferenceForm, value.SameQuantity, value.SameTime, value.TimeMoved, value.Counter}, r)
}
