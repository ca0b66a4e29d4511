package system_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/explain"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// This file checks that a report is told what its bug's record says, however it came to that bug.

func TestALinkToAFixedSignaturesMainThreadBringsItsFix(t *testing.T) {
	w := newWorld(t)
	old, recent := w.file(on("3.50.0")), w.file(rt.Versions("1.9.5", "google", "6.0.0")+rt.Result("google_paint", rt.Changed(".colour", "a", "b")))
	w.order(old, "duplicate #7945")
	w.expect(old, asFixed, "You are on `3.50.0`, so **please upgrade to 3.51.1")
	w.expect(old, asFixed, "go back to Terraform 0.13")
	w.order(recent, "duplicate #7945")
	w.expect(recent, asRepeat+" possible-regression", "That bug was fixed in `google` provider 3.51.1")
}

func TestAMaintainersFixOutranksTheCatalogs(t *testing.T) {
	w := newWorld(t)
	first, second := w.file(beforeFix), w.file(beforeFix)
	w.order(first, "fixed 3.52.0")
	w.expect(second, asFixed, "please upgrade to 3.52.0")
	w.order(first, "fixed none")
	w.expect(second, asKnown, "You can subscribe to #7945")
	w.order(first, "reset")
	w.expect(second, asFixed, "please upgrade to 3.51.1")
}

func TestAFixReachesLinkedIssuesThatShowNoError(t *testing.T) {
	inBoth(t, map[string]func(*bug){
		"by a command on the original": func(b *bug) {
			original := b.repo.Open("reporter", "Topics are slow", "They take ages.")
			duplicate := b.repo.Open("reporter", "Slow again", rt.Versions("1.9.5", "google", "6.29.1")+"So slow.")
			b.publish("v6.30.0", "")
			b.say(duplicate, "maintainer", fmt.Sprintf("/dejaplan duplicate #%d", original.Number))
			b.say(original, "maintainer", "/dejaplan fixed 6.30.0")
			b.tells(upgradeTo630, duplicate)
			if said := told(original); said != "" {
				b.Errorf("the original is told:\n%s", said)
			}
		},
	})
}

func TestExplainSaysWhatHoldsAnIssue(t *testing.T) {
	w := newWorld(t)
	if answer := w.say(w.heldByLabel(), "maintainer", "/dejaplan explain"); !strings.Contains(answer, "because the issue has a label from hold_labels") {
		t.Errorf("the answer on a held issue is:\n%s", answer)
	}
	if answer := w.say(w.file(beforeFix), "maintainer", "/dejaplan explain"); strings.Contains(answer, "is not posted") {
		t.Errorf("the answer on an issue that shows its advice is:\n%s", answer)
	}
}

func TestANewMainThreadThatShowsNoErrorIsReadForItsFix(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	w.configure("release_notices: true")
	w.repo.Publish(fakehub.Release{Tag: "v6.29.1", PublishedAt: lastMonth()})
	thread := w.repo.AddOld(100, lastMonth().AddDate(0, -1, 0), "Topics misbehave", "See the screenshot.")
	thread.Close("maintainer", "completed")
	thread.Comment("maintainer", "Fixed in 6.30.0.")
	old := w.repo.AddOld(0, lastMonth(), "It fails", on("6.29.1"))
	w.hub.Take()
	w.installation.Announce("created") // The import passes the thread over, as it does most issues.
	w.settle()
	w.release("v6.30.0")
	nextSecond()

	// The report is decided before GitHub shows the thread. The fix that then turns up is no news.
	w.hub.Intercept(func(rw http.ResponseWriter, r *http.Request, api http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/100/comments") && w.count(`SELECT count(*) FROM decisions WHERE signature = 'topic'`) == 0 {
			fakehub.Refuse(http.StatusBadGateway, "Bad Gateway")(rw, r, api)
		} else {
			api.ServeHTTP(rw, r)
		}
	})
	catalogs.Push(topicPath, strings.Replace(topicSignature, "acme/upstream#1", googleRepo+"#100", 1))
	w.settle()
	if said := told(old); said != "" {
		t.Errorf("the merge had an old report told:\n%s", said)
	}
	w.expect(w.file(on("6.29.1")), asFixed, upgradeTo630)
}

func TestADraftsCheckPredictsWhatTheMergeDoes(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	w.configure("first_aid: true")
	w.repo.Publish(fakehub.Release{Tag: "v6.29.1", PublishedAt: lastMonth()})
	original, duplicate := w.file(on("6.29.1")), w.file(on("6.29.1"))
	original.Comment("maintainer", "Workaround: apply twice.")
	w.fix(original)
	w.release("v6.30.0")
	regression := w.file(on("6.31.0"))

	// It has no fix of its own, so the tracker's goes on counting.
	signature := strings.NewReplacer("acme/upstream#1", fmt.Sprint(googleRepo, "#", original.Number), "workaround: Write it in seconds.\n", "").Replace(topicSignature)
	change := func(issue *fakehub.Issue, verdict string) string {
		return fmt.Sprintf("#%d: %s → %[2]s (`topic`)", issue.Number, verdict)
	}
	check := w.expectCheck(catalogs, catalogs.Propose("stranger", map[string]string{topicPath: signature}), "success",
		"Gains a match (3)", change(original, "fixed"), change(duplicate, "fixed"), change(regression, "regression"))

	catalogs.Push(topicPath, signature)
	w.settle()
	w.expect(duplicate, asFixed, upgradeTo630)
	w.expect(regression, asRegression, "may be a regression")
	comment := told(w.file(rt.Uncatalogued))
	for _, part := range []string{"A maintainer describes a workaround", "general advice", "6.30.0"} {
		if !strings.Contains(comment, part) {
			t.Errorf("a new report is not told %q:\n%s", part, comment)
		}
	}
	if want := strings.TrimSpace(explain.Visible(comment)); !strings.Contains(check, want) {
		t.Errorf("a new report is told:\n%s\n\nbut the check said:\n%s", want, check)
	}
}

func TestADraftsCheckSaysWhenAnotherSignatureTakesItsReports(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	catalogs.Push(topicPath, topicSignature)
	w.settle()
	draft := strings.Replace(topicSignature, "relation: same_time", "attribute: message_retention_duration", 1) + "fallback: true"
	w.expectCheck(catalogs, catalogs.Propose("stranger", map[string]string{"catalog/draft.yaml": draft}), "success", "a report like its example goes to topic")
}
