package system_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/action"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/github"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// fileMissingState files four reports of an absent object, and checks what the bot does about each.
func fileMissingState(w *world, file func(body string) *fakehub.Issue) []*fakehub.Issue {
	w.Helper()
	versions := rt.Versions("1.9.5", "google", "6.1.0")
	missing := versions + rt.MissingState("google_thing")

	first := file(missing)
	original := fmt.Sprint("#", first.Number)
	w.expect(first, "inconsistent-plan", "terraform import")
	if comments := first.State().BotComments(); len(comments) > 0 && strings.Contains(comments[0].Body, "taint") {
		w.Errorf("an object that is not in the state cannot be tainted:\n%s", comments[0].Body)
	}
	// Terraform's own way of saying it is compared with the framework's.
	absent := file(versions + rt.Result("google_thing", "Root object was present, but now absent"))
	w.expect(absent, "inconsistent-plan", original+" may be related")

	// The error has many causes, so only the reporter's word makes a duplicate.
	alike := file(missing)
	w.expect(alike, "inconsistent-plan", " may be related")
	same := file("This is the same as " + original + ".\n\n" + missing)
	w.expect(same, "inconsistent-plan possible-duplicate", "It shows a missing state after apply on `google_thing`, and looks like the same problem as "+original)
	return []*fakehub.Issue{first, absent, alike, same}
}

func TestTheAppTreatsMissingStateAsAReport(t *testing.T) {
	w := newWorld(t)
	w.configure("first_aid: true")
	issues := fileMissingState(w, w.file)

	v := w.signIn("maintainer")
	for query, want := range map[string]int{"class:missing_state verdict:new": 3, "violation:became_absent resource:google_thing": 4} {
		if got := len(v.search(query).Issues); got != want {
			t.Errorf("%s lists %d reports, want %d", query, got, want)
		}
	}
	page := v.get(pageOf(issues[0]))
	v.expectPage(page, http.StatusOK, "Missing state", "RemoveResource")
	if strings.Contains(page.body, "Another error") {
		t.Error("the page shows the error twice")
	}
}

func TestTheActionTreatsMissingStateAsAReport(t *testing.T) {
	w := newWorld(t) // No delivery is sent to its App.
	w.repo.Push(".github/dejaplan.yml", "first_aid: true")
	token := w.repo.WorkflowToken(map[string]string{"contents": "read", "issues": "write"})
	issues := fileMissingState(w, func(body string) *fakehub.Issue {
		w.hub.Take()
		issue := w.repo.Open("reporter", "It fails", body)
		w.must(action.Run(w.Context(), action.Job{
			Sleep:     func(time.Duration) {},
			EventName: github.IssuesEvent, Payload: w.hub.Take()[0].Payload, Repo: googleRepo, Catalog: w.config.Catalog,
			APIURL: w.hub.APIURL, Token: token, Log: io.Discard, Summary: io.Discard, Outputs: io.Discard,
		}))
		return issue
	})
	if byApp := w.actions(issues[0]); len(byApp) > 0 {
		t.Errorf("it was the App that wrote: %v", byApp)
	}
}
