// Package policy says what the bot writes to an issue, and why not. It does no I/O
// and reads no clock: [Plan] is given the [Facts], and returns the writes.
//
// # When the bot may write
//
// Plan compares the advice with what the issue shows, and each difference is a
// [Write]. There are two sorts.
//
// A first write is the bot's comment, or its labels on an issue that it has not
// written to yet. People notice it, so it needs a [Grant], and the default is to have
// none. Only these events give one (grants.go):
//
//   - the issue is filed while the App is installed;
//   - the author of such an issue edits it or comments, and that changes the advice;
//   - soon after either, the issue turns out to repeat an earlier one;
//   - a maintainer asks, by a command on the issue, with Apply, or by accepting a suggestion.
//
// A grant lasts seven days or, if a label holds the write back, until that label comes
// off. A change of catalog, parser, weights, wording or settings is not in the list, so none
// can cause a first write: one new signature could otherwise notify hundreds of old issues.
//
// Any other write corrects an earlier one: it edits the comment, or adds or removes a
// label. That notifies nobody, and needs no grant. There is one exception: see
// [Grant.ForCorrection].
//
// Both sorts must then pass every rule in rules.go, such as "not in observe mode" and
// "no comment while the issue has a hold label". Most rules also end the grant of a
// write that they stop. That is why leaving observe mode releases no backlog.
//
// # The other files
//
//   - writes.go finds the differences. It is where the bot keeps to one comment, and
//     leaves alone what a person removed.
//   - botstate.go is the record of what the bot wrote, and what people did with it.
//     seen.go corrects that record from what GitHub shows.
//   - commands.go folds people's commands into what the bot has been told.
//   - answers.go has what an answer to a suggestion approves, and how it is undone.
//   - workaround.go withdraws a workaround whose text has changed or is gone.
//   - notice.go has the one other comment, which says that the fix is released.
//   - shares.go divides the hourly cap.
//
// The reconciler (package triage), "bot preview", "bot apply" and the dashboard's
// Waiting page all ask Plan, so they cannot disagree.
package policy

import (
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// Facts are all that a plan depends on.
type Facts struct {
	Now      time.Time
	Repo     Repo
	Issue    IssueState
	Advice   Advice
	Commands CommandState
	Bot      BotState
	// Grants are those that the last plan returned, and Events what has happened since.
	Grants Grants
	Events Events
}

// A Repo is the state of the issue's repository.
type Repo struct {
	Settings settings.Settings
	// SettingsStale is set by a caller that will read the settings again, and plan again,
	// before it makes any write.
	SettingsStale bool
	// Paused is set between "bot pause" and "bot resume".
	Paused              bool
	Archived, Suspended bool
}

// An IssueState is the state of the issue on GitHub, as it was last seen.
type IssueState struct {
	Author string
	Labels settings.Names
	// TransferredAt is when it came from another repository, if it did.
	UpdatedAt, TransferredAt time.Time
	// Gone is set once the issue is deleted or transferred.
	Closed, Locked, Gone bool
	FiledSinceInstall    bool
}

// A Result is the plan for one issue.
type Result struct {
	// Writes are to be made now, in this order.
	Writes []Write
	// Waiting are the writes that only lack a maintainer's Apply.
	Waiting []Write
	// Deferred are those that are made when a label comes off.
	Deferred []Write
	// Unsure is set after a write that GitHub did not confirm. The issue then needs a
	// look on GitHub, even with no write to make.
	Unsure bool

	// Grants and Responses are to be stored, for the next plan.
	Grants    Grants
	Responses []Response

	// Hold and Reason say why the issue does not show its advice, and are empty if it
	// does. They are shown to people. No plan reads them back.
	Hold   Hold
	Reason string
}

// HeldBecause returns the reason for a hold that will not end by itself, or "".
func (r Result) HeldBecause() string {
	if r.Hold == Queued {
		return ""
	}
	return r.Reason
}

// Plan says what to write to an issue.
func Plan(f Facts) Result {
	// Settings that may be out of date must not end a grant: the repository may just have
	// left observe mode. So if any settings would allow a write, that is the plan.
	if s := f.Repo.Settings; f.Repo.SettingsStale {
		lenient := f
		lenient.Repo.Settings, lenient.Repo.SettingsStale = settings.Settings{Mode: settings.Comment, Labels: s.Labels, Footer: s.Footer, ReleaseNotices: s.ReleaseNotices}, false
		if r := Plan(lenient); len(r.Writes) > 0 {
			return r
		}
	}
	f.Grants = f.countEvents()

	var r Result
	differences := f.differences()
	for _, w := range differences {
		stop := f.firstRuleAgainst(w)
		if stop == nil {
			r.Writes = append(r.Writes, w)
			continue
		}
		if stop.hold.Waits() && !f.Issue.Closed {
			r.Waiting = append(r.Waiting, w)
		}
		if f.effectOn(w) == defersGrant {
			r.Deferred = append(r.Deferred, w)
		}
		if r.Hold == "" || stop.hold.Waits() && !r.Hold.Waits() {
			r.Hold, r.Reason = stop.hold, stop.reason
		}
		instead := slices.DeleteFunc(f.takeBackInstead(w), func(w Write) bool { return f.firstRuleAgainst(w) != nil })
		if len(instead) == 0 {
			instead = f.withdrawal(w)
		}
		r.Writes = append(r.Writes, instead...)
	}
	r.Grants = f.grantsLeft(differences, len(r.Writes) > 0)
	f.planNotice(&r)
	if len(r.Writes) > 0 {
		r.Hold, r.Reason, r.Waiting = Queued, "it is waiting for its turn to be written to", nil
	}

	// A response that cannot be made now is dropped: an answer weeks later is only noise.
	if f.Silenced() == "" {
		r.Responses, r.Unsure = coalesce(f.Bot.Responses), f.Bot.unsure()
		r.Writes = append(r.Writes, f.housekeeping(r.Responses)...)
	}
	return r
}

// PlanNewIssue returns the plan for an issue that has just been filed.
func PlanNewIssue(d *classify.Decision, repo Repo, issue IssueState) Result {
	issue.FiledSinceInstall = true
	now := time.Unix(0, 0) // Any time will do.
	return Plan(Facts{Now: now, Repo: repo, Issue: issue, Advice: AdviceFor(d, repo.Settings), Events: Events{Filed: now}})
}

// ForNewIssue returns the labels and the comment that a newly filed issue gets under some
// settings, at once or when a maintainer approves them.
func ForNewIssue(d *classify.Decision, s settings.Settings, issue IssueState) advice.Advice {
	plan := PlanNewIssue(d, Repo{Settings: s}, issue)
	labels, _, comment := Describe(slices.Concat(plan.Writes, plan.Waiting))
	shown := advice.Advice{Comment: comment}
	for _, name := range labels {
		shown.Labels = append(shown.Labels, advice.Label(name))
	}
	return shown
}
