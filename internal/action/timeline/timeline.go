// Package timeline tells what the Action has written to an issue, from the comments and events.
//
// The Action stores nothing, and every workflow writes under the same name. So its comments are known
// by their markers, and its labels by when they were added. The Action reads an issue in this way on
// each run, and the App does when it takes one over.
package timeline

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// A Timeline is what an issue's comments and events tell of the Action's earlier writes.
type Timeline struct {
	// Comments are the Action's comments with advice, and Notices its release notices. They are
	// oldest first, and without their hidden records. There should be one of each at most.
	Comments, Notices []github.Comment
	// AppCommented is set if the App has posted its own comment, and AppNoticed likewise.
	AppCommented, AppNoticed bool

	// DeletedAt is when a comment that may have been the Action's last was.
	DeletedAt, TransferredAt, ReopenedAt time.Time

	Labels

	// edited is set if a comment of any workflow has been. It may be the Action's, rewritten without its marker.
	edited                 bool
	appLabelled, takenOver bool
}

// Read reads an issue's comments and events.
func Read(comments []github.Comment, events []github.TimelineEvent, s settings.Settings, signatures *catalog.Catalog) *Timeline {
	t := &Timeline{Comments: Written(comments, advice.Marker), Notices: Written(comments, advice.NoticeMarker)}
	for _, c := range comments {
		t.edited = t.edited || c.User.Login == github.WorkflowLogin && c.Edited()
		t.takenOver = t.takenOver || c.ByWorkflow(AnyMarker) && strings.HasSuffix(strings.TrimSpace(c.Body), TakenOver)
		t.AppCommented = t.AppCommented || isApp(c.User) && strings.HasPrefix(c.Body, advice.Marker)
		t.AppNoticed = t.AppNoticed || isApp(c.User) && strings.HasPrefix(c.Body, advice.NoticeMarker)
	}
	for _, e := range events {
		switch e.Kind {
		case github.Transferred:
			t.TransferredAt = e.CreatedAt
		case github.Reopened:
			t.ReopenedAt = e.CreatedAt
		case github.CommentDeleted:
			t.DeletedAt = e.CreatedAt
		case github.Labeled:
			label := advice.Label(e.Label.Name)
			t.appLabelled = t.appLabelled || isApp(e.Actor) && label.IsForError() && !label.IsShared()
		default:
		}
	}
	t.Labels = ReadLabels(github.LabelEventsIn(events), cmp.Or(t.Comments...), s, signatures)
	return t
}

// Written returns those of some comments that the Action began with a marker, without their hidden
// records. Anyone can type a marker, but not under a bot's name.
func Written(comments []github.Comment, marker string) (written []github.Comment) {
	for _, c := range comments {
		if c.ByWorkflow(marker) {
			c.Body = hiddenLine.ReplaceAllString(c.Body, "")
			written = append(written, c)
		}
	}
	return written
}

func isApp(a github.Account) bool { return a.IsBot() && a.Login != github.WorkflowLogin }

// BelongsToApp reports whether the App looks after the issue.
func (t *Timeline) BelongsToApp() bool {
	return t.AppCommented || t.takenOver || t.appLabelled && len(t.Comments) == 0
}

// Wrote reports whether the Action has written to the issue.
func (t *Timeline) Wrote() bool { return len(t.Comments) > 0 || len(t.Labelled) > 0 }

// LostComment reports whether the Action's comment was deleted or rewritten. GitHub may not say
// so. But the comment is posted before the labels, so those tell too. Shown are the advices that
// the text gets by itself, now and before its last edit. In doubt, the answer is yes.
func (t *Timeline) LostComment(shown ...advice.Advice) bool {
	labelledFor := func(a advice.Advice) bool {
		return a.Comment != "" && len(t.unheld) > 0 && !slices.ContainsFunc(a.Labels, func(l advice.Label) bool { return !slices.Contains(t.unheld, l) })
	}
	return len(t.Comments) == 0 && (!t.DeletedAt.IsZero() || t.edited && t.Wrote() || slices.ContainsFunc(t.unheld, advice.Label.IsClaim) || slices.ContainsFunc(shown, labelledFor))
}
