package main

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
)

func (b tab) reload() {
	b.t.Helper()
	b.leave(func() { b.eval(`location.reload()`) })
}

func (b tab) fits() {
	b.t.Helper()
	if b.eval(`document.documentElement.scrollWidth <= innerWidth`) != "true" {
		b.t.Errorf("%s is wider than the screen", b.eval(`location.pathname`))
	}
}

// stall keeps GitHub from answering the calls whose path has some text, until it is released.
func stall(t *testing.T, hub *fakehub.Hub, path string) (reached <-chan struct{}, release func()) {
	t.Helper()
	arrived, released := make(chan struct{}), make(chan struct{})
	arrive, release := sync.OnceFunc(func() { close(arrived) }), sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	hub.Intercept(func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		if strings.Contains(r.URL.Path, path) {
			arrive()
			<-released
		}
		api.ServeHTTP(w, r)
	})
	return arrived, release
}

// TestSetupKeepsTheThreeRules holds each step to Back, reload and a slow GitHub.
func TestSetupKeepsTheThreeRules(t *testing.T) {
	t.Parallel()
	for _, width := range []int64{320, 1280} {
		t.Run(fmt.Sprint(width, " pixels"), func(t *testing.T) {
			t.Parallel()
			b, hub, address := tab{t: t, ctx: browser(t)}, hubtest.New(t), freeAddress(t)
			b.site = "http://" + address
			env := []string{"DATABASE_URL=" + pgtest.Migrated(t), "DATA_DIR=" + t.TempDir(), "LISTEN_ADDR=" + address, "SWEEP_INTERVAL=0"}
			link := start(t, `(http\S+/setup\S+)`, env, "serve").address
			b.do(chromedp.EmulateViewport(width, 700), chromedp.Navigate(link))
			fillInTheForm(b, hub)
			handOverSlowly(b, hub)

			for _, step := range []func(){b.reload, func() { b.do(chromedp.Navigate(link)) }, func() { b.open("/setup/confirm") }, b.back} {
				step()
				b.says("h1", "Acme Triage is registered")
				b.holds(`document.querySelector("a[href$='/installations/new']")`)
				b.fits()
			}
			signInAndThenInstall(b, hub)
		})
	}
}

// fillInTheForm ends on GitHub's page.
func fillInTheForm(b tab, hub *fakehub.Hub) {
	typed := map[string]string{"#name": "Acme Triage", "#public_url": "asdf", "#organisation": "-acme--", "#github_url": hub.URL}
	fill := func() {
		for field, text := range typed {
			b.paste(field, fmt.Sprintf("%q", text))
		}
	}
	isAsTyped := func() {
		for field, text := range typed {
			b.has(field, fmt.Sprintf("%q", text))
		}
		b.fits()
	}
	fill()
	b.reload()
	isAsTyped()

	b.press("button")
	b.says("#public_url + [role=alert]", "full name")
	b.says("#organisation + [role=alert]", "account's name")
	b.holds(`document.activeElement.id == "public_url" && document.querySelectorAll("[aria-invalid]").length == 2`)
	b.reload()
	isAsTyped()

	typed["#public_url"], typed["#organisation"] = b.site, "acme"
	typed["#owners"] = "an-organisation-with-a-very-long-name-1, an-organisation-with-a-very-long-name-2"
	fill()
	b.press("button")
	b.reload()
	b.says("main", "serve only acme,an-organisation")
	b.fits()
	b.back()
	isAsTyped()
	b.holds(`!document.querySelector("[aria-invalid]")`)

	b.press("button")
	b.press("button")
	b.says("h1", "Acme Triage for acme")
	b.back()
	b.says("h1", "What Acme Triage may do")
	b.press("button")
}

// handOverSlowly has GitHub fail once, and then take so long that the operator stops waiting and tries again.
func handOverSlowly(b tab, hub *fakehub.Hub) {
	hub.FailOnce("POST /conversions", fakehub.Refuse(http.StatusBadGateway, "Bad gateway"))
	b.press("button")
	b.says("[role=alert]", "did not hand over the credentials")
	b.fits()

	reached, release := stall(b.t, hub, "app-manifests")
	const tryAgain = `setTimeout(() => document.querySelector("a.button").click())`
	b.eval(tryAgain)
	select {
	case <-reached:
	case <-b.ctx.Done():
	}
	b.do(chromedp.Stop())
	b.eval(tryAgain)
	release()
	b.says("h1", "Acme Triage is registered")
}

func signInAndThenInstall(b tab, hub *fakehub.Hub) {
	_, finishImport := stall(b.t, hub, "/issues")
	b.open("/")
	b.signIn("you")
	b.says("h1", "Nothing to show you yet")
	b.fits()
	b.press("a[href$='/installations/new']")
	b.paste("[name=repo]", `"acme/terraform-provider-acme"`)
	b.press("button")

	// The browser is back before GitHub's delivery has come.
	b.says("h1", "The App is installed")
	relay(b.t, hub)
	b.says("#importing", "acme/terraform-provider-acme: starting")
	b.holds(`!document.body.innerText.includes("No report in the last 90 days") && document.documentElement.scrollWidth <= innerWidth`)
	finishImport()
	await(b.t, "the import", func() bool {
		b.open("/")
		return b.eval(`document.getElementById("importing")`) == "null"
	})
	b.says("main", "No report in the last 90 days")
}
