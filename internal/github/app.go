// Package github makes all of the bot's calls to GitHub, and keeps GitHub's
// quirks and those of its client libraries from the rest of the program.
//
// Every failure that GitHub states comes back as an [*Error] or a
// [*RateLimitError], which both mean that the call had no effect. After any
// other error a write may or may not have happened.
package github

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	gogithub "github.com/google/go-github/v62/github"
)

// callTimeout bounds one call, well inside the time that a job may take.
const callTimeout = 10 * time.Second

// An App is a GitHub App's credentials, with a client for each installation.
type App struct {
	ID   int64
	Self Self

	key       []byte
	apiURL    *url.URL
	transport http.RoundTripper

	// slug is the App's name in addresses, once that has been asked for.
	slug atomic.Pointer[string]

	mu      sync.Mutex
	clients map[int64]*Client
	rates   map[int64]Rate
}

// NewApp returns an App that calls the REST API at apiURL, exactly as given.
func NewApp(id int64, privateKey []byte, apiURL string) (*App, error) {
	base, err := parseAPIURL(apiURL)
	if err != nil {
		return nil, err
	}
	app := &App{
		ID: id, key: privateKey, apiURL: base, clients: map[int64]*Client{}, rates: map[int64]Rate{},
		transport: statedErrors{http.DefaultTransport},
	}
	if app.Self, err = app.newSelf(); err != nil {
		return nil, fmt.Errorf("not the PEM private key that GitHub generates for an App: %w", err)
	}
	return app, nil
}

func parseAPIURL(address string) (*url.URL, error) {
	return url.Parse(strings.TrimSuffix(address, "/") + "/")
}

// authenticator returns a transport that adds an installation's token. Each has
// an AppsTransport of its own, since refreshing a token writes to it.
func (a *App) authenticator(installationID int64) (*ghinstallation.Transport, error) {
	transport, err := ghinstallation.New(a.transport, a.ID, installationID, a.key)
	if err != nil {
		return nil, err
	}
	transport.BaseURL = a.apiURL.String()
	return transport, nil
}

// Installation returns the client of an installation. There is one for each,
// because go-github remembers the rate limit in it.
func (a *App) Installation(id int64) *Client {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.clients[id] == nil {
		a.clients[id] = newClient(a.apiURL, &freshTokens{app: a, installationID: id})
		a.clients[id].app = a
		a.clients[id].onRate = func(rate Rate) {
			a.mu.Lock()
			defer a.mu.Unlock()
			a.rates[id] = rate
		}
	}
	return a.clients[id]
}

// TakeRates returns the rates that GitHub has stated since it was last called,
// by installation.
func (a *App) TakeRates() map[int64]Rate {
	a.mu.Lock()
	defer a.mu.Unlock()
	rates := maps.Clone(a.rates)
	clear(a.rates)
	return rates
}

func newClient(apiURL *url.URL, transport http.RoundTripper) *Client {
	api := gogithub.NewClient(&http.Client{
		Transport: transport,
		Timeout:   callTimeout,
		// Go would repeat a redirected write as a GET and report success,
		// and the token would go along to any host.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	})
	api.BaseURL, api.UserAgent = apiURL, "dejaplan"
	// Enterprise Server has REST under /api/v3, and GraphQL at /api/graphql.
	return &Client{api: api, graphQLURL: strings.TrimSuffix(apiURL.String(), "v3/") + "graphql"}
}
