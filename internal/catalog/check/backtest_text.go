package check

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/triage"
)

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
		headline += fmt.Sprintf(". Warning: %d would leave their known bug", n)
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

// Markdown lists the affected issues. Until a deadline, it then shows what a new report of each
// changed signature would get. It holds none of any issue's text.
func (b *Backtest) Markdown(ctx context.Context, deadline time.Time) (string, error) {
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
		preview, err := b.preview(ctx, deadline, s)
		if errors.Is(err, context.DeadlineExceeded) {
			page.WriteString("There was no time for more comments; `bot classify --catalog` shows any of them.\n")
			break
		} else if err != nil {
			return "", fmt.Errorf("previewing the comment of %s: %w", s.ID, err)
		}
		text := fmt.Sprintf("### What reporters of `%s` will see\n\n%s\n\n", s.ID, asCode(preview))
		room -= len(text)
		if room < 0 {
			page.WriteString("There is no room here for more comments; `bot classify --catalog` shows any of them.\n")
			break
		}
		page.WriteString(text)
	}
	return page.String(), nil
}

// preview returns what a signature's first example would get, if it were filed once the change is merged.
func (b *Backtest) preview(ctx context.Context, deadline time.Time, s *catalog.Signature) (string, error) {
	repo := b.homeOf(s)
	example := report.Source{Repo: repo.Name, Body: s.FirstMatch()}
	budget, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	matched, err := classify.MatchContext(budget, repo.after, classify.Filing{Repo: repo.Name}, report.Parse(example))
	if err != nil {
		return "", err
	}
	if other := matched.Signature(); other != nil && other != s {
		return fmt.Sprintf("Nothing from this known bug: a report like its example goes to %s.", other.ID), nil
	}

	// Whoever writes a signature wants to see its comment, even if its kind of error is not turned on yet.
	now, all := time.Now(), repo.Settings
	all.Errors = report.Kinds()
	filed := triage.Snapshot{Repo: policy.Repo{Settings: all}, Source: example, Thread: classify.Thread{CreatedAt: now}}
	d, err := triage.Decider{Catalog: repo.after, Tracker: repo, Now: now}.Preview(ctx, filed)
	if err != nil {
		return "", err
	}
	shown := policy.ForNewIssue(d.Decision, all, policy.IssueState{})
	labels := "No labels"
	if len(shown.Labels) > 0 {
		labels = "Labels: " + explain.Join(shown.Labels)
	}
	if within := d.Within(repo.Settings.Kinds()); within.Signature() != s && len(within.Report.Off) > 0 {
		labels = "Nothing for now, since " + within.Report.Off[0].IsOff() + ". Once they do:\n\n" + labels
	}
	if shown.Comment == "" {
		return labels + ". No comment: the repository only labels, or the known bug is muted, or it is unconfirmed, gives no workaround or fix, and has its main thread elsewhere.", nil
	}
	return labels + "\n\n" + explain.Visible(shown.Comment), nil
}

// homeOf returns the repository in which a signature's bug is likeliest to be reported.
func (b *Backtest) homeOf(s *catalog.Signature) *trial {
	if repo := b.repos[strings.ToLower(s.Canonical.Repo)]; repo != nil {
		return repo
	}
	for _, name := range slices.Sorted(maps.Keys(b.repos)) {
		if len(b.repos) == 1 || slices.Contains(s.Providers, report.ProviderOf(name)) {
			return b.repos[name]
		}
	}
	return &trial{Repo: Repo{Name: s.Canonical.Repo, Settings: settings.Default()}, after: b.After}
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
