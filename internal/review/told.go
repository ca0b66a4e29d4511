package review

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// MaxTold is the most reports that one answer is shown with, and so the most first comments that it approves.
const MaxTold = 20

// Followed returns the issues whose reports an answer can change, given the decision on the question's own issue.
// That issue is first. The other is its original, as that is now or as a yes makes it, if it is handed a fix or a workaround.
func Followed(q Question, on triage.Decided) []int {
	isStatement := func(n learn.Note) bool { return n.IsCommand() || n.Maintainer && n.IsWorkaround() }
	switch {
	case q.Suggestion.Kind != learn.SuggestsDuplicate:
		return slices.Compact([]int{q.On, on.Bug.Original})
	case slices.ContainsFunc(on.Notes, isStatement):
		return []int{q.On, q.Suggestion.Issue}
	}
	return []int{q.On}
}

// Concerned returns the issues to decide for a forecast: those that are followed, and then the newest of
// their open reports. It also counts the reports that there is no room for.
func Concerned(followed, reports []int) (numbers []int, more int) {
	others := slices.DeleteFunc(slices.Clone(reports), func(number int) bool { return slices.Contains(followed, number) })
	slices.SortFunc(others, func(a, b int) int { return b - a })
	numbers = slices.Concat(followed, others)
	return numbers[:min(len(numbers), MaxTold)], max(len(numbers)-MaxTold, 0)
}

// A Told is what a yes would write to one report.
type Told struct {
	Issue int
	// Comment is the bot's comment as it would then read, or "" if that is not written. First is set if it is a new one.
	Comment string
	First   bool
	// News are the paragraphs of that which the yes adds or changes.
	News string
	// Notice is the release notice, if one is posted or edited.
	Notice               string
	Labels, RemoveLabels []string
	// Delayed is set if some of that waits for a label to come off.
	Delayed bool
	// HeldBecause is why nothing at all is written, if that is so.
	HeldBecause string

	// Digest identifies the advice, and is what a yes approves.
	Digest string
	Waited Waited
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
		told.Waited = WaitedIn(f.Before.Facts)
		told.News = newsIn(told.Comment, was.Comment)
		if told.Writes() || told.HeldBecause != "" && !facts.Issue.Closed {
			all = append(all, told)
		}
	}
	return all
}

func newsIn(comment, before string) string {
	old := strings.Split(explain.Visible(before), "\n\n")
	paragraphs := slices.DeleteFunc(strings.Split(explain.Visible(comment), "\n\n"), func(p string) bool { return slices.Contains(old, p) })
	return strings.Join(paragraphs, "\n\n")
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

// A Group is the reports that are told the same.
type Group struct {
	Told

	Issues []int
}

// Groups gathers the reports that are told the same, in the order of the first of each.
func Groups(all []Told) (groups []Group) {
	for _, t := range all {
		issue := t.Issue
		t.Issue, t.Digest, t.Waited = 0, "", Waited{}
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
