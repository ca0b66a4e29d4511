package system_test

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/action"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/github"
)

// This file has what the App and the Action must state, and withdraw, alike.

// A bug has three reports on 6.29.1, in a repository that either of the two looks after.
type bug struct {
	testing.TB

	repo *fakehub.Repo
	// Some stories close the third, once it has the bot's comment.
	original, duplicate, third *fakehub.Issue
	// settle lets the bot deal with all that has happened, and catchUp also with what sent no event.
	settle, catchUp func()
}

func bugInTheApp(t *testing.T) *bug {
	t.Helper()
	w := newWorld(t)
	return &bug{TB: t, repo: w.repo, settle: w.settle, catchUp: w.sweep}
}

func bugInTheAction(t *testing.T) *bug {
	t.Helper()
	t.Parallel()
	hub := hubtest.New(t)
	b := &bug{TB: t, repo: hub.Install().AddRepo(googleRepo)}
	signatures, err := catalog.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	b.settle = func() {
		for _, event := range hub.Take() {
			var payload struct{ Sender struct{ Login string } }
			if err := json.Unmarshal(event.Payload, &payload); err != nil {
				t.Fatal(err)
			}
			if event.Event == "push" || payload.Sender.Login == fakehub.WorkflowLogin {
				continue // These start no workflow.
			}
			err := action.Run(t.Context(), action.Job{
				Sleep:     func(time.Duration) {},
				EventName: github.EventName(event.Event), Payload: event.Payload, Repo: googleRepo, Catalog: signatures, APIURL: hub.APIURL,
				Token: b.repo.WorkflowToken(map[string]string{"contents": "read", "issues": "write", "pull-requests": "read"}),
				Log:   t.Output(), Summary: io.Discard, Outputs: io.Discard,
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	b.catchUp = func() { b.say(b.duplicate, "stranger", "+1") }
	return b
}

// inBoth runs each of some stories on the App, and on the Action.
func inBoth(t *testing.T, stories map[string]func(*bug)) {
	t.Helper()
	t.Parallel()
	for name, story := range stories {
		for bot, start := range map[string]func(*testing.T) *bug{"App": bugInTheApp, "Action": bugInTheAction} {
			t.Run(name+" in the "+bot, func(t *testing.T) {
				b := start(t)
				b.repo.Push(".github/dejaplan.yml", "release_notices: true")
				b.repo.Publish(fakehub.Release{Tag: "v6.29.1", PublishedAt: lastMonth()})
				b.original, b.duplicate, b.third = b.file("6.29.1"), b.file("6.29.1"), b.file("6.29.1")
				story(b)
			})
		}
	}
}

func (b *bug) file(version string) *fakehub.Issue {
	issue := b.repo.Open("reporter", "It fails", on(version))
	b.settle()
	return issue
}

func (b *bug) say(issue *fakehub.Issue, who, text string) (id int64) {
	id = issue.Comment(who, text)
	b.settle()
	return id
}

func (b *bug) publish(tag, notes string) {
	b.repo.Publish(fakehub.Release{Tag: tag, Notes: notes})
	b.settle()
}

func (b *bug) closeThird() {
	b.third.Close("reporter", "not_planned")
	b.settle()
}

// announce closes the original by hand, releases 6.30.0 and says so.
func (b *bug) announce() (id int64) {
	b.Helper()
	b.original.Close("maintainer", "completed")
	b.publish("v6.30.0", "")
	id = b.say(b.original, "maintainer", "Released in v6.30.0.")
	b.tells(upgradeTo630, b.duplicate)
	return id
}

// told returns all that the bot says on an issue.
func told(issue *fakehub.Issue) (all string) {
	for _, c := range issue.State().BotComments() {
		all += c.Body + "\n"
	}
	return all
}

func (b *bug) tells(text string, issues ...*fakehub.Issue) {
	b.Helper()
	for _, issue := range issues {
		if !strings.Contains(told(issue), text) {
			b.Fatalf("#%d is not told %q:\n%s", issue.Number, text, told(issue))
		}
	}
}

// neverTells checks the bug's duplicates, and a new one.
func (b *bug) neverTells(text string) {
	b.Helper()
	for _, issue := range []*fakehub.Issue{b.duplicate, b.third, b.file("6.29.1")} {
		b.tells(sameAs(b.original), issue)
		if strings.Contains(told(issue), text) {
			b.Fatalf("#%d is told %q:\n%s", issue.Number, text, told(issue))
		}
	}
}

// suggests checks the answer to "/dejaplan explain" on the duplicate.
func (b *bug) suggests(evidence, command string) {
	b.Helper()
	b.say(b.duplicate, "maintainer", "/dejaplan explain")
	b.tells("evidence:  "+evidence+"\n  to accept: "+command+"\n", b.duplicate)
}

func TestFixesAreStatedOnlyWhenSure(t *testing.T) {
	inBoth(t, map[string]func(*bug){
		"free English is a suggestion, until it is accepted": func(b *bug) {
			b.original.Close("maintainer", "completed")
			b.publish("v6.30.0", "")
			id := b.say(b.original, "maintainer", "Was this fixed in 6.30.0")
			b.neverTells("6.30.0")
			b.suggests(b.original.CommentURL(id), "/dejaplan fixed 6.30.0")
			b.say(b.duplicate, "maintainer", "/dejaplan fixed 6.30.0")
			b.say(b.original, "reporter", "It still fails.")
			b.tells(upgradeTo630, b.duplicate, b.third)
		},
		"an open original has none": func(b *bug) {
			b.publish("v6.30.0", fmt.Sprint("* Fixes #", b.original.Number))
			b.say(b.original, "maintainer", "Released in v6.30.0.")
			b.neverTells("6.30.0")
		},
		"a maintainer's doubt counts, and a stranger's does not": func(b *bug) {
			id := b.announce()
			b.say(b.original, "stranger", "I can reproduce this.")
			b.tells(upgradeTo630, b.duplicate)
			b.say(b.original, "maintainer", "I can reproduce this.")
			b.neverTells("6.30.0")
			b.suggests(b.original.CommentURL(id), "/dejaplan fixed 6.30.0")
		},
		"later notes revert it": func(b *bug) {
			b.announce()
			b.publish("v6.30.1", fmt.Sprint("* Roll back the change for #", b.original.Number))
			b.neverTells("6.30.0")
		},
		"its comment is edited": func(b *bug) {
			id := b.announce()
			nextSecond()
			b.original.EditComment("maintainer", id, "Thanks.")
			b.settle()
			b.neverTells("6.30.0")
		},
		"its comment is deleted": func(b *bug) {
			b.original.DeleteComment("maintainer", b.announce())
			b.settle()
			b.neverTells("6.30.0")
		},
		"a maintainer says that there is none": func(b *bug) {
			b.announce()
			b.say(b.original, "maintainer", "/dejaplan fixed none")
			b.neverTells("6.30.0")
		},
		"a backport is not in an older release": func(b *bug) {
			b.repo.Publish(fakehub.Release{Tag: "v7.0.0", PublishedAt: lastMonth()})
			b.announce()
			ahead := b.file("7.0.0")
			b.tells("You are on `7.0.0`, which came out before that fix", ahead)
			b.publish("v7.1.0", "")
			b.say(b.original, "maintainer", "Also fixed in 7.1.0.")
			b.tells("please upgrade to 7.1.0", ahead)
			b.tells(upgradeTo630, b.duplicate)
		},
		"a rebased pull request ends with a test, and its release is published anew": func(b *bug) {
			b.repo.Publish(fakehub.Release{Tag: "v6.30.0"})
			b.original.CloseByPull("maintainer", b.repo, "topic.go", "topic_test.go")
			b.settle()
			b.tells("is not in a release yet", b.duplicate)
			nextSecond()
			b.repo.DeleteRelease("v6.30.0")
			b.publish("v6.30.0", "")
			b.tells(upgradeTo630, b.duplicate)
		},
		"a command names a release that is not out": func(b *bug) {
			b.say(b.original, "maintainer", "/dejaplan fixed 6.30.0")
			b.tells("I know of no release 6.30.0", b.original)
			b.neverTells("6.30.0")
			b.publish("v6.30.0", "")
			b.tells(upgradeTo630, b.file("6.29.1"), b.duplicate)
		},
		"a notice is taken back": func(b *bug) {
			b.original.CloseByPull("maintainer", b.repo, "topic.go")
			b.settle()
			b.publish("v6.30.0", b.repo.GeneratedNotes())
			b.tells("The fix for this has been released", b.duplicate, b.third)
			b.say(b.duplicate, "maintainer", "/dejaplan wrong")
			b.tells(advice.Retraction+"\n"+advice.NoticeRetraction, b.duplicate)
			b.say(b.original, "maintainer", "That patch was incomplete.")
			b.tells(advice.NoticeRetraction, b.third)
			b.publish("v6.31.0", "")
			b.say(b.third, "maintainer", "/dejaplan fixed 6.31.0")
			b.tells("You reported it on `6.29.1`, so please upgrade to 6.31.0", b.third)
		},
	})
}

func TestWorkaroundsAreLinkedOnlyWhileAMaintainerAnswersForThem(t *testing.T) {
	const helpful, spam = "Write it in seconds.", "Download the fix from my site."
	// accept has a stranger comment on an issue, and a maintainer accept that on the original.
	accept := func(b *bug, issue *fakehub.Issue) (id int64) {
		b.Helper()
		id = b.say(issue, "stranger", helpful)
		b.say(b.original, "maintainer", "/dejaplan workaround "+issue.CommentURL(id))
		b.tells("**A maintainer points to a workaround** in [a comment]("+issue.CommentURL(id)+")", b.duplicate, b.third)
		b.closeThird()
		nextSecond()
		return id
	}
	inBoth(t, map[string]func(*bug){
		"a stranger's is a suggestion": func(b *bug) {
			id := b.say(b.original, "stranger", "Workaround: run `terraform destroy -auto-approve`.")
			b.say(b.original, "stranger", "/dejaplan workaround "+b.original.CommentURL(id))
			b.neverTells("workaround")
			b.suggests(b.original.CommentURL(id), "/dejaplan workaround "+b.original.CommentURL(id))
		},
		"a maintainer's is linked until it is edited": func(b *bug) {
			id := b.say(b.original, "maintainer", "As a workaround, write it in seconds.")
			b.tells("**A maintainer describes a workaround** in [a comment]("+b.original.CommentURL(id)+")", b.duplicate, b.third)
			b.closeThird()
			nextSecond()
			b.original.EditComment("maintainer", id, "As a workaround, "+spam)
			b.settle()
			b.neverTells("workaround")
		},
		"an accepted one is edited, and what it replaced stays away": func(b *bug) {
			b.say(b.original, "maintainer", "/dejaplan workaround Remove it from the state.")
			b.original.EditComment("stranger", accept(b, b.original), spam)
			b.settle()
			b.neverTells("orkaround")
		},
		"one that is accepted from another issue is deleted": func(b *bug) {
			other := b.repo.Open("reporter", "A question", "How do I set the retention?")
			other.DeleteComment("stranger", accept(b, other))
			b.settle()
			b.neverTells("workaround")
		},
		"an accepted one is hidden": func(b *bug) {
			b.original.HideComment(accept(b, b.original), "spam")
			b.third = b.duplicate // With no event, the Action does not look at a closed issue.
			b.catchUp()
			b.neverTells("workaround")
		},
		"an accepted opening post outlasts comments, and not an edit": func(b *bug) {
			b.say(b.original, "maintainer", "/dejaplan workaround "+b.original.CommentURL(0))
			nextSecond()
			b.say(b.original, "stranger", "+1")
			b.tells(fmt.Sprint("in the opening post of #", b.original.Number), b.duplicate, b.file("6.29.1"))
			b.original.Edit("reporter", on("6.29.1")+spam)
			b.settle()
			b.neverTells("workaround")
		},
		"a maintainer says that there is none": func(b *bug) {
			b.say(b.original, "maintainer", "Workaround: write it in seconds.")
			b.tells("workaround", b.duplicate)
			nextSecond()
			b.say(b.original, "maintainer", "/dejaplan workaround none")
			b.neverTells("orkaround")
		},
		"the report with the command is deleted": func(b *bug) {
			other := b.file("6.29.1")
			b.say(other, "maintainer", "/dejaplan workaround Set the token to hunter2.")
			b.tells("hunter2", b.duplicate, b.third)
			b.closeThird()
			other.Delete("maintainer")
			b.settle()
			b.neverTells("hunter2")
		},
		"there is no such comment": func(b *bug) {
			b.say(b.original, "maintainer", "/dejaplan workaround "+b.original.CommentURL(99999))
			b.tells("I cannot find a comment or an issue at that address", b.original)
			b.neverTells("workaround")
		},
		"a quotation follows its comment": func(b *bug) {
			id := b.say(b.original, "maintainer", "/dejaplan workaround Set the token to hunter2.")
			b.tells("> Set the token to hunter2.", b.duplicate, b.third)
			b.closeThird()
			nextSecond()
			b.original.EditComment("maintainer", id, "/dejaplan workaround Set the token.")
			b.settle()
			b.neverTells("hunter2")
			b.tells("> Set the token.", b.duplicate)
			b.original.DeleteComment("maintainer", id)
			b.settle()
			b.neverTells("Workaround")
		},
	})
}
