package view

import (
	"context"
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
	// Draft is set for the signature of a trial.
	Draft bool `json:"-"`
}

func (v View) attempt(r classify.Result) Attempt {
	return Attempt{r.Signature.ID, r.Signature.Title, append([]classify.Condition{}, r.Conditions...), r.Signature.ID == v.draft}
}

// A Related is an earlier issue that may have the same bug.
type Related struct {
	Issue    search.Report       `json:"issue"`
	Evidence []classify.Evidence `json:"evidence"`
}

// explain explains a decision that is linked among the issues of a repository.
func (v View) explain(ctx context.Context, repo store.Repository, d *classify.Decision) (_ Explanation, err error) {
	e := Explanation{Versions: d.Report.Versions.Summary(), WorkedIn: d.Report.WorkedIn(), Errors: []Error{}, OtherErrors: []string{}, NearMisses: []Attempt{}, Related: []Related{}}
	e.Learned = newLearned(d.Bug)
	e.Learned.Suggestions = d.Suggestions()
	e.advise(explain.NewRecord(d, repo.Settings().Advise(d)), repo)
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

	var similar []github.IssueRef
	for _, number := range d.Similar {
		similar = append(similar, github.IssueRef{RepositoryID: repo.ID, Number: number})
	}
	e.Similar, err = v.all().Reports(ctx, similar)
	if err != nil {
		return e, err
	}
	refs := make([]github.IssueRef, len(d.Related))
	for i, link := range d.Related {
		refs[i] = github.IssueRef{RepositoryID: repo.ID, Number: link.Number}
	}
	related, err := v.all().Reports(ctx, refs)
	for _, r := range related {
		e.Related = append(e.Related, Related{r, append([]classify.Evidence{}, d.Related[slices.Index(refs, r.Ref)].Evidence...)})
	}
	return e, err
}

func (e *Explanation) advise(record explain.Record, repo store.Repository) {
	a, s := record.Advice(), repo.Settings()
	e.Decision, e.Labels, e.Comment = record, append([]string{}, s.LabelNames(a.Labels)...), ""
	if policy.PostsComments(s.Mode) {
		e.Comment = s.Sign(a.Comment)
	}
}

// preview replaces the advice with what the policy would write to a new issue.
func (e *Explanation) preview(d *classify.Decision, repo store.Repository) {
	plan := policy.PlanNewIssue(d, repo.Policy(), policy.IssueState{})
	labels, _, comment := policy.Describe(slices.Concat(plan.Writes, plan.Waiting))
	e.Labels, e.Comment = labels, comment
	if plan.Hold != policy.Queued {
		e.Withheld = plan.Reason
	}
}
