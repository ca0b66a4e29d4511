package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report/value"
)

// MaxDiagnostics is the number of distinct diagnostics that a report keeps.
const MaxDiagnostics = 200

// maxRepeats bounds the instances kept of one error. They serve only to
// compare values, as for a list that came back in another order.
const maxRepeats = 50

// findings are what one part of a report shows.
type findings struct {
	diagnostics []Finding
	errors      []Error
	// named is the class of the last error that the text names.
	named Class
	// classless is set if a title has a violation, and nothing tells which error it is from.
	classless bool
	// leadIns have the text before each name of an error, unless that cites a fix.
	leadIns []string
	notes   []string
}

func (f findings) complete() bool {
	return slices.ContainsFunc(f.diagnostics, func(d Finding) bool { return !d.CutShort })
}

// A finder follows the marks of a text from message to message.
type finder struct {
	findings

	counts map[identity]int
	// subject is what the latest message was about. A violation that stands
	// alone is taken to be about it too.
	subject Finding
	// headed, opened and told are set once the current message has had its
	// header, its opening and its violation.
	headed, opened, told bool
	// credible is set when the opening is Terraform's wording and not prose.
	credible bool
	// muted is set inside a warning or an error that has no class.
	muted bool
	// cited is set after "Fix", with which release notes quote an error that
	// nobody in the issue has had.
	cited bool
}

var citation = regexp.MustCompile(`(?i)\b(?:fix(?:e[sd])?|prevents?|avoids?) (?:an? )?["']?(?:error:? )?(?:provider )?(?:produced |returned )?(?:an )?$`)

// findDiagnostics reads flattened text. The class is that of a violation which
// comes with no message around it, if the title tells.
func findDiagnostics(text string, class Class) findings {
	f := finder{subject: Finding{Class: class}, counts: map[identity]int{}}
	for m := range marks(text) {
		rest := m.after
		switch m.role {
		case header:
			f.endMessage()
			f.subject, f.named, f.headed = Finding{Class: m.class}, m.class, true
			f.cited = citation.MatchString(tail(m.before, 60))
			if !f.cited {
				f.leadIns = append(f.leadIns, m.before)
			}
		case opening:
			f.open(m)
		case lead:
			rest = f.lead(m)
		case ending:
			f.endMessage()
		case relative:
			f.relative(m)
		case tolerated:
			f.credible = f.credible && f.opened // A warning has a lead too, but no opening.
			f.endMessage()
			f.muted, f.told = true, true
		}
		if !f.muted && !f.cited {
			f.fragments(rest)
		}
	}
	f.endMessage()
	return f.findings
}

func (f *finder) endMessage() {
	if f.credible && !f.told && !f.muted {
		d := f.subject
		d.Violation, d.CutShort = OtherViolation, true
		f.add(d)
	}
	f.headed, f.opened, f.told, f.credible, f.muted, f.cited = false, false, false, false, false, false
}

func (f *finder) open(m mark) {
	if f.opened || f.told {
		f.endMessage()
	}
	text := head(m.after, maxAddress)
	address, sure := openingAddress(text)
	f.opened, f.cited = true, false
	f.subject = Finding{Class: m.class, Provider: providerIn(text)}
	f.subject.Address, f.subject.ResourceType, _ = splitAddress(address)
	f.credible = m.spelled[0] == 'W' && (f.subject.Provider != "" || f.subject.ResourceType != "" && (sure || f.headed))
}

// notFatal follows the leads that warnings and classless errors share with
// diagnostics.
var notFatal = regexp.MustCompile(`^ ?(?:for )?[^ .:]\S*(?: [^ :]+){0,3}? (?:during refresh|after apply)[.:]`)

func (f *finder) lead(m mark) string {
	if f.told {
		f.endMessage()
	}
	if f.cited || citation.MatchString(tail(m.before, 60)) || notFatal.MatchString(head(m.after, maxAddress)) {
		f.muted = true
	}
	if f.muted {
		f.told = true
		return ""
	}

	d := Finding{Class: m.class}
	if f.opened && f.subject.Class == m.class {
		d = f.subject
	} else {
		d.Address, d.ResourceType, _ = splitAddress(addressBefore(tail(m.before, maxAddress)))
	}
	if m.class != InvalidResult {
		d.Provider = cmp.Or(providerIn(tail(m.before, maxAddress)), d.Provider)
	}
	rest := m.read(&d, m.after)
	f.subject = Finding{Class: d.Class, Provider: d.Provider, Address: d.Address, ResourceType: d.ResourceType}
	if d.Violation == "" {
		// The violation may yet turn up, past some interleaved output.
		f.credible = f.credible || d.Provider != ""
		if d.Attribute == "" {
			return rest
		}
		d.Violation, d.CutShort = OtherViolation, true
	}
	f.add(d)
	return rest
}

func (f *finder) relative(m mark) {
	if f.muted && !f.told && len(f.errors) > 0 && f.errors[len(f.errors)-1].Kind == m.kind {
		last := &f.errors[len(f.errors)-1]
		last.ResourceType = cmp.Or(f.subject.ResourceType, last.ResourceType)
		return // The detail of the error whose header came before.
	}
	e := relativeError(m)
	if f.opened && !f.told {
		e.ResourceType, f.credible = f.subject.ResourceType, false
	}
	f.endMessage()
	f.muted = true
	if len(f.errors) < maxErrors {
		f.errors = append(f.errors, e)
	}
}

// fragments finds violations that have lost the sentence around them.
func (f *finder) fragments(text string) {
	for i := 0; i < len(text); i++ {
		if text[i] != '.' && lower(text[i]) != 'r' || i > 0 && !strings.ContainsRune(` "'(`, rune(text[i-1])) {
			continue
		}
		d := f.subject
		rest, ok := readFragment(&d, text[i:])
		if !ok {
			continue
		}
		// The violations that a legacy-SDK warning lists are bulleted.
		bulleted := strings.HasSuffix(text[:i], "- ")
		d.Class = classOf(d, bulleted)
		if d.Class != "" && !citation.MatchString(tail(text[:i], 60)) {
			f.add(d)
		}
		i = len(text) - len(rest) - 1
	}
}

// classOf returns the class of a fragment: the only one that its violation
// occurs in, or else that of the message before it.
func classOf(d Finding, bulleted bool) Class {
	planning := d.Violation == ConfigMismatch || d.Violation == NotComputed || d.Violation == OtherViolation
	switch {
	case planning && bulleted && d.Class != InvalidPlan, bulleted && d.Class == "":
		return ""
	case d.Violation == ConfigMismatch || d.Violation == NotComputed:
		return InvalidPlan
	case d.Violation == BecameUnknown:
		return InconsistentFinalPlan
	case d.Violation == BecameAbsent && d.Attribute == "":
		return InconsistentResult
	case !planning && (d.Class == InvalidPlan || d.Class == InvalidResult):
		return ""
	}
	return d.Class
}

func (f *finder) add(d Finding) {
	f.told = true
	if d.Relation == "" {
		d.Relation = value.Relate(d.Was, d.Now)
	}
	if tooDeep(d.Was, 1) || tooDeep(d.Now, 1) {
		f.note(fmt.Sprintf("a value is nested more than %d levels deep; the rest of it was not read", value.MaxDepth))
	}
	switch n := f.counts[d.identity()]; {
	case n == 0 && len(f.counts) == MaxDiagnostics:
		f.note(fmt.Sprintf("there are more than %d distinct diagnostics; the rest were not read", MaxDiagnostics))
	case n < maxRepeats:
		f.counts[d.identity()]++
		f.diagnostics = append(f.diagnostics, d)
	}
}

// tooDeep reports whether v broke off at the limit of nesting.
func tooDeep(v value.Value, depth int) bool {
	if !v.Partial || len(v.Elems) == 0 {
		return v.Partial && depth >= value.MaxDepth
	}
	return depth >= value.MaxDepth || tooDeep(v.Elems[len(v.Elems)-1], depth+1)
}

func (f *finder) note(text string) {
	if !slices.Contains(f.notes, text) {
		f.notes = append(f.notes, text)
	}
}
