package report

import (
	"regexp"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report/value"
)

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
			if f.Violation == SensitiveChanged || strings.HasPrefix(plain.start, "sensitive") {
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
	const reach = 4096
	window := head(text, reach)
	if !v.Partial {
		window = head(text, maxKey)
	}
	if i := strings.Index(window, words); i >= 0 {
		return text[i+len(words):], true
	}
	return text, false
}
