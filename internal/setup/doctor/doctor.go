// Package doctor checks an installation of the bot, and says how to mend it. It
// changes nothing, and does not need the service to be running.
package doctor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/explain"
)

// A Grade is how a check came out.
type Grade string

// The grades.
const (
	OK      Grade = "ok"
	Warning Grade = "warn"
	Failed  Grade = "FAIL"
)

// A Finding is the result of one check.
type Finding struct {
	Grade   Grade
	Subject string
	Says    string
	// Mend is what to do about it.
	Mend string
}

// A Report is the findings so far, in order. Each of its checks adds to it.
type Report struct{ Findings []Finding }

func (r *Report) ok(subject, format string, args ...any) {
	r.Findings = append(r.Findings, Finding{OK, subject, fmt.Sprintf(format, args...), ""})
}

func (r *Report) warn(subject, says, mend string) {
	r.Findings = append(r.Findings, Finding{Warning, subject, says, mend})
}

// Fail adds a failure.
func (r *Report) Fail(subject, says, mend string) {
	r.Findings = append(r.Findings, Finding{Failed, subject, says, mend})
}

// Healthy reports whether nothing has failed.
func (r *Report) Healthy() bool {
	return !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Grade == Failed })
}

func (r *Report) String() string {
	var b strings.Builder
	for _, f := range r.Findings {
		lines := strings.Split(f.Says, "\n")
		if f.Mend != "" {
			lines = append(lines, "To fix it: "+f.Mend)
		}
		for _, line := range lines {
			fmt.Fprintf(&b, "%-4s  %-11s  %s\n", f.Grade, f.Subject, explain.Printable(strings.TrimSpace(line)))
			f.Grade, f.Subject = "", ""
		}
	}
	return b.String()
}
