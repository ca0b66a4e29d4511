package system_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// These tests are about commands that come late, together, or on top of each other.

// sayOutOfOrder has a maintainer give two commands, and delivers the second one first. If
// hidden, the first is deleted meanwhile, so that only its delivery can tell of it.
func (w *world) sayOutOfOrder(issue *fakehub.Issue, first, second string, hidden bool) (firstID int64) {
	firstID = issue.Comment("maintainer", "/dejaplan "+first)
	late := w.hub.Take()
	if hidden {
		issue.DeleteComment("maintainer", firstID)
		w.hub.Take()
	}
	issue.Comment("maintainer", "/dejaplan "+second)
	w.settle()
	w.send(late...)
	w.settle()
	return firstID
}

func (w *world) old(body string) *fakehub.Issue { return w.repo.AddOld(0, lastMonth(), "Old", body) }

func TestAnEarlierCommandNeverUndoesALaterOne(t *testing.T) {
	w := newWorld(t)
	for _, hidden := range []bool{false, true} {
		ignored, reset := w.old(beforeFix), w.file(beforeFix)
		w.sayOutOfOrder(ignored, "reset", "ignore", hidden)
		w.expect(ignored, "", "")

		// The reset has nothing to undo when it arrives.
		w.sayOutOfOrder(reset, "wrong", "reset", hidden)
		w.expect(reset, asFixed, "please upgrade")
	}
}

func TestALateCommandsReactionAgreesWithItsEffect(t *testing.T) {
	w := newWorld(t)
	const signature = "google-backend-service-dynamic-backend"
	for later, inForce := range map[string]bool{"ignore": true, "reset": false} {
		issue := w.file(beforeFix)
		id := w.sayOutOfOrder(issue, "match "+signature, later, true)
		record, err := w.store.Decision(t.Context(), w.ref(issue))
		w.must(err)
		reacted := w.count(fmt.Sprintf(`SELECT count(*) FROM actions WHERE kind = 'react' AND detail = 'comment %d'`, id)) > 0
		if matched := *record.Signature == signature; matched != inForce || reacted != inForce {
			t.Errorf("before %s, the match has an effect: %v, and a reaction: %v", later, matched, reacted)
		}
		w.expect(issue, asFixed, "please upgrade")
	}
}

func TestACommandThatWasFetchedCountsBeforeItsDelivery(t *testing.T) {
	w := newWorld(t)
	issue := w.heldByLabel()
	issue.Comment("maintainer", "/dejaplan ignore")
	late := w.hub.Take()
	issue.RemoveLabel("maintainer", "waiting-response")
	w.settle()
	w.send(late...)
	w.settle()
	w.expect(issue, asFixed, "")
}

func TestLinksThatArriveTogetherMakeNoCircle(t *testing.T) {
	w := newWorld(t)
	for size := 2; size <= 4; size++ {
		var issues []*fakehub.Issue
		for i := range size {
			issues = append(issues, w.file(rt.Result(fmt.Sprint("acme_thing", size, i), fmt.Sprintf(".a%d%d: was null, but now cty.True", size, i))))
		}
		for i, issue := range issues {
			issue.Comment("maintainer", fmt.Sprint("/dejaplan duplicate #", issues[(i+1)%size].Number))
		}
		w.settle()
		originals, refusals := map[int]bool{}, 0
		for _, issue := range issues {
			record, err := w.store.Decision(t.Context(), w.ref(issue))
			w.must(err)
			if record.DuplicateOf == nil {
				record.DuplicateOf = &issue.Number
			}
			originals[*record.DuplicateOf] = true
			refusals += strings.Count(strings.Join(w.answers(issue), ""), "circle")
		}
		if len(originals) != 1 || refusals != 1 {
			t.Errorf("%d issues have the originals %v, after %d refusals", size, originals, refusals)
		}
	}
}

func TestALinkThatIsPutRightRestoresTheSignature(t *testing.T) {
	w := newWorld(t)
	issue, direct, other := w.file(beforeFix), w.file(beforeFix), w.file(rt.Uncatalogued)
	w.order(issue, "duplicate #%d", other.Number)
	w.order(issue, "duplicate #7945")
	w.order(direct, "duplicate #7945")
	w.expect(issue, asFixed, direct.State().BotComments()[0].Body)
	w.expect(issue, asFixed, "please upgrade")
}

func TestUndoTakesTheLinkBackAndApprovesNothing(t *testing.T) {
	w := newWorld(t)
	original, closed, old := w.file(rt.Uncatalogued), w.old(beforeFix), w.old(beforeFix)
	closed.Close("maintainer", "completed")
	old.Comment("reporter", "Any news?")
	w.settle()
	v := w.signIn("maintainer")
	linkAndUndo := func(issue *fakehub.Issue) {
		t.Helper()
		v.command(issue, "duplicate", fmt.Sprint(original.Number))
		w.expect(issue, asRepeat, "A maintainer has linked it")
		v.command(issue, "reset", "")
		w.touch(issue)
		w.expect(issue, "", advice.Retraction)
	}
	linkAndUndo(closed)
	linkAndUndo(old)
	w.configure("mode: approve")
	unapproved := w.file(beforeFix)
	linkAndUndo(unapproved)

	w.expectWaiting(closed, old, unapproved) // The first has been reopened by now.
	w.apply(w.choose(unapproved))
	w.expect(unapproved, asFixed, "please upgrade")
}

func TestUndoLeavesAHeldCommentHeld(t *testing.T) {
	w := newWorld(t)
	issue := w.heldByLabel()
	v := w.signIn("maintainer")
	v.command(issue, "wrong", "")
	v.command(issue, "reset", "")
	w.expect(issue, asFixed+" waiting-response", "")
	issue.RemoveLabel("maintainer", "waiting-response")
	w.settle()
	w.expect(issue, asFixed, "please upgrade")
}

func TestACommandApprovesOnlyTheAdviceOfItsTime(t *testing.T) {
	w := newWorld(t)
	w.configure("mode: approve")
	shown, queued := w.file(beforeFix), w.file(beforeFix)
	w.order(shown, "recheck")
	w.exhaustCap()
	queued.Comment("maintainer", "/dejaplan recheck")
	w.deliver()
	shown.Edit("reporter", afterFix)
	queued.Edit("reporter", afterFix)
	w.deliver()
	w.nextHour()
	w.expect(shown, asFixed, "please upgrade")
	w.expect(queued, "", "")
	w.expectWaiting(shown, queued)
}

func TestAStrangersCommandCancelsNothing(t *testing.T) {
	w := newWorld(t)
	issue := w.file(beforeFix)
	w.order(issue, "ignore")
	w.exhaustCap()
	issue.Comment("maintainer", "/dejaplan match google-backend-service-dynamic-backend")
	w.deliver()
	issue.Comment("stranger", "/dejaplan help")
	w.deliver()
	w.nextHour()
	w.expect(issue, asKnown, "#3937")
}

func TestWrongWhilePausedIsTakenBackOnResuming(t *testing.T) {
	for _, mode := range []string{"comment", "label", "approve"} {
		t.Run(mode, func(t *testing.T) {
			w := newWorld(t)
			open, closed := w.file(beforeFix), w.file(beforeFix)
			closed.Close("maintainer", "completed")
			w.configure("mode: " + mode)
			w.must(w.store.SetPaused(t.Context(), true))
			w.say(open, "maintainer", "/dejaplan wrong")
			w.say(closed, "maintainer", "/dejaplan wrong")
			w.must(w.store.SetPaused(t.Context(), false))
			w.settle()
			w.expect(open, asNew, advice.Retraction)
			w.expect(closed, asNew, advice.Retraction)
		})
	}
}

func TestTheAuthorsWrongIsTakenBackInLabelMode(t *testing.T) {
	w := newWorld(t)
	issue := w.file(beforeFix)
	w.configure("mode: label")
	w.say(issue, "reporter", "/dejaplan wrong")
	w.expect(issue, asNew, advice.Retraction)
}

func TestCommandsAreNotCarriedOutAgainAfterATransfer(t *testing.T) {
	w := newWorld(t)
	elsewhere := w.installation.AddRepo("acme/elsewhere")
	w.installation.Announce("created")
	w.settle()
	w.exec(`UPDATE repositories SET watched_since = now() - interval '60 days'`)
	for _, heard := range []bool{true, false} {
		issue := w.file(beforeFix)
		w.say(issue, "maintainer", "/dejaplan help")
		issue = issue.Transfer("maintainer", elsewhere)
		if !heard {
			w.hub.Take()
		}
		issue.Comment("reporter", "/dejaplan recheck")
		w.settle()
		if comments := issue.State().BotComments(); len(comments) != 2 || !strings.Contains(comments[0].Body, "upstream") {
			t.Errorf("got %+v, want the corrected comment and the one answer", comments)
		}
	}
}

func TestAStrangersCommandCostsOneCall(t *testing.T) {
	w := newWorld(t)
	issue := w.file(beforeFix)
	for range 250 {
		issue.Comment("bystander", "+1")
	}
	w.hub.Take()
	w.calls()
	w.say(issue, "stranger", "/dejaplan help")
	if calls := w.calls(); len(calls) > 1 {
		t.Errorf("got the calls %q", calls)
	}
}

func TestALinkIsShownEvenIfItsTargetIsLinkedMeanwhile(t *testing.T) {
	w := newWorld(t)
	a, b, c := w.old(rt.Result("acme_a", ".a: was null, but now cty.True")), w.old(rt.Result("acme_b", ".b: was null, but now cty.True")), w.old(rt.Result("acme_c", ".c: was null, but now cty.True"))
	w.installation.Announce("created")
	w.settle()
	w.exhaustCap()
	c.Comment("maintainer", fmt.Sprint("/dejaplan duplicate #", b.Number))
	w.deliver()
	b.Comment("maintainer", fmt.Sprint("/dejaplan duplicate #", a.Number))
	w.deliver()
	w.nextHour()
	w.expect(c, asRepeat, "A maintainer has linked it")
}
