package policy_test

import (
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// This file has the words that the table of rules is written in.

// An issue is the facts of one issue, as steps change them and the bot acts on them.
type issue struct {
	policy.Facts

	commands policy.Commands
	// own is the bot's advice when nobody has corrected it.
	own policy.Advice
	// capped is set while the hourly cap keeps every write waiting.
	capped bool
	plan   policy.Result
}

// A step is something that happens. The bot plans and writes after each.
type (
	step  func(*issue)
	steps []step
)

func adviceOf(key policy.AdviceKey, comment string, labels ...advice.Label) policy.Advice {
	return policy.Advice{Advice: advice.Advice{Labels: labels, Comment: comment}, Key: key, BugSignature: key.Signature, Judge: "first catalog"}
}

var (
	unrelated = adviceOf(policy.AdviceKey{Verdict: classify.None}, "")
	newBug    = adviceOf(policy.AdviceKey{Verdict: classify.New}, "", advice.InconsistentPlan)
	duplicate = adviceOf(policy.AdviceKey{Verdict: classify.New, Original: 1}, "See #1.", advice.InconsistentPlan, advice.PossibleDuplicate)
	known     = adviceOf(policy.AdviceKey{Verdict: classify.Known, Signature: "bug"}, "Known.", advice.InconsistentPlan, advice.KnownIssue)
	fixed     = adviceOf(policy.AdviceKey{Verdict: classify.Fixed, Signature: "bug", Upgrade: "2.0.0"}, "Upgrade.", advice.InconsistentPlan, advice.FixReleased)
)

// play returns what the bot does after the last of some steps: its writes or, if it
// makes none, the hold.
func play(all steps) (*issue, string) {
	i := &issue{own: unrelated}
	i.Now, i.Repo.Settings, i.Issue.Author = time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC), settings.Default(), "author"
	var did []string
	for _, next := range all {
		i.Now = i.Now.Add(time.Minute)
		next(i)
		did = nil
		i.replan()
		if i.capped {
			continue
		}
		for _, w := range i.plan.Writes {
			i.Bot = i.Bot.After(w, i.Repo.Settings, 100)
			if kind, _, _ := strings.Cut(string(w.Kind), "_"); w.Body == advice.Retraction {
				did = append(did, "retract")
			} else if w.Kind == policy.PostNotice {
				did = append(did, "notice")
			} else {
				did = append(did, kind)
			}
		}
		i.replan()
	}
	if i.plan.Hold != "" {
		did = append(did, "("+string(i.plan.Hold)+")")
	}
	return i, strings.Join(did, " ")
}

func (i *issue) replan() {
	i.Commands = i.commands.Fold()
	switch {
	case i.Commands.Correction.DuplicateOf != 0:
		i.Advice = duplicate
	case i.Commands.Correction.Signature != "":
		i.Advice = fixed
	case i.Commands.Correction.Wrong:
		i.Advice = newBug
	default:
		i.Advice = i.own
	}
	i.plan = policy.Plan(i.Facts)
	i.Grants, i.Bot.Responses, i.Events = i.plan.Grants, i.plan.Responses, policy.Events{}
}

// both makes one step of two, so that the bot sees them together.
func both(a, b step) step { return func(i *issue) { a(i); b(i) } }

// seen is the bot's first sight of an issue that was filed before the installation.
func seen(a policy.Advice) step { return func(i *issue) { i.own = a } }

func transferred(i *issue) { i.Issue.TransferredAt = i.Now }

func filedDaysAgo(days int, a policy.Advice) step {
	return func(i *issue) { i.own, i.Issue.FiledSinceInstall, i.Events.Filed = a, true, i.Now.AddDate(0, 0, -days) }
}

func filed(a policy.Advice) step { return filedDaysAgo(0, a) }

func edited(a policy.Advice) step {
	return func(i *issue) { i.own, i.Events.AuthorChangedAdvice = a, i.Now }
}

func newCatalog(a policy.Advice) step {
	return func(i *issue) { i.own, i.own.Judge = a, "second catalog" }
}

// awaiting is a report of the bug #1, which has no released fix.
func awaiting(a policy.Advice) policy.Advice {
	a.Bug, a.AwaitsFix = 1, true
	return a
}

// released is the fix for the bug #1 becoming known, from a release of some days ago.
func released(daysAgo int) step {
	return func(i *issue) {
		i.own = fixed
		i.own.Bug, i.own.Notice = 1, advice.Notice{Body: "Released.", PublishedAt: i.Now.AddDate(0, 0, -daysAgo)}
	}
}

func reworded(i *issue)    { i.own.Comment += " Thanks." }
func linkArrives(i *issue) { i.own = duplicate }

func days(n int) step { return func(i *issue) { i.Now = i.Now.AddDate(0, 0, n) } }

// set replaces the repository's settings file.
func set(file string) step {
	return func(i *issue) {
		s, problems := settings.Parse("", file)
		i.Repo.Settings, i.Repo.SettingsStale = s, false
		if len(problems) > 0 {
			panic(problems)
		}
	}
}

var (
	observeMode, labelMode, approveMode = set("mode: observe"), set("mode: label"), set("mode: approve")
	muted, ignoredAuthor, ignoredLabel  = set("mute: bug"), set("ignore: {authors: author}"), set("ignore: {labels: waiting-response}")
	notices                             = set("release_notices: true")
	defaults                            = set("")
)

func stale(i *issue)     { i.Repo.SettingsStale = true }
func pause(i *issue)     { i.Repo.Paused = true }
func resume(i *issue)    { i.Repo.Paused = false }
func archive(i *issue)   { i.Repo.Archived = true }
func unarchive(i *issue) { i.Repo.Archived = false }
func suspend(i *issue)   { i.Repo.Suspended = true }
func unsuspend(i *issue) { i.Repo.Suspended = false }
func closed(i *issue)    { i.Issue.Closed = true }
func reopened(i *issue)  { i.Issue.Closed = false }
func locked(i *issue)    { i.Issue.Locked = true }
func unlocked(i *issue)  { i.Issue.Locked = false }
func capped(i *issue)    { i.capped = true }
func uncapped(i *issue)  { i.capped = false }

func labelOn(i *issue)  { i.Issue.Labels = settings.Names{"Waiting-Response"} }
func labelOff(i *issue) { i.Issue.Labels, i.Issue.UpdatedAt = nil, i.Now }

func commentDeleted(i *issue) { i.Bot = i.SeeComments(nil, false) }
func labelsRemoved(i *issue)  { i.Bot, _ = i.SeeLabels(nil, nil) }

// lostAnswer is a post that GitHub did not confirm, and look a look at the issue that does not find it.
func lostAnswer(i *issue) {
	i.Bot = i.Bot.Before(policy.Write{Kind: policy.PostComment}, i.Repo.Settings, i.Now.Add(time.Hour))
}
func look(i *issue) { i.Bot = i.SeeComments(nil, false) }

func apply(i *issue) { i.Events.Applied = policy.Approve(i.Advice.Key, i.plan.Waiting, i.Now) }

func give(said policy.GivenCommand, ago time.Duration) step {
	return func(i *issue) {
		said.At, i.Events.CommandsBefore = i.Now.Add(-ago), new(i.commands.Fold())
		i.commands = i.commands.With(said)
	}
}

func byMaintainer(verb command.Verb) policy.GivenCommand {
	said := policy.GivenCommand{Command: command.Command{Verb: verb}, Speaker: policy.Speaker{By: "maintainer", Maintainer: true}}
	if verb == command.Match {
		said.Signature = "bug"
	} else if slices.Contains([]command.Verb{command.Duplicate, command.DuplicateNote}, verb) {
		said.Number = 1
	}
	return said
}

func say(verb command.Verb) step { return give(byMaintainer(verb), 0) }

// saidEarlier is a command that arrives after the step before it, though it was said first.
func saidEarlier(verb command.Verb) step { return give(byMaintainer(verb), 90*time.Second) }

func authorSays(verb command.Verb) step {
	return give(policy.GivenCommand{Command: command.Command{Verb: verb}, Speaker: policy.Speaker{By: "author"}}, 0)
}

func undo(i *issue) {
	said := byMaintainer(command.Reset)
	said.RequestID = 1
	give(said, 0)(i)
}

func owed(i *issue) {
	i.Bot.Responses = append(i.Bot.Responses, policy.Response{CommentID: i.Now.Unix(), To: "author", React: true})
}
