package system_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/jobs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// These tests are about telling an edit by the author from a change of catalog.

// unwound is an error that only a signature's text tells from any other.
const unwound = "google_pubsub_topic.main: the spring is not wound up\n"

const springPath = "catalog/google/spring.yaml"

var springSignature = fmt.Sprintf(`title: A spring
canonical: acme/upstream#2
providers: google
match: {text: the spring is not wound up}
workaround: Wind it.
examples: {match: %q}
`, unwound)

func TestAMergeStartsNothingOnIssuesThatWerePassedOver(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	old, edited := w.file(unwound), w.file("Details to follow.")
	catalogs.Push(springPath, springSignature)
	w.settle()
	w.expect(old, "", "")
	if waiting := w.choose().Issues; len(waiting) != 1 || waiting[0].Ref.Number != old.Number {
		t.Errorf("these wait for a maintainer: %+v", waiting)
	}

	edited.Edit("reporter", unwound)
	w.expect(w.file(unwound), "known-issue", "Wind it.")
	w.expect(edited, "known-issue", "Wind it.")
}

func TestAnErrorThatIsAddedAfterAMergeCounts(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	issue := w.file("Details to follow.")
	issue.Comment("reporter", "I will get the log.")
	w.settle()
	catalogs.Push(springPath, springSignature)
	w.settle()
	w.age()
	issue.Edit("reporter", unwound)
	w.settle()
	w.expect(issue, "known-issue", "Wind it.")
}

func TestEditsThatTheImportSeesFirst(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	report, other := w.file("Details to follow."), w.file(unwound)
	w.exec(`UPDATE issues SET updated_at = updated_at - interval '1 second'`)
	report.Edit("reporter", beforeFix)
	late := w.hub.Take()
	other.Edit("reporter", unwound+"Thanks.")
	w.hub.Take()
	w.installation.Announce("created")
	w.settle()
	w.send(late...)
	catalogs.Push(springPath, springSignature)
	w.settle()
	w.expect(report, asFixed, "please upgrade")
	w.expect(other, "", "")
}

func TestAMergeDoesNotReleaseWritesThatWereRefusedLongAgo(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	w.installation.Grant("issues", fakehub.Read)
	w.hub.ExpireTokens()
	issue := w.file(beforeFix)
	w.age()
	w.installation.Grant("issues", fakehub.Write)
	w.hub.ExpireTokens()
	catalogs.Push(springPath, springSignature)
	w.settle()
	w.expect(issue, "", "")
	w.apply(w.choose(issue))
	w.expect(issue, asFixed, "please upgrade")
}

func TestAnotherIssuesChangeCausesNoFirstCommentOnAnOldReport(t *testing.T) {
	w := newWorld(t)
	// At first the earlier report has the same attribute going wrong in another way.
	original := w.file(rt.Result("google_pubsub_topic", ".message_retention_duration: was null, but now cty.True"))
	old := w.file(rt.Uncatalogued)
	w.age()
	original.Edit("reporter", rt.Uncatalogued)
	w.settle()
	w.expect(old, asRepeat, "")
	w.apply(w.choose(old))
	w.expect(old, asRepeat, sameAs(original))
}

func TestANewIssueWhoseFirstJobFailsIsStillOwedItsWrites(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	w.file(rt.DynamicBackend)
	w.exec(`UPDATE repositories SET watched_since = now() - interval '1 minute'`)
	issue := w.repo.Open("reporter", "It fails", rt.Uncatalogued)
	issue.Comment("stranger", "Me too.")
	w.hub.Take()
	failed := make(chan struct{})
	hasFailed := sync.OnceFunc(func() { close(failed) })
	w.hub.Intercept(func(rw http.ResponseWriter, r *http.Request, api http.Handler) {
		if !strings.HasSuffix(r.URL.Path, fmt.Sprintf("/%d/comments", issue.Number)) {
			api.ServeHTTP(rw, r)
			return
		}
		fakehub.Refuse(http.StatusBadGateway, "Bad Gateway")(rw, r, api)
		hasFailed()
	})
	w.must(w.store.Jobs().Enqueue(t.Context(), jobs.ImportQueue, jobs.Sweep{RepositoryID: w.repo.ID}))
	<-failed
	catalogs.Push(topicPath, topicSignature)
	w.send(w.hub.Take()...)
	w.await("the new catalog", func() bool { return w.count(`SELECT count(*) FROM decisions WHERE signature = 'topic'`) == 1 })
	w.hub.Intercept(nil)
	w.settle()
	w.expect(issue, asUpstream, "Write it in seconds.")
}

func TestSomeoneElsesEditStartsNothing(t *testing.T) {
	w := newWorld(t)
	w.configure("mode: observe")
	issue := w.file(rt.RoundedID)
	w.configure("mode: comment")
	w.age()
	issue.Edit("other[bot]", beforeFix)
	w.settle()
	w.expect(issue, "", "")
}

func TestAnUnheardEditIsNotDatedByALaterComment(t *testing.T) {
	w := newWorld(t)
	issue := w.file("It crashes.")
	w.age()
	issue.Edit("reporter", beforeFix) // Weeks ago, in a suspension. No payload says when.
	w.hub.Take()
	time.Sleep(time.Second) // GitHub's times go to the second.
	issue.Comment("bystander", "Me too.")
	w.settle()
	w.expect(issue, "", "")
}

func TestRecheckApprovesAnEditWhoseDeliveryWasLost(t *testing.T) {
	w := newWorld(t)
	w.configure("mode: approve")
	issue := w.file(rt.RoundedID)
	issue.Edit("reporter", beforeFix)
	w.hub.Take()
	issue.Comment("maintainer", "/dejaplan recheck")
	time.Sleep(time.Second) // GitHub's times go to the second.
	issue.AddLabel("maintainer", "bug")
	deliveries := w.hub.Take()
	for _, d := range slices.Backward(deliveries) {
		w.send(d)
		w.drain()
	}
	w.settle()
	w.expect(issue, "bug "+asFixed, "please upgrade")
}
