package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/dejaplan/dejaplan/internal/needs"
)

// browser returns the context of a new headless Chromium.
func browser(t *testing.T) context.Context {
	t.Helper()
	needs.FullRun(t, "Chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(2*time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			ctx, stopClock := context.WithTimeout(t.Context(), 6*time.Minute)
			ctx, stopBrowser := chromedp.NewExecAllocator(ctx, append(options, chromedp.ExecPath(path))...)
			ctx, closeTab := chromedp.NewContext(ctx)
			t.Cleanup(func() { closeTab(); stopBrowser(); stopClock() })
			return ctx
		}
	}
	const missing = "no browser: install Chromium, or set CHROMIUM to its path"
	if os.Getenv("CI") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return nil
}

func TestNewcomerFilesAnIssueInTheBrowser(t *testing.T) {
	t.Parallel()
	b := tab{t: t, ctx: browser(t)}
	demo := start(t, `of your own at (\S+)`, nil, "demo")

	const title = `<img src=x onerror=alert(1)> & more`
	b.do(
		chromedp.Navigate(demo.address),
		chromedp.Click(`//a[text()="New issue"]`),
		chromedp.SetValue(`//input[@name="title"]`, title),
		chromedp.Click(`//button[text()="Submit new issue"]`),
	)
	// The page redraws after each of the bot's writes, and a click meanwhile may miss. So
	// this waits for them all.
	awaitAnswer := func(label, words string) {
		t.Helper()
		b.do(chromedp.WaitVisible(fmt.Sprintf(
			`//main[p[@id="labels"][count(*[@class="label"][text()="fix-released" or text()="possible-regression"]) = 1][*[text()=%q]]]/article[@class="comment"][contains(., %q)]`,
			label, words)))
	}
	awaitAnswer("fix-released", "please upgrade to 3.51.1")
	heading, err := chromedp.Run(b.ctx, chromedp.Text(`//h1`))
	must(t, err)
	if !strings.HasPrefix(heading, title) {
		t.Errorf("the page's heading is %q", heading)
	}

	body, err := chromedp.Run(b.ctx, chromedp.Value(`//textarea[@name="body"]`))
	must(t, err)
	b.do(
		chromedp.Click(`//summary`),
		chromedp.SetValue(`//textarea[@name="body"]`, strings.Replace(body, "3.50.0", "3.51.1", 1)),
		chromedp.Click(`//button[text()="Save"]`),
	)
	awaitAnswer("possible-regression", "may be a regression")
	b.do(
		chromedp.Click(`//article[@class="comment"]//a[text()="#7945"]`),
		chromedp.WaitVisible(`//h1[contains(., "Large numeric ids")]`),
	)
}
