package report

import (
	"regexp"
	"strings"
)

// An ErrorKind tells the close relatives of the consistency errors from each other
// and from everything else. The values are public.
type ErrorKind string

// The kinds of error.
const (
	PlainError        ErrorKind = "error"
	DiffMismatch      ErrorKind = "diff_mismatch"   // Terraform 0.11's inconsistent final plan
	CoreFinalPlan     ErrorKind = "core_final_plan" // one for which Terraform blames itself
	MissingStateError ErrorKind = "missing_state"   // "Missing Resource State After Create"
	InvalidObject     ErrorKind = "invalid_object"
	NullObject        ErrorKind = "null_object"
	InvalidIdentity   ErrorKind = "invalid_identity"
	InvalidEphemeral  ErrorKind = "invalid_ephemeral"
)

// An Error is any failure but a consistency error.
type Error struct {
	Kind         ErrorKind
	ResourceType string
	Attribute    string
	// Text is the start of the message, on one line.
	Text string

	// class is set if the error has one, so that the report has it as a finding or a mention too.
	class Class
}

const (
	maxErrors    = 50
	maxErrorText = 1000
)

// wrapper matches the errors with which other tools pass on Terraform's failure.
var wrapper = regexp.MustCompile(`(?i)\bexit(ed)?\b.{0,30}\d|non-?zero|errors?(\(s\))? occurred|^error (running|applying|refreshing) (\w+ ){0,2}(plan|apply|state)\b|` +
	`^(the )?(\w+ ){0,2}(apply|plan|operation|command|script|process|job|step|task|run|deploy|deployment) (has )?(failed|errored)|^(failed to (run|execute)|invoking) `)

// otherErrors returns the lines that start an error which the scanner does not list.
func otherErrors(lines []string) []Error {
	var list []Error
	for i, line := range lines {
		first, ok := strings.CutPrefix(line, "Error: ")
		if !ok || len(list) == maxErrors {
			continue
		}
		first = head(first, maxErrorText)
		text := first
		for _, next := range lines[i+1:] {
			if len(text) >= maxErrorText || strings.HasPrefix(next, "Error: ") || isFence(next) {
				break
			}
			text += " " + head(next, maxErrorText)
		}
		// The start of the next line counts too, in case the summary was rewrapped.
		p, _, _ := nextPhrase(head(text, len(first)+40))
		e := Error{Kind: PlainError, Text: clip(text)}
		switch {
		case p != nil && (p.readBlock == nil || p.kind != ""), wrapper.MatchString(first):
			continue
		case p != nil && p.role == summary:
			e.class = p.class
		case crashSummary.MatchString(first):
			e.class = Crash
		}
		list = append(list, e)
	}
	return list
}

var (
	typeInAddress = regexp.MustCompile(`(?:\bfor|^ ?with) (\S+)`)
	mismatchedKey = regexp.MustCompile(`(?:attribute mismatch|extra attributes): ([^\s,]+)`)
	flatIndex     = regexp.MustCompile(`\.(?:~?\d+|[#%])(\.|$)`)
)

// relativeError reads the error whose summary is m.
func relativeError(m mark) Error {
	detail := head(m.after, maxErrorText)
	e := Error{Kind: m.kind, Text: clip(m.spelled + detail), class: m.class}
	if m.kind != DiffMismatch {
		if found := typeInAddress.FindStringSubmatch(detail); found != nil {
			_, e.ResourceType, _ = splitAddress(found[1])
		}
		return e
	}
	before := strings.TrimRight(tail(m.before, maxAddress), ": ")
	_, e.ResourceType, _ = splitAddress(before[strings.LastIndexByte(before, ' ')+1:])
	if found := mismatchedKey.FindStringSubmatch(detail); found != nil {
		e.Attribute = clip(flatIndex.ReplaceAllString(found[1], "$1"))
	}
	return e
}

func clip(text string) string {
	return strings.ToValidUTF8(strings.TrimSpace(head(text, maxErrorText)), "")
}
