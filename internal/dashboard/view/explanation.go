package view

import (
	"context"
	"fmt"
	"slices"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/store"
)

// An Explanation is a decision, with all that went into it.
type Explanation struct {
	Decision explain.Record `json:"decision"`
	// Versions sums up those that were stated, constraints included.
	Versions string `json:"versions"`
	// WorkedIn is as in "acme worked in 3.28.2, fails in 3.29.1", or empty.
	WorkedIn string `json:"worked_in"`
	// Errors are the first of the decision's diagnostics, with the reporter's values.
	Errors      []Error         `json:"errors"`
	OtherErrors []string        `json:"other_errors"`
	Match       *Attempt        `json:"match"`
	NearMisses  []Attempt       `json:"near_misses"`
	Similar     []search.Report `json:"similar"`
	Related     []Related       `json:"related"`
	Learned     Learned         `json:"learned"`
	// Summary gives the reasons in a few sentences. Reasons are the details that Match and NearMisses do not give.
	Summary string   `json:"-"`
	Reasons []string `json:"-"`
	// Labels and Comment are the advice as the repository's settings have it shown.
	Labels  []string `json:"labels"`
	Comment string   `json:"comment"`
	// Withheld is why a trial's labels and comment would not be written at once, if that is so.
	Withheld string `json:"withheld,omitempty"`
}

// An Attempt is how one signature fared.
type Attempt struct {
	Signature  string               `json:"signature"`
	Title      string               `json:"title"`
	Conditions []classify.Condition `json:"conditions"`
	// Rows are the same, for the pages.
	Rows []ConditionRow `json:"-"`
	// Draft is set for the signature of a trial.
	Draft bool `json:"-"`
}

func (v View) attempt(r classify.Result) Attempt {
	return Attempt{r.Signature.ID, r.Signature.Title, append([]classify.Condition{}, r.Conditions...), conditionRows(r), r.Signature.ID == v.draft}
}

// A Related is an earlier issue that may have the same bug.
type Related struct {
	Issue    search.Report       `json:"issue"`
	Evidence []classify.Evidence `json:"evidence"`
}

// explain explains a decision that is linked among the issues of a repository.
func (v View) explain(ctx context.Context, repo store.Repository, d *classify.Decision) (Explanation, error) {
	settings := repo.Settings()
	advice := settings.Advise(d)
	e := Explanation{
		Decision: explain.NewRecord(d, advice), Versions: d.Report.Versions.Summary(), WorkedIn: d.Report.WorkedIn(), Summary: explain.Summary(d),
		Errors: []Error{}, OtherErrors: []string{}, NearMisses: []Attempt{}, Related: []Related{},
		Labels: append([]string{}, settings.LabelNames(advice.Labels)...),
	}
	e.Learned = learnedFor(d, e.Decision.Fix)
	if policy.PostsComments(settings.Mode) {
		e.Comment = settings.Sign(advice.Comment)
	}
	for _, reason := range d.Reasons {
		if reason.Kind != classify.AboutSignature {
			e.Reasons = append(e.Reasons, reason.Text)
		}
	}
	for i, x := range d.Report.Findings[:min(len(d.Report.Findings), maxErrors)] {
		e.Errors = append(e.Errors, newError(e.Decision.Diagnostics[i], x))
	}
	for _, other := range d.Report.Errors[:min(len(d.Report.Errors), maxErrors)] {
		e.OtherErrors = append(e.OtherErrors, other.Text)
	}
	if d.Match != nil {
		e.Match = new(v.attempt(*d.Match))
	}
	for _, miss := range d.NearMisses {
		e.NearMisses = append(e.NearMisses, v.attempt(miss))
	}
	// Whoever tries a draft wants its conditions, however many of them fail.
	if draft := v.catalog.Signature(v.draft); draft != nil && draft != d.Signature() && !slices.ContainsFunc(e.NearMisses, func(a Attempt) bool { return a.Draft }) {
		e.NearMisses = append(e.NearMisses, v.attempt(classify.Evaluate(draft, d.Report)))
	}

	var err error
	e.Similar, err = v.all().Reports(ctx, refsIn(repo, d.Similar...))
	if err != nil {
		return e, fmt.Errorf("listing the similar reports: %w", err)
	}
	related, err := v.all().Reports(ctx, refsIn(repo, e.Decision.Related...))
	if err != nil {
		return e, fmt.Errorf("listing the related reports: %w", err)
	}
	for _, r := range related {
		link := d.Related[slices.Index(e.Decision.Related, r.Number)]
		e.Related = append(e.Related, Related{r, append([]classify.Evidence{}, link.Evidence...)})
	}
	return e, nil
}

func refsIn(repo store.Repository, numbers ...int) (refs []github.IssueRef) {
	for _, number := range numbers {
		refs = append(refs, github.IssueRef{RepositoryID: repo.ID, Number: number})
	}
	return refs
}

// preview replaces the advice with what the policy would write to a new issue.
func (e *Explanation) preview(d *classify.Decision, repo store.Repository) {
	plan := policy.PlanNewIssue(d, repo.Policy(), policy.IssueState{})
	labels, _, comment := policy.Describe(slices.Concat(plan.Writes, plan.Waiting))
	e.Labels, e.Comment = labels, comment
	if plan.Hold != policy.Queued {
		e.Withheld = plan.Reason
	}
	if off := d.Report.Only(repo.Settings().Kinds()).Off; len(off) > 0 && len(labels) == 0 {
		e.Withheld = off[0].IsOff()
	}
}
