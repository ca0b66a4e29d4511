package system_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

func TestEachUndoButtonDoesOneThing(t *testing.T) {
	w, original, duplicate := newBug(t)
	other := w.file(on("6.29.1"))
	w.release("v6.30.0")
	w.order(original, "fixed 6.30.0")
	v := w.signIn("maintainer")
	v.command(duplicate, "workaround", "Apply twice.")
	v.command(duplicate, "ignore", "")
	for range 2 {
		v.command(duplicate, "reset", "")
		w.expect(other, asFixed, upgradeTo630)
		w.expect(other, asFixed, "> Apply twice.")
	}

	v.command(duplicate, "wrong", "")
	v.command(other, "ignore", "")
	for range 2 {
		v.command(other, "reset", "bug")
		if page := v.explain(other); !page.Ignored || page.Learned.Fix != nil {
			t.Errorf("ignored is %v, and the fix is %+v", page.Ignored, page.Learned.Fix)
		}
	}
}

func TestUndoOnAWaitingIssueTakesAllBack(t *testing.T) {
	w := newWorld(t)
	original := w.file(rt.Uncatalogued)
	v := w.signIn("maintainer")
	// The bot's own advice for the first is what the correction says, and the second has only a label of its own.
	same, unlike := w.old(beforeFix), w.old(rt.Result("google_sql_user", ".host: was null, but now cty.True"))
	for issue, correction := range map[*fakehub.Issue][2]string{
		same:   {"match", "google-large-number-precision"},
		unlike: {"duplicate", fmt.Sprint(original.Number)},
	} {
		w.touch(issue)
		v.command(issue, correction[0], correction[1])
		if len(issue.State().Labels) == 0 || len(issue.State().BotComments()) == 0 {
			t.Fatalf("the correction wrote %+v", issue.State())
		}
		v.command(issue, "reset", "")
		w.expect(issue, "", advice.Retraction)
	}
	w.expectWaiting(same, unlike)
	if answered := v.search("is:answered"); answered.Total != 0 {
		t.Errorf("%d comments that were taken back count as answers", answered.Total)
	}
}

func TestAFirstReportGainsItsWorkaround(t *testing.T) {
	w := newWorld(t)
	w.configure("first_aid: true")
	original := w.file(on("6.29.1"))
	w.signIn("maintainer").command(original, "workaround", "Write it in seconds.")
	w.expect(original, asNew, "> Write it in seconds.")
	w.expect(original, asNew, "general advice")
}

func TestADeletedQuotationIsStoredNowhere(t *testing.T) {
	w, original, duplicate := newBug(t)
	id := original.Comment("maintainer", "/dejaplan workaround Use the token hunter2.")
	w.settle()
	w.expect(duplicate, asRepeat, "hunter2")
	w.configure("mode: approve")
	original.DeleteComment("maintainer", id)
	w.settle()
	w.expect(duplicate, asRepeat, sameAs(original))
	if tables := w.tablesWith("hunter2"); len(tables) > 0 || strings.Contains(told(duplicate), "hunter2") {
		t.Errorf("the token is in the tables %q, and the comment is:\n%s", tables, told(duplicate))
	}
}

func TestASuggestionIsAcceptedOnTheDashboard(t *testing.T) {
	w, original, duplicate := newBug(t)
	w.release("v6.30.0")
	w.calls()
	workaround := original.CommentURL(original.Comment("helper", "It works if I write it in seconds."))
	original.Comment("maintainer", "6.30.0 is out.")
	w.settle()
	w.expectNoWrites()

	v := w.signIn("maintainer")
	v.expectPage(v.get(pageOf(duplicate)), http.StatusOK, "Perhaps fixed in 6.30.0", "/dejaplan fixed 6.30.0", "/dejaplan workaround "+workaround)
	for _, s := range v.explain(duplicate).Decision.Suggestions {
		verb, argument, _ := strings.Cut(strings.TrimPrefix(s.Command, "/dejaplan "), " ")
		v.command(duplicate, verb, argument)
	}
	w.expect(duplicate, asFixed, upgradeTo630)
	w.expect(duplicate, asFixed, workaround)
	if left := v.explain(duplicate).Decision.Suggestions; len(left) > 0 {
		t.Errorf("these are still suggested: %+v", left)
	}
}

func TestATransferDropsWhatALinkImplied(t *testing.T) {
	w := newWorld(t)
	elsewhere := w.installation.AddRepo("acme/elsewhere")
	w.installation.Announce("created")
	w.settle()
	other, linked, wrong := w.file(rt.Uncatalogued), w.file(beforeFix), w.file(beforeFix)
	w.order(wrong, "wrong")
	w.order(wrong, "duplicate #%d", other.Number)
	w.order(linked, "duplicate #%d", other.Number)
	linked, wrong = linked.Transfer("maintainer", elsewhere), wrong.Transfer("maintainer", elsewhere)
	w.settle()
	w.repo = elsewhere
	for issue, want := range map[*fakehub.Issue]int{linked: 0, wrong: 1} {
		if got := w.count(fmt.Sprintf(`SELECT count(*) FROM decisions WHERE (repository_id, number) = (%d, %d) AND signature IS NULL`, elsewhere.ID, issue.Number)); got != want {
			t.Errorf("#%d lacks its signature: %d, want %d", issue.Number, got, want)
		}
	}
}
