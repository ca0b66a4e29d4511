package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	gogithub "github.com/google/go-github/v62/github"
)

// Permissions are levels of access, "read" or "write", by what they are to.
type Permissions map[string]string

// Allows reports whether p has at least a level of access to something.
func (p Permissions) Allows(name, level string) bool { return p[name] == level || p[name] == "write" }

// A Manifest describes an App that is to be registered.
type Manifest struct {
	Name        string `json:"name"`
	URL         string `json:"url"`
	Description string `json:"description"`
	Hook        struct {
		URL string `json:"url"`
	} `json:"hook_attributes"`
	RedirectURL  string      `json:"redirect_url"`
	CallbackURLs []string    `json:"callback_urls"`
	SetupURL     string      `json:"setup_url"`
	Public       bool        `json:"public"`
	Permissions  Permissions `json:"default_permissions"`
	Events       []EventName `json:"default_events"`
}

// A Registration is an App as GitHub has it. Its secrets are only given once,
// when it is registered.
type Registration struct {
	Listing

	Owner       Account     `json:"owner"`
	ID          int64       `json:"id"`
	ClientID    string      `json:"client_id"`
	Permissions Permissions `json:"permissions"`
	Events      []EventName `json:"events"`

	PrivateKey    string `json:"pem"`
	WebhookSecret string `json:"webhook_secret"`
	ClientSecret  string `json:"client_secret"`
}

// A Listing is how an App appears on GitHub. It is no secret.
type Listing struct {
	Name string `json:"name"`
	Slug string `json:"slug"`
	URL  string `json:"html_url"`
}

// InstallURL returns the page on which the App is installed.
func (l Listing) InstallURL() string { return l.URL + "/installations/new" }

// Listing returns the App's listing. GitHub is asked for it until it has answered once.
func (a *App) Listing(ctx context.Context) (Listing, error) {
	if known := a.listing.Load(); known != nil {
		return *known, nil
	}
	r, err := a.Self.Registration(ctx)
	if err == nil {
		a.listing.Store(&r.Listing)
	}
	return r.Listing, err
}

// handOverTimeout is long, since to give up on that call may lose the App's key for good.
const handOverTimeout = 5 * time.Minute

// Register completes the registration of an App from its manifest. The code works once.
func Register(ctx context.Context, apiURL, code string) (Registration, error) {
	base, err := parseAPIURL(apiURL)
	if err != nil {
		return Registration{}, err
	}
	client := newClientWithTimeout(base, statedErrors{}, handOverTimeout)
	r, err := call[Registration](ctx, client, http.MethodPost, "app-manifests/"+url.PathEscape(code)+"/conversions", nil)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // Its address has the code in it.
	}
	return r, err
}

// Self calls GitHub as the App itself.
type Self struct{ client *Client }

// Registration fetches the App's own settings.
func (s Self) Registration(ctx context.Context) (Registration, error) {
	return call[Registration](ctx, s.client, http.MethodGet, "app", nil)
}

// An Installation is the App on one account, with what that has accepted.
type Installation struct {
	ID          int64       `json:"id"`
	Account     Account     `json:"account"`
	URL         string      `json:"html_url"`
	Permissions Permissions `json:"permissions"`
	SuspendedAt *time.Time  `json:"suspended_at"`
}

// Installations lists the App's installations.
func (s Self) Installations(ctx context.Context) ([]Installation, error) {
	return getAll[Installation](ctx, s.client, "app/installations?per_page=100", "")
}

// WebhookURL returns where GitHub sends deliveries.
func (s Self) WebhookURL(ctx context.Context) (string, error) {
	config, err := call[struct {
		URL string `json:"url"`
	}](ctx, s.client, http.MethodGet, "app/hook/config", nil)
	return config.URL, err
}

// SetWebhookSecret has GitHub sign deliveries with a secret.
func (s Self) SetWebhookSecret(ctx context.Context, secret string) error {
	return s.client.send(ctx, http.MethodPatch, "app/hook/config", gogithub.HookConfig{Secret: &secret})
}

// An Attempt is one try of GitHub's at a delivery.
type Attempt struct {
	ID   int64     `json:"id"`
	GUID string    `json:"guid"`
	At   time.Time `json:"delivered_at"`
	// Status is that of the answer. With none it may be 0.
	Status     int  `json:"status_code"`
	Redelivery bool `json:"redelivery"`
}

// DeliveryLife returns for how long GitHub can send a delivery again. That is longer on Enterprise Server.
func (a *App) DeliveryLife() time.Duration {
	if strings.HasSuffix(a.apiURL.Path, "/api/v3/") {
		return 7 * 24 * time.Hour
	}
	return 3 * 24 * time.Hour
}

// Succeeded reports whether the delivery was accepted.
func (a Attempt) Succeeded() bool { return a.Status/100 == 2 }

// AttemptPage fetches a page of the last few days' attempts, newest first. The
// first page is at the address "". GitHub's filter for failures is not used,
// because it misses those that got no answer.
func (s Self) AttemptPage(ctx context.Context, address string) (Page[Attempt], error) {
	return getPage[Attempt](ctx, s.client, cmp.Or(address, "app/hook/deliveries?per_page=100"), "")
}

// Redeliver has GitHub try a delivery again, with the same GUID.
func (s Self) Redeliver(ctx context.Context, attemptID int64) error {
	err := s.client.send(ctx, http.MethodPost, fmt.Sprintf("app/hook/deliveries/%d/attempts", attemptID), nil)
	if _, accepted := errors.AsType[*gogithub.AcceptedError](err); accepted {
		return nil
	}
	return err
}
