package system_test

import (
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/jobs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// These tests are about what gives an issue its first write, and what does not.

// heldByLabel files a report whose comment waits for a hold label to come off.
func (w *world) heldByLabel() *fakehub.Issue {
	w.Helper()
	issue := w.repo.Open("reporter", "It fails", beforeFix)
	issue.AddLabel("maintainer", "waiting-response")
	w.settle()
	w.expect(issue, asFixed+" waiting-response", "")
	return issue
}

// reworded returns the built-in catalog with other words for the bug of beforeFix.
func (w *world) reworded() *catalog.Catalog {
	file := w.catalog().Signature("google-large-number-precision").File
	file.Source = strings.Replace(file.Source, "title: ", "title: Reworded ", 1)
	return w.catalog(file)
}

// restartWith starts a new build, which has another catalog.
func (w *world) restartWith(c *catalog.Catalog) {
	w.stop()
	w.config.Catalog = c
	w.start()
}

func TestRewordingKeepsACommentThatWaitsForALabel(t *testing.T) {
	w := newWorld(t)
	issue := w.heldByLabel()
	w.restartWith(w.reworded())
	w.settle()
	issue.RemoveLabel("maintainer", "waiting-response")
	w.settle()
	w.expect(issue, asFixed, "Reworded")
}

func TestANewBuildsAdviceIsNotTakenForTheAuthors(t *testing.T) {
	w := newWorld(t)
	w.configure("mode: observe")
	issue := w.file(beforeFix)
	w.configure("mode: comment")
	// This is how the stored decision looks to a build that words or reads it differently.
	w.exec(`UPDATE decisions SET record = record || '{"comment": "Other words.", "diagnostics": []}'`)
	issue.Comment("reporter", "Any update?")
	w.settle()
	w.expect(issue, "", "")
}

func TestAnOldEditIsNotCreditedToANewComment(t *testing.T) {
	w := newWorld(t)
	issue := w.file("It crashes.")
	w.exec(`
		INSERT INTO comments (id, repository_id, number, author, body, created_at, updated_at)
		SELECT 1e9, repository_id, number, author, $$` + beforeFix + `$$, now() - interval '30 days', now() - interval '30 days' FROM issues`)
	issue.Comment("reporter", "Any update?")
	w.calls()
	w.settle()
	if calls := w.calls(); len(calls) > 0 {
		t.Errorf("got the calls %q", calls)
	}
	w.expectWaiting(issue)
}

func TestFirstSightIsNotAFiling(t *testing.T) {
	w := newWorld(t)
	w.file("Please add a resource.")
	w.exec(`UPDATE repositories SET watched_since = now() - interval '60 days'`)
	issue := w.repo.AddOld(0, time.Now().AddDate(0, 0, -21), "Filed during a suspension", beforeFix)
	issue.Comment("bystander", "Me too.")
	w.settle()
	w.expect(issue, "", "")
	w.expectWaiting(issue)
}

func TestATransferIsNotAFiling(t *testing.T) {
	w := newWorld(t)
	elsewhere := w.installation.AddRepo("acme/elsewhere")
	w.installation.Announce("created")
	w.configure("mode: observe")
	w.exec(`UPDATE repositories SET watched_since = now() - interval '60 days'`)
	old, recent := w.old(beforeFix), w.file("It crashes.")
	old.Comment("bystander", "Me too.")
	recent.Comment("reporter", beforeFix)
	w.settle()
	old, recent = old.Transfer("maintainer", elsewhere), recent.Transfer("maintainer", elsewhere)
	w.settle()
	w.repo = elsewhere
	w.expect(old, "", "")
	w.expect(recent, "", "")
}

func TestAHoldLabelThatCameOffLongAgoReleasesNothing(t *testing.T) {
	for name, test := range map[string]struct{ stop, lift func(*world, *fakehub.Issue) }{
		"closed": {
			func(_ *world, i *fakehub.Issue) { i.Close("maintainer", "completed") },
			func(_ *world, i *fakehub.Issue) { i.Reopen("maintainer") },
		},
		"archived": {
			func(w *world, _ *fakehub.Issue) { w.repo.Announce("archived") },
			func(w *world, _ *fakehub.Issue) { w.repo.Announce("unarchived") },
		},
		"suspended": {
			func(w *world, _ *fakehub.Issue) { w.installation.Announce("suspend") },
			func(w *world, _ *fakehub.Issue) { w.installation.Announce("unsuspend") },
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			issue := w.heldByLabel()
			test.stop(w, issue)
			w.settle()
			issue.RemoveLabel("maintainer", "waiting-response")
			if name == "suspended" {
				w.hub.Take() // GitHub sends nothing to a suspended App.
			}
			w.settle()
			w.age()
			test.lift(w, issue)
			w.settle()
			issue.Comment("reporter", "Any update?")
			w.settle()
			w.expect(issue, asFixed, "")
		})
	}
}

func TestAJobThatYieldsAfterACatalogChangeStartsNothing(t *testing.T) {
	w := newWorld(t)
	issue := w.file(rt.Uncatalogued)
	w.exhaustCap()
	// This job waits already when the catalog's own comes, so that one leaves its work to it.
	issue.Comment("reporter", "/dejaplan recheck")
	w.deliver()
	w.restartWith(w.catalog(retention))
	w.deliver()
	w.must(w.store.Jobs().Enqueue(t.Context(), jobs.LiveQueue, jobs.Reconcile{IssueRef: w.ref(issue)}))
	w.deliver()
	w.nextHour()
	w.expect(issue, asUpstream, "")
}

func TestTheAuthorIsKnownByTheirAccount(t *testing.T) {
	w := newWorld(t)
	issue := w.file(rt.RoundedID)
	w.hub.RenameAccount("reporter", "renamed")
	if got := w.say(issue, "reporter", "/dejaplan wrong\n\n"+afterFix); got != "" {
		t.Errorf("whoever took the old login got %q", got)
	}
	issue.Comment("renamed", "I am on provider 3.50.0.")
	w.settle()
	w.expect(issue, asFixed, "You are on `3.50.0`")
	if got := w.say(issue, "renamed", "/dejaplan wrong"); got != "+1" {
		t.Errorf("the author got %q", got)
	}
}

func TestAnIssueWhoseJobWasGivenUpComesToWait(t *testing.T) {
	w := newWorld(t)
	w.installation.Grant("issues", fakehub.Read)
	issue := w.file(beforeFix)
	w.age()
	w.exec(`UPDATE decisions SET decided_at = now() - interval '30 days'`)
	w.run(jobs.Prune{})
	w.expectWaiting(issue)
}

func TestATransferWhoseDeliveryIsLateIsNotAFiling(t *testing.T) {
	w := newWorld(t)
	elsewhere := w.installation.AddRepo("acme/elsewhere")
	w.installation.Announce("created")
	w.configure("mode: approve")
	w.exec(`UPDATE repositories SET watched_since = now() - interval '60 days'`)
	held := w.file(beforeFix)
	held = held.Transfer("maintainer", elsewhere)
	late := w.hub.Take()
	held.AddLabel("maintainer", "bug")
	w.settle()
	w.send(late...)
	w.settle()
	w.repo = elsewhere
	w.expect(held, "bug", "")
}

func TestSettingsAreReadBeforeAWriteWaitsForTheCap(t *testing.T) {
	for _, mode := range []string{"observe", "approve"} {
		t.Run(mode, func(t *testing.T) {
			w := newWorld(t)
			w.configure("mode: " + mode)
			w.exec(`UPDATE settings SET read_at = now() - interval '11 minutes', pushed_at = now() - interval '1 day'`)
			w.exhaustCap()
			issue := w.repo.Open("reporter", "It fails", beforeFix)
			w.deliver()
			w.expectWaiting(issue)
			w.repo.Push(".github/dejaplan.yml", "mode: comment")
			w.deliver()
			w.nextHour()
			w.expect(issue, "", "")
		})
	}
}
