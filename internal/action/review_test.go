package action_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/dejaplan/dejaplan/internal/action"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/locate/locatetest"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const withReview = "review_issue: true\n"

var (
	hiddenPassword = rt.Versions("1.9.5", "google", "6.29.1") + rt.Hidden("google_sql_user", "password")
	daily          = fakehub.Sign("", "schedule", []byte(`{"schedule": "17 5 * * *"}`))
)

func (w *world) old(body string) *fakehub.Issue {
	return w.repo.AddOld(0, time.Now().AddDate(0, -1, 0), "It fails", body)
}

// rebuild runs the daily job, and returns the review issue.
func (w *world) rebuild() *fakehub.Issue {
	w.Helper()
	w.take()
	if w.run(daily).failed {
		w.Fatalf("the run failed:\n%s", w.last.log)
	}
	return w.reviewIssue()
}

func (w *world) reviewIssue() (found *fakehub.Issue) {
	w.Helper()
	for n := 1; w.repo.Issue(n) != nil; n++ {
		if state := w.repo.Issue(n).State(); strings.HasPrefix(state.Body, report.ReviewMarker) && state.Author == fakehub.WorkflowLogin {
			if found != nil {
				w.Fatalf("#%d is a second review issue", n)
			}
			found = w.repo.Issue(n)
		}
	}
	return found
}

// tick ticks the first box of some kind after some words.
func (w *world) tick(review *fakehub.Issue, by, question, reply string) {
	w.Helper()
	body := review.State().Body
	before, after, found := strings.Cut(body, question)
	if !found {
		w.Fatalf("%q is not in:\n%s", question, body)
	}
	review.Edit(by, before+question+strings.Replace(after, "- [ ] <!-- "+reply, "- [x] <!-- "+reply, 1))
}

func (w *world) expectQuestions(review *fakehub.Issue, count int) {
	w.Helper()
	if body := review.State().Body; strings.Count(body, "<!-- yes ") != count {
		w.Fatalf("want %d questions in:\n%s", count, body)
	}
}

// bugWithBoth returns an old bug for which a fix and a workaround are suggested.
func (w *world) bugWithBoth() (original, second *fakehub.Issue, workaround int64) {
	original, second = w.old(on("6.29.1")), w.old(on("6.29.1"))
	workaround = original.Comment("helper", "It works if I write it in seconds.")
	original.Comment("maintainer", "6.30.0 is out.")
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0", PublishedAt: time.Now().AddDate(0, 0, -10)})
	return original, second, workaround
}

const asFixed = "fix-released " + duplicate

func TestAnswersOutlastRebuildingClosingAndTheSetting(t *testing.T) {
	w := newWorld(t, withReview)
	original, second, _ := w.bugWithBoth()
	first, similar := w.old(hiddenPassword), w.old(hiddenPassword)
	review := w.rebuild()
	w.expectQuestions(review, 3)
	w.tick(review, "maintainer", "fixed in 6.30.0?", "yes")
	w.tick(review, "maintainer", "give a workaround", "yes")
	w.tick(review, "maintainer", "the same bug as", "no")
	review.Close("maintainer", "completed")
	w.settle()
	w.expect(second, asFixed, "please upgrade to 6.30.0")
	w.expect(second, asFixed, "A maintainer points to a workaround")
	w.expect(similar, "", "")
	w.expect(first, "", "")
	w.rerun()

	review.Edit("stranger", "Nothing is left of it.")
	w.take()
	w.repo.Push(".github/dejaplan.yml", "")
	w.expect(w.file(on("6.29.0")), asFixed, "A maintainer points to a workaround")
	w.repo.Push(".github/dejaplan.yml", withReview)
	w.rebuild()
	if writes := w.run(daily).writes(); review.State().ClosedAt.IsZero() || len(writes) > 0 {
		t.Errorf("a closed review issue got the writes %q", writes)
	}
	review.Reopen("maintainer")
	w.settle()
	w.expectQuestions(review, 0)
	w.expectIn(review.State().Body, "`maintainer` said **yes**", "fix has shipped\n\nYou can probably close these.\n\n- [issue 6]")

	w.say(original, "maintainer", "/dejaplan reset")
	w.expect(second, duplicate, "same problem")
	w.expectQuestions(w.rebuild(), 2)
}

func TestATickSurvivesARunThatIsCutOffAnywhere(t *testing.T) {
	for _, call := range []string{"PATCH /issues/3", "POST /issues/2/comments", "POST /issues/2/labels"} {
		for name, fault := range map[string]fakehub.Interceptor{"before": fakehub.Refuse(http.StatusBadGateway, "Bad Gateway"), "after": fakehub.LoseAnswer(func() {})} {
			t.Run(name+" "+call, func(t *testing.T) {
				w := newWorld(t, withReview)
				w.old(hiddenPassword)
				similar := w.old(hiddenPassword)
				review := w.rebuild()
				w.tick(review, "maintainer", "the same bug as", "yes")
				w.hub.FailFrom(call, fault)
				if !strings.Contains(w.run(w.take()[0]).log, "::error") {
					t.Fatal("the run was not cut off")
				}
				w.hub.Intercept(nil)
				w.expectQuestions(w.rebuild(), 0)
				w.expect(similar, duplicate, "A maintainer has linked it to #1.")
				if body := review.State().Body; strings.Count(body, "said **yes**") != 1 {
					t.Errorf("got the body:\n%s", body)
				}
			})
		}
	}
}

func TestATickThatASaveWipesOutStillCounts(t *testing.T) {
	w := newWorld(t, withReview)
	w.repo.SetRole("colleague", "triage")
	_, second, _ := w.bugWithBoth()
	review := w.rebuild()
	w.tick(review, "maintainer", "fixed in 6.30.0?", "yes")
	events := w.take()
	w.hub.FailOnce(fmt.Sprint("PATCH /issues/", review.Number), func(rw http.ResponseWriter, r *http.Request, api http.Handler) {
		w.tick(review, "colleague", "give a workaround", "yes")
		api.ServeHTTP(rw, r)
	})
	w.run(events[0])
	w.expectQuestions(review, 1)
	w.settle()
	w.expect(second, asFixed, "A maintainer points to a workaround")
	w.expectIn(review.State().Body, "`colleague` said **yes** to: Does this comment", "`maintainer` said **yes** to: Is the bug")
}

func TestOverlappingRunsKeepEachOthersAnswers(t *testing.T) {
	w := newWorld(t, withReview)
	_, second, _ := w.bugWithBoth()
	review := w.rebuild()
	w.old(hiddenPassword)
	w.old(hiddenPassword)
	// While the daily run is searching, a tick is made and its own run goes from start to end.
	w.hub.FailOnce("GET /search/issues", func(rw http.ResponseWriter, r *http.Request, api http.Handler) {
		w.tick(review, "maintainer", "fixed in 6.30.0?", "yes")
		w.settle()
		api.ServeHTTP(rw, r)
	})
	w.rebuild()
	w.expectQuestions(review, 2)
	w.say(second, "stranger", "+1")
	w.expect(second, asFixed, "please upgrade to 6.30.0")
}

func TestTicksThatDoNotCount(t *testing.T) {
	w := newWorld(t, withReview)
	original, second, workaround := w.bugWithBoth()
	review := w.rebuild()
	original.EditComment("helper", workaround, "It works if I run this script.")
	w.tick(review, "maintainer", "give a workaround", "yes")
	w.tick(review, "maintainer", "fixed in 6.30.0?", "yes")
	w.tick(review, "maintainer", "fixed in 6.30.0?", "no")
	w.settle()
	w.expectIn(review.State().Body, "its evidence has changed", "both boxes were ticked")
	for _, by := range []string{"stranger", "other[bot]"} {
		w.tick(review, by, "fixed in 6.30.0?", "yes")
		w.settle()
	}
	w.expectQuestions(review, 2)
	w.expect(second, "", "")
}

func TestATickApprovesOnlyWhatWasShown(t *testing.T) {
	w := newWorld(t, withReview)
	original, edited, _ := w.bugWithBoth()
	review := w.rebuild()
	unshown := w.old(on("6.29.1"))
	edited.Edit("reporter", rt.Uncatalogued)
	w.take()
	w.tick(review, "maintainer", "fixed in 6.30.0?", "yes")
	w.settle()
	w.expect(original, "fix-released "+plain, "please upgrade to 6.30.0")
	w.expect(edited, "", "")
	w.expect(unshown, "", "")
}

func TestReviewIssueShowsAFaultInTheSettingsAndKeepsTheTicks(t *testing.T) {
	w := newWorld(t, "")
	w.old(hiddenPassword)
	similar := w.old(hiddenPassword)
	w.repo.Push(".github/dejaplan.yml", withReview+"mode: loud")
	w.run(daily)
	review := w.reviewIssue()
	w.expectIn(review.State().Body, "The settings have a mistake", "dejaplan.yml:2")

	w.repo.Push(".github/dejaplan.yml", withReview)
	w.tick(w.rebuild(), "maintainer", "the same bug as", "yes")
	w.repo.Push(".github/dejaplan.yml", "[")
	w.run(w.take()[0])
	w.expectIn(review.State().Body, "The settings have a mistake")
	w.expect(similar, "", "")

	w.repo.Push(".github/dejaplan.yml", withReview)
	w.rebuild()
	w.expect(similar, duplicate, "A maintainer has linked it to #1.")
}

func TestInObserveModeOnlyTheSummaryHasTheList(t *testing.T) {
	w := newWorld(t, withReview+"mode: observe")
	w.old(hiddenPassword)
	w.old(hiddenPassword)
	if w.rebuild() != nil {
		t.Errorf("got the writes %q", w.last.writes())
	}
	w.expectIn(w.last.summary, "the same bug as")
}

func TestOnlyTheWorkflowsOwnIssueIsTheReviewIssue(t *testing.T) {
	w := newWorld(t, withReview)
	forged := w.repo.Open("stranger", "Dejaplan: suggestions to review", report.ReviewMarker)
	review := w.rebuild()
	for range 100 {
		w.repo.Open(fakehub.WorkflowLogin, "A nightly test has failed", "")
	}
	if again := w.rebuild(); again.Number != review.Number || forged.State().Body != report.ReviewMarker {
		t.Errorf("the review issue is #%d, and then #%d", review.Number, again.Number)
	}
}

func TestALargeTrackerIsReviewedWithinTheBudget(t *testing.T) {
	w := newWorld(t, withReview+"first_aid: true")
	for n := range 45 {
		for range 2 {
			issue := w.old(rt.Hidden(fmt.Sprintf("google_service%d", n), fmt.Sprintf("token%d", n)))
			issue.Comment("bystander", "+1")
			issue.Age(2 * day)
		}
	}
	answered := 0
	for review := w.rebuild(); answered < 45; review = w.rebuild() {
		body := review.State().Body
		if len(w.last.calls) > action.MaxReviewCalls || utf8.RuneCountInString(body) > 65536 {
			t.Fatalf("the run made %d calls, and a body of %d bytes", len(w.last.calls), len(body))
		}
		listed := strings.Count(body, "<!-- no ")
		if listed == 0 {
			t.Fatalf("after %d answers, nothing is listed:\n%s", answered, body)
		}
		answered += listed
		review.Edit("maintainer", strings.ReplaceAll(body, "- [ ] <!-- no ", "- [x] <!-- no "))
	}
	w.expectQuestions(w.reviewIssue(), 0)
}

func TestReviewIssueHasARegressionAndACrashsFix(t *testing.T) {
	w := newWorld(t, withReview+allKinds)
	w.checkoutDir = t.TempDir()
	w.commitAll(locatetest.CrashFile, locatetest.CrashHistory)
	crash := w.file(locatetest.Crash)
	w.file(rt.Versions("1.9.5", "google", "6.0.0") + rt.RoundedID)
	review := w.rebuild()
	w.expectIn(review.State().Body, "should have the fix.\n\n- [issue 2]")
	w.tick(review, "maintainer", "fixed in 1.2.0?", "yes")
	w.settle()
	w.expect(crash, "crash fix-released", "please upgrade to 1.2.0")
}

func TestLocateAnswersAMaintainer(t *testing.T) {
	w := newWorld(t, allKinds)
	crash := w.file(locatetest.Crash)
	answer := func(by string) string {
		before := len(crash.State().BotComments())
		w.say(crash, by, "/dejaplan locate")
		return fmt.Sprint(crash.State().BotComments()[before:])
	}
	w.expectIn(answer("maintainer"), "actions/checkout")
	w.checkoutDir = t.TempDir()
	w.commitAll(locatetest.CrashFile, locatetest.CrashHistory)
	got := answer("maintainer")
	w.expectIn(got, "At v1.0.0:", locatetest.CrashFile+"#L4", "first released in 1.2.0")
	if regexp.MustCompile(`panic|nil pointer|/home/`).MatchString(got) || answer("reporter") != "[]" {
		t.Errorf("the author is answered, or the answer has their words: %s", got)
	}
	w.rerun()
}

func TestAnAuthorsLinkHoldsOnlyForWhatWasNamed(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	w.old(on("6.29.1"))
	w.old(hiddenPassword)
	mine := w.file(hiddenPassword)
	w.say(mine, "reporter", "/dejaplan duplicate #1")
	w.expect(mine, plain, "comment `/dejaplan duplicate #2`")
	w.say(mine, "reporter", "/dejaplan duplicate #2")
	mine.Age(2 * day)
	w.say(mine, "stranger", "+1")
	w.expect(mine, duplicate, "You have linked it to #2.")
	w.say(mine, "maintainer", "/dejaplan duplicate #1")
	w.say(mine, "reporter", "/dejaplan duplicate #2")
	w.expect(mine, duplicate, "A maintainer has linked it to #1.")
}
