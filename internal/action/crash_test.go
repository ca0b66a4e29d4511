package action_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const (
	allKinds = "errors: [inconsistent, crash, framework]\n"
	orphans  = "may exist without being in the state"
)

func crashOn(version, step string) string {
	return rt.Crash("google", version, rt.NilPointer, "google/thing.(*thingResource).Read resource_thing.go:9 +0x352", step)
}

func TestCrashesAndFrameworkErrors(t *testing.T) {
	w := newWorld(t, allKinds)
	first := w.file(crashOn("6.1.0", rt.InCreate))
	w.expect(first, "crash", orphans)
	second := w.file(crashOn("6.2.0", rt.InRead))
	w.expect(second, "crash possible-duplicate", fmt.Sprint("same problem as #", first.Number))
	w.rerun()

	w.repo.Publish(fakehub.Release{Tag: "v6.3.0"})
	w.say(first, "maintainer", "/dejaplan fixed 6.3.0")
	w.expect(second, "crash fix-released possible-duplicate", "please upgrade to 6.3.0")
	w.say(second, "maintainer", "/dejaplan wrong")
	w.expect(second, "crash", "no longer applies")

	for _, text := range []string{
		rt.Conversion("google_thing", "unknown", "rule", "[]thing.rule"),
		rt.Framework("Unable to Upgrade Resource State", "google_thing.a", "Terraform was expecting an implementation for version 1 upgrade."),
		rt.Framework("Missing Resource Identity After Read", "google_thing.a", ""),
	} {
		original := w.file(text)
		w.expect(original, "framework-error", "")
		w.expect(w.file(text), "framework-error possible-duplicate", fmt.Sprint("same problem as #", original.Number))
	}
}

func TestAKindThatIsOffCostsNoCall(t *testing.T) {
	w := newWorld(t, "first_aid: true")
	issue := w.repo.Open("reporter", "It fails", crashOn("6.1.0", rt.InCreate))
	issue.AddLabel(fakehub.WorkflowLogin, "crash")
	issue.Comment("reporter", "Any news?")
	for _, event := range w.take() {
		if calls := w.run(event).calls; len(calls) > 0 {
			t.Errorf("got the calls %q", calls)
		}
	}
	w.expectIn(w.last.summary, `do not list "crash" under "errors"`)

	// With no checkout, only the settings can tell.
	w.noCheckout = true
	w.expect(w.file(crashOn("6.1.0", rt.InCreate)), "", "")
	if slices.ContainsFunc(w.last.calls, func(call string) bool { return !strings.Contains(call, "/contents/") }) {
		t.Errorf("got the calls %q", w.last.calls)
	}
	w.repo.Push(".github/dejaplan.yml", allKinds)
	w.expect(w.file(crashOn("6.1.0", rt.InCreate)), "crash possible-duplicate", orphans)
}

func TestAnotherWorkflowsCrashLabelIsNotTheActions(t *testing.T) {
	w := newWorld(t, allKinds)
	labelled := func(body string) *fakehub.Issue {
		issue := w.repo.Open("reporter", "It fails", body)
		issue.AddLabel(fakehub.WorkflowLogin, "crash")
		return issue
	}
	fresh := labelled(crashOn("6.1.0", rt.InCreate))
	w.settle()
	w.expect(fresh, "crash", orphans)
	fresh.Edit("reporter", "It was my mistake.")
	w.settle()
	w.expect(fresh, "crash", "no longer applies")

	// The label does not show that the Action has written to an old issue, so that is still a first write.
	w.file(crashOn("6.1.0", rt.InRead))
	old := labelled(crashOn("6.1.0", rt.InCreate))
	w.take()
	old.Age(30 * 24 * time.Hour)
	w.say(old, "someone", "Me too.")
	w.expect(old, "crash", "")
	w.say(old, "maintainer", "/dejaplan recheck")
	w.expect(old, "crash", orphans)
}

func TestADeletedWarningStaysDeleted(t *testing.T) {
	w := newWorld(t, allKinds)
	issue := w.file(crashOn("6.1.0", rt.InCreate))
	issue.DeleteComment("maintainer", issue.State().Comments[0].ID)
	w.settle()
	w.say(issue, "reporter", "Any news?")
	w.expect(issue, "crash", "")
}
