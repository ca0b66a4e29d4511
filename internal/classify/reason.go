package classify

import "fmt"

// A Reason is one step on the way to a decision, in words for a maintainer.
type Reason struct {
	Kind ReasonKind
	Text string
}

func (r Reason) String() string { return r.Text }

// A ReasonKind is what a reason is about.
type ReasonKind uint8

// The kinds of reason.
const (
	AboutReport    ReasonKind = iota
	AboutSignature            // it lists the conditions of a match or a near miss
	AboutFix                  // the bug's fix, and the reporter's version
)

// Why returns the text of each reason.
func (d *Decision) Why() []string {
	texts := make([]string, len(d.Reasons))
	for i, r := range d.Reasons {
		texts[i] = r.Text
	}
	return texts
}

func (d *Decision) note(kind ReasonKind, format string, args ...any) {
	d.Reasons = append(d.Reasons, Reason{kind, fmt.Sprintf(format, args...)})
}

func (d *Decision) because(format string, args ...any) { d.note(AboutReport, format, args...) }
