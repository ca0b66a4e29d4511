package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/store"
)

// DescribeHold says why issues are held, in words that can follow their count.
func DescribeHold(hold store.Hold) string {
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

// Waiting returns those of some issues that wait for a maintainer or, given none,
// all that do. It leaves out those that a maintainer has chosen to keep the bot
// away from.
func Waiting(ctx context.Context, db store.DB, repo store.Repository, numbers []int) (Selection, error) {
	s := Selection{repo: repo, settings: repo.Settings()}
	held, err := db.HeldIssues(ctx, repo.ID, numbers)
	s.Issues = slices.DeleteFunc(held, func(issue store.Held) bool {
		return issue.OffLimits || s.settings.IgnoreAuthors.HasAny(issue.Author) || s.settings.IgnoreLabels.HasAny(issue.Labels...) ||
			s.settings.HoldLabels.HasAny(issue.Labels...) || issue.Record.Signature != nil && s.settings.Muted.HasAny(*issue.Record.Signature)
	})
	return s, err
}

// Select is like [Waiting], but names each of the given issues that does not wait.
func Select(ctx context.Context, db store.DB, repo store.Repository, numbers []int) (Selection, error) {
	s, err := Waiting(ctx, db, repo, numbers)
	if err != nil {
		return s, err
	}
	for _, number := range numbers {
		if !slices.ContainsFunc(s.Issues, func(issue store.Held) bool { return issue.Number == number }) {
			err = errors.Join(err, fmt.Errorf("#%d is not waiting for a maintainer: it is up to date, closed, locked, muted, ignored or has a hold label", number))
		}
	}
	return s, err
}

// Shown returns advice as a repository's settings have it shown.
func Shown(a advice.Advice, s settings.Settings) (labels []string, comment string) {
	if s.Mode != settings.Label {
		comment = s.Sign(a.Comment)
	}
	return s.LabelNames(a.Labels), comment
}

// Preview shows what each issue would get.
func (s Selection) Preview() string {
	var b strings.Builder
	for _, issue := range s.Issues {
		labels, comment := Shown(issue.Record.Advice(), s.settings)
		fmt.Fprintf(&b, "#%d %s\n  held:    %s\n  verdict: %s\n  labels:  %s\n", issue.Number, explain.Printable(issue.Title),
			DescribeHold(issue.Hold), issue.Record.Verdict, cmp.Or(explain.Printable(explain.Join(labels)), "none"))
		b.WriteString(explain.Quote(comment) + "\n")
	}
	fmt.Fprintf(&b, "Issues waiting: %d.\n", len(s.Issues))
	return b.String()
}

// Obstacle returns why nothing can be applied in the repository, if that is so.
func (s Selection) Obstacle() error {
	switch {
	case s.repo.Paused:
		return errors.New(`writes are stopped; run "bot resume" first`)
	case s.repo.Archived || s.repo.Suspended:
		return fmt.Errorf("%s is archived, or the App is suspended there", s.repo.Name)
	case s.settings.Mode == settings.Observe:
		return fmt.Errorf("%s is in observe mode; change that in its %s first", s.repo.Name, settings.Paths()[0])
	}
	return nil
}

// Apply queues the writes that Preview shows. An issue whose advice has changed
// by its turn is left alone.
func (s Selection) Apply(ctx context.Context, db store.DB, cause string) error {
	if err := s.Obstacle(); err != nil {
		return err
	}
	return db.Apply(ctx, s.repo.ID, s.Issues, cause)
}
