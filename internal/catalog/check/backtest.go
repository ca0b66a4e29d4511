package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A Kind is what a change of catalog does to an issue.
type Kind string

// The kinds, the gravest first.
const (
	Contradicts    Kind = "contradicts"
	Gains          Kind = "gains"
	Loses          Kind = "loses"
	Moves          Kind = "moves"
	ChangesVerdict Kind = "changes_verdict"
)

// Kinds lists every kind, the gravest first.
func Kinds() []Kind { return []Kind{Contradicts, Gains, Loses, Moves, ChangesVerdict} }

// Heading describes the kind.
func (k Kind) Heading() string {
	return map[Kind]string{
		Contradicts: "Contradicts a correction", Gains: "Gains a match", Loses: "Loses its match",
		Moves: "Moves to another signature", ChangesVerdict: "Changes verdict",
	}[k]
}

// An Effect is what a change of catalog does to one issue. Its JSON form is public.
type Effect struct {
	Kind   Kind   `json:"kind"`
	Repo   string `json:"repo"`
	Number int    `json:"number"`
	Before Result `json:"before"`
	After  Result `json:"after"`
}

// A Result is what one catalog makes of an issue.
type Result struct {
	Verdict   classify.Verdict `json:"verdict"`
	Signature string           `json:"signature,omitempty"`
}

func outcomeOf(d *classify.Decision) Result {
	if s := d.Signature(); s != nil {
		return Result{d.Verdict, s.ID}
	}
	return Result{Verdict: d.Verdict}
}

func (o Result) String() string {
	if o.Signature == "" {
		return string(o.Verdict)
	}
	return fmt.Sprintf("%s (`%s`)", o.Verdict, o.Signature)
}

// A Backtest compares what two catalogs make of issues.
type Backtest struct {
	Before, After *catalog.Catalog

	// Tried counts the issues so far, and Effects are those that the change affects.
	Tried   int
	Effects map[Kind][]Effect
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

// Try compares the catalogs on one issue. Each speaks for itself, so that it shows
// when the new one repeats a mistake that a person had to correct. It fails only
// if ctx is done, and the issue is then not counted.
func (b *Backtest) Try(ctx context.Context, issue classify.Filing, r report.Report) error {
	told := issue.Correction
	issue.Correction = classify.Correction{}
	proposed, err := classify.MatchContext(ctx, b.After, issue, r)
	if err != nil {
		return err
	}
	b.Tried++
	before, after := outcomeOf(classify.Match(b.Before, issue, r)), outcomeOf(proposed)

	var kind Kind
	switch was, now := before.Signature, after.Signature; {
	case before == after:
		return nil
	case was == now:
		kind = ChangesVerdict
	case (told.Wrong || told.Signature != "") && (now != "" && now != told.Signature || was != "" && was == told.Signature):
		kind = Contradicts
	case was == "":
		kind = Gains
	case now == "":
		kind = Loses
	default:
		kind = Moves
	}
	if b.Effects == nil {
		b.Effects = map[Kind][]Effect{}
	}
	b.Effects[kind] = append(b.Effects[kind], Effect{kind, issue.Repo, issue.Number, before, after})
	return nil
}

// Headline counts the issues that the change affects.
func (b *Backtest) Headline() string {
	affected := 0
	for _, issues := range b.Effects {
		affected += len(issues)
	}
	headline := fmt.Sprintf("It affects %d of %d stored reports", affected, b.Tried)
	if n := len(b.Effects[Contradicts]); n > 0 {
		headline += fmt.Sprintf(", %d against a correction", n)
	}
	if n := b.Leaving(); n > 0 {
		headline += fmt.Sprintf(". Warning: %d would leave their signature", n)
	}
	return headline
}

// Leaving counts the issues that would lose their match, or get another.
func (b *Backtest) Leaving() int { return len(b.Effects[Loses]) + len(b.Effects[Moves]) }

// These keep the Markdown inside what GitHub takes for a check.
const (
	maxListed   = 30
	maxPreviews = 20_000
)

// Markdown lists the affected issues, and shows the comment of each changed
// signature on its first example, until ctx is done. It holds none of any issue's text.
func (b *Backtest) Markdown(ctx context.Context) string {
	var page strings.Builder
	for _, kind := range Kinds() {
		issues := b.Effects[kind]
		if len(issues) == 0 {
			continue
		}
		fmt.Fprintf(&page, "### %s (%d)\n\n", kind.Heading(), len(issues))
		for _, e := range issues[:min(len(issues), maxListed)] {
			fmt.Fprintf(&page, "- %s#%d: %s → %s\n", e.Repo, e.Number, e.Before, e.After)
		}
		if len(issues) > maxListed {
			fmt.Fprintf(&page, "- and %d more\n", len(issues)-maxListed)
		}
		page.WriteString("\n")
	}
	room := maxPreviews
	for _, s := range b.Changed() {
		example := report.Parse(report.Source{Repo: s.Canonical.Repo, Body: s.FirstMatch()})
		d, err := classify.MatchContext(ctx, b.After, classify.Filing{Repo: s.Canonical.Repo}, example)
		if err != nil {
			page.WriteString("There was no time for more comments; `bot classify --catalog` shows any of them.\n")
			break
		}
		text := fmt.Sprintf("### What reporters of `%s` will see\n\n%s\n\n", s.ID, asCode(preview(d)))
		room -= len(text)
		if room < 0 {
			page.WriteString("There is no room here for more comments; `bot classify --catalog` shows any of them.\n")
			break
		}
		page.WriteString(text)
	}
	return page.String()
}

func preview(d *classify.Decision) string {
	d.Link(nil)
	a := advice.For(d, advice.Options{})
	labels := "No labels"
	if len(a.Labels) > 0 {
		labels = "Labels: " + explain.Join(a.Labels)
	}
	if a.Comment == "" {
		return labels + ". No comment: the signature is muted, or is unconfirmed, gives no workaround or fix, and has its main thread elsewhere."
	}
	return labels + "\n\n" + explain.Visible(a.Comment)
}

// asCode keeps text that nobody has reviewed yet from mentioning, linking or showing
// anything under the bot's name.
func asCode(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "markdown\n" + text + "\n" + fence
}
