package advice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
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
	// The opening is followed by what the fix means for this reporter, and thread says where to go for news.
	var opening, thread string
	fix, remedy := upgrade(d), workarounds(d)
	switch s := d.Signature(); {
	case d.IsMainThread && f.empty():
		return ""
	case d.IsMainThread:
		opening, fix = whatWentWrong(d.Report), ""
		remedy = paragraphsFor(d, nil, d.Bug.Workaround)
	case d.Verdict == classify.Regression:
		opening, thread = recognised(d), original(d)
		fix, remedy = regression(d), forRegression(d)
	case d.DuplicateOf == nil && d.Verdict != classify.Fixed && f.empty() && (s == nil || onlyAGuess(d)):
		return "" // A guess, or what its own thread says already, is not worth a notification.
	case s != nil:
		opening, thread = recognised(d), original(d)
	case linkedByCommand(d):
		opening = original(d)
	case d.DuplicateOf != nil:
		opening, thread = repeats(d), follow(d, d.DuplicateOf)
	default:
		opening = whatWentWrong(d.Report)
	}
	paragraphs := slices.Concat(
		// The warning comes before anything that ends in an apply.
		[]string{strings.TrimSpace("Thanks for the report. " + opening), fix, warnings(d.Report, f)},
		remedy,
		steps(d.Report, f),
		[]string{thread, similar(d), questions(d.Report, f)},
	)
	if d.Unexplained && !d.IsMainThread {
		paragraphs = append(paragraphs, "Your report also shows another error that this bug does not explain, so it still needs a look of its own.")
	}
	paragraphs = slices.DeleteFunc(append(paragraphs, footer), func(p string) bool { return p == "" })
	return Marker + "\n" + strings.Join(paragraphs, "\n\n")
}

// onlyAGuess reports whether the signature is unconfirmed, and nothing is known that would help.
func onlyAGuess(d *classify.Decision) bool {
	return d.Signature().Unconfirmed && len(workarounds(d)) == 0 && d.Bug.Fix == nil
}

// linkedByCommand reports whether the issue's link is a maintainer's, or its author's.
func linkedByCommand(d *classify.Decision) bool {
	return d.DuplicateOf != nil && d.Issue.Correction.DuplicateOf != 0
}

// recognised names the bug and its main thread.
func recognised(d *classify.Decision) string {
	s := d.Signature()
	if s == nil {
		return fmt.Sprintf("This looks like the return of an earlier bug (#%d).", d.Bug.LearnedFrom)
	}
	verb, bug := "is", "a known bug"
	if s.Unconfirmed || d.Verdict == classify.Regression {
		verb = "looks like"
	}
	thread := fmt.Sprintf("#%d", s.Canonical.Number)
	if d.MainThread == nil {
		bug = "a known upstream bug"
		thread = fmt.Sprintf("[%s](%s)", s.Canonical, catalog.WithoutMention(s.ThreadURL(d.Issue.Host)))
	}
	if d.Verdict == classify.Regression {
		bug = "the return of an earlier bug"
	}
	thread = " (" + thread + ")"
	if d.MainThread != nil && d.MainThread.Gone {
		thread = ""
	}
	return fmt.Sprintf("This %s %s: **%s**%s.", verb, bug, escape(s.Title), thread)
}

// similar names the earlier issues that are worth a look. It is never the reason for a comment.
func similar(d *classify.Decision) string {
	if len(d.Similar) == 0 {
		return ""
	}
	related := References(d.Similar) + " may be related."
	if said := d.Issue.Correction; d.IsMainThread || said != (classify.Correction{}) || d.Issue.Confirmed != 0 {
		return related // Someone has said what the issue is.
	}
	how := fmt.Sprintf(" If yours is the same problem, comment `/dejaplan duplicate #%d`", d.Similar[0])
	if len(d.Similar) > 1 {
		how += ", with that issue's number"
	}
	return related + how + "."
}

// References names some issues, as in "#3, #5 and #8".
func References(numbers []int) string {
	names := make([]string, len(numbers))
	for i, number := range numbers {
		names[i] = fmt.Sprint("#", number)
	}
	return english.WordSeries(names, "and")
}

var markup = regexp.MustCompile("[\\\\*<\\[`]")

// escape keeps a title's globs and brackets from being read as Markdown.
func escape(title string) string { return markup.ReplaceAllString(title, `\$0`) }

// original says which issue this one repeats, if the opening does not, and which thread to follow.
func original(d *classify.Decision) string {
	link := d.DuplicateOf
	linker := "A maintainer has"
	if d.Issue.Correction.ByAuthor {
		linker = "You have"
	}
	var says string
	switch {
	case linkedByCommand(d) && link.Number != d.Issue.Correction.DuplicateOf:
		says = fmt.Sprintf("%s linked it to #%d, which repeats #%d.", linker, d.Issue.Correction.DuplicateOf, link.Number)
	case linkedByCommand(d):
		says = fmt.Sprintf("%s linked it to #%d.", linker, link.Number)
	case link != nil && d.Verdict == classify.Regression:
		return fmt.Sprintf("#%d was the first to report it since the fix. %s", link.Number, whereToGo(link))
	case link != nil && link.Number != d.MainThreadNumber():
		says = fmt.Sprintf("It looks like the same problem as #%d.", link.Number)
	case d.MainThread == nil || d.MainThread.Gone || d.Unexplained && link == nil:
		return ""
	default:
		link = d.MainThread
	}
	return strings.TrimSpace(says + " " + follow(d, link))
}

// follow says where to go for news, unless the bug is already fixed.
func follow(d *classify.Decision, t *classify.Thread) string {
	if d.Bug.Fix != nil {
		return ""
	}
	return whereToGo(t)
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

// repeats describes an uncatalogued duplicate.
func repeats(d *classify.Decision) string {
	first, _ := d.FirstError()
	return fmt.Sprintf("It shows %s, and looks like the same problem as #%d.", first.Phrase("`"), d.DuplicateOf.Number)
}
