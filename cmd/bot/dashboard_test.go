package main

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// A tab is a browser's tab on the dashboard.
type tab struct {
	t    *testing.T
	ctx  context.Context
	site string
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatalf("in the browser: %v\n%s", err, pgtest.UnfinishedJobs(b.t))
	}
}

func (b tab) eval(script string) string {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")"))
	must(b.t, err)
	return result
}

// see waits for some text, on this page or on the next.
func (b tab) see(text string) {
	b.t.Helper()
	b.t.Logf("waiting for %q", text)
	b.do(chromedp.WaitVisible(fmt.Sprintf(`//body[contains(normalize-space(.), '%s')]`, text)))
}

// click clicks the first link or button that has some text.
func (b tab) click(text string) {
	b.t.Helper()
	b.t.Logf("clicking %q", text)
	b.do(chromedp.Click(fmt.Sprintf(`(//*[self::a or self::button or self::label][contains(normalize-space(.), '%s')])[1]`, text)))
}

func (b tab) open(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.site + path))
}

func (b tab) signIn(login string) {
	b.t.Helper()
	b.click("Sign in with GitHub")
	b.do(chromedp.SetValue(`//input[@name="login"]`, login))
	b.click("Authorize")
	b.see("Sign out")
}

func TestMondayMorningInTheBrowser(t *testing.T) {
	t.Parallel()
	b := tab{t: t, ctx: browser(t)}
	b.site = start(t, `dashboard at (\S+)`, nil, "demo").address
	b.open("/")
	b.see("Sample data")
	b.signIn("you")

	// A chart gives its values to the keyboard, and leads to the issues.
	b.do(chromedp.Focus(`(//*[@class="column"])[last()]`), chromedp.WaitVisible(`//div[@class="tip"]`))
	count := regexp.MustCompile(`^Week of .*: (\d+) reports`).FindStringSubmatch(b.eval(`document.querySelector(".tip").textContent`))[1]
	b.do(chromedp.KeyEvent(kb.Enter))
	b.see(count + " issues")

	// A search, by keyboard alone.
	search := func(text string) {
		b.open("/issues")
		b.do(chromedp.KeyEvent("/" + kb.Backspace + text + kb.Enter)) // Unlike a keyboard, chromedp also types a cancelled key.
	}
	search("verdit:fixed")
	b.see(`did you mean "verdict"`)
	search("resource:google_compute_url* -is:closed")
	b.see("3 issues")
	b.do(chromedp.Click(`//aside//a[@title="verdict:fixed"]`))
	b.see("2 issues")
	b.do(chromedp.WaitReady(`//div[@class="tip"]`), chromedp.KeyEvent("j"+kb.Enter))
	b.see("please upgrade to 3.51.1")
	b.click("It is wrong")
	b.see("Undo corrections")
	b.click("Open on GitHub")
	b.see("no longer applies")

	b.open("/")
	b.click("Waiting for approval")
	b.click("All on this page")
	b.click("chosen")
	b.do(chromedp.WaitReady(`//button[@id="apply"][@disabled] | //p[@class="empty"]`))
	await(t, "the approvals", func() bool {
		b.open("/waiting?q=held:approval")
		return strings.Contains(b.eval("document.body.innerText"), "Nothing that matches is waiting")
	})

	b.click("Bugs")
	b.click("Others")
	b.see("burst after 6.")
	b.click("GKE apply is inconsistent")
	b.click("Add to catalog")
	b.do(chromedp.Click(`//*[contains(@class, "request")]//a`))
	b.see("The catalog is valid")

	b.open("/bugs?catalog=true")
	b.click("environment variables are planned as null")
	b.see("fix in 5.42.0")
	b.click("Try a change")
	b.do(chromedp.WaitVisible(`//textarea[@id="draft"]`))
	b.eval(`draft.value = draft.value.replace("5.42.0", "5.40.0")`)
	b.do(chromedp.Click(`//button[text()="Try it"]`))
	b.see("Changes verdict")

	b.do(chromedp.EmulateViewport(375, 700))
	for _, path := range []string{"/", "/review", "/review?links=true", "/issues", "/issues/hashicorp/terraform-provider-google/21941", "/waiting", "/bugs", "/bugs/example/terraform-provider-acme/1", "/bugs/google-function2-env-vars-null", "/try", "/status"} {
		b.open(path)
		if got := b.eval(`[document.documentElement.scrollWidth <= innerWidth, document.querySelectorAll(".card").length > 0]`); got != "true,true" {
			t.Errorf("%s on a phone: fits, has content = %s; too wide: %s", path, got,
				b.eval(`[...document.querySelectorAll("body *")].filter(e => e.scrollWidth > e.clientWidth && getComputedStyle(e).overflowX == "visible").map(e => e.cloneNode().outerHTML).slice(-5)`))
		}
	}
	readsWellOnAPhone(b)
}

func readsWellOnAPhone(b tab) {
	isWhole := func(selector string) {
		b.t.Helper()
		b.holds(fmt.Sprintf(`document.querySelector(%[1]q) && [...document.querySelectorAll(%[1]q)].every(e => {
			const [box, ...more] = e.getClientRects(), around = e.parentElement.getBoundingClientRect();
			return !more.length && e.scrollWidth <= e.clientWidth + 1 && box.left >= 0 && box.right <= Math.min(around.right + 1, innerWidth);
		})`, selector))
	}
	b.open("/")
	b.do(chromedp.Click(`//summary[text()="All repositories"]`))
	isWhole(".menu a")
	b.open("/waiting")
	isWhole(".report p.meta > :first-child")
	b.open("/issues/hashicorp/terraform-provider-google/21941")
	b.holds(`match.clientWidth > 300`)

	// The filters come before the list, and choosing one far down leaves it where it was.
	b.open("/issues")
	b.holds(`!filters.open && filters.compareDocumentPosition(found) & Node.DOCUMENT_POSITION_FOLLOWING`)
	b.do(chromedp.Click(`//summary[text()="Filters"]`))
	const link = `document.querySelector("#facet-relation a")`
	b.eval(link + `.scrollIntoView({block: "center"})`)
	term := b.eval(link + `.title`)
	b.press("#facet-relation a")
	b.holds(fmt.Sprintf(`document.activeElement.title == %q && document.activeElement.getBoundingClientRect().bottom < innerHeight`, term))
}

func TestAccessRulesInTheBrowser(t *testing.T) {
	t.Parallel()
	b, hub := tab{t: t, ctx: browser(t)}, hubtest.New(t)
	installation := hub.Install()
	ours, theirs := installation.AddRepo("acme/ours"), installation.AddRepo("acme/theirs")
	ours.SetRole("triager", "triage")
	theirs.SetRole("triager", "read")
	const title = `<img src=x onerror="document.title=1"> fails`
	ours.Open("reporter", title, rt.Uncatalogued)
	theirs.Open("reporter", "Not for them", rt.Uncatalogued)
	bot := serve(t, hub, "DATABASE_URL="+pgtest.Migrated(t), "GITHUB_URL="+hub.URL, "GITHUB_CLIENT_ID="+fakehub.ClientID, "GITHUB_CLIENT_SECRET="+hub.ClientSecret)
	b.site = strings.TrimSuffix(bot.address, "/webhook")
	hub.AddCallback(b.site + "/auth/callback")
	last := theirs.Open("reporter", "Nor this", rt.Uncatalogued)
	deliverTwice(t, hub.Take(), bot.address)
	await(t, "the triage", func() bool { return len(last.State().Labels) > 0 })

	b.open("/issues/acme/ours/1")
	b.signIn("triager")
	b.see(title)
	b.open("/issues?q=" + url.QueryEscape("repo:acme/*"))
	b.see("1 issue ")
	// Even a script that got into a page would not run.
	b.eval(`document.body.append(Object.assign(document.createElement("script"), {textContent: "document.title = 'run'"}))`)
	if got := b.eval(`[document.title, document.cookie, document.body.innerText.includes("theirs")]`); got != "repo:acme/* · Issues · Dejaplan,,false" {
		t.Errorf("title, cookies and the other repository: %s", got)
	}
	b.open("/issues/acme/theirs/1")
	b.see("Not found")

	// Another site's form carries the cookie here, as both are on one host, and is still refused.
	b.do(chromedp.Navigate(hub.URL))
	b.eval(`document.body.innerHTML = '<form method=post action="` + b.site + `/issues/acme/ours/1"><button name=verb value=ignore>Forged</button></form>'`)
	b.click("Forged")
	b.see("nothing was done")

	b.click("Sign out")
	b.signIn("stranger")
	b.see("Nothing to show you yet")
}
