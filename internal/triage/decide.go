package triage

import (
	"context"
	"reflect"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A Decider decides issues. It stores nothing and makes no call to GitHub, so it also
// serves to preview what the bot would do.
type Decider struct {
	Catalog    *catalog.Catalog
	Candidates func(context.Context, *classify.Decision) ([]classify.Candidate, error)
	Now        time.Time
}

// Preview decides an issue, and returns the facts for its plan.
func (dr Decider) Preview(ctx context.Context, issue Issue) (policy.Facts, error) {
	var parsed parsedIssue
	parsed.read(issue)
	_, facts, err := dr.decide(ctx, parsed)
	return facts, err
}

// A parsedIssue is an issue whose text has been read, as it is and before its Edit.
type parsedIssue struct {
	Issue

	report, reportBefore report.Report
}

// read replaces the issue with a later copy. Its text has seldom changed, and is then not parsed again.
func (p *parsedIssue) read(issue Issue) {
	if !reflect.DeepEqual(p.Source, issue.Source) {
		p.report = report.Parse(issue.Source)
	}
	p.Issue = issue
	if issue.Edit != nil {
		p.reportBefore = report.Parse(issue.Edit.Before)
	}
}

func (dr Decider) decide(ctx context.Context, issue parsedIssue) (*classify.Decision, policy.Facts, error) {
	f := policy.Facts{
		Now: dr.Now, Repo: issue.Repo, Told: issue.Commands.Fold(), Bot: issue.Bot, Grants: issue.Grants,
		Issue: policy.Issue{
			Author: issue.Author.Login, Labels: issue.Labels, UpdatedAt: issue.UpdatedAt, TransferredAt: issue.TransferredAt, FiledSinceInstall: issue.FiledSinceInstall,
			Closed: issue.Thread.Closed(), Locked: issue.Thread.Locked, Gone: issue.Thread.Gone,
		},
		Events: policy.Events{Applied: issue.Applied},
	}
	if issue.NewlyFiled {
		f.Events.Filed = issue.Thread.CreatedAt
	}
	current := issue.ToClassify(f.Told)
	var before *classify.Decision
	if issue.Edit != nil {
		// The old text is decided again, by the same build and catalog, among the same issues.
		// Comparing with the stored decision would take a new signature for the author's doing.
		var err error
		if before, err = dr.link(ctx, classify.Match(dr.Catalog, current, issue.reportBefore)); err != nil {
			return nil, f, err
		}
		current.Before, current.EditedAt = before.Profile(), issue.Edit.At
	}
	d, err := dr.link(ctx, classify.Match(dr.Catalog, current, issue.report))
	f.Advice = policy.AdviceFor(d, issue.Repo.Settings)
	if authorChangedAdvice := before != nil && policy.AdviceFor(before, issue.Repo.Settings).Gist != f.Advice.Gist; authorChangedAdvice {
		f.Events.AuthorChangedAdvice = issue.Edit.At
	}
	return d, f, err
}

func (dr Decider) link(ctx context.Context, d *classify.Decision) (*classify.Decision, error) {
	candidates, err := dr.Candidates(ctx, d)
	d.Link(candidates)
	return d, err
}
