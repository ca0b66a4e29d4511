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

// TestNewcomerTakesTheTour follows internal/demo/tour.md.
func TestNewcomerTakesTheTour(t *testing.T) {
	t.Parallel()
	b := tab{t: t, ctx: browser(t)}
	demo := start(t, `of your own at (\S+)`, nil, "demo")
	b.site = demo.address
	if lines := strings.Count(demo.printed(), "\n"); lines > 24 {
		t.Errorf("the demo printed %d lines before its address", lines)
	}
	fromTheTour := func(link string) {
		t.Helper()
		b.open("/")
		b.press(".guide a[href$='" + link + "']")
	}
	const playground = "/example/terraform-provider-playground"

	fromTheTour("result")
	b.press("button")
	b.says(".comment", "general advice")
	fromTheTour("result")
	const title = `<img src=x onerror=alert(1)> & more`
	b.paste("[name=title]", fmt.Sprintf("%q", title))
	b.press("button")
	b.says("h1", title)
	b.says(".comment", "the same problem as #1")

	// The reporter has no rights, and the maintainer has.
	b.paste("[name=comment]", `"/dejaplan fixed 1.1.0"`)
	b.press("[value=author]")
	b.paste("[name=comment]", `"/dejaplan explain"`)
	b.press("form:has([name=comment]) button")
	b.says(".comment:has(details)", "probably one bug. No fix is known.")

	b.open(playground + "/issues/1")
	b.press("#fix")
	fromTheTour("releases/new")
	b.paste("[name=tag]", `"v1.1.0"`)
	b.press("#publish")
	b.says("[role=alert]", "has this tag already")
	fromTheTour("releases/new")
	b.press("#publish")
	b.open(playground + "/issues/2")
	b.says(".comment", "please upgrade to 1.2.0")

	b.eval(`document.querySelector("[name=body]").value = document.querySelector("[name=body]").value.replace("v1.1.0", "v1.2.0")`)
	b.press("#save")
	b.says("#labels", "possible-regression")

	fromTheTour("crash")
	b.press("button")
	b.says(".comment", "without being in the state")
	crash := b.eval(`location.pathname`)
	b.press("p > a[href^='/dashboard/issues']")
	b.signIn("you")
	b.press("[name=locate]")
	b.says("#suggestions", "Perhaps fixed in 1.1.0")
	b.press("#source a[href*='/commit/']")
	b.says("pre", "bucket.Owner == nil")
	b.back()
	b.press("#suggestions .button")
	b.press("[value=yes]")
	b.open(crash)
	b.says(".comment", "please upgrade to 1.1.0")

	fromTheTour("review")
	await(t, "Review to be cleared", func() bool {
		b.holds(`"ready" in document.body.dataset`)
		return b.eval(`(document.querySelector(".current [value=no]")?.click(), !document.getElementById("end").hidden)`) == "true"
	})
	b.reload()
	b.says("main", "No suggestion is left")
	b.leave(func() { b.click("Status") })
	b.lacks("main", "Not started")
}
