package explain

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/advice/firstaid"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain/diagnosis"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/report/value"
)

// Text returns a decision as it is shown in a terminal.
func Text(d *classify.Decision, a advice.Advice) string {
	var p page
	p.row("Verdict", Headline(d))
	if s := d.Bug.Signature; s != nil {
		p.row("Bug", s.Title+" ("+s.Canonical.String()+")")
	}
	p.row("Versions", cmp.Or(d.Report.VersionsWithRules(), "not stated"))
	p.row("Last good", d.Report.WorkedIn())
	p.row("Labels", cmp.Or(Join(a.Labels), "none"))
	p.row("Why", Summary(d))

	for _, f := range d.Report.Findings {
		p.finding(f)
	}
	for _, e := range d.Report.Errors {
		p.WriteString("\n")
		p.row("Other", Shorten(e.Text))
		if e.Kind != report.PlainError {
			p.row("  kind", strings.TrimSpace(string(e.Kind)+" "+strings.Trim(e.ResourceType+"."+e.Attribute, ".")))
		}
	}
	p.section("In detail", d.Why())
	p.section("Suggestions", SuggestionLines(d.Suggestions()))
	p.section("First aid", firstAid(d))
	if a.Comment != "" {
		p.WriteString("\nComment\n" + Quote(a.Comment))
	}
	return p.String()
}

// firstAid returns a decision's steps as numbered lines, with the caution that ends them.
func firstAid(d *classify.Decision) (lines []string) {
	for i, step := range firstaid.For(d.Report) {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, strings.ReplaceAll(step.Text, "**", "")))
	}
	if len(lines) > 0 {
		lines = append(lines, firstaid.PlanFirst)
	}
	return lines
}

// Suggested says in one sentence what is suggested, and why.
func Suggested(s learn.Suggestion) string {
	if s.Kind == learn.SuggestsDuplicate {
		return fmt.Sprintf("Perhaps the same bug as #%d: %s.", s.Issue, s.Reason.Describe())
	}
	if s.Pull != 0 {
		return fmt.Sprintf("Perhaps fixed in %s: %s, by #%d.", s.Versions, s.Reason.Describe(), s.Pull)
	}
	if s.Kind == learn.SuggestsFix {
		return fmt.Sprintf("Perhaps fixed in %s: %s.", s.Versions, s.Reason.Describe())
	}
	return fmt.Sprintf("Perhaps a workaround: %s.", s.Reason.Describe())
}

// SuggestionLines returns each suggestion with its evidence and its command, as lines of text.
func SuggestionLines(suggestions []learn.Suggestion) (lines []string) {
	for _, s := range suggestions {
		lines = append(lines, Suggested(s), "  evidence:  "+s.Evidence, "  to accept: "+s.Command())
	}
	return lines
}

// Answer returns the answer to "/dejaplan explain", given why the issue does not show its advice, if
// that is so. Its suggestions are set as code, since a link from the bot would vouch for them.
func Answer(d *classify.Decision, heldBecause string) string {
	answer := Markdown(d)
	if heldBecause != "" {
		answer += "\n\nSome of my advice is not posted, because " + heldBecause + "."
	}
	if lines := SuggestionLines(d.Suggestions()); len(lines) > 0 {
		answer += "\n\nSuggestions, which no maintainer has checked:\n\n```text\n" + strings.Join(lines, "\n") + "\n```"
	}
	return answer
}

// Headline gives the verdict, the signature and the original in a few words.
func Headline(d *classify.Decision) string {
	line := string(d.Verdict)
	if s := d.Signature(); s != nil {
		line += ": " + s.ID
	}
	if d.DuplicateOf != nil {
		line += fmt.Sprintf(", repeats #%d", d.DuplicateOf.Number)
	}
	return line
}

// Visible returns a comment without the markup that a reader on GitHub would not see.
func Visible(comment string) string {
	return strings.NewReplacer(advice.Marker+"\n", "", advice.NoticeMarker+"\n", "", "<sub>", "", "</sub>", "", foldStart, "", foldEnd, "").Replace(comment)
}

// Quote returns what is visible of a comment, set off by a bar.
func Quote(comment string) string {
	var b strings.Builder
	for line := range strings.Lines(Visible(comment)) {
		b.WriteString(strings.TrimRight("  | "+Printable(strings.TrimSuffix(line, "\n")), " ") + "\n")
	}
	return b.String()
}

// Join lists names with commas.
func Join[T ~string](names []T) string {
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = string(name)
	}
	return strings.Join(list, ", ")
}

// Printable replaces the characters with which a stranger's text could take
// control of a terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

type page struct{ strings.Builder }

func (p *page) row(name, text string) {
	if text != "" {
		fmt.Fprintf(p, "%-11s %s\n", name, Printable(text))
	}
}

// section writes some rows under one name, after a blank line.
func (p *page) section(name string, texts []string) {
	if len(texts) > 0 {
		p.WriteString("\n")
	}
	for _, text := range texts {
		p.row(name, text)
		name = ""
	}
}

func (p *page) finding(f report.Finding) {
	p.WriteString("\n")
	subject := strings.Trim(f.ResourceType+"."+f.Attribute, ".")
	p.row("Diagnostic", strings.TrimSpace(subject+" "+f.Complaint()+" "+f.FromTo))
	p.row("  key", f.Key)
	p.row("  class", string(f.Class))
	p.row("  provider", f.Provider)
	p.row("  Go type", f.GoType)
	if f.Crash != nil {
		p.crash(f.Crash)
	}
	was, now := "  was", "  now"
	if f.Class.Info().AgainstConfig {
		was, now = "  config", "  planned"
	}
	p.value(was, f.Was)
	p.value(now, f.Now)
	p.row("  relation", string(f.Relation))
	found := diagnosis.For(f)
	p.row("  cause", found.Cause)
	p.row("  remedy", found.Remedy)
}

func (p *page) crash(crash *report.Panic) {
	p.row("  panic", Shorten(crash.Message))
	for _, f := range crash.WorthShowing(crash.Top()) {
		p.row("  frame", strings.TrimSpace(f.Function+" "+f.Location()))
	}
}

func (p *page) value(name string, v value.Value) {
	if v.Kind != value.Absent {
		p.row(name, Shorten(v.String()))
	}
}

// Shorten cuts a text that is too long to show.
func Shorten(s string) string {
	const width = 200
	if len(s) <= width {
		return s
	}
	return strings.ToValidUTF8(s[:width], "") + "…"
}
