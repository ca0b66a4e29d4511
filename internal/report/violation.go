package report

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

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

// A Violation is what went wrong, in more detail than the class says.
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

	// These are of a crash.
	NilPointer    Violation = "nil_pointer"
	OutOfRange    Violation = "out_of_range"
	TypeAssertion Violation = "type_assertion"
	NilMap        Violation = "nil_map"
	ConcurrentMap Violation = "concurrent_map"

	// These are of the framework's errors.
	UnknownValue    Violation = "unknown_value"
	NullValue       Violation = "null_value"
	TypeMismatch    Violation = "type_mismatch"
	StructMismatch  Violation = "struct_mismatch"
	NoUpgrader      Violation = "no_upgrader"
	UnreadableState Violation = "unreadable_state"
	IdentityChanged Violation = "identity_changed"
	IdentityMissing Violation = "identity_missing"
)

// Violations lists every violation.
func Violations() []Violation {
	return []Violation{
		ValueChanged, BecameNull, BecameSet, BecameUnknown, BecameAbsent, BecamePresent,
		ElementAppeared, ElementVanished, LengthChanged, SetMismatch, SensitiveChanged, WrongType,
		ActionChanged, ConfigMismatch, NotComputed, StillUnknown, OtherViolation,
		NilPointer, OutOfRange, TypeAssertion, NilMap, ConcurrentMap,
		UnknownValue, NullValue, TypeMismatch, StructMismatch, NoUpgrader, UnreadableState, IdentityChanged, IdentityMissing,
	}
}

// Describe says in a few words what went wrong.
func (v Violation) Describe() string { return violationWords[v] }

var violationWords = map[Violation]string{
	ValueChanged: "a value changed", BecameNull: "a value became null", BecameSet: "a null got a value", BecameUnknown: "a value became unknown",
	BecameAbsent: "a block or resource vanished", BecamePresent: "a block or resource appeared",
	ElementAppeared: "an element appeared", ElementVanished: "an element vanished", LengthChanged: "the length changed", SetMismatch: "a set's element changed",
	SensitiveChanged: "a sensitive value changed", WrongType: "the type changed", ActionChanged: "the planned action changed",
	ConfigMismatch: "the plan is not as configured", NotComputed: "a value that is not computed was planned", StillUnknown: "a value is still unknown",
	OtherViolation: "something else",

	NilPointer: "a nil pointer", OutOfRange: "an index out of range", TypeAssertion: "a failed type assertion", NilMap: "a write to a nil map",
	ConcurrentMap: "a race for a map",

	UnknownValue: "an unknown value does not fit", NullValue: "a null does not fit", TypeMismatch: "a type does not fit", StructMismatch: "a struct does not fit",
	NoUpgrader: "the state has no upgrader", UnreadableState: "the state cannot be read", IdentityChanged: "the identity changed", IdentityMissing: "the identity is missing",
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

// plainViolations are the phrases that settle a violation by how they begin.
var plainViolations = []struct {
	start     string
	violation Violation
}{
	{"was known, but now", BecameUnknown},
	{"was present, but", BecameAbsent},
	{"was absent, but", BecamePresent},
	{"new element ", ElementAppeared},
	{"new block key", ElementAppeared},
	{"length changed", LengthChanged},
	{"block set length changed", LengthChanged},
	{"block count changed", LengthChanged},
	{"inconsistent values for sensitive", SensitiveChanged},
	{"wrong final value type", WrongType},
	{"sensitive planned value does not match", ConfigMismatch},
	{"sensitive planned value for a non-computed", NotComputed},
	{"block count in plan", ConfigMismatch},
	{"count in plan", ConfigMismatch},
	{"planned for absen", ConfigMismatch}, // Misspelt until Terraform 1.0.5.
	{"planned for existence", ConfigMismatch},
	{"planned unknown for configured value", ConfigMismatch},
	{"planned value for write-only attribute", OtherViolation},
	{"planned unknown value for", OtherViolation},
	{"final value ", OtherViolation},
	{"attribute representing", OtherViolation},
	{"element representing", OtherViolation},
	{"null block value", OtherViolation},
}

var (
	keyedViolation = regexp.MustCompile(`^(?:element|block key|map key) (.*?) (has vanished|from plan is not present|from config is not present)`)
	keyOrCounts    = regexp.MustCompile(`^ ?(?:(.*?) has appeared|from (\d+ to \d+))`)
)

// readViolation reads the violation at the start of text into f.
func readViolation(f *Finding, text string) (rest string, ok bool) {
	text = strings.TrimLeft(text, " ")
	text, _ = cutAny(text, "root resource", "root object", "root")
	for _, plain := range plainViolations {
		if rest, ok := cut(text, plain.start); ok {
			f.Violation = plain.violation
			if m := keyOrCounts.FindStringSubmatch(head(rest, maxKey)); m != nil && (f.Violation == ElementAppeared || f.Violation == LengthChanged) {
				f.Key, f.FromTo = strings.Trim(m[1], `"`), m[2]
			}
			if strings.Contains(plain.start, "sensitive") {
				f.Relation = value.Hidden
			}
			return rest, true
		}
	}
	if rest, ok := cut(text, "was "); ok {
		return readWasButNow(f, rest)
	}
	if rest, ok := cut(text, "planned set element"); ok {
		f.Violation = SetMismatch
		f.Was, rest = readValue(rest)
		return rest, true
	}
	if rest, ok := cut(text, "actual set element"); ok {
		f.Violation = SetMismatch
		f.Now, rest = readValue(rest)
		return rest, true
	}
	if rest, ok := cut(text, "planned value "); ok {
		return readPlanned(f, rest), true
	}
	if m := keyedViolation.FindStringSubmatch(head(text, maxKey)); m != nil {
		f.Violation, f.Key = ConfigMismatch, strings.Trim(m[1], `"`)
		if m[2] == "has vanished" {
			f.Violation = ElementVanished
		}
		return text[len(m[0]):], true
	}
	return text, false
}

// hasViolation reports whether a text has one of Terraform's violations at its start or after
// a colon. The opening words are not enough, since "was null" is plain English too.
func hasViolation(text string) bool {
	for {
		var f Finding
		_, ok := readViolation(&f, text)
		showsValue := f.Now.Kind != value.Absent || f.Was.Kind != value.Absent && f.Was.Kind != value.Null
		if ok && (showsValue || f.Key != "" || f.FromTo != "" || f.Relation == value.Hidden) {
			return true
		}
		_, text, ok = strings.Cut(text, ":")
		if !ok {
			return false
		}
	}
}

// readWasButNow reads the rest of "was V, but now V".
func readWasButNow(f *Finding, text string) (rest string, ok bool) {
	was, rest := readValue(text)
	rest, both := resume(was, rest, "but now")
	if !both && !was.Partial && was.Kind == value.Absent {
		return text, false
	}
	f.Was = was
	if both {
		f.Now, rest = readValue(rest)
	}
	switch {
	case f.Now.Kind == value.Null:
		f.Violation = BecameNull
	case f.Was.Kind == value.Null:
		f.Violation = BecameSet
	default:
		f.Violation = ValueChanged
	}
	return rest, true
}

// readPlanned reads the rest of "planned value V …".
func readPlanned(f *Finding, text string) string {
	planned, rest := readValue(text)
	f.Now, f.Violation = planned, ConfigMismatch
	if rest, ok := resume(planned, rest, "does not match config"); ok {
		rest, _ = cut(rest, "value")
		f.Was, rest = readValue(rest)
		if f.Was.Kind == value.Null {
			f.Violation = NotComputed // Terraform's wording until 0.14.
		}
		return rest
	}
	if rest, ok := resume(planned, rest, "for a non-computed"); ok {
		f.Was, f.Violation = value.Value{Kind: value.Null}, NotComputed
		return rest
	}
	if rest, ok := resume(planned, rest, "for unknown dynamic block"); ok {
		return rest
	}
	f.Violation, f.CutShort = OtherViolation, true
	return rest
}

// readValue reads a printed value. Text that does not begin like one is left
// alone, and gives an absent value that is not partial.
func readValue(text string) (v value.Value, rest string) {
	text = strings.TrimLeft(text, " ")
	if !strings.HasPrefix(text, "cty.") && !strings.HasPrefix(text, "null") {
		return value.Value{}, text
	}
	return value.Parse(text)
}

// resume finds the words that should follow the value v. If the reporter
// abridged or replaced the value, they may come a little later.
func resume(v value.Value, text, words string) (rest string, ok bool) {
	if v.Kind != value.Absent && !v.Partial {
		return cut(text, words)
	}
	reach := maxKey
	if v.Partial {
		reach = 4096
	}
	if i := strings.Index(head(text, reach), words); i >= 0 {
		return text[i+len(words):], true
	}
	return text, false
}
