package report

import (
	"strings"

	"github.com/dejaplan/dejaplan/internal/report/value"
)

// readTitle reads a title. Reporters often copy only the end of an error into it, as in
// ".rule: block count changed from 0 to 1". Most violations occur in two classes, which call
// for different advice, so such a title mentions an error and does not show one.
func readTitle(title string) *part {
	p := readPart(title, "")
	if !p.found.named && hasViolation(head(p.text, maxAddress)) {
		p.found.classless = true
	}
	return p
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
