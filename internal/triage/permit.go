package triage

import (
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A permit is what may be written to an issue. The rules for that are all here.
type permit struct {
	// respond allows reactions, answers to commands and the deleting of a second comment.
	respond bool
	// relabel and edit allow the bot to keep its earlier writes right;
	// firstLabel and post allow it to begin.
	relabel, firstLabel bool
	edit, post          bool

	// hold is why the rest is not allowed, and withhold which first writes stay
	// so even after that reason has passed.
	hold     store.Hold
	withhold store.Withheld
	// withholdBy is a label whose removal, and only that, ends the hold.
	withholdBy string
}

// everything is what the bot would do with no rule in its way.
var everything = permit{respond: true, relabel: true, firstLabel: true, edit: true, post: true}

// A situation is all that a permit depends on.
type situation struct {
	issue    store.Issue
	settings settings.Settings
	// signature is the id of the one that matched, if any.
	signature string
	// approved is set if a maintainer has said yes to the present advice.
	approved bool
	// stale is set once the issue's last news is too old for a first write.
	stale bool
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
	case s.approved && issue.Approval.Commanded:
		return s.inMode(everything)
	case issue.Correction.Ignored, s.settings.IgnoreAuthors.HasAny(issue.Author):
		return permit{respond: true, hold: store.Ignored, withhold: store.WithheldAll}
	case s.settings.Muted.HasAny(s.signature):
		return permit{respond: true, hold: store.Muted, withhold: store.WithheldAll}
	case s.label(s.settings.IgnoreLabels) != "":
		return permit{respond: true, hold: store.Ignored, withholdBy: s.label(s.settings.IgnoreLabels)}
	case mode == settings.Approve && !s.approved:
		return permit{respond: true, hold: store.Unapproved, withhold: store.WithheldAll}
	}

	p := everything
	switch {
	case issue.Thread.Closed(), !issue.FiledSinceInstall && !s.approved:
		p.firstLabel, p.post, p.hold = false, false, store.History
	case s.stale && issue.WithheldBy == "" && !s.approved: // A label may hold it for any time.
		p.firstLabel, p.post, p.hold = false, false, store.Backlog
	case issue.Withheld != "" && !s.approved:
		p.firstLabel, p.post, p.hold = issue.Withheld == store.WithheldComment, false, store.Backlog
	case s.label(s.settings.HoldLabels) != "":
		p.post, p.hold, p.withholdBy = false, store.HoldLabel, s.label(s.settings.HoldLabels)
	case s.label(settings.Names{issue.WithheldBy}) != "" && !s.approved:
		p.firstLabel, p.post, p.hold = false, false, store.Backlog
	}
	p.edit = mode != settings.Label
	return s.inMode(p)
}

// inMode takes the first comment out of a permit in label mode.
func (s situation) inMode(p permit) permit {
	if s.settings.Mode == settings.Label {
		if p.post = false; p.firstLabel {
			p.hold, p.withhold = store.LabelMode, store.WithheldComment
		}
	}
	return p
}

// label returns the first of some labels that the issue has, or "".
func (s situation) label(among settings.Names) string {
	for _, name := range s.issue.Labels {
		if among.HasAny(name) {
			return name
		}
	}
	return ""
}
