package advice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice/firstaid"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/report"
)

// FirstAid is what a comment says from the error alone. All but WarnsOfOrphans needs the setting first_aid.
type FirstAid struct {
	Steps []firstaid.Step
	// AskForText is set for a report that names the error and does not show it, or shows a dead plugin
	// and no trace. AskForVersion is set for one that does not give the provider's version.
	AskForText, AskForVersion bool
	// WarnsOfOrphans is set if objects may exist that are not in the state. Each retry makes more, so that is worth a comment by itself.
	WarnsOfOrphans bool
}

func (f FirstAid) empty() bool {
	return len(f.Steps) == 0 && !f.AskForText && !f.AskForVersion && !f.WarnsOfOrphans
}

func firstAidFor(d *classify.Decision, o Options) (f FirstAid) {
	// After "/dejaplan wrong", the bot has been told that it is not helping here.
	if d.Issue.Correction.Wrong {
		return f
	}
	f.WarnsOfOrphans = len(d.Report.Findings) > 0 && firstaid.MayHaveOrphans(d.Report)
	if !o.FirstAid {
		return f
	}
	f.AskForText = d.Report.Unshown != "" && d.Match == nil && d.DuplicateOf == nil && !d.IsMainThread
	// If the advice for a known bug depends on the version, it asks already.
	f.AskForVersion = (len(d.Report.Findings) > 0 || f.AskForText) && !d.NeedsVersion() && !givesProviderVersion(d)

	if replacesFirstAid(d) {
		return f
	}
	f.Steps = slices.DeleteFunc(firstaid.For(d.Report), func(s firstaid.Step) bool { return s.ID == firstaid.Pin && d.Verdict == classify.Fixed })
	return f
}

// givesProviderVersion reports whether a report has the version of a provider that its
// errors blame or, if they name none, of any provider. The tracker's own provider counts
// too, since that is the one that a reporter there takes "the provider" to mean.
func givesProviderVersion(d *classify.Decision) bool {
	own, findings := report.ProviderOf(d.Issue.Repo), d.Report.Findings
	for name, stated := range d.Report.Versions.Providers {
		family := report.Family(name)
		blamed := len(findings) == 0 || slices.ContainsFunc(findings, func(f report.Finding) bool {
			return f.ProviderName() == "" || report.Family(f.ProviderName()) == family
		})
		if stated.Version != "" && (blamed || family == report.Family(own)) {
			return true
		}
	}
	return false
}

// whatWentWrong is the sentence that opens a comment which has only first aid.
func whatWentWrong(r report.Report) string {
	findings := firstaid.ByUrgency(r)
	if len(findings) == 0 {
		return ""
	}
	first := findings[0]
	if first.Crash != nil && first.ResourceType == "" {
		return "The provider crashed."
	}
	subject := "the resource"
	if first.ResourceType != "" {
		subject = "`" + first.ResourceType + "`"
	}
	if name := first.TopAttribute(); name != "" {
		subject = "`" + name + "` of " + subject
	}
	happened := first.Class.Info().Happened
	if first.Vanished() {
		happened = report.ObjectVanished
	}
	return strings.Replace(happened, "<subject>", subject, 1)
}

// warnings returns those that every comment carries after an error in a create, whatever the
// settings. The steps may have them already, as their first.
func warnings(r report.Report, f FirstAid) string {
	var texts []string
	for _, w := range firstaid.Warnings(r) {
		if !slices.Contains(f.Steps, w) {
			texts = append(texts, w.Text)
		}
	}
	if len(texts) > 0 && len(f.Steps) == 0 { // Steps end with the same caution.
		texts = append(texts, firstaid.PlanFirst)
	}
	return strings.Join(texts, " ")
}

// steps returns the paragraphs that give the steps.
func steps(r report.Report, f FirstAid) []string {
	if len(f.Steps) == 0 {
		return nil
	}
	intro := "Meanwhile, you can try the following. It is general advice for this kind of error, not a diagnosis."
	if len(f.Steps) > 1 && len(firstaid.ByUrgency(r)) > 1 {
		intro += " Your log has several errors, and the steps may be for different ones."
	}
	list := make([]string, len(f.Steps))
	for i, step := range f.Steps {
		list[i] = fmt.Sprintf("%d. %s", i+1, step.Text)
	}
	if len(list) == 1 {
		list[0] = f.Steps[0].Text
	}
	return []string{intro, strings.Join(list, "\n"), firstaid.PlanFirst}
}

// questions asks for what the report lacks.
func questions(r report.Report, f FirstAid) string {
	var asks []string
	if f.AskForText && r.Unshown == report.Crashed {
		asks = append(asks, firstaid.AskForTrace(r))
	} else if f.AskForText {
		asks = append(asks, "**Could you paste the error here as text,** from `Error:` to its end, with any secrets taken out? "+
			"I cannot read screenshots, gists or attachments, and the text often shows a way past the problem.")
	}
	if f.AskForVersion {
		asks = append(asks, fmt.Sprintf("**Which version of the provider are you on, exactly?** `%s version` shows it.", firstaid.Program(r)))
	}
	return strings.Join(asks, "\n\n")
}
