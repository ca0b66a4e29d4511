package policy_test

import (
	"testing"

	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// Each row plays some steps, and gives what the bot does after the last: its writes, and
// in brackets the hold, if the issue then does not show its advice.
var rules = []struct {
	rule  string
	steps steps
	want  string
}{
	// What gives a grant, and what does not.
	{"a filing gets the comment and the labels", steps{filed(known)}, "post add"},
	{"so does the author's changing the advice", steps{filed(unrelated), days(100), edited(known)}, "post add"},
	{"but not on an issue from before the installation", steps{seen(unrelated), edited(known)}, "(history)"},
	{"first sight of an old issue is not a filing", steps{seen(known)}, "(history)"},
	{"a filing counts from GitHub's time for it", steps{filedDaysAgo(8, known)}, "(backlog)"},
	{"a transfer is not a filing", steps{both(filedDaysAgo(1, known), transferred)}, "(backlog)"},
	{"an edit after it counts", steps{both(filed(newBug), transferred), edited(known)}, "post add"},
	{"nor is reopening", steps{both(filed(known), closed), reopened}, "(backlog)"},
	{"a new catalog starts nothing on an unrelated issue", steps{filed(unrelated), newCatalog(known)}, "(backlog)"},
	{"nor a comment on one that has labels", steps{filed(newBug), newCatalog(known)}, "add (backlog)"},
	{"an issue still owed its writes gets today's advice", steps{capped, filed(newBug), newCatalog(known), uncapped}, "post add"},
	{"a grant expires after seven days", steps{capped, filed(known), days(7), uncapped}, "(backlog)"},
	{"a link that arrives within them gets its comment", steps{filed(newBug), days(6), linkArrives}, "post add"},
	{"a later link does not", steps{filed(newBug), days(7), linkArrives}, "add (backlog)"},
	{"nor one that a new catalog makes", steps{filed(newBug), newCatalog(duplicate)}, "add (backlog)"},
	{"even if that catalog is then reverted", steps{filed(newBug), newCatalog(duplicate), linkArrives}, "(backlog)"},
	{"nor one on an issue that never showed its advice", steps{observeMode, filed(newBug), defaults, linkArrives}, "(backlog)"},

	// What stops a write, and what becomes of its grant.
	{"nothing is written while paused", steps{pause, filed(known), owed}, "(paused)"},
	{"resuming releases nothing", steps{pause, filed(known), owed, resume}, "(backlog)"},
	{"nothing is written in observe mode", steps{observeMode, filed(known), owed}, "(observe_mode)"},
	{"leaving it releases nothing", steps{observeMode, filed(known), defaults}, "(backlog)"},
	{"settings that may be stale end no grant", steps{observeMode, capped, both(stale, filed(known)), both(defaults, uncapped)}, "post add"},
	{"label mode posts no comment", steps{labelMode, filed(known)}, "add (label_mode)"},
	{"leaving it releases none", steps{labelMode, filed(known), defaults}, "(backlog)"},
	{"approve mode waits for a yes", steps{approveMode, filed(known)}, "(approval)"},
	{"leaving it is no yes", steps{approveMode, filed(known), defaults}, "(backlog)"},
	{"a muted signature gets nothing", steps{muted, filed(known)}, "(muted)"},
	{"unmuting releases nothing", steps{muted, filed(known), defaults}, "(backlog)"},
	{"an ignored author gets nothing", steps{ignoredAuthor, filed(known)}, "(ignored)"},
	{"nor later", steps{ignoredAuthor, filed(known), defaults}, "(backlog)"},
	{"a closed issue gets no first write", steps{both(filed(known), closed)}, "(history)"},
	{"a locked issue gets nothing", steps{locked, filed(known), owed}, "(unreachable)"},
	{"unlocking within the seven days lets the write through", steps{locked, filed(known), unlocked}, "post add"},
	{"so does unarchiving", steps{archive, filed(known), unarchive}, "post add"},
	{"so does unsuspending", steps{suspend, filed(known), unsuspend}, "post add"},
	{"but none of them is a filing", steps{locked, archive, suspend, filed(known), days(7), unlocked, unarchive, unsuspend}, "(backlog)"},
	{"an unconfirmed post is not repeated", steps{both(filed(known), lostAnswer), look}, "(queued)"},
	{"until a look shows that it never landed", steps{both(filed(known), lostAnswer), days(1), look}, "post"},

	// Hold labels and ignore labels.
	{"a hold label stops the comment, and not the labels", steps{labelOn, filed(known)}, "add (hold_label)"},
	{"the comment comes when it goes, however late", steps{labelOn, filed(known), days(100), labelOff}, "post"},
	{"in the words of that day", steps{labelOn, filed(known), reworded, labelOff}, "post"},
	{"it has seven new days for that", steps{labelOn, filed(known), locked, labelOff, days(7), unlocked}, "(backlog)"},
	{"which a suspension starts too", steps{labelOn, filed(known), suspend, days(8), both(unsuspend, labelOff)}, "(backlog)"},
	{"closing ends the wait", steps{labelOn, filed(known), closed, reopened, labelOff}, "(backlog)"},
	{"dropping the label from the settings releases nothing", steps{labelOn, filed(known), set("hold_labels: []")}, "(backlog)"},
	{"a hold label does not stop an edit", steps{filed(known), labelOn, edited(fixed)}, "edit add remove"},
	{"an ignore label stops both", steps{ignoredLabel, labelOn, filed(known)}, "(ignored)"},
	{"until it goes", steps{ignoredLabel, labelOn, filed(known), days(100), labelOff}, "post add"},

	// Apply.
	{"Apply writes to an old issue", steps{seen(known), apply}, "post add"},
	{"and in approve mode", steps{approveMode, filed(known), apply}, "post add"},
	{"it covers that advice only", steps{approveMode, filed(known), capped, apply, edited(fixed), uncapped}, "(approval)"},
	{"in any words", steps{seen(known), capped, apply, reworded, uncapped}, "post add"},
	{"and once", steps{approveMode, filed(known), apply, reworded}, "(approval)"},
	{"in label mode it covers no comment", steps{labelMode, seen(known), capped, both(apply, defaults), uncapped}, "add (history)"},
	{"it waits for a hold label", steps{labelOn, seen(known), apply}, "add (hold_label)"},
	{"and outlasts it", steps{approveMode, labelOn, seen(known), apply, days(100), labelOff}, "post"},
	{"it does not override closing", steps{seen(known), both(apply, closed)}, "(history)"},
	{"or a mute", steps{seen(known), both(apply, muted)}, "(muted)"},
	{"it does not weaken a command", steps{seen(known), capped, both(apply, say(command.Recheck)), closed, uncapped}, "post add"},

	// Commands.
	{"recheck applies the advice", steps{approveMode, seen(known), say(command.Recheck)}, "post add"},
	{"so does match", steps{seen(newBug), say(command.Match)}, "post add"},
	{"so does duplicate", steps{seen(newBug), say(command.Duplicate)}, "post add"},
	{"so does reset", steps{seen(known), say(command.Ignore), say(command.Reset)}, "post add"},
	{"a command overrides closing, a mute and a hold label", steps{closed, muted, labelOn, seen(known), say(command.Recheck)}, "post add"},
	{"and ignoring", steps{ignoredLabel, labelOn, seen(known), say(command.Ignore), say(command.Match)}, "post add"},
	{"but not label mode's rule against comments", steps{labelMode, seen(known), say(command.Recheck)}, "add (label_mode)"},
	{"or a pause", steps{pause, seen(known), say(command.Recheck), resume}, "(history)"},
	{"it approves the advice of its time only", steps{approveMode, filed(known), capped, say(command.Recheck), edited(fixed), uncapped}, "(approval)"},
	{"even if it arrives after the edit", steps{approveMode, filed(known), edited(fixed), saidEarlier(command.Recheck)}, "(approval)"},
	{"a later ignore supersedes it", steps{seen(known), capped, say(command.Recheck), say(command.Ignore), uncapped}, "(ignored)"},
	{"even if the ignore arrives first", steps{seen(known), say(command.Ignore), saidEarlier(command.Reset)}, "(ignored)"},
	{"a stranger's command cancels nothing", steps{seen(known), capped, say(command.Recheck), authorSays(command.Help), uncapped}, "post add"},
	{"the author's recheck approves nothing", steps{seen(known), authorSays(command.Recheck)}, "(history)"},
	{"nor do help, explain and catalog", steps{seen(known), say(command.Help), say(command.Explain), say(command.Catalog)}, "(history)"},
	{"nor does wrong", steps{seen(known), say(command.Wrong)}, "(history)"},
	{"nor does Undo", steps{seen(known), say(command.Wrong), undo}, "(history)"},
	{"Undo leaves a hold label's comment held", steps{labelOn, filed(known), undo}, "(hold_label)"},
	{"until that label goes", steps{labelOn, filed(known), say(command.Wrong), undo, labelOff}, "post"},
	{`"Duplicate of #N" causes no first comment`, steps{filed(newBug), say(command.DuplicateNote)}, "add (backlog)"},
	{"and ends an approval", steps{seen(duplicate), capped, apply, say(command.DuplicateNote), uncapped}, "(history)"},

	// Corrections of what the bot has written.
	{"a correction needs no grant", steps{filed(known), days(100), newCatalog(fixed)}, "edit add remove"},
	{"a release only corrects the comment", steps{filed(awaiting(known)), released(0)}, "edit add remove"},
	{"unless the repository wants notices", steps{notices, filed(awaiting(known)), days(100), released(0)}, "edit notice add remove"},
	{"an issue from before the installation gets one too", steps{notices, seen(awaiting(known)), released(0)}, "notice (history)"},
	{"but no issue gets a second", steps{notices, filed(awaiting(known)), released(0), newCatalog(awaiting(known)), released(0)}, "edit add remove"},
	{"nor one for a release that is over a week old", steps{notices, filed(awaiting(known)), released(8)}, "edit add remove"},
	{"nor for a bug that it was only just linked to", steps{notices, filed(known), released(0)}, "edit add remove"},
	{"nor beside a first comment", steps{notices, capped, filed(awaiting(known)), released(0), uncapped}, "post add"},
	{"turning notices on releases no backlog", steps{filed(awaiting(known)), released(0), notices}, ""},
	{"nor does ending a pause", steps{notices, filed(awaiting(known)), pause, released(0), resume}, "edit add remove"},
	{"label mode has no notices", steps{set("mode: label\nrelease_notices: true"), filed(awaiting(known)), released(0)}, "add remove (label_mode)"},
	{"nor has approve mode", steps{set("mode: approve\nrelease_notices: true"), filed(awaiting(known)), released(0), apply}, "post add"},
	{"nor an ignored issue", steps{notices, filed(awaiting(known)), say(command.Ignore), released(0)}, "(ignored)"},
	{"a notice waits for a hold label", steps{notices, filed(awaiting(known)), labelOn, released(0), labelOff}, "notice"},
	{"but only for the release's week", steps{notices, filed(awaiting(known)), labelOn, released(0), days(8), labelOff}, ""},
	{"a comment that no longer applies is retracted", steps{filed(known), edited(unrelated)}, "retract remove remove"},
	{"and used again, so that there is never a second", steps{filed(known), edited(unrelated), edited(fixed)}, "edit add"},
	{"a correction is made on resuming", steps{filed(known), pause, reworded, resume}, "edit"},
	{"it waits in approve mode", steps{filed(known), approveMode, edited(fixed)}, "(approval)"},
	{"and on a muted issue", steps{filed(known), muted, edited(fixed)}, "(muted)"},
	{"and on an ignored one", steps{filed(known), say(command.Ignore), edited(fixed)}, "(ignored)"},
	{"in label mode the comment stays as it is", steps{filed(known), labelMode, edited(fixed)}, "add remove (label_mode)"},
	{"until a command", steps{filed(known), labelMode, say(command.Match)}, "edit add remove"},
	{"a closed issue stays as it is", steps{filed(known), closed, newCatalog(fixed)}, "(history)"},
	{"unless its author changes the advice", steps{filed(known), closed, edited(fixed)}, "edit add remove"},
	{"or a maintainer names its original", steps{filed(known), closed, say(command.DuplicateNote)}, "edit add remove"},
	{"a maintainer's wrong is taken back in approve mode", steps{filed(known), approveMode, say(command.Wrong)}, "retract remove"},
	{"and on an ignored issue", steps{filed(known), say(command.Ignore), say(command.Wrong)}, "retract remove"},
	{"and after a pause", steps{filed(known), labelMode, pause, say(command.Wrong), days(100), resume}, "retract remove"},
	{"the author's wrong is taken back in label mode", steps{filed(known), labelMode, authorSays(command.Wrong)}, "retract remove"},
	{"in approve mode it waits", steps{filed(known), approveMode, authorSays(command.Wrong)}, "(approval)"},
	{"until a maintainer says so too", steps{filed(known), approveMode, authorSays(command.Wrong), say(command.Wrong)}, "retract remove"},
	{"it cannot overrule a maintainer", steps{filed(known), say(command.Match), authorSays(command.Wrong)}, ""},
	{"Undo brings back advice that was shown", steps{filed(known), say(command.Wrong), undo}, "edit add"},
	{"and only takes a link back if it never was", steps{seen(known), say(command.Duplicate), undo}, "retract remove remove (history)"},
	{"that advice then waits for Apply", steps{seen(known), say(command.Duplicate), undo, apply}, "edit add"},

	// People win.
	{"a deleted comment stays deleted", steps{filed(known), commentDeleted, say(command.Match)}, "add remove"},
	{"removed labels stay removed", steps{filed(known), labelsRemoved, say(command.Recheck)}, ""},
	{"under any name", steps{filed(known), labelsRemoved, set("labels: {known-issue: known}")}, ""},

	// Responses to commands.
	{"a command is acknowledged on any issue that can be written to", steps{closed, muted, seen(known), owed}, "react (muted)"},
	{"a command that is repeated meanwhile is acknowledged once", steps{capped, owed, owed, owed, uncapped}, "react"},
}

func TestRules(t *testing.T) {
	t.Parallel()
	for n, test := range rules {
		i, got := play(test.steps)
		if got != test.want {
			t.Errorf("row %d, %s: got %q, want %q", n+1, test.rule, got, test.want)
		}
		// The dashboard's is:waiting goes by the stored hold, and Apply by the waiting writes.
		if waits := i.plan.Hold.Waits() && !i.Issue.Closed; waits != (len(i.plan.Waiting) > 0) || (i.plan.Hold == "") != (i.plan.Reason == "") {
			t.Errorf("row %d, %s: the plan contradicts itself: %+v", n+1, test.rule, i.plan)
		}
	}
}

func TestWhoseShareAWriteUses(t *testing.T) {
	t.Parallel()
	for want, all := range map[string][]steps{
		"author":     {{capped, filed(known)}, {filed(known), capped, authorSays(command.Wrong)}},
		"maintainer": {{seen(known), capped, say(command.Recheck)}, {filed(known), capped, edited(fixed), say(command.Wrong)}},
		"":           {{seen(known), capped, apply}, {filed(known), capped, newCatalog(fixed)}},
	} {
		for n, steps := range all {
			if i, _ := play(steps); i.plan.Writes[0].Person != want {
				t.Errorf("case %d: got %q, want %q", n+1, i.plan.Writes[0].Person, want)
			}
		}
	}
}
