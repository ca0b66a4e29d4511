package triage

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A Decider decides issues from what is known of them. It stores nothing and makes no call to
// GitHub. Every decision on an issue is made here, so a page or a backtest says what a comment would.
type Decider struct {
	Catalog *catalog.Catalog
	Tracker Tracker
	Now     time.Time
}

// Decided is a decision, with what was gathered on the way.
type Decided struct {
	*classify.Decision
	// Snapshot is the issue that was decided, and Facts are all that its plan depends on.
	Snapshot Snapshot
	Facts    policy.Facts
	// Notes are what the issue has to say to the other reports of its bug.
	Notes []learn.Note
	// hasReports is set if other issues belong to this one's bug.
	hasReports bool
}

// Preview decides an issue as it stands.
func (dr Decider) Preview(ctx context.Context, issue Snapshot) (Decided, error) {
	issue.parse()
	issue.Commands, _ = issue.Commands.Revised(issue.Thread.Number, issue.Posts)
	facts := dr.factsOf(issue)
	filing, history := issue.filing(facts.Commands), issue.history(facts.Commands)

	var adviceBefore policy.Advice
	if issue.Edit != nil {
		// The old text is decided again, by the same build and catalog, among the same issues.
		// Comparing with the stored decision would take a new signature for the author's doing.
		old := report.Parse(issue.Edit.Before).Only(issue.Repo.Settings.Kinds())
		before, err := dr.complete(ctx, classify.Match(dr.Catalog, filing, old), issue.Thread, history)
		if err != nil {
			return Decided{}, fmt.Errorf("deciding the text before an edit: %w", err)
		}
		adviceBefore = policy.AdviceFor(before.Decision, issue.Repo.Settings)
		filing.Before = before.Profile()
		filing.EditedAt = cmp.Or(issue.Edit.At, issue.UpdatedAt)
	}

	d, err := dr.complete(ctx, classify.Match(dr.Catalog, filing, issue.report()), issue.Thread, history)
	if err != nil {
		return Decided{}, err
	}
	facts.Advice = policy.AdviceFor(d.Decision, issue.Repo.Settings)
	if issue.Edit != nil && adviceBefore.Key != facts.Advice.Key {
		facts.Events.AuthorChangedAdvice = issue.Edit.At
	}
	d.Snapshot, d.Facts = issue, facts
	return d, nil
}

// factsOf returns those of the facts for a plan that need no decision.
func (dr Decider) factsOf(issue Snapshot) policy.Facts {
	f := policy.Facts{
		Now: dr.Now, Repo: issue.Repo, Commands: issue.Commands.Fold(), Bot: issue.Bot, Grants: issue.Grants,
		Issue: policy.IssueState{
			Author: issue.Author.Login, Labels: issue.Labels,
			UpdatedAt: issue.UpdatedAt, TransferredAt: issue.TransferredAt, FiledSinceInstall: issue.FiledSinceInstall,
			Closed: issue.Thread.Closed(), Locked: issue.Thread.Locked, Gone: issue.Thread.Gone,
		},
		Events: policy.Events{Applied: issue.Applied},
	}
	if issue.NewlyFiled {
		f.Events.Filed = issue.Thread.CreatedAt
	}
	return f
}

// complete links a decision and, if the issue is no duplicate, learns from its thread.
func (dr Decider) complete(ctx context.Context, d *classify.Decision, thread classify.Thread, h classify.History) (Decided, error) {
	candidates, err := dr.Tracker.Candidates(ctx, d)
	if err != nil {
		return Decided{}, fmt.Errorf("finding the earlier reports: %w", err)
	}
	d.Link(candidates)
	if thread.Gone {
		return Decided{Decision: d}, nil
	}
	if d.DuplicateOf != nil {
		return Decided{Decision: d, Notes: d.Notes(h)}, nil
	}

	evidence := d.Evidence(thread, h)
	rest, err := dr.Tracker.Evidence(ctx, evidence)
	if err != nil {
		return Decided{}, fmt.Errorf("gathering the evidence about the bug: %w", err)
	}
	evidence.Notes = append(evidence.Notes, rest.Notes...)
	evidence.Releases = rest.Releases
	d.Learn(learn.Of(evidence))
	return Decided{Decision: d, Notes: d.Notes(h), hasReports: rest.HasReports}, nil
}
