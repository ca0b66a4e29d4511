// Package setup registers the GitHub App, through GitHub's manifest flow, for a
// service that has none yet.
//
// Its page opens only with a token that the operator reads in the service's
// output. Once the credentials are stored the page is gone, and the service takes
// over its listener.
package setup

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
)

// Config is what is known before the setup.
type Config struct {
	// Dir is where the credentials go.
	Dir string
	// Each of these is asked for or worked out, unless the operator has set it.
	PublicURL, GitHubURL, APIURL string
	Log                          *slog.Logger
}

// A Setup is one registration, from the printed link to the stored credentials.
type Setup struct {
	config Config
	token  string
	done   chan struct{}

	mu sync.Mutex
	// started holds the choices of each visit to GitHub, by its state.
	started map[string]choices
	// registered is kept until it is stored, so that a reload can try again.
	registered *github.Registration
	stored     bool
}

// New returns a setup, once it is sure that it can store its result.
func New(config Config) (*Setup, error) {
	draft, err := prepare(config.Dir)
	if err == nil {
		err = os.Remove(draft)
	}
	if err != nil {
		return nil, fmt.Errorf("the App's credentials could not be stored under DATA_DIR: %w", err)
	}
	return &Setup{config: config, token: rand.Text(), done: make(chan struct{}), started: map[string]choices{}}, nil
}

// Link returns the page's address, for a service that listens at the given one.
func (s *Setup) Link(listening net.Addr) string {
	base := "http://" + listening.String()
	if tcp, ok := listening.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		base = "http://localhost:" + strconv.Itoa(tcp.Port)
	}
	return strings.TrimSuffix(cmp.Or(s.config.PublicURL, base), "/") + "/setup?token=" + s.token
}

func (s *Setup) admits(token string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.registered == nil && subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 1
}

// Run serves the page until the credentials are stored or ctx is done. It leaves
// the listener open, so that GitHub's first delivery waits and is not refused.
func (s *Setup) Run(ctx context.Context, listener *net.TCPListener) error {
	server := &http.Server{Handler: http.MaxBytesHandler(s.routes(), 64<<10), ReadTimeout: 10 * time.Second, ReadHeaderTimeout: 5 * time.Second}
	served := make(chan error, 1)
	go func() { served <- server.Serve(borrowed{listener}) }()
	select {
	case err := <-served:
		return fmt.Errorf("serving the setup page: %w", err)
	case <-s.done:
	case <-ctx.Done():
	}
	// A browser's spare connections never send a request, and are not waited for.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		_ = server.Close() // It can fail only to close the listener, which is meant to stay open.
	}
	if err := <-served; !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serving the setup page: %w", err)
	}
	return cmp.Or(ctx.Err(), listener.SetDeadline(time.Time{}))
}

// A borrowed listener stops accepting when it is closed, but stays open.
type borrowed struct{ *net.TCPListener }

func (b borrowed) Close() error { return b.SetDeadline(time.Now()) }

// begin returns the state with which GitHub will send the browser back.
func (s *Setup) begin(c choices) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := rand.Text()
	s.started[state] = c
	return state
}

var errUnknownState = errors.New("this registration was not started here; if the service was restarted meanwhile, delete the new App on GitHub and open the new link in its output")

// finish collects and stores the credentials of the App that GitHub has made.
func (s *Setup) finish(ctx context.Context, state, code string) (github.Registration, choices, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c, started := s.started[state]
	if !started || s.stored {
		return github.Registration{}, c, errUnknownState
	}
	apiURL := cmp.Or(s.config.APIURL, c.apiURL())
	if s.registered == nil {
		r, err := github.Register(ctx, apiURL, code)
		if err != nil {
			return r, c, fmt.Errorf("%s did not hand over the credentials (%w); reload this page within the hour to try again", apiURL, err)
		}
		s.registered = &r
	}
	r := s.registered
	if err := ensureSecret(ctx, r, apiURL); err != nil {
		return *r, c, fmt.Errorf("the App has no webhook secret, and GitHub did not take one (%w); reload this page to try again", err)
	}
	err := Credentials{
		"GITHUB_APP_ID": strconv.FormatInt(r.ID, 10), "GITHUB_APP_PRIVATE_KEY": r.PrivateKey, "GITHUB_WEBHOOK_SECRET": r.WebhookSecret,
		"GITHUB_CLIENT_ID": r.ClientID, "GITHUB_CLIENT_SECRET": r.ClientSecret,
		"GITHUB_URL": c.GitHubURL, "GITHUB_API_URL": apiURL, "PUBLIC_URL": c.PublicURL, "ALLOWED_OWNERS": c.Owners,
	}.save(s.config.Dir)
	if err != nil {
		return *r, c, fmt.Errorf("the credentials could not be stored (%w); fix that without stopping the service, and reload this page", err)
	}
	s.stored = true
	s.config.Log.Info("the App is registered; install it on your repositories", "install", r.InstallURL(), "credentials", s.config.Dir)
	close(s.done)
	return *r, c, nil
}

// ensureSecret gives the App a webhook secret, if GitHub has not.
func ensureSecret(ctx context.Context, r *github.Registration, apiURL string) error {
	if r.WebhookSecret != "" {
		return nil
	}
	app, err := github.NewApp(r.ID, []byte(r.PrivateKey), apiURL)
	if err != nil {
		return err
	}
	secret := rand.Text()
	err = app.Self.SetWebhookSecret(ctx, secret)
	if err == nil {
		r.WebhookSecret = secret
	}
	return err
}
