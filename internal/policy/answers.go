package policy

import (
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/bug"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// A maintainer answers a suggestion on the Review page, or in the review issue. A yes is the
// suggestion's command, and an [Approval] for each report that they were shown with it. Those
// reports are decided again only after the command, so such an approval waits for its advice.

// awaitFor is how long it waits. A bug's reports get there within a few jobs, if they ever do.
const awaitFor = time.Hour

// digestOf identifies what some advice comes to: its key, and the fix and the workaround, which
// an answer can change without changing the key.
func digestOf(key AdviceKey, b bug.Bug, mode settings.Mode) string {
	_, fixedIn := b.Fix.First()
	var workaround string
	if b.Workaround != nil {
		issue, address, _ := b.Workaround.Place()
		workaround = fmt.Sprintln(issue, path.Base(address), b.Workaround.Text)
	}
	return learn.Digest(fmt.Sprintln(key, fixedIn, workaround, PostsComments(mode)))
}

// ApproveAnswer returns the approval of all of the advice with some digest.
func ApproveAnswer(digest string, now time.Time) Approval {
	return Approval{At: now, Digest: digest, Labels: true, Comment: true}
}

// countAnswer turns an answer's approval into grants, once the advice is the one that it is for.
func (f *Facts) countAnswer(g *Grants) {
	if f.Events.Applied.Digest != "" {
		g.Awaited = f.Events.Applied
	}
	a := g.Awaited
	if a.Digest == "" {
		return
	}
	arrived := a.Digest == f.Advice.Digest
	count := func(grant *Grant, covered, isFirst bool) {
		switch {
		case covered && arrived && (a.UndoneBy == "" || !isFirst): // An undo is no reason for a first write.
			grant.become(Grant{Kind: Applied, Until: a.At.Add(GrantLife), AdviceKey: f.Advice.Key, Digest: a.Digest})
			f.lapse(grant)
		case !covered && f.Events.Applied.UndoneBy != "":
			*grant = Grant{ForCorrection: true}
			g.TakeBack = Speaker{By: a.UndoneBy, Maintainer: true}
		}
	}
	count(&g.Labels, a.Labels, !f.Bot.hasWritten())
	count(&g.Comment, a.Comment, f.Bot.Comment.ID == 0)
	if arrived || f.Now.After(a.At.Add(awaitFor)) {
		g.Awaited = Approval{}
	}
}

// Dismissed returns the suggestions to which a maintainer has said no on the issue.
func (c Commands) Dismissed() (ids []learn.SuggestionID) {
	for _, s := range c.Given {
		if s.Verb == command.Dismiss {
			ids = append(ids, s.Suggestion)
		}
	}
	return ids
}

// WithoutAnswer returns the commands without the latest answer to a suggestion, and that answer.
// It is zero if there is none, or if a later command has replaced it.
func (c Commands) WithoutAnswer(to learn.SuggestionID) (Commands, GivenCommand) {
	for at, s := range slices.Backward(c.Given) {
		if s.Suggestion != to {
			continue
		}
		without := c
		without.Given = slices.Delete(slices.Clone(c.Given), at, at+1)
		if s.Verb == command.Dismiss || without.Fold() != c.Fold() {
			return without, s
		}
	}
	return c, GivenCommand{}
}
