package action_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func tickAll(review *fakehub.Issue, reply string) {
	review.Edit("maintainer", strings.ReplaceAll(review.State().Body, "- [ ] <!-- "+reply, "- [x] <!-- "+reply))
}

// isSame returns the part of a question that tells it from the others.
func isSame(report, original int) string {
	return fmt.Sprintf("+%d) the same bug as [issue %d]", report, original)
}

// bugsWithWorkarounds files some old bugs of some reports each, and returns the last report of each.
func (w *world) bugsWithWorkarounds(bugs, reports int) (last []*fakehub.Issue) {
	for n := range bugs {
		shown := []func(string, string) string{rt.Result, rt.FinalPlan}[n%2]
		body := shown(fmt.Sprintf("google_service%c_thing%d", 'a'+n, n), rt.Changed(fmt.Sprint(".field", n), fmt.Sprint("a", n), fmt.Sprint("b", n)))
		var issue *fakehub.Issue
		for report := range reports {
			issue = w.old(body)
			issue.Comment("helper", map[bool]string{true: "It works if I write it in seconds.", false: "+1"}[report == 0])
			issue.Age(2 * day)
		}
		last = append(last, issue)
	}
	return last
}

func TestManyTicksAtOnceAreAllCarriedOut(t *testing.T) {
	w := newWorld(t, withReview)
	reports := w.bugsWithWorkarounds(18, 2)
	for range 2 {
		tickAll(w.rebuild(), "yes")
		w.settle()
	}
	w.rebuild()
	for _, issue := range reports {
		w.expect(issue, duplicate, "A maintainer points to a workaround")
	}
}

func TestEachOpenReportGetsItsTurnBesideAFullList(t *testing.T) {
	w := newWorld(t, withReview)
	w.old(hiddenPassword).Age(2 * day)
	oldest := w.old(hiddenPassword)
	oldest.Comment("bystander", "+1")
	oldest.Age(2 * day)
	w.bugsWithWorkarounds(10, 18)
	for range 6 {
		w.rebuild()
		if strings.Contains(strings.Join(w.last.calls, " "), "/issues/2/comments") {
			return
		}
	}
	t.Error("the oldest report is never read")
}

func TestAnUndoTakesBackOnlyItsOwnAnswer(t *testing.T) {
	w := newWorld(t, withReview)
	original, second, _ := w.bugWithBoth()
	review := w.rebuild()
	for _, question := range []string{"fixed in 6.30.0?", "give a workaround"} {
		w.tick(review, "maintainer", question, "yes")
		w.settle()
	}
	w.tick(review, "maintainer", "said **yes** to: Is the bug", "undo")
	w.settle()
	w.expect(second, duplicate, "A maintainer points to a workaround")
	w.expect(original, "", advice.Retraction)
	tickAll(review, "undo")
	w.settle()
	w.say(second, "stranger", "+1")
	w.expect(second, "", advice.Retraction)

	tickAll(review, "no")
	w.settle()
	w.expectQuestions(review, 0)
	tickAll(review, "undo")
	w.settle()
	w.expectQuestions(review, 2)
}

func TestAPromisedCommentWaitsForTheHoldLabel(t *testing.T) {
	w := newWorld(t, withReview)
	w.old(hiddenPassword)
	similar := w.file(hiddenPassword)
	similar.Age(3 * day)
	similar.AddLabel("maintainer", "waiting-response")
	review := w.rebuild()
	w.expectIn(review.State().Body, "a new comment, once the label")
	tickAll(review, "yes")
	w.settle()
	w.expect(similar, duplicate+" waiting-response", "")
	similar.RemoveLabel("maintainer", "waiting-response")
	w.rebuild()
	w.expect(similar, duplicate, "A maintainer has linked it to #1.")
}

func TestATickThatAResetHasOvertakenApprovesNothing(t *testing.T) {
	w := newWorld(t, withReview)
	original, second, _ := w.bugWithBoth()
	w.tick(w.rebuild(), "maintainer", "fixed in 6.30.0?", "yes")
	w.take()
	w.say(original, "maintainer", "/dejaplan reset")
	w.rebuild()
	w.expect(second, "", "")
}

func TestTicksThatAgreeAllCount(t *testing.T) {
	w := newWorld(t, withReview)
	w.old(hiddenPassword)
	w.old(hiddenPassword)
	third := w.old(hiddenPassword)
	review := w.rebuild()
	w.tick(review, "maintainer", isSame(2, 1), "yes")
	w.tick(review, "maintainer", isSame(3, 2), "yes")
	w.tick(review, "maintainer", isSame(3, 1), "yes")
	w.settle()
	w.expect(third, duplicate, "#2, which repeats #1")
	w.expectIn(review.State().Body, "another yes has settled that")
}

func TestAMaintainerIsAskedAboutAnAuthorsLink(t *testing.T) {
	w := newWorld(t, withReview+"first_aid: true")
	w.old(hiddenPassword)
	mine := w.file(hiddenPassword)
	w.say(mine, "reporter", "/dejaplan duplicate #1")
	w.tick(w.rebuild(), "maintainer", "Is it right that", "no")
	w.settle()
	w.expect(mine, plain, advice.Retraction)
}

func TestADuplicateHandsItsFixToTheOriginalsReports(t *testing.T) {
	w := newWorld(t, withReview+"first_aid: true")
	w.file(hiddenPassword)
	follower, similar := w.file(hiddenPassword+"\nSame as #1"), w.file(hiddenPassword)
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0"})
	w.say(similar, "maintainer", "/dejaplan fixed 6.30.0")
	review := w.rebuild()
	w.expectIn(review.State().Body, "For issue 1:", "For issue 2:")
	tickAll(review, "yes")
	w.settle()
	w.expect(follower, asFixed, "please upgrade to 6.30.0")
}

func TestOneRefusedWriteHoldsUpNoOther(t *testing.T) {
	w := newWorld(t, withReview)
	_, second, _ := w.bugWithBoth()
	review := w.rebuild()
	w.tick(review, "maintainer", "fixed in 6.30.0?", "yes")
	w.hub.FailOnce("POST /issues/1/comments", fakehub.Refuse(http.StatusForbidden, "Commenting is disabled on issues with more than 2500 comments"))
	if !w.run(daily).failed {
		t.Error("the run does not say that a write was refused")
	}
	w.expect(second, asFixed, "please upgrade to 6.30.0")
	w.expectIn(review.State().Body, "1 report has yet to be updated")
}

func TestOnlyABoxAsTheActionWroteItCounts(t *testing.T) {
	w := newWorld(t, withReview)
	w.old(hiddenPassword)
	similar := w.old(hiddenPassword)
	for _, change := range []*strings.Replacer{strings.NewReplacer("--> Yes", "--> No"), strings.NewReplacer(" --> Yes", " 7 --> Yes")} {
		review := w.rebuild()
		review.Edit("other[bot]", change.Replace(review.State().Body))
		tickAll(review, "yes")
		w.settle()
		w.expect(similar, "", "")
	}
}
