package action_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func TestTheCommentEndsWithTheIssuesThatItRestsOn(t *testing.T) {
	w := newWorld(t, "")
	original := w.file(on("6.29.1"))
	w.expect(w.file(on("6.29.1")), duplicate, fmt.Sprintf("</sub>\n<!-- dejaplan: rests on %d -->", original.Number))
	w.rerun()
}

func TestACommentOfTheReleasedActionIsStillItsOwn(t *testing.T) {
	w := newWorld(t, "")
	original := w.file(on("6.29.1"))
	written, _, _ := strings.Cut(commentsWith(w.file(on("6.29.1")), advice.Marker)[0].Body, "\n<!-- dejaplan: rests on")

	// That release wrote the same words with no record, and then its labels.
	issue := w.repo.Open("reporter", "It fails", on("6.29.1"))
	issue.Comment(fakehub.WorkflowLogin, written)
	for label := range strings.FieldsSeq(duplicate) {
		issue.AddLabel(fakehub.WorkflowLogin, label)
	}
	w.take()

	w.say(issue, "reporter", "Any news?")
	if writes := w.last.writes(); len(writes) > 0 {
		t.Errorf("the first run after the upgrade wrote %q", writes)
	}
	w.expect(issue, duplicate, fmt.Sprint("the same problem as #", original.Number))
	w.say(issue, "reporter", "/dejaplan wrong")
	w.expect(issue, plain, "no longer applies")
}

func TestAPullRequestsCheckCountsTheTrackersFix(t *testing.T) {
	w := newWorld(t, "")
	original, second := w.file(on("6.29.1")), w.file(on("6.29.1"))
	w.say(original, "maintainer", "/dejaplan fixed 6.30.0")
	w.noCheckout = true
	w.repo.Propose("stranger", map[string]string{".github/dejaplan/topic.yaml": topicSignature(original)})
	w.expectIn(w.runOnly().summary, fmt.Sprintf("#%d: fixed → fixed (`topic`)", second.Number), "please upgrade to 6.30.0")
}

func TestTheLabelOfAMissingStateThatTheReleasedActionAnsweredIsStillItsOwn(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	issue := w.repo.Open("reporter", "It fails", rt.MissingState("google_thing"))
	issue.Comment(fakehub.WorkflowLogin, advice.Marker+"\nWhich version of the provider are you on?")
	issue.AddLabel(fakehub.WorkflowLogin, "needs-version")
	issue.Age(3 * day)
	w.take()
	w.say(issue, "stranger", "+1")
	w.expect(issue, "inconsistent-plan needs-version", "Which version")

	issue.Age(2 * day)
	issue.Edit("reporter", rt.Versions("1.9.5", "google", "6.1.0")+rt.MissingState("google_thing"))
	w.settle()
	w.expect(issue, plain, "does not exist")
}

func TestAdviceStaysWhenNoCallIsLeftForTheMainThread(t *testing.T) {
	w := newWorld(t, "")
	thread := w.repo.AddOld(100, time.Now().Add(-60*day), "Topics misbehave", "See the screenshot.")
	thread.Comment("maintainer", "/dejaplan fixed 6.30.0")
	w.repo.Push(".github/dejaplan/topic.yaml", topicSignature(thread))
	w.take()
	issue := w.file(on("6.29.1"))
	for n := range 15 { // It takes a call to find that each is no maintainer.
		issue.Comment(fmt.Sprint("stranger", n), "Duplicate of #100")
	}
	issue.Age(2 * day)
	w.take()
	w.say(issue, "stranger", "+1")
	w.expect(issue, "fix-released "+duplicate, "please upgrade to 6.30.0")
}

func TestAReportWithAnEditedCommentAndANoticeCostsAtMostTwentyCalls(t *testing.T) {
	w := newWorld(t, "release_notices: true")
	w.repo.Publish(fakehub.Release{Tag: "v6.29.1", PublishedAt: time.Now().Add(-40 * day)})
	original := w.repo.AddOld(0, time.Now().Add(-30*day), "It fails", on("6.29.1"))
	for range 15 {
		w.repo.AddOld(0, time.Now().Add(-20*day), "It fails", on("6.29.1")).Comment("stranger", "Me too.")
	}
	w.take()
	issue := w.file(on("6.29.1"))
	original.CloseByPull("maintainer", w.repo, "topic.go")
	w.settle()
	w.repo.Publish(fakehub.Release{Tag: "v6.30.0"})
	w.settle()
	for _, body := range []string{on("6.31.0"), on("6.29.1"), rt.Uncatalogued, on("6.29.0")} {
		issue.Edit("reporter", body)
		w.settle()
		if len(w.last.calls) > 20 || len(w.last.writes()) == 0 {
			t.Errorf("%d calls: %q", len(w.last.calls), w.last.calls)
		}
	}
}

// topicSignature returns a signature of the bug that on reports.
func topicSignature(mainThread *fakehub.Issue) string {
	return fmt.Sprintf("title: Retention\ncanonical: %s#%d\nproviders: google\nmatch: {resource: google_pubsub_topic, relation: same_time}\nexamples: {match: %q}\n",
		repoName, mainThread.Number, on("6.29.1"))
}
