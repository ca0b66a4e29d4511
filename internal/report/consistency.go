package report

import (
	"regexp"
	"strconv"
	"strings"
)

// The readers of the four errors in which Terraform blames a provider for contradicting itself.
// The function of a lead fills in a finding, and returns the text that it did not use.
var (
	finalPlanReader = []phrase{
		{text: "inconsistent final plan", role: header},
		{text: "when expanding the plan for", role: opening},
		{text: "invalid new value for", role: lead, read: readChange},
		{text: "changed the planned action", role: lead, read: readAction},
	}
	resultReader = []phrase{
		{text: "inconsistent result after apply", role: header},
		{text: "produced inconsistent result", role: header},
		{text: "when applying changes to", role: opening},
		{text: "unexpected new value", role: lead, read: readChange},
	}
	invalidPlanReader = []phrase{
		{text: "produced invalid plan", role: header},
		{text: "planned an invalid value for", role: lead, read: readPlannedValue},
		{text: "planned a non-null destroy value for", role: lead, read: readSubject(OtherViolation)},
		{text: `has indicated "requires replacement" on`, role: lead, read: readReplacement},
		{text: "returned a value for the write-only attribute", role: lead, read: readSubject(OtherViolation)},
	}
	invalidResultReader = []phrase{
		{text: "invalid result object", role: header},
		{text: "still indicated an unknown value for", role: lead, read: readSubject(StillUnknown)},
		{text: "provider returned a null object for", role: lead, read: readSubject(OtherViolation)},
		{text: "provider returned a non-null object for", role: lead, read: readSubject(OtherViolation)},
	}
)

// colourRest matches the end of a colour code before a path, as in "0m.name".
var colourRest = regexp.MustCompile(`^[\d;]*m\.`)

// readChange reads "PATH: VIOLATION", or the violation alone at the root.
func readChange(f *Finding, text string) string {
	text, _ = cut(text, "for ")
	text = strings.TrimLeft(text, " :")
	text = text[len(strings.TrimSuffix(colourRest.FindString(head(text, 20)), ".")):]
	if rest, ok := readViolation(f, text); ok {
		return rest
	}
	path, rest, ok := readPathAndViolation(f, text)
	// Without a violation to vouch for it, only a leading dot tells a path
	// from the next word of the reporter's prose.
	if ok || strings.HasPrefix(path, ".") {
		f.setPath(path)
		return rest
	}
	return text
}

// readPlannedValue reads "ADDRPATH: VIOLATION".
func readPlannedValue(f *Finding, text string) string {
	subject, rest, _ := readPathAndViolation(f, strings.TrimLeft(text, " "))
	f.setSubject(subject)
	return rest
}

// readSubject returns a reader for a lead that is followed by ADDRPATH and is
// itself the violation.
func readSubject(violation Violation) func(*Finding, string) string {
	return func(f *Finding, text string) string {
		subject, rest := cutPath(strings.TrimLeft(text, ` \"`))
		f.setSubject(subject)
		if f.ResourceType != "" || f.Attribute != "" {
			f.Violation = violation
		}
		return rest
	}
}

var attributeStep = regexp.MustCompile(`GetAttrStep\{Name: ?\\?"([^"\\]*)`)

// readReplacement reads "ADDR for a non-existent attribute path cty.Path{…}".
func readReplacement(f *Finding, text string) string {
	rest := readSubject(OtherViolation)(f, text)
	var names []string
	for _, step := range attributeStep.FindAllStringSubmatch(head(rest, maxAddress), -1) {
		names = append(names, step[1])
	}
	f.Attribute, f.Violation = strings.Join(names, "."), OtherViolation
	return rest
}

var actions = regexp.MustCompile(`^ ?from (\w+)(?: to (\w+))?`)

// readAction reads "from A to B".
func readAction(f *Finding, text string) string {
	m := actions.FindStringSubmatch(head(text, 60))
	if m != nil || f.Provider != "" {
		f.Violation = ActionChanged
	}
	if m != nil && m[2] != "" {
		f.FromTo = m[1] + " to " + m[2]
	}
	return text
}

// readFragment reads ".PATH: VIOLATION" or a root violation that no lead
// introduces.
func readFragment(f *Finding, text string) (rest string, ok bool) {
	if _, root := cutAny(text, "root resource was", "root object was", "root was"); root {
		return readViolation(f, text)
	}
	if len(text) < 2 || text[0] != '.' || !isLetter(text[1]) {
		return text, false
	}
	path, rest := cutPath(text)
	f.setPath(path)
	return readViolation(f, strings.TrimLeft(rest, " :"))
}

// readPathAndViolation finds the end of a path by the violation that follows
// it, since unquoted keys may hold spaces and colons. With no violation, the
// path is the first word.
func readPathAndViolation(f *Finding, text string) (path, rest string, ok bool) {
	first, afterFirst := cutPath(text)
	if rest, ok := readViolation(f, strings.TrimLeft(afterFirst, " :")); ok {
		return first, rest, true
	}
	window := head(afterFirst, maxKey)
	for i := range len(window) {
		if window[i] != ':' || !strings.Contains(first, ".") {
			continue
		}
		if strings.Contains(window[:i], " .") || strings.Contains(window[:i], ": ") {
			break // This colon belongs to another path.
		}
		if rest, ok := readViolation(f, afterFirst[i+1:]); ok {
			return text[:len(text)-len(afterFirst)+i], rest, true
		}
	}
	return first, afterFirst, false
}

func (f *Finding) setPath(path string) {
	f.Attribute = attribute(path)
	f.InList = inList(path)
	if i := strings.LastIndex(path, `["`); i >= 0 && strings.HasSuffix(path, `"]`) && f.Key == "" {
		f.Key = strings.Trim(path[i:], `["]`)
	}
}

// inList reports whether a path ends at a position in a list, or goes through one after the
// first. Going through [0] tells nothing, since providers keep a single block in a list too.
func inList(path string) bool {
	for _, afterBracket := range strings.Split(path, "[")[1:] {
		index, _, _ := strings.Cut(afterBracket, "]")
		position, err := strconv.Atoi(index)
		if err == nil && (position > 0 || strings.HasSuffix(path, "[0]")) {
			return true
		}
	}
	return false
}

func (f *Finding) setSubject(subject string) {
	var path string
	f.Address, f.ResourceType, path = splitAddress(subject)
	f.setPath(path)
}
