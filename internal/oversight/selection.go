package oversight

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/settings"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

func describeHold(hold store.Hold) string {
	return map[store.Hold]string{
		store.Queued:      "waiting for a turn to write, or after a failure",
		store.Unreachable: "locked, archived or suspended",
		store.HoldLabel:   "with a label that holds the comment back",
		store.History:     "from before the installation",
		store.Backlog:     "held back earlier",
		store.Unapproved:  "waiting for approval",
		store.Muted:       "with a muted signature",
		store.Ignored:     "ignored",
		store.Paused:      "decided while writes were stopped",
		store.ObserveMode: "decided in observe mode",
		store.LabelMode:   "decided in label mode",
	}[hold]
}

// A Selection is some open issues of one repository that do not show their
// decisions.
type Selection struct {
	Issues []store.Held

	repo     store.Repository
	settings settings.Settings
}

// Select returns the held issues with the given numbers or, with none, all. It
// leaves out those that a maintainer has chosen to keep the bot away from.
func Select(ctx context.Context, db store.DB, repo store.Repository, numbers []int) (Selection, error) {
	s := Selection{repo: repo, settings: triage.SettingsOf(repo)}
	held, err := db.HeldIssues(ctx, repo.ID)
	if err != nil {
		return s, err
	}
	s.Issues = slices.DeleteFunc(held, func(issue store.Held) bool {
		if len(numbers) > 0 && !slices.Contains(numbers, issue.Number) {
			return true
		}
		return issue.OffLimits || s.settings.IgnoreAuthors.HasAny(issue.Author) || s.settings.IgnoreLabels.HasAny(issue.Labels...) ||
			s.settings.HoldLabels.HasAny(issue.Labels...) || issue.Record.Signature != nil && s.settings.Muted.HasAny(*issue.Record.Signature)
	})
	for _, number := range numbers {
		if !slices.ContainsFunc(s.Issues, func(issue store.Held) bool { return issue.Number == number }) {
			err = errors.Join(err, fmt.Errorf("#%d is not waiting for a maintainer: it is up to date, closed, locked, muted, ignored or has a hold label", number))
		}
	}
	return s, err
}

// Preview shows what each issue would get.
func (s Selection) Preview() string {
	var b strings.Builder
	for _, issue := range s.Issues {
		a := issue.Record.Advice()
		fmt.Fprintf(&b, "#%d %s\n  held:    %s\n  verdict: %s\n  labels:  %s\n", issue.Number, explain.Printable(issue.Title),
			describeHold(issue.Hold), issue.Record.Verdict, cmp.Or(explain.Printable(explain.Join(s.settings.LabelNames(a.Labels))), "none"))
		if a.Comment != "" && s.settings.Mode != settings.Label {
			b.WriteString(explain.Quote(s.settings.Sign(a.Comment)))
		}
		b.WriteString("\n")
	}
	fmt.Fprintf(&b, "Issues waiting: %d.\n", len(s.Issues))
	return b.String()
}

// Apply queues the writes that Preview shows. An issue whose advice has changed
// by its turn is left alone.
func (s Selection) Apply(ctx context.Context, db store.DB, cause string) error {
	switch {
	case s.repo.Paused:
		return errors.New(`writes are stopped; run "bot resume" first`)
	case s.repo.Archived || s.repo.Suspended:
		return fmt.Errorf("%s is archived, or the App is suspended there", s.repo.Name)
	case s.settings.Mode == settings.Observe:
		return fmt.Errorf("%s is in observe mode; change that in its %s first", s.repo.Name, settings.Paths()[0])
	}
	return db.Apply(ctx, s.repo.ID, s.Issues, cause)
}
