package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// freeAddress returns one that a bot can keep over restarts.
func freeAddress(t *testing.T) string {
	t.Helper()
	listener := hubtest.Listen(t)
	must(t, listener.Close())
	return listener.Addr().String()
}

// relay has the stand-in deliver its webhooks to the App's address, until it is stopped.
func relay(t *testing.T, hub *fakehub.Hub) (stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	var relaying sync.WaitGroup
	relaying.Go(func() {
		for {
			for _, d := range hub.Take() {
				hub.Attempt(t.Context(), d, "")
			}
			select {
			case <-hub.Posted():
			case <-ctx.Done():
				return
			}
		}
	})
	t.Cleanup(relaying.Wait)
	return func() { cancel(); relaying.Wait() }
}

func TestFromNothingThroughAnOutage(t *testing.T) {
	t.Parallel()
	b, hub, dir, address := tab{t: t, ctx: browser(t)}, hubtest.New(t), t.TempDir(), freeAddress(t)
	b.site = "http://" + address
	env := []string{"DATABASE_URL=", "DATA_DIR=" + dir, "LISTEN_ADDR=" + address, "WRITE_INTERVAL=10ms"}
	first := start(t, `(http\S+/setup\S+)`, env, "serve")
	for _, path := range []string{"/", "/setup", "/setup?token=guess", "/setup/done?state=guess&code=guess", "/readyz"} {
		if status, body := fetch(t, b.site+path); status < http.StatusBadRequest || strings.Contains(body, "<form") {
			t.Errorf("without the link, %s answers %d", path, status)
		}
	}

	stopRelay := relay(t, hub)
	b.do(chromedp.Navigate(first.address))
	for name, value := range map[string]string{"name": "Acme Triage", "public_url": b.site + "/", "organisation": "acme", "github_url": hub.URL} {
		b.do(chromedp.SetValue(`//input[@name="`+name+`"]`, value))
	}
	b.click("Continue")
	b.click("Register it on GitHub")
	b.see("Acme Triage for acme")
	b.click("Create GitHub App")
	b.click("Install it")
	b.do(chromedp.Click(`//button[text()="Install"]`))
	b.signIn("you")
	repo := hub.Repo("hashicorp/terraform-provider-google")

	hub.EditApp(func(m *fakehub.Manifest) {
		if got := fmt.Sprint(m.Permissions, m.Public); got != "map[checks:write contents:read issues:write metadata:read pull_requests:read] false" {
			t.Errorf("the App was registered with %s", got)
		}
	})
	if _, body := fetch(t, first.address); strings.Contains(body, "<form") {
		t.Error("the setup page is still open")
	}
	for path, want := range map[string]os.FileMode{"app": 0o700, "app/GITHUB_APP_PRIVATE_KEY": 0o600} {
		if info, err := os.Stat(filepath.Join(dir, path)); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}

	report := rt.Versions("0.14.3", "google", "3.50.0") + rt.RoundedID
	answered := func(issue *fakehub.Issue) func() bool {
		return func() bool { return len(issue.State().BotComments()) > 0 && len(issue.State().Labels) > 0 }
	}
	issues := []*fakehub.Issue{repo.Open("reporter", "Before", report)}
	await(t, "the first answer", answered(issues[0]))
	if findings := output(t, env, "bot", "doctor"); strings.Count(findings, "\n") != strings.Count("\n"+findings, "\nok ") {
		t.Errorf("the doctor says:\n%s", findings)
	}
	output(t, env, "bot", "health")

	// While it is down, GitHub tries some deliveries in vain, and never sends another.
	first.stop()
	stopRelay()
	issues = append(issues, repo.Open("reporter", "Refused", report), repo.Open("reporter", "Refused too", report))
	command := issues[0].Comment("maintainer", "/dejaplan recheck")
	for _, d := range hub.Take() {
		if status := hub.Attempt(t.Context(), d, ""); status != 0 {
			t.Fatalf("a stopped bot answered %d", status)
		}
	}
	issues = append(issues, repo.Open("reporter", "Never sent", report))
	hub.Take()

	second := start(t, `"webhook":"([^"]+)"`, env, "serve")
	relay(t, hub)
	for _, issue := range issues {
		await(t, "the answer to "+issue.State().Title, answered(issue))
	}
	await(t, "the missed command, and the last job", func() bool {
		comments := issues[0].State().Comments
		last := comments[len(comments)-1]
		return last.ID == command && last.Reaction != "" && strings.Contains(output(t, env, "bot", "status"), "Jobs pending: 0.")
	})
	for _, issue := range issues {
		if n := len(issue.State().BotComments()); n != 1 {
			t.Errorf("%q has %d comments", issue.State().Title, n)
		}
	}
	b.open("/issues")
	b.see("4 issues")

	log := first.printed() + second.printed()
	for _, secret := range []string{hub.WebhookSecret, hub.ClientSecret, "PRIVATE KEY", "ghs_", "ghu_", "postgres://"} {
		if strings.Contains(log, secret) {
			t.Errorf("the log has %q", secret)
		}
	}
}
