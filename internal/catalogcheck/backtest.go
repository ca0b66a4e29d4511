package catalogcheck

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/report"
)

// An effect is what a change of catalog does to one issue. It reads as a heading.
type effect string

const (
	contradicts    effect = "Contradicts a correction"
	gains          effect = "Gains a match"
	loses          effect = "Loses its match"
	moves          effect = "Moves to another signature"
	changesVerdict effect = "Changes verdict"
)

// A Backtest compares what two catalogs make of issues.
type Backtest struct {
	Before, After *catalog.Catalog

	tried   int
	effects map[effect][]string
}

// Changed returns the signatures that are new or edited.
func (b *Backtest) Changed() []*catalog.Signature { return missingFrom(b.Before, b.After) }

func missingFrom(old, c *catalog.Catalog) []*catalog.Signature {
	return slices.DeleteFunc(c.Signatures(), func(s *catalog.Signature) bool {
		was := old.Signature(s.ID)
		return was != nil && was.File.Source == s.File.Source
	})
}

// ReachesUnrelated reports whether the change can match an issue that shows no
// diagnostic. If not, such issues need not be tried.
func (b *Backtest) ReachesUnrelated() bool {
	return slices.ContainsFunc(slices.Concat(b.Changed(), missingFrom(b.After, b.Before)), func(s *catalog.Signature) bool {
		return slices.ContainsFunc(s.Match, func(p catalog.Pattern) bool { return p.Text != nil })
	})
}

// Try compares the catalogs on one issue. Each
// speaks for itself, so that it shows when the new one repeats a mistake that a
// person had to correct.
func (b *Backtest) Try(issue classify.Issue, r report.Report) {
	b.tried++
	told := issue.Correction
	issue.Correction = classify.Correction{}
	before, after := classify.Match(b.Before, issue, r), classify.Match(b.After, issue, r)

	var kind effect
	switch was, now := id(before), id(after); {
	case was == now && before.Verdict == after.Verdict:
		return
	case was == now:
		kind = changesVerdict
	case (told.Wrong || told.Signature != "") && (now != "" && now != told.Signature || was != "" && was == told.Signature):
		kind = contradicts
	case was == "":
		kind = gains
	case now == "":
		kind = loses
	default:
		kind = moves
	}
	if b.effects == nil {
		b.effects = map[effect][]string{}
	}
	b.effects[kind] = append(b.effects[kind], fmt.Sprintf("%s#%d: %s → %s", issue.Repo, issue.Number, outcome(before), outcome(after)))
}

func id(d *classify.Decision) string {
	if s := d.Signature(); s != nil {
		return s.ID
	}
	return ""
}

func outcome(d *classify.Decision) string {
	if d.Signature() == nil {
		return string(d.Verdict)
	}
	return fmt.Sprintf("%s (`%s`)", d.Verdict, id(d))
}

// Headline counts the issues that the change affects.
func (b *Backtest) Headline() string {
	affected := 0
	for _, issues := range b.effects {
		affected += len(issues)
	}
	headline := fmt.Sprintf("It affects %d of %d stored reports", affected, b.tried)
	if n := len(b.effects[contradicts]); n > 0 {
		headline += fmt.Sprintf(", %d against a correction", n)
	}
	return headline
}

// These keep the Markdown inside what GitHub takes for a check.
const (
	maxListed   = 30
	maxPreviews = 20_000
)

// Markdown lists the affected issues, and shows the comment of each changed
// signature on its first example. It holds none of any issue's text.
func (b *Backtest) Markdown() string {
	var page strings.Builder
	for _, kind := range []effect{contradicts, gains, loses, moves, changesVerdict} {
		issues := b.effects[kind]
		if len(issues) == 0 {
			continue
		}
		fmt.Fprintf(&page, "### %s (%d)\n\n- %s\n", kind, len(issues), strings.Join(issues[:min(len(issues), maxListed)], "\n- "))
		if len(issues) > maxListed {
			fmt.Fprintf(&page, "- and %d more\n", len(issues)-maxListed)
		}
		page.WriteString("\n")
	}
	room := maxPreviews
	for _, s := range b.Changed() {
		text := fmt.Sprintf("### What reporters of `%s` will see\n\n%s\n\n", s.ID, preview(b.After, s))
		if room -= len(text); room < 0 {
			page.WriteString("There is no room here for more comments; `bot classify --catalog` shows any of them.\n")
			break
		}
		page.WriteString(text)
	}
	return page.String()
}

func preview(c *catalog.Catalog, s *catalog.Signature) string {
	example := s.Examples[slices.IndexFunc(s.Examples, func(e catalog.Example) bool { return e.Matches })]
	d := classify.Match(c, classify.Issue{Repo: s.Canonical.Repo}, report.Parse(report.Source{Repo: s.Canonical.Repo, Body: example.Text}))
	d.Link(nil)
	a := advice.For(d)
	labels := "No labels"
	if len(a.Labels) > 0 {
		labels = "Labels: " + explain.Join(a.Labels)
	}
	if a.Comment == "" {
		return labels + ". No comment: the signature is muted, or is unconfirmed and gives no workaround or fix."
	}
	return labels + "\n\n> " + strings.ReplaceAll(strings.TrimPrefix(a.Comment, advice.Marker+"\n"), "\n", "\n> ")
}
