package timeline

import (
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// Labels are the changes of an issue's labels, with the Action's told from those of other workflows.
type Labels struct {
	// Events have ByThisApp set for the Action's too. They are never nil.
	Events []github.LabelEvent
	// Labelled has when the Action last added each of its labels.
	Labelled map[advice.Label]time.Time
	// MayHaveLabelled is set if some workflow has added a label that the Action gives too. If that was the
	// Action, it may also have posted a comment that has been deleted since.
	MayHaveLabelled bool
	// Deferred is the grant of a comment that a hold label stopped when the Action last labelled the issue.
	Deferred policy.Grant

	// unheld are those that it added while the issue had no hold label.
	unheld []advice.Label
}

// LabelNames returns the names of all the labels that the bot can give.
func LabelNames(s settings.Settings, signatures *catalog.Catalog) settings.Names {
	labels := advice.Labels()
	for _, signature := range signatures.Signatures() {
		for _, name := range signature.Labels {
			labels = append(labels, advice.Label(name))
		}
	}
	return s.LabelNames(labels)
}

// isCommon reports whether other workflows are likely to use a label too, as they are one that the settings call "bug".
func isCommon(name string) bool {
	_, isDefault := advice.Label(strings.ToLower(name)).Look()
	return !isDefault
}

// InCalls splits some labels into the calls that add them, so that [ReadLabels] knows each again. One with
// a common name counts only if it is listed after the label for the kind of error, which takes a later call.
func InCalls(labels []string, s settings.Settings) [][]string {
	goesLater := func(name string) bool { return isCommon(name) && !s.GivesForError(s.LabelNamed(name)) }
	early := slices.DeleteFunc(slices.Clone(labels), goesLater)
	later := slices.DeleteFunc(slices.Clone(labels), func(name string) bool { return !goesLater(name) })
	return slices.DeleteFunc([][]string{early, later}, func(call []string) bool { return len(call) == 0 })
}

// soonAfter reports whether two writes are close enough for one run to have made them, with a few calls between.
func soonAfter(first, second time.Time) bool {
	return !second.Before(first) && second.Sub(first) <= 5*time.Second
}

// ReadLabels reads the changes of an issue's labels, given the Action's comment if it has one. The Action's
// first labels have the one for the kind of error among them, such as inconsistent-plan. Any in a later run
// comes with a change of its comment, except in label mode. In doubt a label is not the Action's, and so is never removed.
func ReadLabels(events []github.LabelEvent, comment github.Comment, s settings.Settings, signatures *catalog.Catalog) Labels {
	// GitHub tells only when the comment was posted and when it was last edited.
	withComment := func(e github.LabelEvent) bool {
		return soonAfter(comment.CreatedAt, e.At) || soonAfter(comment.UpdatedAt, e.At) ||
			!isCommon(e.Name) && e.At.After(comment.CreatedAt) && e.At.Before(comment.UpdatedAt)
	}
	first := slices.IndexFunc(events, func(e github.LabelEvent) bool {
		return e.By == github.WorkflowLogin && s.GivesForError(s.LabelNamed(e.Name)) && (!isCommon(e.Name) || withComment(e))
	})

	l := Labels{Events: []github.LabelEvent{}, Labelled: map[advice.Label]time.Time{}}
	own := LabelNames(s, signatures)
	var holds []string
	for n, e := range events {
		role := s.LabelNamed(e.Name)
		// GitHub lists the labels of one call in any order, and their times can be a second apart.
		sameCall := first >= 0 && !isCommon(e.Name) && events[first].At.Sub(e.At).Abs() <= time.Second
		afterFirst := first >= 0 && n >= first && (soonAfter(events[first].At, e.At) || !isCommon(e.Name) && !policy.PostsComments(s.Mode))
		// A report that only its text matched, or that an earlier release read, may have had a comment before those first labels.
		inOurRun := sameCall || afterFirst || withComment(e) && (n >= first || !isCommon(e.Name))
		ours := e.By == github.WorkflowLogin && own.HasAny(e.Name) && inOurRun
		if ours && role.IsShared() && !withComment(e) {
			ours, l.MayHaveLabelled = false, true
		}
		e.ByThisApp = e.ByThisApp || ours
		l.Events = append(l.Events, e)

		holds = slices.DeleteFunc(holds, func(hold string) bool { return strings.EqualFold(hold, e.Name) })
		if e.Added && s.HoldLabels.HasAny(e.Name) {
			holds = append(holds, e.Name)
		}
		switch {
		case ours && e.Added && len(holds) > 0:
			l.Labelled[role], l.Deferred = e.At, policy.Grant{Kind: policy.Due, DeferredBy: holds[0]}
		case ours && e.Added:
			l.Labelled[role], l.Deferred = e.At, policy.Grant{}
			l.unheld = append(l.unheld, role)
		case !e.Added && strings.EqualFold(e.Name, l.Deferred.DeferredBy):
			l.Deferred = policy.Grant{Kind: policy.Due, Until: e.At.Add(policy.GrantLife)}
		}
	}
	return l
}
