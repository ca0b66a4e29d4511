package system_test

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/standin"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/service"
)

// These tests are of what GitHub leaves out, and of the deliveries that it does not send.

func (w *world) expectStored(text string, want bool) {
	w.Helper()
	if tables := w.tablesWith(text); len(tables) > 0 != want {
		w.Errorf("%q is in the tables %q", text, tables)
	}
}

func TestOwnCommentIsKnownWithoutItsApp(t *testing.T) {
	w := newWorld(t)
	w.hub.SetTerse(true)
	issue := w.file(beforeFix)
	issue.Edit("reporter", rt.DynamicBackend)
	w.settle()
	w.expect(issue, asKnown, "#3937")

	// With no record of it, only its author's name tells.
	w.exec(`DELETE FROM replies`)
	issue.Edit("reporter", beforeFix)
	w.settle()
	w.expect(issue, asFixed, "please upgrade")
}

func TestInstallationThatNamesNoRepositoriesIsImported(t *testing.T) {
	w := newWorld(t)
	w.hub.SetTerse(true)
	w.installation.Announce("created")
	w.settle()
	w.expectStored("A main thread", true)
}

func TestRepositoryThatAPushNamedFirstIsImported(t *testing.T) {
	w := newWorld(t)
	w.hub.SetTerse(true)
	w.configure("mode: label")
	w.installation.Announce("created")
	w.settle()
	w.expectStored("A main thread", true)
}

func TestLabelStaysRemovedThoughTheDeliveryDoesNotNameIt(t *testing.T) {
	w := newWorld(t)
	w.hub.SetTerse(true)
	issue := w.file(rt.DynamicBackend)
	issue.AddLabel("maintainer", "fix-released")
	issue.RemoveLabel("maintainer", "fix-released")
	w.settle()
	issue.Edit("reporter", beforeFix)
	w.settle()
	w.expect(issue, "inconsistent-plan possible-duplicate", "please upgrade")
	if nameless := w.count(`SELECT count(*) FROM labels WHERE name = ''`); nameless > 0 {
		t.Error("a label with no name is recorded")
	}
}

func TestRepositoriesThatLeftUnannouncedAreDropped(t *testing.T) {
	w := newWorld(t)
	other := w.hub.Install()
	w.installation.AddRepo("hashicorp/unselected").Open("reporter", "Unselected text", beforeFix)
	other.AddRepo("acme/uninstalled").Open("reporter", "Uninstalled text", beforeFix)
	w.repo.Open("reporter", "Kept text", beforeFix)
	w.settle()

	// When an installation goes from all repositories to some, the delivery does not say which have left.
	w.hub.Do(func() {
		unselected := w.hub.Hub.Repo("hashicorp/unselected")
		unselected.Removed = true
		none := []standin.Object{}
		unselected.Installation.Emit("installation_repositories", "removed", standin.Object{"repositories_added": none, "repositories_removed": none})
	})
	w.settle()
	w.expectStored("Unselected text", false)

	other.Announce("deleted")
	w.hub.Take()
	w.hub.FailOnce("GET /installation/repositories", func(out http.ResponseWriter, _ *http.Request, _ http.Handler) {
		_, _ = out.Write([]byte(`{"total_count": 1, "repositories": []}`)) // As if the list had shifted between two pages.
	})
	w.run(jobs.Sweep{})
	w.expectStored("Uninstalled text", false)
	w.expectStored("Kept text", true)
	if added := w.count(`SELECT count(*) FROM removed_repositories WHERE id = ` + strconv.FormatInt(w.repo.ID, 10)); added > 0 {
		t.Error("a repository was dropped after one listing")
	}
}

func TestOnlyAllowedOwnersAreServed(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Owners = github.Owners{"HashiCorp"} })
	stranger := w.hub.Install()
	foreign := stranger.AddRepo("stranger/thing").Open("reporter", "It fails", beforeFix)
	stranger.Announce("created")
	w.run(jobs.Sweep{})
	w.expect(foreign, "", "")
	w.expectStored("stranger/thing", false)
	if w.count(`SELECT count(*) FROM deliveries`) > 0 {
		t.Error("a stranger's delivery was stored")
	}
	w.expect(w.file(beforeFix), asFixed, "please upgrade")

	// A mistake in the setting deletes nothing.
	for _, owner := range []string{"hashicrop", "hashicorp"} {
		w.stop()
		w.config.Owners = github.Owners{owner}
		w.start()
		w.run(jobs.Sweep{})
		if status := w.status(); status.Suspended != (owner == "hashicrop") || w.count(`SELECT count(*) FROM reports`) != 1 {
			t.Errorf("for %s, got %+v", owner, status)
		}
	}
}

func TestArchivedAndPrivateFollowGitHub(t *testing.T) {
	w := newWorld(t)
	w.repo.Announce("archived")
	w.settle()
	w.installation.Announce("created")
	w.settle()
	if !w.status().Archived {
		t.Error("an installation's event has unarchived it")
	}
	w.repo.Announce("unarchived")
	w.hub.Take()
	w.run(jobs.Sweep{})
	if w.status().Archived {
		t.Error("the sweep has left it archived")
	}
	w.repo.Announce("privatized")
	w.hub.Take()
	w.run(jobs.Sweep{})
	if !w.status().Private {
		t.Error("the sweep has left it public")
	}
}

func TestIssueThatWasTransferredOutOfSightIsForgotten(t *testing.T) {
	w := newWorld(t)
	issue, opened := w.fileUnheard("Moved text\n" + beforeFix)
	issue.Transfer("maintainer", w.hub.Install().AddRepo("acme/private"))
	w.hub.Take()
	w.send(opened...)
	w.settle()
	w.expectStored("Moved text", false)
	if queued := w.count(`SELECT count(*) FROM decisions WHERE held = 'queued'`); queued > 0 {
		t.Error("it is still queued")
	}

	w.hub.FailOnce("GET /issues/"+strconv.Itoa(issue.Number+1), fakehub.Refuse(http.StatusNotFound, "Not Found"))
	w.expect(w.file(beforeFix), asFixed, "please upgrade")
}

func TestRerunChecksAgain(t *testing.T) {
	w := newWorld(t)
	commit := w.repo.Propose("stranger", map[string]string{".github/dejaplan.yml": "mode: label"})
	w.settle()
	// A maintainer presses "Re-run" for one check, and then for all of them.
	for n, event := range []string{"check_run", "check_suite"} {
		w.hub.Do(func() {
			w.hub.Hub.Repo(googleRepo).Emit(event, "rerequested", "maintainer", standin.Object{event: standin.Object{"head_sha": commit}})
		})
		w.settle()
		if len(w.repo.Checks(commit)) != n+2 {
			t.Errorf("got the checks %+v", w.repo.Checks(commit))
		}
	}
}

func TestWhichDeliveriesAreAskedForAgain(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	for name, c := range map[string]struct {
		// statuses are the answers to its attempts so far.
		statuses []int
		age      time.Duration
		api      string
		asked    int
	}{
		"refused by a proxy":               {statuses: []int{400}, asked: 1},
		"too large for a proxy":            {statuses: []int{413}, asked: 1},
		"redelivered already":              {statuses: []int{502, 202}},
		"redelivered needlessly":           {statuses: []int{202, 502}},
		"expired":                          {statuses: []int{502}, age: 4 * day, api: fakehub.CloudAPIPath},
		"not yet expired":                  {statuses: []int{502}, age: 2 * day, api: fakehub.CloudAPIPath, asked: 1},
		"kept longer by Enterprise Server": {statuses: []int{502}, age: 4 * day, asked: 1},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			if c.api != "" {
				w.stop()
				var err error
				w.config.App, err = github.NewApp(fakehub.AppID, w.hub.PrivateKey, w.hub.URL+c.api)
				w.must(err)
				w.start()
			}
			_, opened := w.fileUnheard(beforeFix)
			for _, status := range c.statuses {
				proxy := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) { out.WriteHeader(status) }))
				w.hub.Attempt(t.Context(), opened[0], proxy.URL)
				proxy.Close()
			}
			w.hub.AgeAttempts(c.age)
			w.run(jobs.Recover{})
			if w.redeliveries() != c.asked {
				t.Errorf("it was not asked for %d times", c.asked)
			}
		})
	}
}

func TestLinksLeadToTheHostThatHasTheThread(t *testing.T) {
	w := newWorld(t)
	w.repo.Push(ownPath, topicSignature)
	w.settle()
	w.expect(w.file(rt.Uncatalogued), asUpstream, "]("+w.hub.URL+"/acme/upstream/issues/1)")

	elsewhere := w.installation.AddRepo("hashicorp/module").Open("reporter", "It fails", rt.DynamicBackend)
	w.settle()
	if !strings.Contains(elsewhere.State().Comments[0].Body, "https://redirect.github.com/"+googleRepo+"/issues/3937") {
		t.Errorf("got %+v", elsewhere.State().Comments)
	}
}
