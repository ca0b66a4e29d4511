package system_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// expectNoFailedJobs shows that nothing was retried, let alone without end.
// expectNoFailedJobs allows for a job that other work on the machine made run out of time, if it finished later.
func (w *world) expectNoFailedJobs() {
	w.Helper()
	n := w.count(`SELECT count(*) FROM river_job, unnest(errors) AS e WHERE state <> 'completed' OR e ->> 'error' NOT LIKE '%context deadline exceeded%'`)
	if n > 0 {
		w.Errorf("%d jobs failed", n)
	}
}

// fileUnheard files an issue, and returns its delivery unsent.
func (w *world) fileUnheard(body string) (*fakehub.Issue, []fakehub.Delivery) {
	issue := w.repo.Open("reporter", "It fails", body)
	return issue, w.hub.Take()
}

func TestRenameIsFollowedEvenIfItsDeliveryIsLost(t *testing.T) {
	w := newWorld(t)
	w.file(rt.Uncatalogued)
	for i, heard := range []bool{true, false} {
		issue, opened := w.fileUnheard(rt.DynamicBackend)
		w.repo.Rename(fmt.Sprint("acme/renamed", i))
		if !heard {
			w.hub.Take()
		}
		w.settle()
		w.send(opened...)
		w.settle()
		w.expect(issue, []string{asUpstream, asKnown}[i], "known upstream bug")
	}
	w.expectNoFailedJobs()
}

func TestNothingIsWrittenToARepositoryThatTookTheOldName(t *testing.T) {
	w := newWorld(t)
	w.file(rt.Uncatalogued)
	issue, opened := w.fileUnheard(rt.DynamicBackend)
	w.repo.Rename("acme/renamed")
	innocent := w.installation.AddRepo(googleRepo).AddOld(issue.Number, time.Now(), "Another issue", rt.DynamicBackend)
	w.hub.Take()
	w.send(opened...)
	w.settle()
	w.expect(innocent, "", "")
	w.expect(issue, asUpstream, "known upstream bug")
}

func TestTransfer(t *testing.T) {
	w := newWorld(t)
	elsewhere := w.installation.AddRepo("acme/elsewhere")
	w.installation.Announce("created")
	w.settle()
	w.file(rt.Uncatalogued)
	repeat, overruled := w.file(rt.Uncatalogued), w.file(beforeFix)
	overruled.RemoveLabel("maintainer", "fix-released")
	overruled.DeleteComment("maintainer", overruled.State().Comments[0].ID)
	w.settle()
	unheard, opened := w.fileUnheard(rt.DynamicBackend)
	unheard = unheard.Transfer("maintainer", elsewhere)
	w.hub.Take()
	w.send(opened...)

	repeat, overruled = repeat.Transfer("maintainer", elsewhere), overruled.Transfer("maintainer", elsewhere)
	w.settle()
	w.expectNoFailedJobs()
	w.repo = elsewhere
	w.expect(repeat, asNew, advice.Retraction)
	w.expect(overruled, asNew, "")
	w.expect(unheard, "", "")
}

func TestArchivedOrSuspendedThenBack(t *testing.T) {
	w := newWorld(t)
	w.file(rt.Uncatalogued)
	for _, test := range []struct {
		announce func(string)
		off, on  string
	}{{w.repo.Announce, "archived", "unarchived"}, {w.installation.Announce, "suspend", "unsuspend"}} {
		issue, opened := w.fileUnheard(rt.DynamicBackend)
		test.announce(test.off)
		w.settle()
		w.calls()
		w.send(opened...)
		w.settle()
		if calls := w.calls(); len(calls) > 0 {
			t.Errorf("once %s, got calls %q", test.off, calls)
		}
		test.announce(test.on)
		w.settle()
		w.expect(issue, asKnown, "#3937")
	}
	w.expectNoFailedJobs()
}

func TestNewPermissionsTakeUpRefusedWork(t *testing.T) {
	w := newWorld(t)
	w.installation.Grant("issues", fakehub.Read)
	issue := w.file(rt.DynamicBackend)
	w.expect(issue, "", "")
	w.installation.Grant("issues", fakehub.Write)
	w.installation.Announce("new_permissions_accepted")
	w.settle()
	w.expect(issue, asKnown, "#3937")
}

func TestMadePrivate(t *testing.T) {
	w := newWorld(t)
	w.repo.Announce("privatized")
	w.expect(w.file(rt.DynamicBackend), asKnown, "#3937")
	if !w.status().Private {
		t.Error("the repository is not known to be private")
	}
}

func TestRemovedTextIsDeletedAndStaysSo(t *testing.T) {
	for name, remove := range map[string]func(*world, *fakehub.Issue){
		"issue deleted":      func(_ *world, issue *fakehub.Issue) { issue.Delete("maintainer") },
		"repository deleted": func(w *world, _ *fakehub.Issue) { w.repo.Announce("deleted") },
		"repository removed": func(w *world, _ *fakehub.Issue) { w.repo.Select(false) },
		"App uninstalled":    func(w *world, _ *fakehub.Issue) { w.installation.Announce("deleted") },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			body := rt.Result("google_thing", rt.Changed(".labels.confidential", "confidential", "b")) + "Something confidential."
			issue := w.file(body)
			issue.Comment("reporter", "Also confidential.")
			issue.Comment("bystander", body)
			issue.Comment("maintainer", "/dejaplan workaround It is confidential.")
			w.settle()
			w.repo.Push("README.md", "Delivered late.")
			issue.Edit("reporter", body+" Delivered late.")
			issue.Comment("reporter", "Late, and confidential.")
			late := w.hub.Take()
			if len(w.tablesWith("confidential")) == 0 {
				t.Fatal("nothing was stored in the first place")
			}

			remove(w, issue)
			w.settle()
			w.send(late...)
			w.settle()
			if tables := w.tablesWith("confidential"); len(tables) > 0 {
				t.Errorf("the text is still in %q", tables)
			}
			w.expectNoFailedJobs()
		})
	}
}

// tablesWith searches the whole database for a word.
func (w *world) tablesWith(word string) (tables []string) {
	w.Helper()
	w.must(w.store.Pool.QueryRow(w.Context(), `SELECT array_agg(tablename::text) FROM pg_tables WHERE schemaname = 'public'`).Scan(&tables))
	return slices.DeleteFunc(tables, func(table string) bool {
		return w.count(fmt.Sprintf(`SELECT count(*) FROM %s t WHERE strpos(lower(t::text), lower('%s')) > 0`, table, word)) == 0
	})
}

func TestRepositoryAddedAgain(t *testing.T) {
	w := newWorld(t)
	w.repo.Select(false)
	w.settle()
	w.repo.Select(true)
	w.settle()
	w.expect(w.file(rt.DynamicBackend), asKnown, "#3937")
}
