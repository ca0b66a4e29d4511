package system_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/service"
	"github.com/dejaplan/dejaplan/internal/setup/doctor"
)

// failJob stores a job that has been given up with an error, and returns its id.
func (w *world) failJob(issue *fakehub.Issue, message string) int {
	w.Helper()
	return w.count(fmt.Sprintf(`
		INSERT INTO river_job (kind, args, queue, state, attempt, max_attempts, finalized_at, errors)
		VALUES ('reconcile', '{"repository_id": %d, "number": %d}', 'live', 'discarded', 1, 1, now(), ARRAY['{"error": %q}'::jsonb]) RETURNING id`,
		w.repo.ID, issue.Number, message))
}

func TestEveryStatusHasTheSameProblems(t *testing.T) {
	for name, c := range map[string]struct {
		cause func(*world)
		says  []string
	}{
		"a wrong signature": {func(w *world) {
			_ = fakehub.Sign("other", "issues", []byte("{}")).Send(w.Context(), w.url+"/webhook") // It is refused.
		}, []string{"refused for a wrong signature", "The last good one came at", "GITHUB_WEBHOOK_SECRET"}},
		"a missed delivery": {func(w *world) {
			w.exec(`INSERT INTO missed_deliveries (guid, attempt_id, sent_at) VALUES ('lost', 1, now())`)
		}, []string{"have not arrived since", "asks for them again"}},
		"a suspension": {func(w *world) {
			w.installation.Announce("suspend")
			w.settle()
			// GitHub no longer says that anyone has rights there, so a new session sees only this.
			v := w.signIn("maintainer")
			v.expectPage(v.get("/status"), http.StatusForbidden, "may be suspended")
		}, []string{"neither hears of issues nor writes", "unsuspend it"}},
		"a 401": {func(w *world) {
			w.hub.Intercept(func(rw http.ResponseWriter, r *http.Request, api http.Handler) {
				if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/comments") {
					fakehub.Refuse(http.StatusUnauthorized, "Bad credentials")(rw, r, api)
				} else {
					api.ServeHTTP(rw, r)
				}
			})
			w.repo.Open("reporter", "It fails", afterFix)
			w.send(w.hub.Take()...)
			// A job is not listed while it is being tried again, so its next try is put off.
			w.await("the job to fail", func() bool {
				return w.count(`WITH put_off AS (
					UPDATE river_job SET state = 'retryable', scheduled_at = now() + interval '1 hour'
					WHERE errors IS NOT NULL AND state IN ('available', 'retryable') RETURNING 1) SELECT count(*) FROM put_off`) > 0
			})
		}, []string{"does not accept the App's key", "GITHUB_APP_ID"}},
		"a 403": {func(w *world) {
			w.failJob(w.threads[7945], "GitHub answered 403: Resource not accessible by integration")
		}, []string{"denies the App a permission", "accept that on the installation"}},
		"a rate limit": {func(w *world) {
			w.exec(`UPDATE installations SET limited_until = now() + interval '20 minutes'`)
		}, []string{"rate limit is spent", "goes on by itself"}},
		"a report that has waited long": {func(w *world) {
			w.exec(`UPDATE installations SET next_write_at = now() + interval '1 hour'`)
			w.repo.Open("reporter", "It fails", beforeFix)
			w.send(w.hub.Take()...)
			w.awaitCap()
			w.exec(`UPDATE river_job SET created_at = now() - interval '1 hour'`)
		}, []string{"1 update of an issue has been waiting", "HOURLY_WRITE_CAP"}},
		"a sweep that has waited long": {func(w *world) {
			w.exec(fmt.Sprintf(`
				INSERT INTO river_job (kind, args, queue, max_attempts, state, scheduled_at, created_at)
				VALUES ('sweep', '{"repository_id": %d}', 'import', 1, 'scheduled', now() + interval '1 hour', now() - interval '1 hour')`, w.repo.ID))
		}, []string{"The sweep", "has been waiting"}},
		"broken settings": {func(w *world) {
			w.configure("mode: label")
			w.configure("mode: lable")
		}, []string{"last good version is in force, in label mode", ".github/dejaplan.yml:1"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, func(c *service.Config) { c.Dashboard.RightsTTL = time.Hour })
			w.file(beforeFix)
			v := w.signIn("maintainer")
			v.expectPage(v.get("/status"), http.StatusOK, "Healthy")
			c.cause(w)

			for _, path := range []string{"/status", "/"} {
				v.expectPage(v.get(path), http.StatusOK, append(c.says, "Not healthy: 1 problem")...)
			}
			status, err := admin.Load(t.Context(), w.store.DB)
			w.must(err)
			var report doctor.Report
			report.Database(t.Context(), w.config.DatabaseURL)
			for _, says := range c.says {
				if !strings.Contains(status.String(), says) || !strings.Contains(report.String(), says) {
					t.Errorf("%q is not in both of:\n%s\n%s", says, status, &report)
				}
			}
			if status.Healthy || ask[view.Status](v, "/status", "/status", "").Healthy {
				t.Error("the JSON says that it is healthy")
			}
		})
	}
}

func TestARetryIsQueuedUntilItHasRun(t *testing.T) {
	w := newWorld(t)
	issue := w.file(beforeFix)
	job := w.failJob(issue, "GitHub answered 502")
	v := w.signIn("maintainer")
	lock, err := w.store.LockIssue(t.Context(), w.ref(issue))
	w.must(err)
	r := v.post(fmt.Sprintf("/status/jobs/%d/retry", job), "back", "/status")
	lock.Release(t.Context())
	v.expectPage(r, http.StatusOK, "Queued.")
	if strings.Contains(r.body, "No job has failed") {
		t.Errorf("the page claims too much:\n%s", r.body)
	}
	w.settle()
	v.expectPage(v.get("/status"), http.StatusOK, "The job has run again", "No job has failed")
}
