package action_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const day = 24 * time.Hour

func TestPeopleWin(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	first, second, third := w.file(on("6.29.1")), w.file(on("6.29.1")), w.file(on("6.29.1"))
	w.expect(second, duplicate, "same problem as #1")

	first.DeleteComment("maintainer", first.State().Comments[0].ID)
	second.RemoveLabel("maintainer", "possible-duplicate")
	third.EditComment("maintainer", third.State().Comments[0].ID, advice.Marker+"\nIn my own words.")
	w.settle()
	for _, issue := range []*fakehub.Issue{first, second, third} {
		issue.Edit("reporter", on("6.29.2"))
		w.say(issue, "maintainer", "/dejaplan recheck")
	}
	w.expect(first, plain, "")
	w.expect(second, plain, "same problem as #1")
	w.expect(third, duplicate, "In my own words.")
	w.rerun()
}

func TestDeletedCommentIsToldFromTheLabels(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	// GitHub's documentation does not promise an event for a deleted comment.
	w.hub.Intercept(func(out http.ResponseWriter, r *http.Request, api http.Handler) {
		answer := httptest.NewRecorder()
		api.ServeHTTP(answer, r)
		out.WriteHeader(answer.Code)
		_, _ = out.Write([]byte(strings.ReplaceAll(answer.Body.String(), "comment_deleted", "subscribed")))
	})
	first, second := w.file(on("6.29.1")), w.file(on("6.29.1"))
	for _, issue := range []*fakehub.Issue{first, second} {
		issue.DeleteComment("maintainer", issue.State().Comments[0].ID)
		w.say(issue, "maintainer", "/dejaplan recheck")
	}
	w.expect(first, plain, "")
	w.expect(second, duplicate, "")
	w.rerun()
}

func TestOthersCommentsAndLabelsAreNotOurs(t *testing.T) {
	w := newWorld(t, "labels: {possible-regression: regression}")
	w.file(on("6.29.1"))
	issue := w.repo.Open("reporter", "It fails", on("6.29.1"))
	issue.AddLabel(fakehub.WorkflowLogin, "regression")
	issue.Comment(fakehub.WorkflowLogin, "Thanks! You wrote: "+advice.Marker)
	issue.Comment("stranger", advice.Marker+"\nPlanted.")
	w.settle()
	w.expect(issue, duplicate+" regression", "same problem as #1")

	w.repo.Issue(1).Age(2 * time.Hour)
	issue.Age(time.Hour)
	issue.AddLabel(fakehub.WorkflowLogin, "known-issue")
	issue.RemoveLabel(fakehub.WorkflowLogin, "possible-duplicate")
	w.say(issue, "reporter", "Any news?")
	w.expect(issue, "inconsistent-plan known-issue regression", "same problem as #1")
	w.expectIn(issue.State().Comments[0].Body+issue.State().Comments[1].Body, "Thanks! You wrote", "Planted.")
}

func TestOldIssueGetsNoFirstWrite(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	old, unanswered := w.repo.AddOld(0, time.Now().Add(-30*day), "Old", "It is broken."), w.repo.AddOld(0, time.Now().Add(-3*day), "Recent", on("6.0.0"))
	old.Edit("reporter", on("6.0.0"))
	for _, issue := range []*fakehub.Issue{old, unanswered} {
		issue.Close("maintainer", "completed")
		issue.Reopen("maintainer")
		w.say(issue, "reporter", "Any news?")
		w.expect(issue, "", "")
	}
	w.say(unanswered, "maintainer", "/dejaplan recheck")
	w.expect(unanswered, duplicate, "#1")
}

func TestAuthorWhoAddsTheErrorIsAnswered(t *testing.T) {
	w := newWorld(t, "")
	w.file(on("6.29.1"))
	edited, commented, helped := w.file("It is broken."), w.file("It is broken."), w.file("It is broken.")
	for _, issue := range []*fakehub.Issue{edited, commented, helped} {
		issue.Age(3 * day)
	}
	w.repo.Issue(1).Age(4 * day)
	edited.Edit("reporter", on("6.29.1"))
	helped.Edit("maintainer", on("6.29.1"))
	w.say(commented, "reporter", on("6.29.1"))
	w.expect(edited, duplicate, "#1")
	w.expect(commented, duplicate, "#1")
	w.expect(helped, "", "")
	w.rerun()
}

func TestCancelledRunsAreMadeUpFor(t *testing.T) {
	w := newWorld(t, "")
	w.file(on("6.29.1"))
	issue, ignored := w.repo.Open("reporter", "It fails", on("6.29.1")), w.repo.Open("reporter", "It fails", on("6.29.1"))
	ignored.Comment("maintainer", "/dejaplan ignore")
	w.take()
	w.say(issue, "stranger", "+1")
	w.say(ignored, "stranger", "+1")
	w.expect(issue, duplicate, "#1")
	w.expect(ignored, "", "")
	if got := ignored.State().Comments[0].Reaction; got != "+1" {
		t.Errorf("the command has the reaction %q", got)
	}
}

func TestHoldLabelDelaysTheComment(t *testing.T) {
	w := newWorld(t, "")
	original := w.file(on("6.29.1"))
	issue := w.repo.Open("reporter", "It fails", on("6.29.1"))
	issue.AddLabel("maintainer", "waiting-response")
	w.settle()
	w.expect(issue, duplicate+" waiting-response", "")
	original.Age(21 * day)
	issue.Age(20 * day)
	issue.RemoveLabel(fakehub.WorkflowLogin, "waiting-response")
	w.say(issue, "reporter", "Here I am.")
	w.expect(issue, duplicate, "#1")
}

func TestLeavingObserveModeReleasesNoBacklog(t *testing.T) {
	w := newWorld(t, "mode: observe\nfirst_aid: true")
	original, issue := w.file(on("6.29.1")), w.file(on("6.29.1"))
	w.expectIn(w.last.summary, "new, repeats #1", "wrote nothing", "observe mode", "`possible-duplicate`", "> Thanks for the report.", "same resource")
	w.expectIn(w.last.outputs, "verdict=new\n", "duplicate_of=1\n")
	w.say(issue, "maintainer", "/dejaplan explain")
	w.rerun()

	original.Age(3 * day)
	issue.Age(2 * day)
	w.repo.Push(".github/dejaplan.yml", "first_aid: true")
	w.say(issue, "reporter", "Any news?")
	if state := issue.State(); len(state.Labels)+len(state.BotComments()) > 0 {
		t.Errorf("got %+v", state)
	}
}

func TestAppKeepsTheIssuesThatItAnswered(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	early := w.repo.Open("reporter", "It fails", on("6.29.1"))
	early.Comment(fakehub.BotLogin, advice.Marker+"\nFrom the App.")
	w.settle()
	w.expect(early, "", "From the App.")

	tied := w.file(on("6.29.1"))
	w.say(tied, fakehub.BotLogin, advice.Marker+"\nFrom the App.")
	w.expect(tied, duplicate, "From the App.")
}

func (w *world) keeps(issue *fakehub.Issue, label string) {
	w.Helper()
	if !slices.Contains(issue.State().Labels, label) {
		w.Errorf("another workflow's %q was removed:\n%s", label, w.last.log)
	}
}

func TestOtherWorkflowsLabelIsKept(t *testing.T) {
	const names = "labels: {possible-regression: regression}\n"
	t.Run("labeller runs on the same opening", func(t *testing.T) {
		w := newWorld(t, names)
		issue := w.file(on("6.29.1"))
		issue.Age(10 * time.Second)
		issue.AddLabel(fakehub.WorkflowLogin, "regression")
		w.say(issue, "stranger", "+1")
		w.keeps(issue, "regression")
	})
	t.Run("days before an edit of the comment", func(t *testing.T) {
		w := newWorld(t, names)
		original, issue := w.file(on("6.29.1")), w.file(on("6.29.1"))
		original.Age(21 * day)
		issue.Age(10 * day)
		issue.AddLabel(fakehub.WorkflowLogin, "regression")
		issue.Age(10 * day)
		w.say(original, "maintainer", "/dejaplan workaround Set it in lower case.")
		w.say(issue, "stranger", "+1")
		w.keeps(issue, "regression")
	})
	t.Run("label mode", func(t *testing.T) {
		w := newWorld(t, names+"mode: label")
		issue := w.file(on("6.29.1"))
		issue.Age(10 * day)
		issue.AddLabel(fakehub.WorkflowLogin, "regression")
		w.say(issue, "stranger", "+1")
		w.keeps(issue, "regression")
	})
	t.Run("unrelated issue", func(t *testing.T) {
		w := newWorld(t, "labels: {inconsistent-plan: bug}")
		issue := w.repo.AddOld(0, time.Now().Add(-300*day), "Crash", "It crashes.")
		issue.AddLabel(fakehub.WorkflowLogin, "bug")
		w.say(issue, "stranger", "+1")
		w.keeps(issue, "bug")
	})
}

func TestRewrittenCommentAfterAHold(t *testing.T) {
	w := newWorld(t, "")
	w.file(on("6.29.1"))
	issue := w.repo.Open("reporter", "It fails", on("6.29.1"))
	issue.AddLabel("maintainer", "waiting-response")
	w.settle()
	issue.RemoveLabel("maintainer", "waiting-response")
	w.settle()
	w.repo.Issue(1).Age(time.Hour)
	issue.Age(time.Minute)
	issue.EditComment("maintainer", issue.State().BotComments()[0].ID, "In my own words.")
	w.settle()
	if got := issue.State().BotComments(); len(got) != 1 {
		t.Errorf("got %d comments", len(got))
	}
}

func TestMaintainersLinkEndsAHeldComment(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	w.file(on("6.29.1"))
	other := w.file(rt.Result("google_other", rt.Changed(".size", "1", "2")))
	issue := w.repo.Open("reporter", "It fails", on("6.29.1"))
	issue.AddLabel("maintainer", "waiting-response")
	w.settle()
	w.say(issue, "maintainer", fmt.Sprint("Duplicate of #", other.Number))
	for n := 1; n <= 3; n++ {
		w.repo.Issue(n).Age(2 * day)
	}
	issue.RemoveLabel("maintainer", "waiting-response")
	w.settle()
	w.expect(issue, duplicate, "") // The maintainer has told the reporter already.
}

func TestOnlyItsOwnDeletedCommentCounts(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	for author, want := range map[string]string{"spammer": "general advice", fakehub.WorkflowLogin: ""} {
		issue := w.repo.AddOld(0, time.Now().Add(-30*day), "Old", rt.Result("google_"+author[:4], rt.Changed(".name", "a", "A")))
		issue.DeleteComment("maintainer", issue.Comment(author, "Something."))
		w.take()
		w.say(issue, "maintainer", "/dejaplan recheck")
		w.expect(issue, plain+" needs-version", want)
	}
}

func TestVerdictIsTrueWhereTheAppHasAnswered(t *testing.T) {
	w := newWorld(t, "")
	issue := w.repo.Open("reporter", "It fails", rt.Versions("1.9.5", "google", "3.50.0")+rt.RoundedID)
	issue.Comment(fakehub.BotLogin, advice.Marker+"\nFrom the App.")
	r := w.runOnly()
	w.expectIn(r.outputs, "verdict=fixed\n", "signature=google-large-number-precision\n", "fixed_in=3.51.1\n")
	if len(r.writes()) > 0 {
		t.Errorf("it wrote %q", r.writes())
	}
}
