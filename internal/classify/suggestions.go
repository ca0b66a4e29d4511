package classify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/report"
)

// Suggestions returns what a maintainer could confirm: first about the issue's bug, best first,
// and then each of the similar reports as its original.
func (d *Decision) Suggestions() []learn.Suggestion {
	return slices.Concat(d.AboutBug(), d.possibleOriginals())
}

func (d *Decision) possibleOriginals() (suggestions []learn.Suggestion) {
	for _, number := range d.Similar {
		suggestions = append(suggestions, d.asOriginal(number, learn.SimilarError))
	}
	return suggestions
}

// AboutBug returns the suggestions of a fix or a workaround.
func (d *Decision) AboutBug() []learn.Suggestion {
	if !d.HasBug() {
		return nil
	}
	if d.Verdict != Regression || d.Bug.LearnedFrom == d.Issue.Number {
		return d.Bug.Suggestions
	}
	// What a regression's own thread says is about the bug's return, and so matters more.
	all := d.fromOwnThread()
	for _, s := range d.Bug.Suggestions {
		if !slices.ContainsFunc(all, func(own learn.Suggestion) bool { return own.Command() == s.Command() }) {
			all = append(all, s)
		}
	}
	return all
}

// fromOwnThread returns what the issue's own thread suggests, less what is settled. The commands on a
// regression count at the bug's original, so its own thread does not know of them.
func (d *Decision) fromOwnThread() []learn.Suggestion {
	return slices.DeleteFunc(slices.Clone(d.Learned.Suggestions), func(s learn.Suggestion) bool {
		if s.Kind == learn.SuggestsWorkaround {
			post, _ := learn.PostAt(s.Evidence)
			return d.Bug.Workaround != nil && d.Bug.Workaround.IsCommand() && d.Bug.Workaround.Accepts == post
		}
		_, inForce := d.Bug.Fix.First()
		return inForce.Has(s.Versions[0])
	})
}

// Answerable returns the suggestions that are answered on this issue: what its own thread suggests
// for its bug, the similar reports, and its link if no maintainer has checked that.
func (d *Decision) Answerable() []learn.Suggestion {
	answerable := d.fromOwnThread()
	switch said := d.Issue.Correction; {
	case d.IsMainThread: // It can have no original.
	case d.DuplicateOf == nil:
		answerable = append(answerable, d.possibleOriginals()...)
	case said.ByAuthor, said == Correction{} && d.Issue.Confirmed == 0:
		answerable = append(answerable, d.asOriginal(d.DuplicateOf.Number, learn.Linked))
	}
	return answerable
}

// Suggested returns the suggestion with an id, if that can be answered on this issue.
func (d *Decision) Suggested(id learn.SuggestionID) (learn.Suggestion, bool) {
	for _, s := range d.Answerable() {
		if s.ID() == id {
			return s, true
		}
	}
	return learn.Suggestion{}, false
}

// asOriginal returns the suggestion that another issue is this one's original. Its evidence is the
// errors of the two, and whether the reporter says that they are the same.
func (d *Decision) asOriginal(number int, reason learn.Reason) learn.Suggestion {
	evidence := fmt.Sprintln(d.Issue.Number, errorsOf(d.Profile()), errorsOf(d.other(number).Profile), d.Report.References[number] == report.SameAs)
	return learn.Suggestion{
		Kind: learn.SuggestsDuplicate, Issue: number, Reason: reason, Digest: learn.Digest(evidence),
		Evidence: fmt.Sprint(cmp.Or(d.Issue.Host, catalog.GitHubCom), "/", d.Issue.Repo, "/issues/", number),
	}
}

// other returns one of the issues that the decision was linked among, or the zero one.
func (d *Decision) other(number int) Candidate {
	if at := slices.IndexFunc(d.others, func(c Candidate) bool { return c.Number == number }); at >= 0 {
		return d.others[at]
	}
	return Candidate{}
}

// errorsOf lists a report's errors. It leaves out values and versions, since another paste of
// the same error is no new evidence.
func errorsOf(p Profile) string {
	var lines []string
	for _, s := range p.Symptoms {
		lines = append(lines, fmt.Sprintln(s.Class, s.Resource, s.Attribute, s.Violation, s.Site.Function))
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "")
}

// dismisses reports whether a maintainer has said that an issue is not this one's original, on the present evidence.
func (d *Decision) dismisses(number int) bool {
	return len(d.Issue.Dismissed) > 0 && slices.Contains(d.Issue.Dismissed, d.asOriginal(number, learn.SimilarError).ID())
}

// Likeness returns the evidence that this issue has the same bug as an original, and the report
// that it was compared with for that: the original, or one of its duplicates.
func (d *Decision) Likeness(original int) (evidence []Evidence, comparedWith int) {
	for _, l := range d.links {
		if l.original.Number == original {
			return l.evidence(fitted()), l.Number
		}
	}
	return nil, original
}
