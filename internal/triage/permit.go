package triage

import (
	"github.com/dejaplan/dejaplan/internal/settings"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A permit is what may be written to an issue. The rules for that are all here.
type permit struct {
	// respond allows reactions and answers to commands.
	respond bool
	// relabel and edit allow the bot to keep its earlier writes right;
	// firstLabel and post allow it to begin.
	relabel, firstLabel bool
	edit, post          bool

	// hold is why the rest is not allowed, and withhold which first writes stay
	// so even after that reason has passed.
	hold     store.Hold
	withhold store.Withheld
}

// everything is what the bot would do with no rule in its way.
var everything = permit{respond: true, relabel: true, firstLabel: true, edit: true, post: true}

// A situation is all that a permit depends on.
type situation struct {
	issue    store.Issue
	settings settings.Settings
	// signature is the id of the one that matched, if any.
	signature string
	// asked is set if a maintainer has asked for the present advice.
	asked bool
}

func (s situation) permit() permit {
	issue, repo, mode := s.issue, s.issue.Repository, s.settings.Mode
	switch {
	case issue.Gone || issue.Thread.Locked || repo.Archived || repo.Suspended:
		return permit{hold: store.Unreachable}
	case repo.Paused:
		return permit{hold: store.Paused, withhold: store.WithheldAll}
	case mode == settings.Observe:
		return permit{hold: store.ObserveMode, withhold: store.WithheldAll}
	case issue.Correction.Ignored:
		return permit{respond: true, hold: store.Ignored, withhold: store.WithheldAll}
	case s.asked:
	case s.settings.Muted.HasAny(s.signature):
		return permit{respond: true, hold: store.Muted, withhold: store.WithheldAll}
	case s.settings.IgnoreAuthors.HasAny(issue.Author):
		return permit{respond: true, hold: store.Ignored, withhold: store.WithheldAll}
	case s.settings.IgnoreLabels.HasAny(issue.Labels...):
		return permit{respond: true, hold: store.Ignored}
	case mode == settings.Approve:
		return permit{respond: true, hold: store.Approval, withhold: store.WithheldAll}
	}

	p := everything
	switch {
	case s.asked:
	case !issue.Watched || issue.Thread.Closed():
		p.firstLabel, p.post, p.hold = false, false, store.History
	case issue.Withheld != "":
		p.firstLabel, p.post, p.hold = issue.Withheld == store.WithheldComment, false, store.Backlog
	case s.settings.HoldLabels.HasAny(issue.Labels...):
		p.post, p.hold = false, store.HoldLabel
	}
	if mode == settings.Label {
		if p.edit, p.post = false, false; p.firstLabel {
			p.hold, p.withhold = store.LabelMode, store.WithheldComment
		}
	}
	return p
}
