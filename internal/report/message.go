package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report/value"
)

// MaxFindings is the number of distinct findings that a report keeps.
const MaxFindings = 200

// maxRepeats bounds the instances kept of one error. They serve only to
// compare values, as for a list that came back in another order.
const maxRepeats = 50

// errorsShown are the errors in one part of a report.
type errorsShown struct {
	findings []Finding
	errors   []Error
	// named has the kind of each error that the text names.
	named []Kind
	// lastHeader is the class of the last consistency error that it names.
	lastHeader Class
	// classless is set if a title has a violation, and nothing tells which error it is from.
	classless bool
	// leadIns have one for each name of an error, unless that cites a fix.
	leadIns []leadIn
	notes   []string
}

// A leadIn is the text before the name of an error.
type leadIn struct {
	kind Kind
	text string
}

func (e errorsShown) complete() bool {
	return slices.ContainsFunc(e.findings, func(f Finding) bool { return !f.CutShort })
}

// A scanner follows the marks of a text from message to message.
type scanner struct {
	errorsShown

	counts map[identity]int
	// subject is what the latest message was about. A violation that stands
	// alone is taken to be about it too.
	subject Finding
	message
}

// A message is what the scanner has seen of the one that it is in.
type message struct {
	// headed, opened and told are set once it has had its header, its opening and its violation.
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

func citesFix(before string) bool { return citation.MatchString(tail(before, 60)) }

// scan reads flattened text. The class is that of a violation which
// comes with no message around it, if the title tells.
func scan(text string, class Class) errorsShown {
	s := scanner{subject: Finding{Class: class}, counts: map[identity]int{}}
	for m := range marks(text) {
		rest := m.after
		switch m.role {
		case header:
			s.startMessage(m)
			s.subject = Finding{Class: m.class}
			s.lastHeader = m.class
		case summary:
			s.startMessage(m)
			s.block(m)
			continue
		case detail:
			// The framework has these words under other summaries too.
			if !strings.Contains(tail(m.before, maxKey), "Error: ") {
				s.endMessage()
				s.block(m)
			}
			continue
		case opening:
			s.open(m)
		case lead:
			rest = s.lead(m)
		case ending:
			s.endMessage()
		case relative:
			s.relative(m)
		case tolerated:
			s.credible = s.credible && s.opened // A warning has a lead too, but no opening.
			s.endMessage()
			s.muted, s.told = true, true
		}
		if !s.muted && !s.cited {
			s.fragments(rest)
		}
	}
	s.endMessage()
	return s.errorsShown
}

// startMessage notes that the text names an error.
func (s *scanner) startMessage(m mark) {
	s.endMessage()
	kind := m.class.Info().Kind
	if !slices.Contains(s.named, kind) {
		s.named = append(s.named, kind)
	}
	s.message = message{headed: true, cited: citesFix(m.before)}
	if !s.cited {
		s.leadIns = append(s.leadIns, leadIn{kind, m.before})
	}
}

// block gives the error that m starts to the reader of its class.
func (s *scanner) block(m mark) {
	if m.kind != "" {
		s.addError(relativeError(m))
	}
	b := newBlock(m)
	f := Finding{Class: m.class, Address: b.address, ResourceType: b.resourceType, Text: clip(b.text)}
	if m.readBlock(&f, b) && !s.cited {
		s.add(f)
	}
	s.endMessage()
}

func (s *scanner) endMessage() {
	if s.credible && !s.told && !s.muted {
		f := s.subject
		f.Violation, f.CutShort = OtherViolation, true
		s.add(f)
	}
	s.message = message{}
}

func (s *scanner) open(m mark) {
	if s.opened || s.told {
		s.endMessage()
	}
	text := head(m.after, maxAddress)
	address, sure := openingAddress(text)
	s.opened, s.cited = true, false
	s.subject = Finding{Class: m.class, Provider: providerIn(text)}
	s.subject.Address, s.subject.ResourceType, _ = splitAddress(address)
	s.credible = m.spelled[0] == 'W' && (s.subject.Provider != "" || s.subject.ResourceType != "" && (sure || s.headed))
}

// notFatal follows the leads that warnings and classless errors share with
// consistency errors.
var notFatal = regexp.MustCompile(`^ ?(?:for )?[^ .:]\S*(?: [^ :]+){0,3}? (?:during refresh|after apply)[.:]`)

func (s *scanner) lead(m mark) string {
	if s.told {
		s.endMessage()
	}
	if s.cited || citesFix(m.before) || notFatal.MatchString(head(m.after, maxAddress)) {
		s.muted = true
	}
	if s.muted {
		s.told = true
		return ""
	}

	f := Finding{Class: m.class}
	if s.opened && s.subject.Class == m.class {
		f = s.subject
	} else {
		f.Address, f.ResourceType, _ = splitAddress(addressBefore(tail(m.before, maxAddress)))
	}
	if m.class != InvalidResult {
		f.Provider = cmp.Or(providerIn(tail(m.before, maxAddress)), f.Provider)
	}
	rest := m.read(&f, m.after)
	s.subject = Finding{Class: f.Class, Provider: f.Provider, Address: f.Address, ResourceType: f.ResourceType}
	if f.Violation == "" {
		// The violation may yet turn up, past some interleaved output.
		s.credible = s.credible || f.Provider != ""
		if f.Attribute == "" {
			return rest
		}
		f.Violation, f.CutShort = OtherViolation, true
	}
	s.add(f)
	return rest
}

func (s *scanner) relative(m mark) {
	if s.muted && !s.told && len(s.errors) > 0 && s.errors[len(s.errors)-1].Kind == m.kind {
		last := &s.errors[len(s.errors)-1]
		last.ResourceType = cmp.Or(s.subject.ResourceType, last.ResourceType)
		return // The detail of the error whose header came before.
	}
	e := relativeError(m)
	if s.opened && !s.told {
		e.ResourceType, s.credible = s.subject.ResourceType, false
	}
	s.endMessage()
	s.muted = true
	s.addError(e)
}

func (s *scanner) addError(e Error) {
	if len(s.errors) < maxErrors {
		s.errors = append(s.errors, e)
	}
}

// fragments finds violations that have lost the sentence around them.
func (s *scanner) fragments(text string) {
	for i := 0; i < len(text); i++ {
		if text[i] != '.' && lower(text[i]) != 'r' || i > 0 && !strings.ContainsRune(` "'(`, rune(text[i-1])) {
			continue
		}
		f := s.subject
		rest, ok := readFragment(&f, text[i:])
		if !ok {
			continue
		}
		// The violations that a legacy-SDK warning lists are bulleted.
		bulleted := strings.HasSuffix(text[:i], "- ")
		f.Class = classOf(f, bulleted)
		if f.Class != "" && !citesFix(text[:i]) {
			s.add(f)
		}
		i = len(text) - len(rest) - 1
	}
}

// classOf returns the class of a fragment: the only one that its violation
// occurs in, or else that of the message before it.
func classOf(f Finding, bulleted bool) Class {
	planning := f.Violation == ConfigMismatch || f.Violation == NotComputed || f.Violation == OtherViolation
	switch {
	case planning && bulleted && f.Class != InvalidPlan, bulleted && f.Class == "":
		return ""
	case f.Violation == ConfigMismatch || f.Violation == NotComputed:
		return InvalidPlan
	case f.Violation == BecameUnknown:
		return InconsistentFinalPlan
	case f.Violation == BecameAbsent && f.Attribute == "":
		return InconsistentResult
	case !planning && (f.Class == InvalidPlan || f.Class == InvalidResult):
		return ""
	}
	return f.Class
}

func (s *scanner) add(f Finding) {
	s.told = true
	if f.Relation == "" {
		f.Relation = value.Relate(f.Was, f.Now)
	}
	if tooDeep(f.Was, 1) || tooDeep(f.Now, 1) {
		s.note(fmt.Sprintf("a value is nested more than %d levels deep; the rest of it was not read", value.MaxDepth))
	}
	switch n := s.counts[f.identity()]; {
	case n == 0 && len(s.counts) == MaxFindings:
		s.note(fmt.Sprintf("there are more than %d distinct diagnostics; the rest were not read", MaxFindings))
	case n < maxRepeats:
		s.counts[f.identity()]++
		s.findings = append(s.findings, f)
	}
}

// tooDeep reports whether v broke off at the limit of nesting.
func tooDeep(v value.Value, depth int) bool {
	if !v.Partial || len(v.Elems) == 0 {
		return v.Partial && depth >= value.MaxDepth
	}
	return depth >= value.MaxDepth || tooDeep(v.Elems[len(v.Elems)-1], depth+1)
}

func (s *scanner) note(text string) {
	if !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}
