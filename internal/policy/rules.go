package policy

import (
	"slices"

	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// A rule stops some writes.
type rule struct {
	hold   Hold
	effect effect
	reason string
	stops  func(proposal) bool
}

// An effect is what a rule does to the grant of a write that it stops.
type effect int

const (
	keepsGrant  effect = iota // the write is made if the rule lifts before the grant expires
	defersGrant               // the write is made when the label comes off, however late
	endsGrant                 // a first write then needs a new grant
)

// A proposal is one write, with the facts and the grant that covers it.
type proposal struct {
	*Facts
	Write

	grant Grant
}

// These three rules stop every write, even a reaction to a command.
var (
	unreachable = rule{Unreachable, keepsGrant, "the issue is locked, the repository is archived, or the App is suspended", func(p proposal) bool {
		return p.Issue.Gone || p.Issue.Locked || p.Repo.Archived || p.Repo.Suspended
	}}
	paused = rule{Paused, endsGrant, `writes are stopped until "bot resume"`, func(p proposal) bool {
		return p.Repo.Paused
	}}
	observing = rule{ObserveMode, endsGrant, "the repository is in observe mode, which is set in " + settings.Paths()[0], func(p proposal) bool {
		return p.Repo.Settings.Mode == settings.Observe
	}}
)

// By these three, maintainers have the bot leave an issue alone.
var (
	ignored = rule{Ignored, endsGrant, "a maintainer said to ignore the issue, or its author", func(p proposal) bool {
		return (p.Commands.Ignored || p.Repo.Settings.IgnoreAuthors.HasAny(p.Issue.Author)) && !p.maintainerAsked()
	}}
	muted = rule{Muted, endsGrant, "the known bug is muted", func(p proposal) bool {
		return p.Repo.Settings.Muted.HasAny(p.Advice.BugSignature) && !p.maintainerAsked()
	}}
	hasIgnoredLabel = rule{Ignored, defersGrant, "the issue has a label that the settings ignore", func(p proposal) bool {
		return p.Repo.Settings.IgnoreLabels.HasAny(p.Issue.Labels...) && !p.maintainerAsked()
	}}
)

// LeftAlone reports whether maintainers have said to leave the issue alone.
func (f *Facts) LeftAlone() bool {
	return slices.ContainsFunc([]rule{ignored, muted, hasIgnoredLabel}, func(r rule) bool { return r.stops(proposal{Facts: f}) })
}

// rules are all that can stop a label or the comment. The first that applies gives
// the issue its hold, so those that Apply cannot lift come first.
var rules = []rule{
	unreachable,
	ignored, muted, hasIgnoredLabel,
	{LabelMode, endsGrant, "in label mode no comment is posted", func(p proposal) bool {
		return !PostsComments(p.Repo.Settings.Mode) && p.Kind.notifies()
	}},
	{LabelMode, endsGrant, "in label mode a comment changes only at a command", func(p proposal) bool {
		return p.Repo.Settings.Mode == settings.Label && p.Kind.edits() && p.grant.Kind != Commanded && !p.takesBack()
	}},

	paused,
	observing,
	{Unapproved, endsGrant, "in approve mode every write needs a maintainer's yes", func(p proposal) bool {
		return p.Repo.Settings.Mode == settings.Approve && p.grant.Kind != Applied && !p.maintainerAsked()
	}},
	// On a closed issue, a first write needs a command. A correction needs a command or the
	// author's edit: otherwise, closing an original would edit each of its closed duplicates.
	{History, endsGrant, "the issue is closed", func(p proposal) bool {
		causedHere := p.grant.Kind == Due || p.Grants.TakeBack.By != ""
		return p.Issue.Closed && p.grant.Kind != Commanded && (p.First || !causedHere)
	}},
	{History, keepsGrant, "the issue was filed before the App was installed", func(p proposal) bool {
		return p.First && !p.grant.permits() && !p.Issue.FiledSinceInstall
	}},
	{Backlog, keepsGrant, "a first comment or label needs a recent filing or edit, or a maintainer's yes", func(p proposal) bool {
		return p.First && !p.grant.permits()
	}},

	// Providers' workflows clear labels such as waiting-response on any new comment.
	{HoldLabel, defersGrant, "the issue has a label from hold_labels", func(p proposal) bool {
		return p.Kind.notifies() && p.Repo.Settings.HoldLabels.HasAny(p.Issue.Labels...) && p.grant.Kind != Commanded
	}},
	// Taking a label out of the settings must not release every issue that has it.
	{Backlog, keepsGrant, "the issue still has the label that made it wait", func(p proposal) bool {
		return p.First && p.grant.DeferredBy != ""
	}},
	{Queued, keepsGrant, "a comment that GitHub did not confirm may still appear", func(p proposal) bool {
		return p.Kind.notifies() && !p.Bot.UnsureUntil().IsZero()
	}},
}

// PostsComments reports whether a comment is part of the advice that a mode shows.
func PostsComments(mode settings.Mode) bool { return mode != settings.Label }

// maintainerAsked reports whether a maintainer's command on the issue calls for the write.
func (p proposal) maintainerAsked() bool {
	return p.grant.Kind == Commanded || p.takesBack() && p.Grants.TakeBack.Maintainer
}

// takesBack reports whether the write withdraws something that a person has corrected.
func (p proposal) takesBack() bool {
	return p.Grants.TakeBack.By != "" && (p.Kind == RemoveLabel || p.retracts())
}

func (f *Facts) propose(w Write) proposal { return proposal{f, w, *f.Grants.covering(w.Kind)} }

// firstRuleAgainst returns the first rule that stops a write, or nil if it may be made.
func (f *Facts) firstRuleAgainst(w Write) *rule {
	p := f.propose(w)
	if i := slices.IndexFunc(rules, func(r rule) bool { return r.stops(p) }); i >= 0 {
		return &rules[i]
	}
	return nil
}

// effectOn returns the strongest effect of all the rules that stop a write.
func (f *Facts) effectOn(w Write) (strongest effect) {
	p := f.propose(w)
	for _, r := range rules {
		if r.stops(p) {
			strongest = max(strongest, r.effect)
		}
	}
	return strongest
}

// Silenced returns why nothing at all may be written to the issue, or "".
func (f *Facts) Silenced() (reason string) {
	for _, r := range []rule{unreachable, paused, observing} {
		if r.stops(proposal{Facts: f}) {
			return r.reason
		}
	}
	return ""
}

// Silenced returns why nothing at all may be written in the repository, or "".
func (r Repo) Silenced() (reason string) { return (&Facts{Repo: r}).Silenced() }

// AllowsChecks reports whether a pull request may get a check. A repository in observe
// mode gets them too, so that the change which ends that mode is checked.
func (r Repo) AllowsChecks() bool {
	r.Settings = settings.Default()
	return r.Silenced() == ""
}
