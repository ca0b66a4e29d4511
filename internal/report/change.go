package report

import (
	"cmp"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A Change is how a value differs from what was planned or configured.
type Change struct {
	Violation Violation
	// Key is the map key that ends the path, or that of the element that came or went.
	Key string
	// InList is set if the path is that of a position in a list which may have several.
	InList bool
	// FromTo is two counts or two actions, as in "1 to 2".
	FromTo string
	// Was and Now are the earlier and the later value. [ClassInfo.AgainstConfig] says which those are.
	Was, Now value.Value
	Relation value.Relation
}

// A Violation is what Terraform found wrong with a value.
type Violation string

// The violations.
const (
	ValueChanged     Violation = "value_changed"
	BecameNull       Violation = "became_null"
	BecameSet        Violation = "became_set"
	BecameUnknown    Violation = "became_unknown"
	BecameAbsent     Violation = "became_absent"
	BecamePresent    Violation = "became_present"
	ElementAppeared  Violation = "element_appeared"
	ElementVanished  Violation = "element_vanished"
	LengthChanged    Violation = "length_changed"
	SetMismatch      Violation = "set_mismatch"
	SensitiveChanged Violation = "sensitive_changed"
	WrongType        Violation = "wrong_type"
	ActionChanged    Violation = "action_changed"
	ConfigMismatch   Violation = "config_mismatch"
	NotComputed      Violation = "not_computed"
	StillUnknown     Violation = "still_unknown"
	OtherViolation   Violation = "other"
)

// Violations lists every violation.
func Violations() []Violation {
	return []Violation{
		ValueChanged, BecameNull, BecameSet, BecameUnknown, BecameAbsent, BecamePresent,
		ElementAppeared, ElementVanished, LengthChanged, SetMismatch, SensitiveChanged, WrongType,
		ActionChanged, ConfigMismatch, NotComputed, StillUnknown, OtherViolation,
	}
}

// Growth is 1 if the error is that a collection gained elements, -1 if it lost some, and
// otherwise 0.
func (c Change) Growth() int {
	var from, to int
	switch c.Violation {
	case ElementAppeared:
		to = 1
	case ElementVanished:
		from = 1
	case LengthChanged:
		_, _ = fmt.Sscanf(c.FromTo, "%d to %d", &from, &to) // Without its counts, it has no direction.
	default:
	}
	return cmp.Compare(to, from)
}
