package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
)

// Summary gives a decision's reasons in up to three plain sentences: what the issue shows,
// which bug that is, and whether the reporter has its fix. [classify.Decision.Why] has the detail.
func Summary(d *classify.Decision) string {
	sentences := []string{whatItShows(d), whichBug(d), whetherFixed(d)}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

func whatItShows(d *classify.Decision) string {
	first, shown := d.FirstError()
	if d.Match != nil && d.Match.Finding != nil {
		first, shown = *d.Match.Finding, d.Match.Finding.Class != ""
	}
	switch {
	case shown && d.Unexplained:
		return "Besides another error, the issue shows " + first.Phrase("") + "."
	case shown:
		return "The issue shows " + first.Phrase("") + "."
	case d.Match != nil:
		return ""
	case len(d.Report.Off) > 0:
		return "The issue's error is not answered, since " + d.Report.Off[0].IsOff() + "."
	case d.Report.Mentioned:
		return "The issue names an error, but does not show its text or its stack trace."
	}
	return "The issue shows no error of a kind that Dejaplan answers."
}

func whichBug(d *classify.Decision) string {
	said, known, original := d.Issue.Correction, d.Signature(), d.DuplicateOf
	switch {
	case original != nil && said.ByAuthor:
		return fmt.Sprintf("Its author says that it is the same bug as #%d.", original.Number)
	case original != nil && said.DuplicateOf != 0:
		return fmt.Sprintf("A maintainer has linked it to the bug in #%d.", original.Number)
	case known != nil && said.Signature != "":
		return fmt.Sprintf("A maintainer says that it is the known bug “%s”.", known.Title)
	case known != nil && original != nil:
		return fmt.Sprintf("It matches the known bug “%s”, and is linked to #%d.", known.Title, original.Number)
	case known != nil:
		return fmt.Sprintf("It matches the known bug “%s”.", known.Title)
	case said.Wrong:
		return "Someone has said that Dejaplan was wrong about it, so it is not matched or linked."
	case d.IsMainThread:
		return "It is the issue in which a known bug is tracked."
	case original != nil:
		return fmt.Sprintf("Its error is so like that of #%d that they are probably one bug.", original.Number)
	case d.Bug.Original != d.Issue.Number:
		return fmt.Sprintf("It looks like the bug in #%d.", d.Bug.Original)
	case len(d.Similar) > 0:
		return "It is somewhat like " + advice.References(d.Similar) + ", but not enough for a link."
	case !d.Verdict.IsReport():
		return ""
	case d.Issue.Number == 0:
		return "It is matched to no known bug."
	}
	return "It is matched to no known bug, and linked to no earlier report."
}

func whetherFixed(d *classify.Decision) string {
	component, versions := d.Bug.Fix.First()
	switch {
	case !d.Verdict.IsReport():
		return ""
	case d.Bug.Fix == nil:
		return "No fix is known."
	case len(versions) == 0:
		return "A fix is merged, and is in no release yet."
	}
	fix, _ := d.DecidingFix()
	if len(fix.Versions) > 0 {
		component, versions = fix.Component, fix.Versions
	}
	fixed := "It is fixed in "
	if d.Bug.Fix.Unconfirmed {
		fixed = "It may be fixed in "
	}
	fixed += map[catalog.Component]string{catalog.Terraform: "Terraform ", catalog.OpenTofu: "OpenTofu "}[component] + versions.String()
	return fixed + standing(d.Verdict, fix)
}

// standing ends the sentence about a fix with where the reporter stands.
func standing(verdict classify.Verdict, fix classify.Fix) string {
	switch {
	case verdict == classify.Regression:
		return fmt.Sprintf(", so on the reporter's %s it may be a regression.", fix.Stated)
	case fix.Standing == classify.Lacks:
		return fmt.Sprintf(", and the reporter is on %s.", fix.Stated)
	case fix.Standing == classify.Predates:
		return fmt.Sprintf(", which came out after the reporter's %s.", fix.Stated)
	case fix.Standing == classify.Unsettled:
		return ", and the report does not tell whether its version has that fix."
	}
	return "."
}

var (
	markup  = regexp.MustCompile("[\\\\*<\\[`~]")
	mention = regexp.MustCompile(`[#@][\w-]+`)
)

// Markdown returns a decision's reasons as they are shown on GitHub: the summary, and the detail folded
// away. Numbers and names are set as code, so that none becomes a link or a mention.
func Markdown(d *classify.Decision) string {
	summary := mention.ReplaceAllString(markup.ReplaceAllString(Summary(d), `\$0`), "`$0`")
	detail := strings.ReplaceAll(strings.Join(d.Why(), "\n- "), "; ", ";\n  ")
	if worked := d.Report.WorkedIn(); worked != "" {
		detail += "\n- " + worked
	}
	return summary + "\n\n" + foldStart + "```text\n" + Headline(d) + "\n- " + detail + "\n```" + foldEnd
}

const (
	foldStart = "<details><summary>The detail</summary>\n\n"
	foldEnd   = "\n\n</details>"
)
