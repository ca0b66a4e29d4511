package system_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/embedded"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/policy"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/service"
	"github.com/dejaplan/dejaplan/internal/store"
)

// These run with no delivery after the first, so the bot must heal by itself.
func TestFailedCallsHeal(t *testing.T) {
	w := newWorld(t)
	lost := fakehub.LoseAnswer(func() {})
	for _, test := range []struct {
		call  string
		fault fakehub.Interceptor
	}{
		{"POST /comments", lost},
		{"POST /comments", fakehub.Refuse(http.StatusBadGateway, "Bad Gateway")},
		{"POST /comments", fakehub.Refuse(http.StatusTooManyRequests, "secondary rate limit", "Retry-After", "1")},
		{"POST /labels", lost},
		{"POST /labels", fakehub.Refuse(http.StatusInternalServerError, "Oops")},
		{"GET ", fakehub.Refuse(http.StatusNotFound, "Not replicated yet")},
	} {
		w.hub.FailOnce(test.call, test.fault)
		issue := w.repo.Open("reporter", "It fails", beforeFix)
		w.send(w.hub.Take()...)
		w.drain()
		w.expect(issue, asFixed, "please upgrade")

		// Whatever happened, the labels are known to be ours.
		issue.Edit("reporter", "Never mind.")
		w.settle()
		w.expect(issue, "", "no longer applies")
	}
}

func TestPostThatLandsLateIsDeleted(t *testing.T) {
	w := newWorld(t)
	land := make(chan func(), 1)
	w.hub.FailOnce("POST /comments", func(_ http.ResponseWriter, r *http.Request, api http.Handler) {
		body, _ := io.ReadAll(r.Body)
		r = r.Clone(t.Context())
		r.Body = io.NopCloser(bytes.NewReader(body))
		land <- func() { api.ServeHTTP(httptest.NewRecorder(), r) }
		panic(http.ErrAbortHandler)
	})
	issue := w.file(rt.DynamicBackend)
	first := issue.State().BotComments()[0].ID

	(<-land)()
	if got := len(issue.State().BotComments()); got != 2 {
		t.Fatalf("the late post did not land: %d comments", got)
	}
	w.settle()
	w.expect(issue, asKnown, "#3937")
	if kept := issue.State().BotComments()[0].ID; kept != first {
		t.Errorf("kept comment %d, want the earlier %d", kept, first)
	}
}

func TestUnansweredPostIsNotRepeatedEarly(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Settle = time.Hour })
	w.hub.FailOnce("POST /comments", fakehub.Refuse(http.StatusGatewayTimeout, "Timed out"))
	issue := w.repo.Open("reporter", "It fails", rt.DynamicBackend)
	w.send(w.hub.Take()...)
	w.await("the job to be put off", w.putOff)
	w.expect(issue, asKnown, "")
	if log := w.actions(issue); log[0].Kind != policy.PostComment || log[0].Outcome != store.Unknown {
		t.Errorf("got the log %+v", log)
	}
}

// putOff reports whether a job is waiting for a time well ahead, other than behind another in a line.
func (w *world) putOff() bool {
	return w.count(`SELECT count(*) FROM river_job WHERE state = 'scheduled' AND scheduled_at - now() BETWEEN '30 minutes' AND '1 day'`) > 0
}

// awaitCap waits until the only jobs left are those that an hourly cap holds back.
func (w *world) awaitCap() {
	w.Helper()
	w.await("every job to be done or put off", func() bool {
		return w.putOff() && w.count(`SELECT count(*) FROM river_job WHERE finalized_at IS NULL AND scheduled_at < now() + interval '30 minutes'`) == 0
	})
}

func TestCommentFromBeforeADatabaseLossIsAdopted(t *testing.T) {
	w := newWorld(t)
	issue := w.file(rt.RoundedID)
	w.exec(`TRUNCATE replies`)
	issue.Edit("reporter", beforeFix)
	w.settle()
	w.expect(issue, asFixed, "please upgrade to")
}

func TestRefusalsAreNotRetriedForever(t *testing.T) {
	w := newWorld(t)
	w.installation.Grant("issues", fakehub.Read)
	issue := w.file(rt.Uncatalogued)
	w.expect(issue, "", "")
	if log := w.actions(issue); len(log) != 4 || log[3].Outcome != store.Refused || !strings.Contains(log[3].Error, "not accessible") {
		t.Errorf("got the log %+v", log)
	}
}

func TestWritesAreSpacedOut(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Pace.Interval = 150 * time.Millisecond })
	var issues []*fakehub.Issue
	for range 3 {
		issues = append(issues, w.repo.Open("reporter", "It fails", rt.DynamicBackend))
	}
	w.settle()
	for _, issue := range issues {
		w.expect(issue, asKnown, "#3937")
	}
	if n := w.count(`SELECT count(*) FROM (SELECT started_at - lag(started_at) OVER (ORDER BY id) AS gap FROM actions) g WHERE gap < '150 ms'`); n > 0 {
		t.Errorf("%d writes came too soon after the one before", n)
	}
}

func TestHourlyCapHoldsBackOneInstallation(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Pace.HourlyCap = 2 })
	w.expect(w.file(rt.DynamicBackend), asKnown, "#3937")
	capped := w.repo.Open("reporter", "It fails", rt.DynamicBackend)
	w.send(w.hub.Take()...)
	w.await("the job to be put off", w.putOff)

	elsewhere := w.hub.Install().AddRepo("acme/module").Open("reporter", "It fails", rt.DynamicBackend)
	w.send(w.hub.Take()...)
	w.await("the other installation's comment", func() bool { return len(elsewhere.State().Comments) > 0 })
	w.expect(capped, "", "")
}

func TestDatabaseDown(t *testing.T) {
	var server embedded.Scratch
	w := newWorld(t, func(c *service.Config) {
		var err error
		server, err = pgtest.Server(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		c.DatabaseURL = server.URL
	})
	status := func(path string) int {
		req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, w.url+path, nil)
		w.must(err)
		resp, err := http.DefaultClient.Do(req)
		w.must(err)
		defer resp.Body.Close()
		return resp.StatusCode
	}
	ready := status("/readyz")
	w.must(server.Discard())

	w.repo.Open("reporter", "It fails", rt.DynamicBackend)
	if err := w.hub.Take()[0].Send(t.Context(), w.url+"/webhook"); err == nil || !strings.Contains(err.Error(), "503") {
		t.Errorf("the delivery: %v", err)
	}
	if got := [...]int{ready, status("/readyz"), status("/healthz"), status("/metrics")}; got != [...]int{200, 503, 200, 200} {
		t.Errorf("/readyz before and after, /healthz and /metrics gave %v", got)
	}
}

// throttle has GitHub refuse every call for an hour, until the test lifts that.
func (w *world) throttle() (lift func()) {
	w.hub.Intercept(fakehub.Refuse(http.StatusTooManyRequests, "Slow down", "Retry-After", "3600"))
	return func() {
		w.hub.Intercept(nil)
		w.exec(`WITH lifted AS (UPDATE installations SET limited_until = now())
			UPDATE river_job SET state = 'available', scheduled_at = now() WHERE state = 'scheduled'`)
	}
}

func (w *world) awaitOnlyWaitingJobs() {
	w.await("the jobs to wait", func() bool {
		return w.count(`SELECT count(*) FROM river_job WHERE finalized_at IS NULL AND scheduled_at < now() + interval '1 minute'`) == 0
	})
}

func TestAWaitingIssueKeepsOneJobAndGetsItsLatestAdvice(t *testing.T) {
	w := newWorld(t)
	w.file(beforeFix)
	lift := w.throttle()
	issue := w.repo.Open("reporter", "It fails", rt.Uncatalogued)
	for i := range 5 {
		w.send(w.hub.Take()...)
		w.awaitOnlyWaitingJobs()
		issue.Edit("reporter", rt.Uncatalogued+strings.Repeat(".", i+1))
	}
	if waiting := w.count(`SELECT count(*) FROM river_job WHERE finalized_at IS NULL`); waiting != 1 {
		t.Errorf("%d jobs wait", waiting)
	}

	w.config.Catalog = w.catalog(retention)
	w.stop()
	w.start()
	w.awaitOnlyWaitingJobs()
	lift()
	w.settle()
	if comments := issue.State().BotComments(); len(comments) != 1 || !strings.Contains(comments[0].Body, "Retention is respelled") {
		t.Errorf("got the comments %+v", comments)
	}
}

func TestASecondCommentIsDeletedInApproveMode(t *testing.T) {
	w := newWorld(t)
	w.configure("mode: approve")
	issue := w.file(beforeFix)
	w.apply(w.choose(issue))
	issue.Comment(fakehub.BotLogin, issue.State().Comments[0].Body) // A post that landed very late.
	w.settle()
	w.expect(issue, asFixed, "please upgrade")
}

func TestALiveJobDoesNotLeaveItsWorkToTheBulkQueue(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Pace.Interval = 300 * time.Millisecond })
	issue := w.file("Details to follow.")
	// No worker takes this queue, as if it were far behind.
	w.must(w.store.Jobs().Enqueue(t.Context(), "behind", jobs.Reconcile{IssueRef: w.ref(issue)}))
	issue.Edit("reporter", rt.DynamicBackend)
	w.send(w.hub.Take()...)
	w.await("its labels, which come after a wait", func() bool { return len(issue.State().Labels) > 0 })
}
