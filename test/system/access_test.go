package system_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/service"
)

var everyList = []string{
	"/", "/issues", "/issues?q=repo:*", "/issues?q=-repo:" + googleRepo, "/issues?q=%231", "/issues?q=retention", "/issues.csv", "/issues.json",
	"/waiting", "/bugs", "/bugs/google-large-number-precision", "/clusters", "/signatures", "/signatures/google-large-number-precision", "/status",
}

// What a person sees must not change at all when another repository fills up.
func TestOtherRepositoriesLeaveNoTrace(t *testing.T) {
	w := newWorld(t)
	w.file(rt.Uncatalogued)
	w.file(beforeFix)
	w.repo.SetRole("insider", "triage")
	v := w.signIn("insider")
	clock := regexp.MustCompile(`just now|\d+ \w+ ago`)
	look := func() map[string]string {
		backtest := v.try(view.Trial{Signature: topicSignature}).Backtest
		seen := map[string]string{"backtest": fmt.Sprint(backtest.Groups, backtest.Tried)}
		for _, path := range everyList {
			page, endpoint := v.get(path), v.call(http.MethodGet, "/"+cmp.Or(path[1:], "overview"), "")
			v.expectPage(page, http.StatusOK)
			v.expectPage(endpoint, http.StatusOK)
			seen[path], seen["API "+path] = clock.ReplaceAllString(page.body, ""), endpoint.body
		}
		return seen
	}
	before := look()

	other := w.hub.Install().AddRepo("acme/secret")
	other.SetRole("insider", "read")
	other.Announce("privatized")
	other.Push(".github/dejaplan.yml", "mode: approve")
	secret := other.Open("reporter", "Hidden", rt.Uncatalogued)
	for _, body := range []string{rt.Uncatalogued, beforeFix, afterFix, "Provider produced inconsistent final plan"} {
		other.Open("reporter", "Hidden", body)
	}
	w.settle()
	other.Push(".github/dejaplan.yml", "mode: nonsense")
	w.settle()
	job := w.count(fmt.Sprintf(`INSERT INTO river_job (kind, args, queue, state, max_attempts, finalized_at)
		VALUES ('reconcile', '{"repository_id": %d, "number": 1}', 'live', 'discarded', 1, now()) RETURNING id`, other.ID))

	for path, text := range look() {
		if text != before[path] {
			t.Errorf("%s was\n%s\nand is now\n%s", path, before[path], text)
		}
	}
	owner := w.signIn("maintainer")
	owner.expectPage(owner.get("/status"), http.StatusOK, "acme/secret", "nonsense", "given up")
	choice := owner.get("/waiting").field("issue")[0]
	for _, r := range []response{
		v.get("/issues/acme/secret/1"), v.call(http.MethodGet, "/issues/acme/secret/1", ""), v.get("/?repo=acme/secret"), v.get("/bugs?repo=acme/secret"),
		v.get("/bugs/acme/secret/1"), v.call(http.MethodGet, "/bugs/acme/secret/1", ""),
		v.post("/issues/acme/secret/1", "verb", "recheck"), v.post("/waiting", "issue", choice), v.post("/try", "text", rt.Uncatalogued, "repo", "acme/secret"),
	} {
		v.expectPage(r, http.StatusNotFound)
	}
	v.expectPage(v.post(fmt.Sprintf("/status/jobs/%d/retry", job)), http.StatusUnprocessableEntity)
	w.settle()
	w.expect(secret, "", "")
}

func TestLostRightsTakeEffect(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Dashboard.RightsTTL = 200 * time.Millisecond })
	issue := w.file(beforeFix)
	w.repo.SetRole("leaver", "write")
	v := w.signIn("leaver")
	answers := func(page, endpoint int) func() bool {
		return func() bool {
			return v.get(pageOf(issue)).status == page && v.call(http.MethodGet, "/issues", "").status == endpoint
		}
	}
	w.await("access", answers(http.StatusOK, http.StatusOK))

	// With no word from GitHub, the old answer is not used.
	w.hub.Intercept(fakehub.Refuse(http.StatusInternalServerError, "down"))
	w.await("the outage to show", answers(http.StatusBadGateway, http.StatusBadGateway))
	w.hub.Intercept(nil)
	w.repo.SetRole("leaver", "read")
	w.await("the rights to go", answers(http.StatusForbidden, http.StatusForbidden))
	v.expectPage(v.get("/bugs"), http.StatusForbidden, "triage rights in no repository")
	w.hub.Revoke("leaver")
	w.await("the tokens to go", answers(http.StatusOK, http.StatusUnauthorized))
	w.await("the session to go", func() bool { return v.get(pageOf(issue)).url.Path == "/signin" })
}

func TestRightsAreNotAskedForEachPage(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Dashboard.RightsTTL = time.Hour })
	issue := w.file(beforeFix)
	v := w.signIn("maintainer")
	w.calls()
	v.expectPage(v.get("/issues"), http.StatusOK, "1 issue")
	if calls := w.calls(); len(calls) > 0 {
		t.Errorf("got the calls %q", calls)
	}
	// A command asks afresh.
	w.repo.SetRole("maintainer", "read")
	v.post(pageOf(issue), "verb", "wrong")
	w.settle()
	v.expectPage(v.get(pageOf(issue)), http.StatusOK, "That needs triage rights.")
	w.expect(issue, asFixed, "please upgrade")
}

func TestSessionsWorkAcrossReplicas(t *testing.T) {
	w := newWorld(t)
	w.file(beforeFix)
	v, first := w.signIn("maintainer"), w.url
	address, err := url.Parse(first)
	w.must(err)
	cookies := v.client.Jar.Cookies(address)
	if tables := append(w.tablesWith("ghu_"), w.tablesWith(cookies[0].Value)...); len(tables) > 0 || w.count(`SELECT count(*) FROM sessions WHERE position('ghu_' IN token) = 0`) != 1 {
		t.Errorf("a token or a cookie is stored in the clear, in %q", tables)
	}

	w.start()
	v.expectPage(v.get("/issues"), http.StatusOK, "1 issue")
	v.expectPage(v.post("/auth/end"), http.StatusOK, "Sign in with GitHub")
	v.client.Jar.SetCookies(address, cookies)
	v.expectPage(v.get(first+"/issues"), http.StatusOK, "Sign in with GitHub")

	v = w.signIn("maintainer")
	w.count(`UPDATE sessions SET expires_at = now() RETURNING 1`)
	v.expectPage(v.get("/issues"), http.StatusOK, "Sign in with GitHub")
}

func TestSignIn(t *testing.T) {
	w := newWorld(t)
	w.file(beforeFix)
	maintainer := url.Values{"login": {"maintainer"}}
	for next, want := range map[string]string{
		"/issues?q=a%3Ab+c": "/issues?q=a%3Ab+c", "//example.com": "/", `/\example.com`: "/", "https://example.com": "/", "/\t/example.com": "/",
	} {
		v := w.anonymous()
		if got := v.submit(v.get("/auth/start?next="+url.QueryEscape(next)).url.String(), maintainer).url.String(); got != w.url+want {
			t.Errorf("signing in for %q led to %s", next, got)
		}
	}

	v, victim := w.anonymous(), w.anonymous()
	v.expectPage(v.submit(v.get("/auth/start").url.String(), url.Values{"cancel": {"yes"}}), http.StatusBadRequest, "cancelled")

	// Someone else's code is of no use, with their state or with one's own.
	v.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	callback, err := url.Parse(v.submit(v.get("/auth/start").header.Get("Location"), maintainer).header.Get("Location"))
	w.must(err)
	victim.expectPage(victim.get(callback.String()), http.StatusBadRequest, "not started in this browser")
	state := victim.get("/auth/start").url.Query().Get("state")
	victim.expectPage(victim.get(callback.String()), http.StatusBadRequest, "not started in this browser")
	victim.expectPage(victim.get(callback.Path+"?state="+state+"&code="+callback.Query().Get("code")), http.StatusBadRequest, "bad_verification_code")
	victim.expectPage(victim.get("/issues"), http.StatusOK, "Sign in with GitHub")
}

func TestCookiesAreSecureBehindTLS(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Dashboard.PublicURL = "https://dejaplan.example" })
	v := w.anonymous()
	v.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	header := v.get("/auth/start").header
	if !regexp.MustCompile(`^__Host-.*; HttpOnly; Secure; SameSite=Lax$`).MatchString(header.Get("Set-Cookie")) ||
		!strings.Contains(header.Get("Location"), url.QueryEscape("https://dejaplan.example/auth/callback")) {
		t.Errorf("got %v", header)
	}
}

func TestFormsNeedTheirSessionsToken(t *testing.T) {
	w := newWorld(t)
	issue := w.file(beforeFix)
	v, others := w.signIn("maintainer"), w.signIn("maintainer").get("/try").field("token")[0]
	for _, path := range []string{pageOf(issue), "/waiting", "/try", "/status/jobs/1/retry", "/auth/end"} {
		for _, token := range []string{"", others} {
			v.expectPage(v.submit(path, url.Values{"token": {token}, "verb": {"wrong"}}), http.StatusForbidden, "nothing was done")
		}
	}
	w.settle()
	w.expect(issue, asFixed, "please upgrade")
}

func TestAPINeedsAToken(t *testing.T) {
	w := newWorld(t)
	w.file(beforeFix)
	v := w.signIn("maintainer")
	for _, path := range []string{"/api/v1", "/api/v1/issues", "/api/v1/nothing", "/api/v1/openapi.json"} {
		v.expectPage(v.get(path), http.StatusUnauthorized, `{"error":{"message":"send a GitHub token`)
	}
	v.expectPage(v.call(http.MethodGet, "/nothing", ""), http.StatusNotFound, `{"error":`)
	v.expectPage(w.anonymous().get("/openapi.json"), http.StatusOK, `"openapi": "3.1.0"`)

	v.token = "gho_wrong"
	v.expectPage(v.call(http.MethodGet, "/issues", ""), http.StatusUnauthorized, "does not know")
	w.await("bad tokens to be turned away unasked", func() bool {
		v.token += "x"
		return v.call(http.MethodGet, "/issues", "").status == http.StatusTooManyRequests
	})
	v.expectPage(v.get("/issues"), http.StatusOK, "1 issue")
}

func TestWithoutAClientTheDashboardIsClosed(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Dashboard.ClientID = "" })
	w.expect(w.file(beforeFix), asFixed, "please upgrade")
	v := w.anonymous()
	v.token = w.hub.PersonalToken("maintainer")
	for _, r := range []response{v.get("/"), v.get("/auth/start"), v.call(http.MethodGet, "/issues", "")} {
		v.expectPage(r, http.StatusForbidden, "GITHUB_CLIENT_ID")
	}
	v.expectPage(v.get("/api/v1/issues"), http.StatusUnauthorized)
}

func TestPrivateCatalogStaysPrivate(t *testing.T) {
	w, repo := newCatalogWorld(t, time.Hour)
	w.file(beforeFix)
	repo.Announce("privatized")
	repo.Push("catalog/unannounced.yaml", "title: [")
	w.settle()
	w.repo.SetRole("outsider", "triage")
	owner, outsider := w.signIn("maintainer"), w.signIn("outsider")
	for _, path := range []string{"/", "/status"} {
		owner.expectPage(owner.get(path), http.StatusOK, "catalog/unannounced.yaml:1")
		r := outsider.get(path)
		outsider.expectPage(r, http.StatusOK, "not one that you can see")
		if strings.Contains(r.body, "unannounced") || strings.Contains(r.body, catalogRepo) {
			t.Errorf("%s shows the private catalog:\n%s", path, r.body)
		}
	}
}
