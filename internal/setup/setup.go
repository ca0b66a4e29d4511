// Package setup registers the GitHub App, through GitHub's manifest flow, for a
// service that has none yet.
//
// Its pages open only with a token that the operator reads in the service's output.
// What was typed is kept here, and each page is the answer to a GET, so Back and reload
// lose nothing. Once the credentials are stored, the service takes over the listener,
// and [AddRegistered] has the same addresses show the last step.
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
	// Owners is ALLOWED_OWNERS, if the operator has set that.
	Owners github.Owners
	Log    *slog.Logger
}

// A Setup is one registration, from the printed link to the stored credentials.
type Setup struct {
	config Config
	token  string
	done   chan struct{}

	mu sync.Mutex
	// sent is the form as it was last sent, or nil.
	sent *submission
	// started holds the choices of each visit to GitHub, by its state.
	started map[string]choices
	// registered is kept until it is stored, so that a reload can try again.
	registered *registration
	stored     bool
}

// A submission is the first step's form, as it was typed.
type submission struct {
	choices

	// origin is where the browser sent it. GitHub sends the browser back there, and that need not be the public address.
	origin string
}

// A registration is an App that GitHub has made, with the state of the visit that led to it.
type registration struct {
	app   github.Registration
	state string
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
	return strings.TrimSuffix(cmp.Or(s.config.PublicURL, base), "/") + s.withToken(formPath)
}

func (s *Setup) admits(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 1
}

// progress returns how far the operator has come. It waits for a hand-over that is under way.
func (s *Setup) progress() (*submission, *registration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sent, s.registered
}

func (s *Setup) keep(form submission) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sent = &form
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
	// Shutdown would drop a reload that has connected and has yet to be read. So those get a
	// moment to be answered, and only then are the browser's spare connections closed.
	if err := listener.SetDeadline(time.Now()); err != nil {
		return fmt.Errorf("ending the setup page: %w", err)
	}
	if err := <-served; !errors.Is(err, net.ErrClosed) {
		return fmt.Errorf("serving the setup page: %w", err)
	}
	server.SetKeepAlivesEnabled(false)
	time.AfterFunc(time.Second, func() { _ = server.Close() }) // It has no listener left to fail on.
	return cmp.Or(ctx.Err(), listener.SetDeadline(time.Time{}))
}

// A borrowed listener seems closed once its deadline has passed, but stays open.
type borrowed struct{ *net.TCPListener }

func (b borrowed) Accept() (net.Conn, error) {
	conn, err := b.TCPListener.Accept()
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, net.ErrClosed
	}
	return conn, err
}

func (borrowed) Close() error { return nil }

// begin returns the state with which GitHub will send the browser back.
func (s *Setup) begin(c choices) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := rand.Text()
	s.started[state] = c
	return state
}

// These two are the failures that trying again does not mend.
var (
	errUnknownState = errors.New(`this registration was not started here. If Dejaplan was restarted meanwhile, delete the new App on GitHub, and open the new link that "bot serve" has printed`)
	errCodeSpent    = errors.New("GitHub hands over an App's credentials only once, and within an hour, and no longer has these. Delete the new App in GitHub's developer settings, and register it again")
)

// finish collects and stores the credentials of the App that GitHub has made. It can be called again, with the same result.
func (s *Setup) finish(ctx context.Context, state, code string) (github.Listing, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	chosen, started := s.started[state]
	if !started {
		return github.Listing{}, errUnknownState
	}
	if s.registered == nil {
		app, err := github.Register(ctx, s.apiURL(chosen), code)
		if github.Missing(err) {
			return app.Listing, errCodeSpent
		} else if err != nil {
			return app.Listing, fmt.Errorf("%s did not hand over the credentials (%w). You can try again for an hour", s.apiURL(chosen), err)
		}
		s.registered = &registration{app, state}
	}
	app := &s.registered.app
	if s.stored {
		return app.Listing, nil
	}
	if err := s.store(ctx, app, s.started[s.registered.state]); err != nil {
		return app.Listing, err
	}
	s.stored = true
	s.config.Log.Info("the App is registered; install it on your repositories", "install", app.InstallURL(), "credentials", s.config.Dir)
	close(s.done)
	return app.Listing, nil
}

func (s *Setup) apiURL(c choices) string { return cmp.Or(s.config.APIURL, c.apiURL()) }

func (s *Setup) store(ctx context.Context, app *github.Registration, c choices) error {
	if err := ensureSecret(ctx, app, s.apiURL(c)); err != nil {
		return fmt.Errorf("the App is registered, but has no webhook secret, and GitHub did not take one (%w)", err)
	}
	err := Credentials{
		"GITHUB_APP_ID": strconv.FormatInt(app.ID, 10), "GITHUB_APP_PRIVATE_KEY": app.PrivateKey, "GITHUB_WEBHOOK_SECRET": app.WebhookSecret,
		"GITHUB_CLIENT_ID": app.ClientID, "GITHUB_CLIENT_SECRET": app.ClientSecret,
		"GITHUB_URL": c.GitHubURL, "GITHUB_API_URL": s.apiURL(c), "PUBLIC_URL": c.PublicURL, "ALLOWED_OWNERS": c.allowedOwners(app.Owner.Login),
	}.save(s.config.Dir)
	if err != nil {
		return fmt.Errorf("the App is registered, but its credentials could not be stored (%w). Fix that without stopping Dejaplan, which has the only copy", err)
	}
	return nil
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
