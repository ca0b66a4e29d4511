package action

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A timeline is what an issue's comments and events tell of the bot's earlier writes.
type timeline struct {
	// ours are the Action's comments with advice, oldest first. There should be one at most.
	// commentLost is set if it seems to be deleted or rewritten.
	ours        []github.Comment
	commentLost bool
	// noticed is set if the issue has a release notice, and notice if that is the Action's.
	noticed bool
	notice  github.Comment
	// edited is set if a comment of any workflow has been. It may be the Action's, rewritten without its marker.
	edited bool
	// These say what the App has written to the issue, if that is installed too.
	appLabelled, appCommented bool

	labelEvents []github.LabelEvent
	// labelled has when the Action last added each of its labels, and unheld those that it added
	// while the issue had no hold label.
	labelled map[advice.Label]time.Time
	unheld   []advice.Label
	// mayHaveLabelled is set if some workflow has added a label that the Action gives too. If that was the
	// Action, it may also have posted a comment that has been deleted since.
	mayHaveLabelled bool
	// deferred is the grant of a comment that a hold label stopped when the Action last labelled the issue.
	deferred policy.Grant

	// commentDeletedAt is when anyone's comment last was.
	commentDeletedAt, transferredAt, reopenedAt time.Time
}

// soonAfter reports whether two writes are close enough for one run to have made them, with a few calls between.
func soonAfter(first, second time.Time) bool {
	return !second.Before(first) && second.Sub(first) <= 5*time.Second
}

// readTimeline reads an issue's comments and events. The labels are all that the bot can give.
func readTimeline(comments []github.Comment, events []github.TimelineEvent, s settings.Settings, labels settings.Names) *timeline {
	t := &timeline{labelEvents: []github.LabelEvent{}, labelled: map[advice.Label]time.Time{}}
	for _, c := range comments {
		// Anyone can type a marker, but not under a bot's name.
		if c.ByWorkflow(advice.Marker) {
			ours, _ := readRecord(c)
			t.ours = append(t.ours, ours)
		}
		if c.ByWorkflow(advice.NoticeMarker) {
			t.notice = c
		}
		t.edited = t.edited || c.User.Login == github.WorkflowLogin && c.Edited()
		t.noticed = t.noticed || c.User.IsBot() && strings.HasPrefix(c.Body, advice.NoticeMarker)
		t.appCommented = t.appCommented || isApp(c.User) && strings.HasPrefix(c.Body, advice.Marker)
	}

	for _, e := range events {
		switch e.Kind {
		case github.Transferred:
			t.transferredAt = e.CreatedAt
		case github.Reopened:
			t.reopenedAt = e.CreatedAt
		case github.CommentDeleted:
			t.commentDeletedAt = e.CreatedAt
		case github.Labeled:
			label := advice.Label(e.Label.Name)
			t.appLabelled = t.appLabelled || isApp(e.Actor) && label.IsForError() && !label.IsShared()
		default:
		}
	}
	t.readLabels(slices.DeleteFunc(events, func(e github.TimelineEvent) bool { return e.Kind != github.Labeled && e.Kind != github.Unlabeled }), s, labels)
	return t
}

func isApp(a github.Account) bool { return a.IsBot() && a.Login != github.WorkflowLogin }

// readLabels tells the Action's changes of labels from those of other workflows, which have the same
// author. The Action's first is for the kind of error, such as inconsistent-plan. Any in a later run comes with a change of its
// comment, except in label mode. In doubt a label is not the Action's, and so is never removed.
func (t *timeline) readLabels(events []github.TimelineEvent, s settings.Settings, labels settings.Names) {
	// A name that the settings give, such as "bug", is one that other workflows are likely to use too.
	shared := func(name string) bool {
		_, isDefault := advice.Label(strings.ToLower(name)).Look()
		return !isDefault
	}
	// GitHub tells only when the comment was posted and when it was last edited.
	comment := cmp.Or(t.ours...)
	withComment := func(e github.TimelineEvent) bool {
		return soonAfter(comment.CreatedAt, e.CreatedAt) || soonAfter(comment.UpdatedAt, e.CreatedAt) ||
			!shared(e.Label.Name) && e.CreatedAt.After(comment.CreatedAt) && e.CreatedAt.Before(comment.UpdatedAt)
	}
	first := slices.IndexFunc(events, func(e github.TimelineEvent) bool {
		return e.Actor.Login == github.WorkflowLogin && s.GivesForError(s.LabelNamed(e.Label.Name)) && (!shared(e.Label.Name) || withComment(e))
	})
	var holds []string
	for n, e := range events {
		name, role, added := e.Label.Name, s.LabelNamed(e.Label.Name), e.Kind == github.Labeled
		withFirst := first >= 0 && (soonAfter(events[first].CreatedAt, e.CreatedAt) || !shared(name) && !policy.PostsComments(s.Mode))
		// A report that only its text matched, or that an earlier release read, may have had a comment before that first label.
		inOurRun := n >= first && withFirst || withComment(e) && (n >= first || !shared(name))
		ours := e.Actor.Login == github.WorkflowLogin && labels.HasAny(name) && inOurRun
		if ours && role.IsShared() && !withComment(e) {
			ours, t.mayHaveLabelled = false, true
		}
		t.labelEvents = append(t.labelEvents, github.LabelEvent{Name: name, Added: added, ByThisApp: ours})

		holds = slices.DeleteFunc(holds, func(hold string) bool { return strings.EqualFold(hold, name) })
		if added && s.HoldLabels.HasAny(name) {
			holds = append(holds, name)
		}
		switch {
		case ours && added && len(holds) > 0:
			t.labelled[role], t.deferred = e.CreatedAt, policy.Grant{Kind: policy.Due, DeferredBy: holds[0]}
		case ours && added:
			t.labelled[role], t.deferred, t.unheld = e.CreatedAt, policy.Grant{}, append(t.unheld, role)
		case !added && strings.EqualFold(name, t.deferred.DeferredBy):
			t.deferred = policy.Grant{Kind: policy.Due, Until: e.CreatedAt.Add(policy.GrantLife)}
		}
	}
}

// belongsToApp reports whether the App looks after the issue. That is whichever of the two has commented.
func (t *timeline) belongsToApp() bool { return t.appCommented || t.appLabelled && len(t.ours) == 0 }

// wrote reports whether the Action has written to the issue.
func (t *timeline) wrote() bool { return len(t.ours) > 0 || len(t.labelled) > 0 }

// lostComment reports whether the Action's comment was deleted or rewritten. GitHub may only say that
// some comment was. But the comment is posted before the labels, so those tell too. Shown are the advices that
// the text gets by itself, now and before its last edit. In doubt, the answer is yes.
func (t *timeline) lostComment(shown ...advice.Advice) bool {
	labelledFor := func(a advice.Advice) bool {
		return a.Comment != "" && len(t.unheld) > 0 && !slices.ContainsFunc(a.Labels, func(l advice.Label) bool { return !slices.Contains(t.unheld, l) })
	}
	return len(t.ours) == 0 && (!t.commentDeletedAt.IsZero() || t.edited && t.wrote() || slices.ContainsFunc(t.unheld, advice.Label.IsClaim) || slices.ContainsFunc(shown, labelledFor))
}

func (t *timeline) live(labels []string) triage.Live {
	return triage.Live{Labels: labels, BotComments: t.ours, Noticed: t.noticed, Notice: t.notice, LabelEvents: t.labelEvents}
}
