package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A Class is one of the four errors in which Terraform blames a provider for
// contradicting itself.
type Class string

// The classes.
const (
	InconsistentFinalPlan Class = "inconsistent_final_plan"
	InconsistentResult    Class = "inconsistent_result"
	InvalidPlan           Class = "invalid_plan"
	InvalidResult         Class = "invalid_result"
)

// Classes lists every class.
func Classes() []Class {
	return []Class{InconsistentFinalPlan, InconsistentResult, InvalidPlan, InvalidResult}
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

// A Finding is one consistency error. Whatever the text does not show is
// left empty.
type Finding struct {
	Class Class
	// Provider is the short name, such as "google-beta".
	Provider     string
	ResourceType string
	// Address is the resource instance. Its names are the reporter's.
	Address string
	// AlsoOn are the other instances that have the same error.
	AlsoOn []string
	// Attribute is the path without its leading dot and its [indexes], and is
	// empty for the resource as a whole.
	Attribute string
	// Key is the map key that ends the path, or that of the element that came or went.
	Key string
	// InList is set if the path is that of a position in a list which may have several.
	InList    bool
	Violation Violation
	// FromTo is two counts or two actions, as in "1 to 2".
	FromTo string
	// Was and Now are the planned and the final value, or for an invalid plan
	// the configured and the planned one.
	Was, Now value.Value
	Relation value.Relation
	// CutShort is set when the text ends before the violation.
	CutShort bool
	// FollowOn is set when a changed action on the same resource accounts for
	// this error.
	FollowOn bool
	// Updating is set if the log shows that the resource was being updated, and not created.
	Updating bool
	// OtherError is set if the log has another error, and no diagnostic, on the same resource.
	OtherError bool
	// Versions are those stated with the latest report of this error.
	Versions Versions
	// AddedAt is the time of the follow-up that first showed it, and zero if the body does.
	AddedAt time.Time
}

// ProviderName returns the provider at fault, going by the resource type if
// the message names none.
func (f Finding) ProviderName() string { return cmp.Or(f.Provider, Family(f.ResourceType)) }

var schemaName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,79}$`)

// TopAttribute returns the first name of the attribute's path, or "" if that
// does not look like a name. Only the first is sure to be the provider's: later
// ones can be the reporter's own keys, which must not be repeated in public.
func (f Finding) TopAttribute() string {
	name, _, _ := strings.Cut(f.Attribute, ".")
	return schemaName.FindString(name)
}

// PublicAttribute is the attribute with all but TopAttribute elided.
func (f Finding) PublicAttribute() string {
	if top := f.TopAttribute(); top != f.Attribute {
		return strings.TrimPrefix(top+".…", ".")
	}
	return f.Attribute
}

// SharesResource reports whether two errors may be on one instance of a resource.
func (f Finding) SharesResource(e Finding) bool {
	if f.Address == "" || e.Address == "" {
		return f.ResourceType == e.ResourceType || f.ResourceType == "" || e.ResourceType == ""
	}
	return f.isOn(e.Address) || slices.ContainsFunc(e.AlsoOn, f.isOn)
}

func (f Finding) isOn(address string) bool {
	return f.Address == address || slices.Contains(f.AlsoOn, address)
}

// Growth is 1 if the error is that a collection gained elements, -1 if it lost some, and
// otherwise 0.
func (f Finding) Growth() int {
	var from, to int
	switch f.Violation {
	case ElementAppeared:
		to = 1
	case ElementVanished:
		from = 1
	case LengthChanged:
		_, _ = fmt.Sscanf(f.FromTo, "%d to %d", &from, &to) // Without its counts, it has no direction.
	default:
	}
	return cmp.Compare(to, from)
}

// String identifies d without any of the reporter's names or values.
func (f Finding) String() string {
	subject := cmp.Or(f.ResourceType, "(unknown resource)")
	if f.Attribute != "" {
		subject += "." + f.PublicAttribute()
	}
	return subject + " " + string(f.Violation)
}

// identity is what makes two diagnostics the same error.
type identity struct {
	class                             Class
	provider, resourceType, attribute string
	violation                         Violation
	relation                          value.Relation
}

func (f Finding) identity() identity {
	return identity{f.Class, f.Provider, f.ResourceType, f.Attribute, f.Violation, f.Relation}
}

// covers reports whether d shows all that e does, and more.
func (f Finding) covers(e Finding) bool {
	if f.Class != e.Class || e.ResourceType != "" && f.ResourceType != e.ResourceType {
		return false
	}
	if e.CutShort {
		return strings.HasPrefix(f.Attribute, e.Attribute) && (!f.CutShort || f.Attribute != e.Attribute)
	}
	return f.Attribute == e.Attribute && f.Violation == e.Violation &&
		(e.ResourceType == "" && f.ResourceType != "" || e.Relation == "" && f.Relation != "")
}

// distinct returns each error once, with what can only be told by looking at
// them together.
func distinct(all []Finding) []Finding {
	markReordered(all)
	markFollowOns(all)

	var list []Finding
	index := map[identity]int{}
	for _, f := range all {
		if i, seen := index[f.identity()]; seen {
			list[i].Versions = f.Versions
			if !list[i].isOn(f.Address) {
				list[i].AlsoOn = append(list[i].AlsoOn, f.Address)
			}
			list[i].FollowOn = list[i].FollowOn && f.FollowOn
			list[i].Updating = list[i].Updating && f.Updating
			list[i].OtherError = list[i].OtherError || f.OtherError
		} else if len(list) < MaxFindings {
			index[f.identity()] = len(list)
			list = append(list, f)
		}
	}
	for i, f := range list {
		for _, part := range list {
			if f.covers(part) && part.AddedAt.Before(list[i].AddedAt) {
				list[i].AddedAt = part.AddedAt
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(list), func(e Finding) bool {
		return slices.ContainsFunc(list, func(f Finding) bool { return f.covers(e) })
	})
}

// markReordered finds lists that came back in another order, which Terraform
// reports as one changed value for each position.
func markReordered(all []Finding) {
	type list struct{ address, attribute string }
	positions := map[list][]int{}
	for i, f := range all {
		if f.Violation == ValueChanged {
			key := list{f.Address, f.Attribute}
			positions[key] = append(positions[key], i)
		}
	}
	for _, group := range positions {
		var was, now []value.Value
		for _, i := range group {
			was, now = append(was, all[i].Was), append(now, all[i].Now)
		}
		if !value.Reordered(was, now) {
			continue
		}
		for _, i := range group {
			if all[i].Relation != value.Hidden && all[i].Relation != "" {
				all[i].Relation = value.Order
			}
		}
	}
}

// markFollowOns finds the errors that an action change drags with it: once an
// update becomes a replacement, every computed attribute differs from the plan.
func markFollowOns(all []Finding) {
	changed := map[string]bool{}
	for _, f := range all {
		if f.Violation == ActionChanged {
			changed[f.Address] = true
		}
	}
	for i, f := range all {
		all[i].FollowOn = changed[f.Address] && f.Class == InconsistentFinalPlan && f.Violation != ActionChanged
	}
}
