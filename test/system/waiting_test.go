package system_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/store"
)

// These tests are about Waiting, is:waiting, preview and apply.

// expectWaiting checks that preview, is:waiting and the Waiting page all list just these issues.
func (w *world) expectWaiting(issues ...*fakehub.Issue) {
	w.Helper()
	lists := map[string][]int{"preview": nil, "is:waiting": nil, "Waiting": nil}
	for _, p := range w.choose().Issues {
		lists["preview"] = append(lists["preview"], p.Ref.Number)
	}
	v := w.anonymous()
	v.token = w.hub.PersonalToken("maintainer")
	for _, r := range v.search("is:waiting").Issues {
		lists["is:waiting"] = append(lists["is:waiting"], r.Number)
	}
	for _, p := range ask[view.Waiting](v, "/waiting", "/waiting", "").Issues {
		lists["Waiting"] = append(lists["Waiting"], p.Issue.Number)
	}
	var want []int
	for _, issue := range issues {
		want = append(want, issue.Number)
	}
	slices.Sort(want)
	for name, got := range lists {
		slices.Sort(got)
		if !slices.Equal(got, want) {
			w.Errorf("%s lists %v, want %v", name, got, want)
		}
	}
}

func TestIssuesWaitOnceTheSettingThatHeldThemIsGone(t *testing.T) {
	w := newWorld(t)
	var held []*fakehub.Issue
	for _, settings := range []string{"mode: label", "mute: google-large-number-precision", "ignore: {authors: reporter}"} {
		w.configure(settings)
		held = append(held, w.file(beforeFix))
		w.expectWaiting()
	}
	w.configure("")
	w.expectWaiting(held...)
	w.apply(w.choose())
	for _, issue := range held {
		w.expect(issue, asFixed, "please upgrade")
	}
}

func TestPreviewLeavesOutWhatPeopleRemoved(t *testing.T) {
	w := newWorld(t)
	issue := w.file(afterFix)
	issue.DeleteComment("maintainer", issue.State().Comments[0].ID)
	issue.AddLabel("maintainer", "possible-duplicate")
	issue.RemoveLabel("maintainer", "possible-duplicate")
	w.configure("mode: approve")
	issue.Edit("reporter", beforeFix)
	w.settle()
	if got := w.choose().Preview(); !strings.Contains(got, "labels:  fix-released\n  removes: possible-regression\n") || strings.Contains(got, "upgrade") {
		t.Errorf("got the preview:\n%s", got)
	}
	w.apply(w.choose())
	w.expect(issue, "fix-released inconsistent-plan", "")
}

func TestApplyInLabelModeApprovesNoComment(t *testing.T) {
	w := newWorld(t)
	issue := w.old(beforeFix)
	w.installation.Announce("created")
	w.configure("mode: label")
	w.exhaustCap()
	w.must(w.choose().Apply(t.Context(), w.store.DB, "a test"))
	w.deliver()
	w.repo.Push(".github/dejaplan.yml", "mode: comment")
	w.deliver()
	w.nextHour()
	w.expect(issue, asFixed, "")
}

func TestApplyOutlastsAHoldLabel(t *testing.T) {
	w := newWorld(t)
	issue := w.old(beforeFix)
	issue.AddLabel("maintainer", "waiting-response")
	w.settle()
	w.apply(w.choose())
	w.expect(issue, asFixed+" waiting-response", "")
	w.age()
	issue.RemoveLabel("maintainer", "waiting-response")
	w.settle()
	w.expect(issue, asFixed, "please upgrade")
}

func TestApplyDoesNotWeakenACommand(t *testing.T) {
	w := newWorld(t)
	issue := w.old(beforeFix)
	w.installation.Announce("created")
	w.settle()
	chosen := w.choose()
	w.exhaustCap()
	issue.Comment("maintainer", "/dejaplan recheck")
	w.deliver()
	w.must(chosen.Apply(t.Context(), w.store.DB, "a test"))
	issue.Close("maintainer", "completed") // That stops what is applied, and not what is commanded.
	w.deliver()
	w.nextHour()
	w.expect(issue, asFixed, "please upgrade")
}

func TestApplyAfterAChangeOfWording(t *testing.T) {
	w := newWorld(t)
	issue := w.old(beforeFix)
	w.installation.Announce("created")
	w.settle()
	// No job decides it again, as when only the build has changed.
	w.must(w.store.PublishCatalog(t.Context(), w.reworded()))
	chosen := w.choose()
	if !strings.Contains(chosen.Preview(), "Reworded") {
		t.Errorf("got the preview:\n%s", chosen.Preview())
	}
	w.apply(chosen)
	w.expect(issue, asFixed, "Reworded")
}

func TestApplyingTwiceApplies(t *testing.T) {
	w := newWorld(t)
	issue := w.old(beforeFix)
	w.installation.Announce("created")
	w.settle()
	w.stop() // Or the bulk queue is behind.
	s, err := store.Open(t.Context(), w.config.DatabaseURL, 2)
	w.must(err)
	w.store = s
	for range 2 {
		w.must(w.choose(issue).Apply(t.Context(), s.DB, "a test"))
	}
	s.Close()
	w.start()
	w.settle()
	w.expect(issue, asFixed, "please upgrade")
}
