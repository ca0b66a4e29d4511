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

func TestCommands(t *testing.T) {
	w := newWorld(t, "")
	w.file(on("6.29.1"))
	issue := w.file(on("6.29.1"))
	w.say(issue, "stranger", "/dejaplan wrong")
	w.expect(issue, duplicate, "#1")
	w.say(issue, "reporter", "/dejaplan wrong")
	w.expect(issue, plain, "no longer applies")
	w.say(issue, "maintainer", "/dejaplan match google-large-number-precision")
	w.expect(issue, "inconsistent-plan possible-regression", "Large numeric ids")
	w.say(issue, "maintainer", "/dejaplan reset")
	w.expect(issue, duplicate, "#1")

	for command, answer := range map[string]string{"explain": "repeats #1", "catalog": "Only the App", "duplicate #99": "cannot find"} {
		w.say(issue, "maintainer", "/dejaplan "+command)
		comments := issue.State().Comments
		w.expectIn(comments[len(comments)-1].Body, answer)
	}
	w.rerun()
}

func TestCommandApprovesOnlyTheAdviceOfItsTime(t *testing.T) {
	w := newWorld(t, "mode: approve")
	w.file(on("6.29.1"))
	issue := w.file(on("6.29.1"))
	w.expect(issue, "", "")
	w.say(issue, "maintainer", "/dejaplan recheck")
	w.expect(issue, duplicate, "#1")
	issue.Edit("reporter", rt.RoundedID)
	w.settle()
	w.expect(issue, duplicate, "#1")
}

func TestLinksMakeNoCircle(t *testing.T) {
	w := newWorld(t, "")
	first, second := w.file(on("6.29.1")), w.file(rt.Result("google_other", rt.Changed(".size", "1", "2")))
	w.say(first, "maintainer", "/dejaplan duplicate #2")
	w.say(second, "maintainer", "/dejaplan duplicate #1")
	w.expectIn(second.State().Comments[1].Body, "circle")
	for range 2 {
		w.expect(first, duplicate, "#2")
		w.expect(second, plain, "")
		for _, issue := range []*fakehub.Issue{first, second} {
			issue.Age(2 * day)
			w.say(issue, "stranger", "+1")
		}
	}
}

func TestWordOnOneReportIsForTheWholeBug(t *testing.T) {
	w := newWorld(t, "")
	original, second, third := w.file(on("6.29.1")), w.file(on("6.29.1")), w.file(on("6.29.1"))
	w.say(third, "maintainer", "/dejaplan workaround Set it in lower case.")
	w.expect(second, duplicate, "Set it in lower case.")
	w.expect(w.file(on("6.29.1")), duplicate, "Set it in lower case.")
	w.expect(original, plain, "")
	w.rerun()
}

func TestClosingAsADuplicateTakesTheLinkBack(t *testing.T) {
	w := newWorld(t, "")
	w.file(on("6.29.1"))
	other, issue := w.file(rt.Result("google_other", rt.Changed(".size", "1", "2"))), w.file(on("6.29.1"))
	issue.CloseAsDuplicate("maintainer", other)
	w.settle()
	w.expect(issue, duplicate, "#2")
	w.rerun()
}

func TestDeletedAnswerStaysDeleted(t *testing.T) {
	w := newWorld(t, "")
	issue := w.file(on("6.29.1"))
	w.say(issue, "maintainer", "/dejaplan duplicate #99")
	issue.Age(time.Minute)
	issue.DeleteComment("maintainer", issue.State().BotComments()[0].ID)
	w.settle()
	if got := issue.State().BotComments(); len(got) > 0 {
		t.Errorf("it came back: %+v", got)
	}
}

func TestRefusedCommandStaysRefused(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	issue := w.file(on("6.29.1"))
	w.say(issue, "maintainer", "/dejaplan duplicate #2") // "I cannot find an issue numbered 2"
	issue.Age(10 * day)
	w.file("Please add a resource.")
	w.say(issue, "stranger", "+1")
	w.expect(issue, plain, "general advice")
}

func TestClosingADuplicateKeepsItsWorkaround(t *testing.T) {
	w := newWorld(t, "")
	original, second, third := w.file(on("6.29.1")), w.file(on("6.29.1")), w.file(on("6.29.1"))
	w.say(third, "maintainer", "/dejaplan workaround Set it in lower case.")
	w.expect(second, duplicate, "Set it in lower case.")
	third.CloseAsDuplicate("maintainer", original)
	w.settle()
	w.expect(second, duplicate, "Set it in lower case.")
	w.rerun()
}

func TestTransferDropsTheLink(t *testing.T) {
	w := newWorld(t, "")
	w.file("Please add a resource.")
	from := w.hub.Install().AddRepo("hashicorp/terraform-provider-google-beta")
	from.Open("reporter", "It fails", on("6.29.1"))
	issue := from.Open("reporter", "It fails", on("6.29.1"))
	issue.Comment(fakehub.WorkflowLogin, advice.Marker+"\nFrom before.")
	issue.AddLabel(fakehub.WorkflowLogin, plain)
	issue.Comment("maintainer", "/dejaplan duplicate #1")
	issue.Age(3 * day)
	moved := issue.Transfer("maintainer", w.repo)
	w.take()
	w.say(moved, "stranger", "+1")
	if strings.Contains(w.last.outputs, "duplicate_of=1") {
		t.Errorf("linked to this repository's unrelated #1:\n%s", w.last.log)
	}
}

func TestStrangersCommandsOnTheOriginalTakeNothingBack(t *testing.T) {
	w := newWorld(t, "")
	original, issue := w.file(on("6.29.1")), w.file(on("6.29.1"))
	w.say(original, "maintainer", "/dejaplan fixed 6.30.0")
	for n := range 12 {
		original.Comment(fmt.Sprint("person", n), "/dejaplan wrong")
		w.take()
		w.say(issue, "stranger", "+1")
		if len(w.last.writes()) > 0 {
			t.Fatalf("after %d strangers:\n%s", n+1, w.last.log)
		}
	}
}
