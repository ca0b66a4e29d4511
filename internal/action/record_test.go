package action_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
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
	signature := fmt.Sprintf("title: Retention\ncanonical: %s#%d\nproviders: google\nmatch: {resource: google_pubsub_topic, relation: same_time}\nexamples: {match: %q}\n",
		repoName, original.Number, on("6.29.1"))
	w.noCheckout = true
	w.repo.Propose("stranger", map[string]string{".github/dejaplan/topic.yaml": signature})
	w.expectIn(w.runOnly().summary, fmt.Sprintf("#%d: fixed → fixed (`topic`)", second.Number), "please upgrade to 6.30.0")
}
