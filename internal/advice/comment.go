package advice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/report"
)

// Marker starts every comment. It is how the bot finds its own comment again,
// so it must never change.
const Marker = "<!-- dejaplan -->"

// Retraction replaces a comment that no longer applies.
const Retraction = Marker + "\nAn earlier note here no longer applies to this report. Please disregard it."

const footer = "<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can " +
	"comment `/dejaplan wrong`, and it will be taken back.</sub>"

// No sentence here may read "duplicate of #N": GitHub takes that as an order
// to mark the issue.
func comment(d *classify.Decision, f FirstAid) string {
	// The warning comes before anything that ends in an apply.
	var opening, remedy, thread []string
	switch s := d.Signature(); {
	case d.IsMainThread:
		return ""
	case s == nil && d.DuplicateOf == nil:
		if f.empty() {
			return ""
		}
		opening = []string{whatWentWrong(d.Report)}
	case s == nil && told(d):
		opening = []string{original(d)}
	case s == nil:
		opening, thread = []string{repeats(d)}, []string{whereToGo(d.DuplicateOf)}
	case s.Unconfirmed && len(workarounds(d)) == 0 && len(s.FixedIn) == 0 && f.empty():
		return "" // A guess with no advice is not worth a notification.
	case d.Verdict == classify.Regression:
		opening, thread = []string{recognised(d), regression(d)}, []string{original(d)}
	default:
		opening, remedy, thread = []string{recognised(d), upgrade(d)}, []string{workaround(d)}, []string{original(d)}
	}
	opening[0] = strings.TrimSpace("Thanks for the report. " + opening[0])
	paragraphs := slices.Concat(opening, []string{taintWarning(d.Report, f)}, remedy, steps(d.Report, f), thread, []string{similar(d), questions(d.Report, f)})
	if d.Unexplained {
		paragraphs = append(paragraphs, "Your report also shows another error that this bug does not explain, so it still needs a look of its own.")
	}
	paragraphs = slices.DeleteFunc(append(paragraphs, footer), func(p string) bool { return p == "" })
	return Marker + "\n" + strings.Join(paragraphs, "\n\n")
}

// told reports whether the issue's link is a maintainer's.
func told(d *classify.Decision) bool {
	return d.DuplicateOf != nil && d.Issue.Correction.DuplicateOf != 0
}

// recognised names the bug and its main thread.
func recognised(d *classify.Decision) string {
	s := d.Signature()
	verb, bug := "is", "a known bug"
	if s.Unconfirmed || d.Verdict == classify.Regression {
		verb = "looks like"
	}
	thread := fmt.Sprintf("#%d", s.Canonical.Number)
	if d.MainThread == nil {
		bug = "a known upstream bug"
		// By way of this host, the link leaves no mention on the upstream thread.
		thread = fmt.Sprintf("[%s](https://redirect.github.com/%s/issues/%d)", s.Canonical, s.Canonical.Repo, s.Canonical.Number)
	}
	if d.Verdict == classify.Regression {
		bug = "the return of an earlier bug"
	}
	if thread = " (" + thread + ")"; d.MainThread != nil && d.MainThread.Gone {
		thread = ""
	}
	return fmt.Sprintf("This %s %s: **%s**%s.", verb, bug, escape(s.Title), thread)
}

// similar names the earlier issues that are worth a look. It is never the reason for a comment.
func similar(d *classify.Decision) string {
	if len(d.Similar) == 0 {
		return ""
	}
	names := make([]string, len(d.Similar))
	for i, number := range d.Similar {
		names[i] = fmt.Sprint("#", number)
	}
	return english.WordSeries(names, "and") + " may be related."
}

var markup = regexp.MustCompile("[\\\\*<\\[`]")

// escape keeps a title's globs and brackets from being read as Markdown.
func escape(title string) string { return markup.ReplaceAllString(title, `\$0`) }

func workarounds(d *classify.Decision) []string {
	var list []string
	for _, a := range d.Signature().Advice {
		if !slices.ContainsFunc(a.Config, func(feature string) bool { return !d.Report.Config.Has(feature) }) {
			list = append(list, a.Text)
		}
	}
	if general := d.Signature().Workaround; general != "" {
		list = append(list, general)
	}
	return list
}

func workaround(d *classify.Decision) string {
	list := workarounds(d)
	if len(list) == 0 {
		return ""
	}
	return "**Workaround**\n\n" + strings.Join(list, "\n\n")
}

// original says which thread to follow, unless the bug is already fixed.
func original(d *classify.Decision) string {
	switch {
	case told(d) && d.DuplicateOf.Number != d.Issue.Correction.DuplicateOf:
		return fmt.Sprintf("A maintainer has linked it to #%d, which repeats #%d. %s", d.Issue.Correction.DuplicateOf, d.DuplicateOf.Number, whereToGo(d.DuplicateOf))
	case told(d):
		return fmt.Sprintf("A maintainer has linked it to #%d. %s", d.DuplicateOf.Number, whereToGo(d.DuplicateOf))
	case d.Verdict == classify.Regression && d.DuplicateOf != nil:
		return fmt.Sprintf("#%d was the first to report it since the fix. %s", d.DuplicateOf.Number, whereToGo(d.DuplicateOf))
	case len(d.Signature().FixedIn) > 0 || d.MainThread == nil || d.MainThread.Gone || d.Unexplained:
		return ""
	}
	return whereToGo(d.MainThread)
}

// whereToGo never sends people to comment where nobody would read it.
func whereToGo(t *classify.Thread) string {
	switch {
	case t.Closed():
		return fmt.Sprintf("#%d is closed, so please keep any new details here.", t.Number)
	case t.Locked:
		return fmt.Sprintf("#%d is locked, so please keep any new details here.", t.Number)
	}
	return fmt.Sprintf("You can subscribe to #%d for news, and add anything there that it does not cover yet.", t.Number)
}

var classNames = map[report.Class]string{
	report.InconsistentFinalPlan: "an inconsistent final plan",
	report.InconsistentResult:    "an inconsistent result after apply",
	report.InvalidPlan:           "an invalid plan",
	report.InvalidResult:         "an invalid result after apply",
}

// repeats describes an uncatalogued duplicate.
func repeats(d *classify.Decision) string {
	first := d.Report.Diagnostics[max(slices.IndexFunc(d.Report.Diagnostics, func(x report.Diagnostic) bool { return !x.FollowOn }), 0)]
	what := classNames[first.Class]
	if name := first.TopAttribute(); name != "" {
		what += " for `" + name + "`"
	}
	if first.ResourceType != "" {
		what += " on `" + first.ResourceType + "`"
	}
	return fmt.Sprintf("It shows %s, and looks like the same problem as #%d.", what, d.DuplicateOf.Number)
}
