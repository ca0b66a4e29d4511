package review

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// MaxTold is the most reports that one answer is shown with, and so the most first comments that it approves.
const MaxTold = 20

// Concerned returns the issues to decide for a forecast, given the decision on a question's own issue and the
// reports to show. That issue is first. Then comes its original, as that is now or as a yes makes it, to which it
// may pass on a fix or a workaround.
func Concerned(q Question, on *classify.Decision, reports []int) []int {
	numbers := []int{q.On}
	for _, number := range append([]int{cmp.Or(q.Suggestion.Issue, on.Bug.Original)}, reports...) {
		if !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// A Told is what a yes would write to one report.
type Told struct {
	Issue int
	// Comment is the bot's comment as it would then read, or "" if that is not written. First is set if it is a new one.
	Comment string
	First   bool
	// Notice is the release notice, if one is posted or edited.
	Notice               string
	Labels, RemoveLabels []string
	// Delayed is set if some of that waits for a label to come off.
	Delayed bool
	// HeldBecause is why nothing at all is written, if that is so.
	HeldBecause string

	// Digest identifies the advice, and is what a yes approves. Restores is what an undo approves.
	Digest   string
	Restores policy.Approval
}

// Tell returns what a yes would write to each of the reports whose advice it changes.
func Tell(forecasts []triage.Forecast) (all []Told) {
	for _, f := range forecasts {
		was, is := f.Before.Facts.Advice, f.After.Facts.Advice
		if was.Comment == is.Comment && slices.Equal(was.Labels, is.Labels) {
			continue
		}
		facts := f.After.Facts
		facts.Events.Applied = policy.ApproveAnswer(is.Digest, facts.Now)
		told := describe(policy.Plan(facts))
		told.Issue, told.Digest = f.After.Issue.Number, is.Digest
		told.Restores = policy.Restoring(f.Before.Facts)
		if told.Writes() || told.HeldBecause != "" && !facts.Issue.Closed {
			all = append(all, told)
		}
	}
	return all
}

func describe(plan policy.Result) Told {
	t := Told{Delayed: len(plan.Deferred) > 0}
	writes := slices.Concat(plan.Writes, plan.Deferred)
	t.Labels, t.RemoveLabels, _ = policy.Describe(writes)
	for _, w := range writes {
		switch w.Kind {
		case policy.PostComment, policy.EditComment:
			t.Comment, t.First = w.Body, w.Kind == policy.PostComment
		case policy.PostNotice, policy.EditNotice:
			t.Notice = w.Body
		default:
		}
	}
	if !t.Writes() {
		t.HeldBecause = plan.HeldBecause()
	}
	return t
}

// Writes reports whether anything is written to the report.
func (t Told) Writes() bool {
	return t.Comment != "" || t.Notice != "" || len(t.Labels) > 0 || len(t.RemoveLabels) > 0
}

// Approvals returns, by issue, what a yes approves, and what would put each issue back as it was.
func Approvals(all []Told, now time.Time) (approvals, restores map[int]policy.Approval) {
	approvals, restores = map[int]policy.Approval{}, map[int]policy.Approval{}
	for _, t := range all {
		if t.Writes() {
			approvals[t.Issue] = policy.ApproveAnswer(t.Digest, now)
			restores[t.Issue] = t.Restores
		}
	}
	return approvals, restores
}

// Undoing returns the approvals with which a maintainer undoes an answer, given that answer's restores.
func Undoing(restores map[int]policy.Approval, login string, now time.Time) map[int]policy.Approval {
	approvals := map[int]policy.Approval{}
	for issue, a := range restores {
		a.At, a.UndoneBy = now, login
		approvals[issue] = a
	}
	return approvals
}

// A Group is the reports that are told the same.
type Group struct {
	Told

	Issues []int
}

// Groups gathers the reports that are told the same, in the order of the first of each.
func Groups(all []Told) (groups []Group) {
	for _, t := range all {
		issue := t.Issue
		t.Issue, t.Digest, t.Restores = 0, "", policy.Approval{}
		at := slices.IndexFunc(groups, func(g Group) bool { return reflect.DeepEqual(g.Told, t) })
		if at < 0 {
			at = len(groups)
			groups = append(groups, Group{Told: t})
		}
		groups[at].Issues = append(groups[at].Issues, issue)
	}
	return groups
}

// Gets says in a few words what happens to the comments of a report, as in "a new comment".
func (t Told) Gets() string {
	var gets []string
	switch {
	case t.First:
		gets = append(gets, "a new comment")
	case t.Comment != "":
		gets = append(gets, "an edit of Dejaplan's comment")
	}
	if t.Notice != "" {
		gets = append(gets, "a release notice")
	}
	words := cmp.Or(strings.Join(gets, " and "), "a change of labels")
	switch {
	case !t.Writes():
		return "nothing, since " + t.HeldBecause
	case t.Delayed:
		return words + ", once the label that holds it back comes off"
	}
	return words
}
