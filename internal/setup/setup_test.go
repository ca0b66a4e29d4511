package setup_test

import (
	"fmt"
	"html"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/setup"
)

func init() { gin.SetMode(gin.TestMode) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// begin runs a setup, and returns its link and what it ends with.
func begin(t *testing.T, dir string) (link string, ended <-chan error) {
	t.Helper()
	return beginWith(t, setup.Config{Dir: dir})
}

func beginWith(t *testing.T, config setup.Config) (link string, ended <-chan error) {
	t.Helper()
	config.Log = slog.New(slog.DiscardHandler)
	s, err := setup.New(config)
	must(t, err)
	listener, result := hubtest.Listen(t).(*net.TCPListener), make(chan error, 1)
	t.Cleanup(func() { must(t, listener.Close()) })
	go func() { result <- s.Run(t.Context(), listener) }()
	_, token, _ := strings.Cut(s.Link(listener.Addr()), "?") // With a PublicURL, the link itself leads off this machine.
	return "http://" + listener.Addr().String() + "/setup?" + token, result
}

// visit posts a form or, with none, gets a page. It returns where that led.
func visit(t *testing.T, address string, form url.Values) (at, page string) {
	t.Helper()
	method := http.MethodPost
	if form == nil {
		method = http.MethodGet
	}
	req, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(form.Encode()))
	must(t, err)
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	resp, err := http.DefaultClient.Do(req)
	must(t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	must(t, err)
	return resp.Request.URL.String(), html.UnescapeString(string(text))
}

var manifestForm = regexp.MustCompile(`action="(.*)"><input type="hidden" name="manifest" value="(.*)"><button`)

func TestChoices(t *testing.T) {
	t.Parallel()
	link, _ := begin(t, filepath.Join(t.TempDir(), "app"))
	for choices, says := range map[string]string{
		"name=A&public_url=Bot.example.com/webhook":                             `action="https://github.com/settings/apps/new?state=`,
		"name=A&public_url=https://bot.example.com/&drafting=true":              `"contents":"write","issues":"write","metadata":"read","pull_requests":"write"`,
		"name=A&public_url=+Bot.example.com+":                                   `"hook_attributes":{"url":"https://bot.example.com/webhook"}`,
		"name=A&public_url=b.example&organisation=@acme&github_url=ghe.example": `action="https://ghe.example/organizations/acme/settings/apps/new?`,
		"name=A&public_url=b.example":                                           `"public":false`,
		"name=A&public_url=b.example&owners=@acme,+acme-labs":                   "public, and serve only your account and acme,acme-labs.",
		"name=A&public_url=b.example&organisation=acme&owners=acme-labs":        "public, and serve only acme,acme-labs.",
		"name=A&public_url=b.example&organisation=acme&owners=Acme":             "public, and serve only Acme.",
		"name=A&public_url=b.example&organisation=-acme--":                      `id="organisation-mistake"`,
		"name=A&public_url=b.example&owners=acme,a--b":                          `id="owners-mistake"`,
		"name=A&public_url=asdf":                                                `id="public_url-mistake"`,
		"name=A&public_url=https://...":                                         `id="public_url-mistake"`,
		"name=A&public_url=https://-.example":                                   `id="public_url-mistake"`,
		"name=A&public_url=1.2.3.999":                                           `id="public_url-mistake"`,
		"name=A&public_url=b.example:99999":                                     "from 1 to 65535",
		"name=A&public_url=192.168.1.7":                                         "cannot reach",
		"name=A&public_url=192.168.1.7:8443&github_url=ghe.example":             `"url":"https://192.168.1.7:8443/webhook"`,
		"name=A&public_url=b.example&owners=acme":                               `"public":true`,
		"name=A&public_url=b.example&owners=acme/widgets":                       `"acme/widgets" is not the name of an organisation`,
		"name=A&public_url=http://localhost:8080":                               "start a tunnel",
		"name=A&public_url=b.example/bot":                                       "with no path",
		"name=A&public_url=b.example&github_url=javascript://x":                 `id="github_url-mistake"`,
		"name=A&public_url=b.example&organisation=github.com/acme":              `value="github.com/acme"`,
		"public_url=b.example":                                                  "1 to 34 characters",
	} {
		form, err := url.ParseQuery(choices)
		must(t, err)
		if _, page := visit(t, link, form); !strings.Contains(page, says) {
			t.Errorf("%s: the page lacks %s:\n%s", choices, says, page)
		}
		if _, page := visit(t, link+"x", form); strings.Contains(page, "<form") {
			t.Errorf("%s was taken without the token", choices)
		}
	}
}

func TestCredentialsSurviveAFailureToStoreThem(t *testing.T) {
	t.Parallel()
	hub, dir := hubtest.New(t), filepath.Join(t.TempDir(), "app")
	unused := hub.WebhookSecret
	hub.EditApp(func(m *fakehub.Manifest) { m.NoSecret = true })
	link, ended := begin(t, dir)
	_, page := visit(t, link, url.Values{"name": {"A"}, "public_url": {"bot.example"}, "github_url": {hub.URL}, "owners": {"acme"}})
	form := manifestForm.FindStringSubmatch(page)

	obstacle := filepath.Join(dir, "obstacle")
	must(t, os.MkdirAll(obstacle, 0o700))
	back, page := visit(t, form[1], url.Values{"manifest": {form[2]}, "confirm": {"yes"}})
	if _, again := visit(t, link, nil); !strings.Contains(page, "could not be stored") || strings.Contains(again, "<form") {
		t.Fatalf("got %s\nand then %s", page, again)
	}
	must(t, os.Remove(obstacle))
	_, page = visit(t, back, nil)
	if !strings.Contains(page, hub.URL+"/apps/dejaplan/installations/new") {
		t.Errorf("got %s", page)
	}
	must(t, <-ended)

	stored, err := setup.Load(dir)
	must(t, err)
	var secret string
	hub.EditApp(func(*fakehub.Manifest) { secret = hub.WebhookSecret })
	if stored["GITHUB_WEBHOOK_SECRET"] != secret || secret == unused || stored["GITHUB_API_URL"] != hub.APIURL || stored["PUBLIC_URL"] != "https://bot.example" {
		t.Errorf("stored %v", stored)
	}
	if got := stored["ALLOWED_OWNERS"]; got != "you,acme" {
		t.Errorf("an App of the account you serves %s", got)
	}
}

func TestSettingsThatTheOperatorHasGiven(t *testing.T) {
	t.Parallel()
	link, _ := beginWith(t, setup.Config{Dir: filepath.Join(t.TempDir(), "app"), PublicURL: "http://dejaplan", GitHubURL: "https://github", Owners: []string{"acme"}})
	for organisation, says := range map[string]string{"acme": `action="https://github/organizations/acme/`, "other": "lacks other, which would be ignored"} {
		if _, page := visit(t, link, url.Values{"name": {"A"}, "organisation": {organisation}}); !strings.Contains(page, says) {
			t.Errorf("for %s, got %s", organisation, page)
		}
	}
}

func TestEachReloadDuringASlowHandOverGetsTheLastStep(t *testing.T) {
	t.Parallel()
	hub, answer := hubtest.New(t), make(chan struct{})
	hub.Intercept(func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		<-answer
		api.ServeHTTP(w, r)
	})
	link, ended := begin(t, filepath.Join(t.TempDir(), "app"))
	_, page := visit(t, link, url.Values{"name": {"A"}, "public_url": {"bot.example"}, "github_url": {hub.URL}})
	form := manifestForm.FindStringSubmatch(page)

	// Each browser has a connection of its own, which is made before GitHub answers.
	body := url.Values{"manifest": {form[2]}, "confirm": {"yes"}}.Encode()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, form[1], strings.NewReader(body))
	must(t, err)
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	redirect, err := http.DefaultTransport.RoundTrip(req)
	must(t, err)
	defer redirect.Body.Close()
	back, err := redirect.Location()
	must(t, err)
	var reloads []net.Conn
	for _, target := range []string{back.RequestURI(), back.RequestURI(), back.RequestURI(), "/healthz"} {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", back.Host)
		must(t, err)
		t.Cleanup(func() { must(t, conn.Close()) })
		_, err = fmt.Fprintf(conn, "GET %s HTTP/1.0\r\n\r\n", target)
		must(t, err)
		reloads = append(reloads, conn)
	}
	// Connections are accepted in order, so the answer to the last shows that all are.
	_, err = io.ReadAll(reloads[3])
	must(t, err)
	close(answer)

	for _, conn := range reloads[:3] {
		if page, err := io.ReadAll(conn); err != nil || !strings.Contains(string(page), "A is registered") {
			t.Errorf("got %s, %v", page, err)
		}
	}
	must(t, <-ended)
}

func TestASpentCodeLeadsBackToTheForm(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	link, _ := begin(t, filepath.Join(t.TempDir(), "app"))
	_, page := visit(t, link, url.Values{"name": {"Typed once"}, "public_url": {"bot.example"}, "github_url": {hub.URL}})
	state := regexp.MustCompile(`state=(\w+)`).FindStringSubmatch(page)[1]
	site, _, _ := strings.Cut(link, "/setup")

	_, page = visit(t, site+"/setup/done?code=spent&state="+state, nil)
	wayOn := regexp.MustCompile(`href="(.*)">Back to the form`).FindStringSubmatch(page)
	if wayOn == nil {
		t.Fatalf("got %s", page)
	}
	if _, page := visit(t, site+wayOn[1], nil); !strings.Contains(page, `value="Typed once"`) {
		t.Errorf("got %s", page)
	}
}

func TestAPIOfGitHubsCloud(t *testing.T) {
	t.Parallel()
	for address, want := range map[string]string{
		"https://github.com": "https://api.github.com", "https://Acme.ghe.com/": "https://api.acme.ghe.com", "https://github.acme.com": "", "https://acmeghe.com": "",
	} {
		if got := setup.CloudAPIURL(address); got != want {
			t.Errorf("for %s, got %q", address, got)
		}
	}
}
