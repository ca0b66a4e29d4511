package triage

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
)

// A Decider decides issues. It stores nothing and makes no call to GitHub, so it also
// serves to preview what the bot would do.
type Decider struct {
	Catalog *catalog.Catalog
	Tracker Tracker
	Now     time.Time
}

// A Tracker is what is known of the other issues of a repository, and of its releases.
type Tracker interface {
	// Candidates returns the issues that a decision is to be linked with.
	Candidates(ctx context.Context, d *classify.Decision) ([]classify.Candidate, error)
	// Evidence returns what there is to learn from about a bug, besides its own thread.
	// It may leave out the release notes that have nothing to do with it.
	Evidence(ctx context.Context, own learn.Evidence) (OtherEvidence, error)
}

// OtherEvidence is as in a [learn.Evidence]. HasReports is set if any other issue belongs to the bug.
type OtherEvidence struct {
	Notes      []learn.Note
	Releases   []learn.Release
	HasReports bool
}

// Decide decides an issue.
func (dr Decider) Decide(ctx context.Context, issue Snapshot) (*classify.Decision, error) {
	var parsed parsedIssue
	parsed.read(issue)
	decided, _, err := dr.decide(ctx, parsed)
	return decided.Decision, err
}

// Preview decides an issue, and returns the facts for its plan.
func (dr Decider) Preview(ctx context.Context, issue Snapshot) (policy.Facts, error) {
	var parsed parsedIssue
	parsed.read(issue)
	_, facts, err := dr.decide(ctx, parsed)
	return facts, err
}

// A parsedIssue is an issue whose text has been read, as it is and before its Edit.
type parsedIssue struct {
	Snapshot

	report, reportBefore report.Report
	// notes are those of the opening post and the comments, not yet vetted.
	notes []learn.Note
	// openingNotes are the first of those.
	openingNotes []learn.Note
}

// history returns what has happened on the issue.
func (p parsedIssue) history(told policy.CommandState) classify.History {
	commands := told.Notes(p.Thread.Number, func(commentID int64) string {
		return learn.PostID{Issue: p.Thread.Number, Comment: commentID}.URL(p.URL)
	})
	h := classify.History{Notes: append(p.vettedNotes(), commands...), ReopenedAt: p.ReopenedAt}
	if closing, ok := p.closing(); ok {
		h.Closer, h.ReopenedAt = closing.Closer, cmp.Or(closing.ReopenedAt, h.ReopenedAt)
	}
	return h
}

// A decided is a decision, with what was gathered on the way.
type decided struct {
	*classify.Decision

	notes      []learn.Note
	hasReports bool
}

// read replaces the issue with a later copy. Its text has seldom changed, and is then not parsed again.
func (p *parsedIssue) read(issue Snapshot) {
	if !reflect.DeepEqual(p.Source, issue.Source) || p.URL != issue.URL {
		p.report = report.Parse(issue.Source)
		p.openingNotes = learn.Post{Repo: issue.Source.Repo, Markdown: issue.Source.Body, Note: learn.Note{
			Issue: issue.Thread.Number, URL: issue.URL, At: issue.Thread.CreatedAt, Opening: true, Author: issue.Author.Login,
		}}.Notes()
	}
	p.Snapshot, p.notes = issue, slices.Concat(p.openingNotes, issue.Notes)
	if issue.Edit != nil {
		p.reportBefore = report.Parse(issue.Edit.Before)
	}
}

func (dr Decider) decide(ctx context.Context, issue parsedIssue) (decided, policy.Facts, error) {
	f := policy.Facts{
		Now: dr.Now, Repo: issue.Repo, Commands: issue.Commands.Fold(), Bot: issue.Bot, Grants: issue.Grants,
		Issue: policy.IssueState{
			Author: issue.Author.Login, Labels: issue.Labels, UpdatedAt: issue.UpdatedAt, TransferredAt: issue.TransferredAt, FiledSinceInstall: issue.FiledSinceInstall,
			Closed: issue.Thread.Closed(), Locked: issue.Thread.Locked, Gone: issue.Thread.Gone,
		},
		Events: policy.Events{Applied: issue.Applied},
	}
	if issue.NewlyFiled {
		f.Events.Filed = issue.Thread.CreatedAt
	}
	current, history := issue.ToClassify(f.Commands), issue.history(f.Commands)
	var before decided
	if issue.Edit != nil {
		// The old text is decided again, by the same build and catalog, among the same issues.
		// Comparing with the stored decision would take a new signature for the author's doing.
		var err error
		before, err = dr.complete(ctx, classify.Match(dr.Catalog, current, issue.reportBefore), issue.Thread, history)
		if err != nil {
			return before, f, err
		}
		current.Before, current.EditedAt = before.Profile(), cmp.Or(issue.Edit.At, issue.UpdatedAt)
	}
	d, err := dr.complete(ctx, classify.Match(dr.Catalog, current, issue.report), issue.Thread, history)
	f.Advice = policy.AdviceFor(d.Decision, issue.Repo.Settings)
	if authorChangedAdvice := issue.Edit != nil && policy.AdviceFor(before.Decision, issue.Repo.Settings).Key != f.Advice.Key; authorChangedAdvice {
		f.Events.AuthorChangedAdvice = issue.Edit.At
	}
	return d, f, err
}

// complete links a decision and, if the issue is no duplicate, learns from its thread.
func (dr Decider) complete(ctx context.Context, d *classify.Decision, thread classify.Thread, h classify.History) (decided, error) {
	candidates, err := dr.Tracker.Candidates(ctx, d)
	d.Link(candidates)
	if thread.Gone {
		return decided{Decision: d}, err
	}
	var rest OtherEvidence
	if err == nil && d.DuplicateOf == nil {
		bug := d.Evidence(thread, h)
		rest, err = dr.Tracker.Evidence(ctx, bug)
		bug.Notes, bug.Releases = append(bug.Notes, rest.Notes...), rest.Releases
		d.Learn(learn.Of(bug))
	}
	return decided{d, d.Notes(h), rest.HasReports}, err
}
