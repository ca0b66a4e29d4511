package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A Preview is what an issue would get if a maintainer applied its advice now. It is
// decided and planned afresh, by the code that would make the writes.
type Preview struct {
	Ref       github.IssueRef
	Title     string
	AdviceKey policy.AdviceKey
	Plan      policy.Result

	// AddLabels, RemoveLabels and Comment are the plan's queued or waiting writes, as people read them.
	AddLabels, RemoveLabels []string
	Comment                 string
}

// PreviewOf previews one issue.
func PreviewOf(ctx context.Context, db store.DB, signatures *catalog.Catalog, issue store.StoredIssue) (Preview, error) {
	decider := triage.Decider{Catalog: issue.Repository.Catalog(signatures), Tracker: db.Tracker(issue.Ref.RepositoryID), Now: time.Now()}
	decided, err := decider.Preview(ctx, issue.Snapshot)
	if err != nil {
		return Preview{}, fmt.Errorf("deciding #%d: %w", issue.Ref.Number, err)
	}
	p := Preview{Ref: issue.Ref, Title: issue.Source.Title, AdviceKey: decided.Facts.Advice.Key, Plan: policy.Plan(decided.Facts)}
	p.AddLabels, p.RemoveLabels, p.Comment = policy.Describe(slices.Concat(p.Plan.Writes, p.Plan.Waiting))
	return p, nil
}

// Waits reports whether the issue waits for a maintainer.
func (p Preview) Waits() bool { return len(p.Plan.Waiting) > 0 }

// Reason says why an issue that does not wait for a maintainer has nothing to apply.
func (p Preview) Reason() string {
	if p.Plan.Hold.Waits() {
		return "the issue is closed"
	}
	return cmp.Or(p.Plan.Reason, "the issue is up to date")
}

// A Selection is some issues of one repository, to preview or to apply.
type Selection struct {
	Repo   store.Repository
	Issues []Preview
}

// Select returns the given issues or, given none, all that wait for a maintainer. Naming
// an issue that neither waits nor is queued already is an error.
func Select(ctx context.Context, db store.DB, signatures *catalog.Catalog, repo store.Repository, numbers []int) (s Selection, err error) {
	s, named := Selection{Repo: repo}, len(numbers) > 0
	numbers = slices.Compact(slices.Sorted(slices.Values(numbers)))
	if !named {
		numbers, err = db.HeldIssues(ctx, repo.ID)
		if err != nil {
			return s, err
		}
	}
	var mistakes []error
	for _, number := range numbers {
		var p Preview
		issue, err := db.IssueIn(ctx, repo, number)
		if err == nil {
			p, err = PreviewOf(ctx, db, signatures, issue)
		}
		switch {
		case errors.Is(err, store.ErrNotFound):
			mistakes = append(mistakes, fmt.Errorf("#%d is not waiting for a maintainer: Dejaplan has not heard of it", number))
		case err != nil:
			return s, err
		case p.Waits(), named && p.Plan.Hold == policy.Queued:
			s.Issues = append(s.Issues, p)
		case named:
			mistakes = append(mistakes, fmt.Errorf("#%d is not waiting for a maintainer: %s", number, p.Reason()))
		}
	}
	return s, errors.Join(mistakes...)
}

// Preview shows what each issue would get.
func (s Selection) Preview() string {
	var b strings.Builder
	for _, issue := range s.Issues {
		fmt.Fprintf(&b, "#%d %s\n  waiting: %s\n  verdict: %s\n  labels:  %s\n", issue.Ref.Number, explain.Printable(issue.Title),
			issue.Plan.Hold.Describe(), issue.AdviceKey.Verdict, cmp.Or(explain.Printable(explain.Join(issue.AddLabels)), "none"))
		if len(issue.RemoveLabels) > 0 {
			fmt.Fprintf(&b, "  removes: %s\n", explain.Printable(explain.Join(issue.RemoveLabels)))
		}
		b.WriteString(explain.Quote(issue.Comment) + "\n")
	}
	fmt.Fprintf(&b, "Issues waiting: %d.\n", len(s.Issues))
	return b.String()
}

// Obstacle returns why nothing can be applied in a repository, or "".
func Obstacle(repo store.Repository) string { return repo.Policy().Silenced() }

// Apply approves the writes that Preview shows, and queues them. An issue whose advice
// has changed by its turn is left alone.
func (s Selection) Apply(ctx context.Context, db store.DB, cause string) error {
	if obstacle := Obstacle(s.Repo); obstacle != "" {
		return errors.New(obstacle)
	}
	return db.Tx(ctx, func(tx store.DB) (err error) {
		for _, issue := range s.Issues {
			if issue.Waits() { // Otherwise it is queued already, and only needs a job.
				err = errors.Join(err, tx.Approve(ctx, issue.Ref, policy.Approve(issue.AdviceKey, issue.Plan.Waiting, time.Now())))
			}
			err = errors.Join(err, tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconcile{IssueRef: issue.Ref, Cause: cause}))
		}
		return err
	})
}
