package system_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/catalog/draft"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/locate/locatetest"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const (
	allKinds = "errors: [inconsistent, crash, framework]\n"
	orphans  = "may exist without being in the state"
)

// crashOn returns a report of one crash. Its line is another in each version.
func crashOn(minor int, step string) string {
	return rt.Crash("google", fmt.Sprintf("6.%d.0", minor), `no such owner "hunter2"`, fmt.Sprintf("google/thing.flattenThing resource_thing.go:%d +0x352", 100+minor), step)
}

var conversion = rt.Versions("1.9.5", "google", "6.1.0") + rt.Conversion("google_thing", "unknown", "rule", "[]thing.rule")

func TestTheLifeOfACrash(t *testing.T) {
	w := newWorld(t)
	w.configure(allKinds + "release_notices: true")
	w.repo.Publish(fakehub.Release{Tag: "v6.2.0"})
	first := w.file(crashOn(1, rt.InCreate))
	w.expect(first, "crash", orphans)
	second := w.file(crashOn(2, rt.InRead))
	w.expect(second, "crash possible-duplicate", fmt.Sprint("same problem as #", first.Number))
	w.expect(w.file(strings.ReplaceAll(crashOn(2, rt.InCreate), "google", "aws")), "", "")

	first.CloseByPull("maintainer", w.repo, "google/thing/resource_thing.go")
	w.settle()
	w.repo.Publish(fakehub.Release{Tag: "v6.3.0", Notes: w.repo.GeneratedNotes()})
	w.settle()
	w.expect(second, "crash fix-released possible-duplicate", "You are on `6.2.0`, so **please upgrade to 6.3.0")
	if comments := second.State().BotComments(); len(comments) != 2 || !strings.HasPrefix(comments[1].Body, advice.NoticeMarker) {
		t.Errorf("got no notice: %+v", comments)
	}
	w.expect(w.file(crashOn(4, rt.InRead)), "crash possible-regression", "may be a regression")

	first.Comment("maintainer", "/dejaplan explain")
	second.Comment("reporter", "/dejaplan wrong")
	w.settle()
	w.expect(second, "crash", "no longer applies")
	for _, c := range first.State().BotComments() {
		if strings.Contains(c.Body, "hunter2") || strings.Contains(c.Body, "resource_thing.go") {
			t.Errorf("a comment repeats the message or a path:\n%s", c.Body)
		}
	}

	w.expect(w.file(conversion), "framework-error", "")
	v := w.signIn("maintainer")
	for query, want := range map[string]int{"class:crash": 3, "frame:thing.flattenThing": 3, "frame:*.FLATTEN*": 3, "violation:unknown_value": 1} {
		if got := len(v.search(query).Issues); got != want {
			t.Errorf("%s lists %d reports, want %d", query, got, want)
		}
	}
	v.expectPage(v.get(pageOf(first)), http.StatusOK, "thing.flattenThing", "google/thing/resource_thing.go:101", "no such owner")
}

func TestAKindThatIsOffCostsNoCallAndTurningItOnPostsNothing(t *testing.T) {
	w := newWorld(t)
	w.configure("first_aid: true")
	old := w.repo.AddOld(50, time.Now().AddDate(-1, 0, 0), "It crashes", crashOn(1, rt.InCreate))
	old.Comment("maintainer", "As a workaround, set the owner.")
	w.settle()
	w.calls()
	off := []*fakehub.Issue{w.file(crashOn(2, rt.InCreate)), w.file(conversion), w.file(rt.DeadPlugin("ApplyResourceChange"))}
	off[0].Comment("reporter", "Any news?")
	w.settle()
	if calls := w.calls(); len(calls) > 0 {
		t.Errorf("got the calls %q", calls)
	}
	v := w.signIn("maintainer")
	if tried := v.try(view.Trial{Repo: googleRepo, Text: conversion}).Report; tried.Decision.Verdict != classify.New || len(tried.Labels) > 0 || !strings.Contains(tried.Withheld, `"framework"`) {
		t.Errorf("Try it gives %+v", tried)
	}

	w.calls()
	w.configure(allKinds + "first_aid: true")
	w.expectNoWrites()
	for query, want := range map[string]int{"class:crash is:waiting": 2, "is:duplicate": 1, "class:value_conversion is:waiting": 1, "is:mentioned": 1} {
		if got := len(v.search(query).Issues); got != want {
			t.Errorf("%s lists %d reports, want %d", query, got, want)
		}
	}
	late := w.file(crashOn(3, rt.InRead))
	w.expect(late, "crash possible-duplicate", "A maintainer describes a workaround")
	w.apply(w.choose(off[1]))
	w.expect(off[1], "framework-error", "-target")

	w.configure("first_aid: true")
	w.expect(off[1], "", "no longer applies")
	w.expect(late, "crash", "no longer applies")
}

func TestACrashIsAnsweredThatComesRightAfterItsSetting(t *testing.T) {
	w := newWorld(t)
	w.configure("first_aid: true")
	// The bot has recorded the push, and the job that reads the file has not had its turn.
	w.repo.Push(".github/dejaplan.yml", allKinds)
	w.hub.Take()
	w.must(w.store.ExpireSettings(w.Context(), w.repo.ID))
	w.expect(w.file(crashOn(1, rt.InCreate)), "crash", orphans)
}

func TestTheLabelCrashIsNeverRemoved(t *testing.T) {
	w := newWorld(t)
	w.configure(allKinds)
	theirs := w.repo.Open("reporter", "It fails", crashOn(1, rt.InCreate))
	theirs.AddLabel(fakehub.WorkflowLogin, "crash")
	w.settle()
	// A workflow that adds it after the bot has leaves no event.
	both := w.file(crashOn(1, rt.InRead))
	for _, issue := range []*fakehub.Issue{theirs, both} {
		issue.Edit("reporter", rt.Uncatalogued+rt.DeadPlugin("ReadResource"))
		w.settle()
		if labels := issue.State().Labels; !slices.Contains(labels, "crash") || !slices.Contains(labels, "inconsistent-plan") {
			t.Errorf("#%d has %q", issue.Number, labels)
		}
	}
}

func TestTheDashboardSuggestsTheReleaseThatChangedACrashsLine(t *testing.T) {
	w := newWorld(t)
	w.configure(allKinds)
	var commits []string
	for _, c := range locatetest.CrashHistory {
		commits = append(commits, w.repo.Commit(c.Subject, map[string]string{locatetest.CrashFile: c.Source}))
		w.repo.Publish(fakehub.Release{Tag: c.Tag})
	}
	w.repo.Publish(fakehub.Release{Tag: "v1.3.0"})
	original, duplicate := w.file(locatetest.Crash), w.file(locatetest.Crash)
	v := w.signIn("maintainer")

	w.calls()
	v.post(pageOf(duplicate), "locate", "true")
	w.settle()
	if calls := strings.Join(w.calls(), " "); strings.Contains(calls, "tarball") || strings.Contains(calls, "PATCH") {
		t.Errorf("it fetched the whole source, or told a reporter: %s", calls)
	}
	v.expectPage(v.get(pageOf(duplicate)), http.StatusOK, "/blob/"+commits[0]+"/"+locatetest.CrashFile+"#L4", "It adds a check before the line. It was first released in 1.2.0.")
	for _, issue := range []*fakehub.Issue{original, duplicate} {
		v.expectPage(v.get(pageOf(issue)), http.StatusOK, "Perhaps fixed in 1.2.0: the code that crashed was changed in that release, by #9.", "/commit/"+commits[2])
	}
	w.expect(original, "crash", orphans)

	v.post(pageOf(original), "verb", "fixed", "argument", "1.2.0")
	w.settle()
	w.expect(duplicate, "crash fix-released possible-duplicate", "please upgrade to 1.2.0")
	if left := v.explain(original).Decision.Suggestions; len(left) > 0 {
		t.Errorf("it still suggests %v", left)
	}
}

func TestACrashsDraftIsBacktested(t *testing.T) {
	w := newWorld(t)
	w.configure(allKinds)
	first := w.file(crashOn(1, rt.InRead))
	w.file(crashOn(2, rt.InRead))
	w.file(strings.ReplaceAll(crashOn(2, rt.InRead), "flattenThing", "expandThing"))
	file, err := draft.Signature(catalog.Thread{Repo: googleRepo, Number: first.Number}, []report.Report{report.Parse(report.Source{Body: crashOn(1, rt.InRead)})}, learn.Known{})
	w.must(err)
	tried := w.signIn("maintainer").try(view.Trial{Signature: file.Source})
	if groups := tried.Backtest.Groups; len(groups) != 1 || groups[0].Kind != check.Gains || groups[0].Count != 2 {
		t.Errorf("got %+v", tried.Backtest)
	}
}
