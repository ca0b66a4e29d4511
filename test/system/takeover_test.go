package system_test

import (
	"fmt"
	"io"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/action"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/github"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// movingRepo is the repository that has the Action before it has the App.
const movingRepo = "acme/terraform-provider-google"

// runAction runs the Action on each event that would start a workflow.
func (w *world) runAction(repo *fakehub.Repo) {
	w.Helper()
	for batch := w.hub.Take(); len(batch) > 0; batch = w.hub.Take() {
		for _, event := range batch {
			if !strings.HasPrefix(event.Event, "issue") || event.Sender() == fakehub.WorkflowLogin {
				continue
			}
			w.must(action.Run(w.Context(), action.Job{
				EventName: github.EventName(event.Event), Payload: event.Payload, Repo: movingRepo, Catalog: w.catalog(), APIURL: w.hub.APIURL,
				Token: repo.WorkflowToken(map[string]string{"contents": "read", "issues": "write", "pull-requests": "read"}),
				Sleep: func(time.Duration) {}, Log: w.Output(), Summary: io.Discard, Outputs: io.Discard,
			}))
		}
	}
}

func TestTheAppTakesOverFromTheAction(t *testing.T) {
	w := newWorld(t)
	installation := w.hub.Install()
	repo := installation.AddRepo(movingRepo)
	var issues []*fakehub.Issue
	for range 4 {
		issues = append(issues, repo.Open("reporter", "It fails", rt.Versions("1.9.5", "google", "6.29.1")+rt.Uncatalogued))
		w.runAction(repo)
	}
	original, linked, corrected, rewritten := issues[0], issues[1], issues[2], issues[3]
	original.Comment("maintainer", "/dejaplan workaround Write it in seconds.")
	corrected.Comment("maintainer", "/dejaplan wrong")
	rewritten.EditComment("maintainer", rewritten.State().BotComments()[0].ID, advice.Marker+"\nIn my own words.")
	w.runAction(repo)
	for _, issue := range issues {
		issue.Age(time.Hour)
	}
	linked.AddLabel(fakehub.WorkflowLogin, "service/pubsub")
	w.hub.Take()
	w.expect(corrected, "inconsistent-plan", "no longer applies")
	w.calls()

	// The App knows what the Action was told, so the move by itself changes nothing.
	installation.Announce("created")
	w.settle()
	w.expectNoWrites()

	original.CloseByPull("maintainer", repo, "topic.go")
	w.settle()
	w.expect(linked, "inconsistent-plan known-issue possible-duplicate service/pubsub", "not in a release yet")
	w.expect(linked, "inconsistent-plan known-issue possible-duplicate service/pubsub", "Write it in seconds.")
	w.expect(corrected, "inconsistent-plan", "no longer applies")
	if body := rewritten.State().BotComments()[0].Body; !strings.HasSuffix(body, "In my own words.") {
		t.Errorf("a maintainer's words became %q", body)
	}

	linked.Comment("maintainer", "/dejaplan wrong")
	w.settle()
	w.expect(linked, "inconsistent-plan service/pubsub", "no longer applies")

	// An Action that is still installed now leaves the issue alone.
	w.calls()
	linked.Comment("maintainer", "/dejaplan reset")
	w.runAction(repo)
	w.expectNoWrites()
}

func TestTheAppLeavesTheActionsCommentUntilItsImportIsOver(t *testing.T) {
	w := newWorld(t)
	installation := w.hub.Install()
	repo := installation.AddRepo(movingRepo)
	var linked *fakehub.Issue
	for range 2 {
		linked = repo.Open("reporter", "It fails", rt.Uncatalogued)
		w.runAction(repo)
		linked.Age(time.Hour)
	}
	w.hub.FailTimes(math.MaxInt64, "GET /issues", fakehub.Refuse(http.StatusBadGateway, "Bad Gateway"))
	w.calls()

	installation.Announce("created")
	linked.Comment("maintainer", "/dejaplan recheck")
	w.send(w.hub.Take()...)
	w.await("the command's job to end", func() bool {
		return w.count(fmt.Sprintf(`SELECT count(*) FROM river_job WHERE kind = 'reconcile' AND state = 'completed' AND args ->> 'repository_id' = '%d'`, repo.ID)) > 0
	})
	w.expectNoWrites()

	w.hub.Intercept(nil)
	w.settle()
	w.expect(linked, "inconsistent-plan possible-duplicate", "same problem as #1")
	if n := w.count(fmt.Sprint(`SELECT count(*) FROM actions WHERE outcome = 'done' AND repository_id = `, repo.ID)); n != 1 {
		t.Errorf("the App made %d writes, want only its 👍", n)
	}
}

func TestAppAddsNoCommentToTheActions(t *testing.T) {
	w := newWorld(t)
	w.file(rt.Uncatalogued)
	issue := w.repo.Open("reporter", "It fails", rt.Uncatalogued)
	id := issue.Comment(fakehub.WorkflowLogin, advice.Marker+"\nFrom the Action.")
	w.settle()
	w.expect(issue, "inconsistent-plan possible-duplicate", "same problem as")

	issue.DeleteComment("maintainer", id)
	issue.Comment("maintainer", "/dejaplan recheck")
	w.settle()
	w.expect(issue, "inconsistent-plan possible-duplicate", "")
}
