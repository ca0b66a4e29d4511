package report

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/report/value"
)

// A Finding is one error that is the provider's fault, of any class. In JSON it is a diagnostic.
// Whatever the text does not show is left empty.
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

	// Change has only its Violation if the error is not that a value changed.
	Change
	// Crash is set for that class, and for no other.
	Crash *Panic
	// GoType is the one that a value could not be converted to, or from.
	GoType string
	// Cause is the rest of what is the same in each report of one bug, such as the type that an assertion wanted.
	// It is only for comparing, and may have the reporter's words in it.
	Cause string
	// Foreign is set for the crash of another provider than the tracker's.
	Foreign bool

	// Text is the start of an error that was read as a block. A signature's "text" can match it.
	Text string
	// CutShort is set when the text ends before it says what is wrong.
	CutShort bool
	// FollowOn is set when a changed action on the same resource accounts for
	// this error.
	FollowOn bool
	// During is what was being done to the resource, if the error or the log shows that.
	During Operation
	// OtherError is set if the same resource also has an error that is of another class.
	OtherError bool
	// Versions are those stated with the latest report of this error.
	Versions Versions
	// AddedAt is the time of the follow-up that first showed it, and zero if the body does.
	AddedAt time.Time

	module module
}

// Vanished reports whether the error is that the whole object was gone after the apply.
func (f Finding) Vanished() bool {
	return f.Violation == BecameAbsent && f.Attribute == "" && f.Class.Info().AfterApply
}

// Complaint returns the violation or, where that says nothing, the class.
func (f Finding) Complaint() string {
	if f.Violation == OtherViolation && f.Kind() != Inconsistent {
		return string(f.Class)
	}
	return string(f.Violation)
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

// Phrase names the error with none of the reporter's own words, as in "an invalid plan for size on
// acme_disk". It puts a mark, such as a backtick, around each name.
func (f Finding) Phrase(mark string) string {
	phrase := f.Class.Info().Name
	if name := f.TopAttribute(); name != "" {
		phrase += " for " + mark + name + mark
	}
	if f.ResourceType != "" {
		phrase += " on " + mark + f.ResourceType + mark
	}
	return phrase
}

// PublicAttribute is the attribute with all but TopAttribute elided.
func (f Finding) PublicAttribute() string {
	top := f.TopAttribute()
	if top == f.Attribute {
		return top
	}
	return strings.TrimPrefix(top+".…", ".")
}

// IsOnDataSource reports whether the error is on a data source, and not on the resource of the same name.
func (f Finding) IsOnDataSource() bool {
	return f.ResourceType != "" && strings.Contains("."+f.Address, ".data."+f.ResourceType+".")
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

// String identifies f without any of the reporter's names or values.
func (f Finding) String() string {
	if f.Crash != nil {
		return f.Crash.Site().Function + " " + f.Complaint()
	}
	subject := cmp.Or(f.ResourceType, "(unknown resource)")
	if f.Attribute != "" {
		subject += "." + f.PublicAttribute()
	}
	return subject + " " + f.Complaint()
}

// identity is what makes two findings the same error.
type identity struct {
	class                             Class
	provider, resourceType, attribute string
	violation                         Violation
	relation                          value.Relation
	goType, cause                     string
	site                              Frame
}

func (f Finding) identity() identity {
	id := identity{f.Class, f.Provider, f.ResourceType, f.Attribute, f.Violation, f.Relation, f.GoType, f.Cause, Frame{}}
	if f.Crash != nil {
		id.site = f.Crash.Site()
	}
	return id
}

// covers reports whether f shows all that e does, and more.
func (f Finding) covers(e Finding) bool {
	if f.Class != e.Class || e.ResourceType != "" && f.ResourceType != e.ResourceType {
		return false
	}
	if e.Crash != nil {
		ours, theirs := f.Crash.Site(), e.Crash.Site()
		return ours.Function == theirs.Function && ours.Line != 0 && theirs.Line == 0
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
		i, seen := index[f.identity()]
		if seen {
			list[i].addRepeat(f)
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

// addRepeat takes in a later instance of the same error. Where the two differ, what calls for more care counts.
func (f *Finding) addRepeat(later Finding) {
	f.Versions = later.Versions
	if !f.isOn(later.Address) {
		f.AlsoOn = append(f.AlsoOn, later.Address)
	}
	f.FollowOn = f.FollowOn && later.FollowOn
	f.OtherError = f.OtherError || later.OtherError
	if f.During == Update || later.During == Create && f.Crash != nil {
		f.During = later.During
	}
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
			was = append(was, all[i].Was)
			now = append(now, all[i].Now)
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

// What to do after an error depends on how the apply went, which the error itself does
// not say. It is read from the rest of the report.

// An Operation is what Terraform asks a provider to do with a resource. It is empty if that is not known.
type Operation string

// The operations.
const (
	Create Operation = "create"
	Update Operation = "update"
	Read   Operation = "read"
	Plan   Operation = "plan"
	// Apply is a create, an update or a delete, and Elsewhere anything but the others.
	Apply     Operation = "apply"
	Elsewhere Operation = "elsewhere"
)

// operationsIn returns, by address, what a log shows being done. If that is both, the create counts.
func operationsIn(lines []string) map[string]Operation {
	operations := map[string]Operation{}
	for _, line := range lines {
		if !strings.Contains(line, "ing...") && !strings.Contains(line, " be ") {
			continue
		}
		for sign, operation := range progressSigns {
			before, _, found := strings.Cut(line, sign)
			if !found {
				continue
			}
			if address := addressAtEnd.FindString(tail(before, maxKey)); operations[address] != Create {
				operations[address] = operation
			}
		}
	}
	return operations
}

// progressSigns follow an address in a plan or in an apply's log.
var progressSigns = map[string]Operation{
	": Modifying...": Update, ": Still modifying...": Update, " will be updated in-place": Update,
	": Creating...": Create, ": Still creating...": Create, " will be created": Create, " must be replaced": Create, " is tainted, so must be replaced": Create,
}

// addressAtEnd allows for a key with spaces in it, as in acme_vm.a["old one"].
var addressAtEnd = regexp.MustCompile(`(?:[^\s"]|"[^"]*")+$`)

// hasOtherError reports whether a finding's resource is also the subject of another
// error. Older versions of Terraform give only the resource's block for that.
func hasOtherError(f Finding, errors []Error) bool {
	_, name, _ := strings.Cut(f.Address, f.ResourceType+".")
	name, _, _ = strings.Cut(name, "[")
	return f.Address != "" && slices.ContainsFunc(errors, func(e Error) bool {
		byAddress := strings.Contains(e.Text, "with "+f.Address+",")
		byBlock := !strings.Contains(e.Text, " with "+f.ResourceType+".") && strings.Contains(e.Text, `in resource "`+f.ResourceType+`" "`+name+`"`)
		return e.class != f.Class && (byAddress || byBlock)
	})
}
