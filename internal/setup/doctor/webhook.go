package doctor

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/service"
)

// webhook checks the address that GitHub has: from here, by a ping, and from
// GitHub, by its latest delivery.
func (r *Report) webhook(ctx context.Context, config service.Config) {
	address, err := config.App.Self.WebhookURL(ctx)
	want := config.Dashboard.PublicURL + "/webhook"
	switch {
	case err != nil && !github.Missing(err):
		r.Fail("webhook", err.Error(), "try again")
		return
	case address == "":
		r.Fail("webhook", "the App has no active webhook", "turn it on "+settingsPage+", with your public address followed by /webhook")
		return
	case config.Dashboard.PublicURL != "" && address != want:
		r.Fail("webhook", fmt.Sprintf("GitHub sends to %s, and PUBLIC_URL gives %s", address, want), "correct PUBLIC_URL, or the webhook's URL "+settingsPage)
		return
	}
	status, err := ping(ctx, address, config.WebhookSecrets[0])
	switch {
	case err != nil:
		r.Fail("webhook", fmt.Sprintf("%s cannot be reached from here: %v", address, err), mendStatus(0))
	case status != http.StatusAccepted:
		r.Fail("webhook", fmt.Sprintf("%s answers a signed ping with %d", address, status), mendStatus(status))
	default:
		r.ok("webhook", "%s takes a signed ping", address)
	}

	page, err := config.App.Self.AttemptPage(ctx, "")
	switch {
	case err != nil:
		r.warn("deliveries", "GitHub does not list them: "+err.Error(), "try again; without the list, only the sweep recovers from an outage")
	case len(page.Items) == 0:
		r.ok("deliveries", "GitHub has sent none lately")
	case page.Items[0].Succeeded():
		r.ok("deliveries", "the latest was accepted")
	default:
		latest := page.Items[0]
		r.warn("deliveries", fmt.Sprintf("the latest, at %s, got %d", latest.At.UTC().Format("2006-01-02 15:04 UTC"), latest.Status),
			mendStatus(latest.Status)+"; the App then asks for it again by itself")
	}
}

func mendStatus(status int) string {
	switch status {
	case http.StatusUnauthorized:
		return "give the running App the same GITHUB_WEBHOOK_SECRET as is " + settingsPage
	case http.StatusServiceUnavailable:
		return "check that the App is up, and can reach its database"
	case 0, http.StatusBadGateway, http.StatusGatewayTimeout:
		return `check that "bot serve" is running, and that your proxy or tunnel leads to its LISTEN_ADDR`
	}
	return "check that the webhook's URL ends in /webhook, and that nothing in between redirects it or asks for a login"
}

func ping(ctx context.Context, address, secret string) (status int, err error) {
	const body = "{}"
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(body))
	if err != nil {
		return 0, err
	}
	req.Header.Set("X-GitHub-Event", "ping")
	req.Header.Set("X-GitHub-Delivery", "doctor-"+rand.Text())
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(body))
	req.Header.Set("X-Hub-Signature-256", "sha256="+hex.EncodeToString(mac.Sum(nil)))
	// GitHub follows no redirect either.
	client := http.Client{Timeout: 10 * time.Second, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	resp, err := client.Do(req)
	if err != nil {
		return 0, err
	}
	return resp.StatusCode, resp.Body.Close()
}
