// Package github makes all of the bot's calls to GitHub, and keeps GitHub's
// quirks and those of its client libraries from the rest of the program.
//
// Every failure that GitHub states comes back as an [*Error] or a
// [*RateLimitError], which both mean that the call had no effect. After any
// other error a write may or may not have happened.
package github

import (
	"crypto/rsa"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/golang-jwt/jwt/v4"
	gogithub "github.com/google/go-github/v62/github"
)

// callTimeout bounds one call, well inside the time that a job may take.
const callTimeout = 10 * time.Second

// An App is a GitHub App's credentials, with a client for each installation.
type App struct {
	ID   int64
	Self Self

	signer lenientSigner
	apiURL *url.URL

	// listing is set once GitHub has been asked for it.
	listing atomic.Pointer[Listing]

	mu      sync.Mutex
	clients map[int64]*Client
}

// NewApp returns an App that calls the REST API at apiURL, exactly as given.
func NewApp(id int64, privateKey []byte, apiURL string) (*App, error) {
	base, err := parseAPIURL(apiURL)
	if err != nil {
		return nil, err
	}
	key, err := jwt.ParseRSAPrivateKeyFromPEM(privateKey)
	if err != nil {
		return nil, fmt.Errorf("not the PEM private key that GitHub generates for an App: %w", err)
	}
	app := &App{ID: id, signer: lenientSigner{key, id}, apiURL: base, clients: map[int64]*Client{}}
	asApp, err := app.asApp()
	app.Self = Self{newClient(base, asApp)}
	return app, err
}

// A lenientSigner signs the App's JWTs so that they hold if this machine's clock is up to five
// minutes ahead of GitHub's or four behind. ghinstallation's own claims allow for 30 seconds.
type lenientSigner struct {
	key   *rsa.PrivateKey
	appID int64
}

func (s lenientSigner) Sign(jwt.Claims) (string, error) {
	issued := time.Now().Add(-5 * time.Minute).Truncate(time.Second)
	expires := issued.Add(9*time.Minute + 30*time.Second)
	claims := jwt.RegisteredClaims{Issuer: strconv.FormatInt(s.appID, 10), IssuedAt: jwt.NewNumericDate(issued), ExpiresAt: jwt.NewNumericDate(expires)}
	return jwt.NewWithClaims(jwt.SigningMethodRS256, claims).SignedString(s.key)
}

func (a *App) asApp() (*ghinstallation.AppsTransport, error) {
	return ghinstallation.NewAppsTransportWithOptions(statedErrors{}, a.ID, ghinstallation.WithSigner(a.signer))
}

func parseAPIURL(address string) (*url.URL, error) {
	return url.Parse(strings.TrimSuffix(address, "/") + "/")
}

// authenticator returns a transport that adds an installation's token. Each has
// an AppsTransport of its own, since refreshing a token writes to it.
func (a *App) authenticator(installationID int64) (*ghinstallation.Transport, error) {
	asApp, err := a.asApp()
	if err != nil {
		return nil, err
	}
	transport := ghinstallation.NewFromAppsTransport(asApp, installationID)
	transport.BaseURL = a.apiURL.String()
	// Without options it would send the body "null", where GitHub documents an object.
	transport.InstallationTokenOptions = &gogithub.InstallationTokenOptions{}
	return transport, nil
}

// Installation returns the client of an installation. There is one for each,
// because go-github remembers the rate limit in it.
func (a *App) Installation(id int64) *Client {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.clients[id] == nil {
		tokens := &freshTokens{app: a, installationID: id}
		a.clients[id] = newClient(a.apiURL, tokens)
		a.clients[id].app = a
		a.clients[id].tokens = tokens
	}
	return a.clients[id]
}

// TakeRates returns the rates that GitHub has stated since it was last called,
// by installation.
func (a *App) TakeRates() map[int64]Rate {
	a.mu.Lock()
	defer a.mu.Unlock()
	rates := map[int64]Rate{}
	for id, c := range a.clients {
		if c.rateIsNew.Swap(false) {
			rates[id] = *c.rate.Load()
		}
	}
	return rates
}

func newClient(apiURL *url.URL, transport http.RoundTripper) *Client {
	return newClientWithTimeout(apiURL, transport, callTimeout)
}

func newClientWithTimeout(apiURL *url.URL, transport http.RoundTripper, timeout time.Duration) *Client {
	api := gogithub.NewClient(&http.Client{
		Transport: transport,
		Timeout:   timeout,
		// Go would repeat a redirected write as a GET and report success,
		// and the token would go along to any host.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	})
	api.BaseURL, api.UserAgent = apiURL, "dejaplan"
	// Enterprise Server has REST under /api/v3, and GraphQL at /api/graphql.
	graphQLURL := strings.TrimSuffix(apiURL.String(), "v3/") + "graphql"
	return &Client{api: api, graphQLURL: graphQLURL}
}
