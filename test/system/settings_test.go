package system_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// touch does all that commonly happens to an issue without changing what it says.
func (w *world) touch(issue *fakehub.Issue) {
	issue.AddLabel("other[bot]", "stale")
	issue.RemoveLabel("other[bot]", "stale")
	issue.Comment("reporter", "Any news?")
	issue.Close("maintainer", "completed")
	issue.Reopen("maintainer")
	w.settle()
}

func TestChangingModeReleasesNoBacklog(t *testing.T) {
	for mode, labels := range map[string]string{"observe": "", "approve": "", "label": asKnown} {
		t.Run(mode, func(t *testing.T) {
			w := newWorld(t)
			w.configure("mode: " + mode)
			issue := w.file(rt.DynamicBackend)
			w.expect(issue, labels, "")
			if record, err := w.store.Decision(t.Context(), w.ref(issue)); err != nil || record.Comment == nil {
				t.Errorf("the decision is not recorded: %+v, %v", record, err)
			}

			w.configure("mode: comment")
			w.touch(issue)
			w.expect(issue, labels, "")
			w.expect(w.file(rt.DynamicBackend), asKnown, "#3937")

			w.apply(w.choose(issue))
			w.expect(issue, asKnown, "#3937")
		})
	}
}

func TestApprovalCoversOnlyWhatWasShown(t *testing.T) {
	w := newWorld(t)
	w.configure("mode: approve")
	issue := w.file(beforeFix)
	shown := w.choose()
	if held := w.status().Held; held[policy.Unapproved] != 1 || !strings.Contains(shown.Preview(), "please upgrade") {
		t.Errorf("held: %v; preview:\n%s", held, shown.Preview())
	}

	issue.Edit("reporter", afterFix)
	w.hub.Take()
	w.apply(shown)
	w.expect(issue, "", "")

	w.apply(w.choose())
	w.expect(issue, asRegression, "may be a regression")

	issue.Edit("reporter", beforeFix)
	w.settle()
	w.expect(issue, asRegression, "may be a regression")
}

func TestOperatorsSwitchStopsAllWrites(t *testing.T) {
	w := newWorld(t)
	earlier := w.file(beforeFix)
	w.calls()
	w.must(w.store.SetPaused(t.Context(), true))
	earlier.Edit("reporter", afterFix)
	earlier.Comment("maintainer", "/dejaplan help")
	w.repo.Propose("contributor", map[string]string{".github/dejaplan.yml": "mode: loud"})
	meanwhile := w.file(rt.DynamicBackend)
	w.expectNoWrites()
	if err := w.choose().Apply(t.Context(), w.store.DB, "a test"); err == nil {
		t.Error("apply went through while writes were stopped")
	}

	w.must(w.store.SetPaused(t.Context(), false))
	w.touch(meanwhile)
	w.expect(meanwhile, "", "")
	w.expect(earlier, asRegression, "may be a regression")
	w.expect(w.file(rt.DynamicBackend), asKnown, "#3937")
}

func TestOwnLabelNamesAndFooter(t *testing.T) {
	w := newWorld(t)
	repo := w.installation.AddRepo("acme/module")
	repo.Push(".github/dejaplan.yaml", "\uFEFFlabels:\r\n  possible-duplicate: triage/duplicate\r\n  inconsistent-plan: none\r\nfooter: Ask in the forum.\r\n")
	w.repo = repo
	w.file(rt.Uncatalogued)
	repeat := w.file(rt.Uncatalogued)
	w.expect(repeat, "triage/duplicate", "</sub>\n\nAsk in the forum.")

	repeat.Edit("reporter", rt.DynamicBackend)
	w.settle()
	w.expect(repeat, "known-issue", "known upstream bug")
	labels := repo.Labels()
	if created := labels["known-issue"]; len(labels) != 2 || created.Color != "1d76db" || created.Description == "" {
		t.Errorf("the repository has the labels %+v", labels)
	}
}

func TestMutedAndIgnored(t *testing.T) {
	w := newWorld(t)
	w.configure("mute: google-large-number-precision\nignore:\n  authors: ['@Nightly[bot]']\n  labels: [Test-Failure]")
	muted, byRobot := w.file(beforeFix), w.repo.Open("nightly[bot]", "It fails", rt.DynamicBackend)
	labelled := w.repo.Open("reporter", "It fails", rt.DynamicBackend)
	opened := w.hub.Take()
	labelled.AddLabel("maintainer", "test-failure")
	w.hub.Take() // Only a look at GitHub tells.
	w.send(opened...)
	w.settle()
	w.expectNoWrites()
	if waiting := w.choose().Issues; len(waiting) > 0 {
		t.Errorf("apply --all would write to %+v", waiting)
	}

	w.configure("")
	w.touch(muted)
	w.touch(byRobot)
	labelled.Comment("reporter", "Any news?")
	w.settle()
	w.expectNoWrites()

	labelled.RemoveLabel("maintainer", "test-failure")
	w.settle()
	w.expect(labelled, asKnown, "#3937")
}

func TestRemovedLabelStaysRemovedUnderANewName(t *testing.T) {
	w := newWorld(t)
	issue := w.file(rt.DynamicBackend)
	issue.RemoveLabel("maintainer", "possible-duplicate")
	w.settle()
	w.configure("labels: {possible-duplicate: triage/duplicate, known-issue: known}")
	w.touch(issue)
	w.expect(issue, "inconsistent-plan known", "#3937")
}

func TestRemovedLabelStaysRemovedIfNoDeliveryToldOfIt(t *testing.T) {
	w := newWorld(t)
	w.configure("labels: {possible-duplicate: duplicate}")
	issue := w.file(rt.DynamicBackend)
	issue.RemoveLabel("maintainer", "duplicate")
	w.hub.Take()
	w.configure("labels: {possible-duplicate: triage/duplicate}")
	w.touch(issue)
	w.expect(issue, asUpstream, "#3937")
}

func TestLabelRenamedOnGitHubIsStillTheBots(t *testing.T) {
	w := newWorld(t)
	issue := w.file(beforeFix)
	w.repo.RenameLabel("fix-released", "fixed")
	w.configure("labels: {fix-released: fixed}")
	issue.Edit("reporter", afterFix)
	w.settle()
	w.expect(issue, asRegression, "may be a regression")
}

func TestWrongIsTakenBackInLabelMode(t *testing.T) {
	w := newWorld(t)
	issue := w.file(beforeFix)
	w.configure("mode: label")
	w.order(issue, "wrong")
	w.expect(issue, asNew, "no longer applies")
}

func TestHoldLabelDelaysTheFirstComment(t *testing.T) {
	w := newWorld(t)
	issue := w.file("It crashes.")
	issue.AddLabel("maintainer", "waiting-response")
	issue.Edit("reporter", rt.RoundedID)
	w.settle()
	w.expect(issue, asNeedsVersion+" waiting-response", "")

	w.age()
	issue.RemoveLabel("github-actions[bot]", "waiting-response")
	w.settle()
	w.expect(issue, asNeedsVersion, "Which version")

	// An edit sets off no workflow, so it is not held back.
	issue.AddLabel("maintainer", "waiting-response")
	issue.Edit("reporter", beforeFix)
	w.settle()
	w.expect(issue, asFixed+" waiting-response", "please upgrade to")
}

func TestRepositorysOwnCap(t *testing.T) {
	w := newWorld(t)
	w.configure("hourly_cap: 2")
	w.expect(w.file(rt.DynamicBackend), asKnown, "#3937")
	capped := w.repo.Open("reporter", "It fails", rt.DynamicBackend)
	w.send(w.hub.Take()...)
	w.await("the job to be put off", w.putOff)

	sibling := w.installation.AddRepo("acme/module").Open("reporter", "It fails", rt.DynamicBackend)
	w.send(w.hub.Take()...)
	w.await("the other repository's comment", func() bool { return len(sibling.State().Comments) > 0 })
	w.expect(capped, "", "")
}

func TestBrokenSettings(t *testing.T) {
	w := newWorld(t)
	for _, step := range []struct {
		file    string
		mode    settings.Mode
		problem string
		labels  string
	}{
		{"mode: [", settings.Observe, ".github/dejaplan.yml:1: not valid YAML", ""},
		{"mode: label", settings.Label, "", asKnown},
		{"mode: comment\nmut: x", settings.Label, `.github/dejaplan.yml:2: unknown key "mut"`, asKnown},
		{strings.Repeat("# long\n", 200_000), settings.Label, ".github/dejaplan.yml:1: the file is over 64 KiB", asKnown},
	} {
		w.configure(step.file)
		w.expect(w.file(rt.DynamicBackend), step.labels, "")
		if s := w.status(); s.Mode != step.mode || !strings.HasPrefix(s.SettingsProblem, step.problem) || (s.SettingsProblem == "") != (step.problem == "") {
			t.Errorf("got mode %s and the problem %q, want %s and %q", s.Mode, s.SettingsProblem, step.mode, step.problem)
		}
	}
	w.configure("")
	w.expect(w.file(rt.DynamicBackend), asKnown, "#3937")
}

func TestSettingsAreReadAgainIfThePushWasLost(t *testing.T) {
	w := newWorld(t)
	w.configure("mode: comment")
	w.repo.Push(".github/dejaplan.yml", "mode: observe")
	w.hub.Take()
	w.exec(`UPDATE settings SET read_at = read_at - interval '11 minutes', pushed_at = '-infinity'`)
	w.expect(w.file(rt.DynamicBackend), "", "")
}

func TestPullRequestGetsACheck(t *testing.T) {
	w := newWorld(t)
	many := map[string]string{".github/dejaplan.yml": "mode: observe\nhourly_cap: lots"}
	for i := range 150 {
		many[fmt.Sprintf(".changelog/%d.txt", i)] = "A change."
	}
	broken := w.repo.Propose("contributor", many)
	valid := w.repo.Propose("contributor", map[string]string{".github/dejaplan.yml": "mode: observe"})
	other := w.repo.Propose("contributor", map[string]string{"main.go": "package main"})
	w.settle()

	checks := w.repo.Checks(broken)
	if len(checks) != 1 || checks[0].Conclusion != "failure" || !strings.HasPrefix(fmt.Sprint(checks[0].Output.Annotations), "[{.github/dejaplan.yml 2 2 failure hourly_cap: must be") {
		t.Errorf("the broken file got %+v", checks)
	}
	if checks := w.repo.Checks(valid); len(checks) != 1 || checks[0].Conclusion != "success" || len(w.repo.Checks(other)) > 0 {
		t.Errorf("the valid file got %+v, and the other change %+v", checks, w.repo.Checks(other))
	}
	if n := w.count(`SELECT count(*) FROM actions WHERE kind = 'create_check' AND cause LIKE 'pull_request.opened%'`); n != 2 {
		t.Errorf("%d checks are in the action log", n)
	}
	// None of that is merged.
	w.expect(w.file(rt.DynamicBackend), asKnown, "#3937")
}

func TestSettingsThatCannotBeReadMeanObserveMode(t *testing.T) {
	w := newWorld(t)
	w.installation.Grant("contents", 0)
	w.hub.ExpireTokens()
	w.configure("mode: observe")
	w.expect(w.file(rt.DynamicBackend), "", "")
	v := w.signIn("maintainer")
	v.expectPage(v.get("/status"), http.StatusOK, "let the App read the repository", "nothing is written")
}
