package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/dashboard"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/paste"
	"github.com/dejaplan/dejaplan/internal/service"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// settings are the service's, each a flag and an environment variable. They are
// described in docs/running.md.
type settings struct {
	databaseFlags `embed:""`

	ListenAddr  string `env:"LISTEN_ADDR" default:"127.0.0.1:8080" help:"Where to listen."`
	PublicURL   string `env:"PUBLIC_URL" help:"Where GitHub and browsers reach the service." placeholder:"URL"`
	CatalogDir  string `env:"CATALOG_DIR" help:"A folder of signatures to lay over the built-in ones." placeholder:"DIR"`
	CatalogRepo string `env:"CATALOG_REPO" help:"A repository whose catalog folder is laid over both." placeholder:"OWNER/NAME"`

	AppID             string `name:"github-app-id" env:"GITHUB_APP_ID" help:"The App's numeric id." placeholder:"ID"`
	PrivateKey        string `name:"github-app-private-key" env:"GITHUB_APP_PRIVATE_KEY" help:"The App's private key." placeholder:"PEM"`
	PrivateKeyFile    string `name:"github-app-private-key-file" env:"GITHUB_APP_PRIVATE_KEY_FILE" help:"A file that holds the key." placeholder:"FILE"`
	WebhookSecret     string `name:"github-webhook-secret" env:"GITHUB_WEBHOOK_SECRET" help:"The App's webhook secret." placeholder:"SECRET"`
	WebhookSecretFile string `name:"github-webhook-secret-file" env:"GITHUB_WEBHOOK_SECRET_FILE" help:"A file that holds the secret." placeholder:"FILE"`
	APIURL            string `name:"github-api-url" env:"GITHUB_API_URL" default:"https://api.github.com" help:"GitHub's REST API, used exactly as given."`
	GitHubURL         string `name:"github-url" env:"GITHUB_URL" default:"https://github.com" help:"GitHub's web pages, used exactly as given."`
	ClientID          string `name:"github-client-id" env:"GITHUB_CLIENT_ID" help:"The App's client id. With its secret, it opens the dashboard." placeholder:"ID"`
	ClientSecret      string `name:"github-client-secret" env:"GITHUB_CLIENT_SECRET" help:"The App's client secret." placeholder:"SECRET"`
	ClientSecretFile  string `name:"github-client-secret-file" env:"GITHUB_CLIENT_SECRET_FILE" help:"A file that holds the secret." placeholder:"FILE"`

	WriteInterval  time.Duration `env:"WRITE_INTERVAL" default:"1s" help:"The least time between two writes of one installation."`
	HourlyWriteCap int           `env:"HOURLY_WRITE_CAP" default:"300" help:"The most writes of one installation in an hour."`
	PostSettleTime time.Duration `env:"POST_SETTLE_TIME" default:"30s" help:"How long a comment whose post got no answer may still take to appear."`
}

// importInterval keeps an import under GitHub's 900 reads a minute.
const importInterval = 100 * time.Millisecond

const (
	catalogPoll = 5 * time.Minute
	rightsTTL   = 3 * time.Minute
)

// config checks the settings, and names all that are missing or wrong at once.
func (s settings) config() (service.Config, error) {
	databaseURL, errDatabase := s.url()
	webhookSecret, errSecret := requiredSecret("GITHUB_WEBHOOK_SECRET", s.WebhookSecret, s.WebhookSecretFile)
	app, errApp := s.app()
	pages, errDashboard := s.dashboard()
	problems := []error{errApp, errSecret, errDatabase, errDashboard}
	if s.PublicURL != "" {
		problems = append(problems, checkURL("PUBLIC_URL", s.PublicURL))
	}
	if s.CatalogRepo != "" && !repoName.MatchString(s.CatalogRepo) {
		problems = append(problems, fmt.Errorf("CATALOG_REPO is %q; write it as OWNER/NAME", s.CatalogRepo))
	}
	if s.WriteInterval < 0 || s.PostSettleTime < 0 {
		problems = append(problems, errors.New("WRITE_INTERVAL and POST_SETTLE_TIME cannot be negative"))
	}
	if s.HourlyWriteCap < 1 {
		problems = append(problems, errors.New("HOURLY_WRITE_CAP must be at least 1"))
	}
	return service.Config{
		DatabaseURL: databaseURL, App: app, WebhookSecret: webhookSecret, CatalogPoll: catalogPoll, Dashboard: pages,
		Triage: triage.Config{
			Pace: store.Pace{Interval: s.WriteInterval, HourlyCap: s.HourlyWriteCap}, Settle: s.PostSettleTime,
			ImportInterval: importInterval, CatalogRepo: s.CatalogRepo,
		},
	}, errors.Join(problems...)
}

func (s settings) dashboard() (dashboard.Config, error) {
	config := dashboard.Config{
		ClientID: strings.TrimSpace(s.ClientID), RightsTTL: rightsTTL,
		PublicURL: strings.TrimSuffix(s.PublicURL, "/"), GitHubURL: strings.TrimSuffix(s.GitHubURL, "/"),
	}
	var err error
	if config.ClientSecret, err = secret("GITHUB_CLIENT_SECRET", s.ClientSecret, s.ClientSecretFile); err != nil || config.ClientID+config.ClientSecret == "" {
		return config, err
	}
	switch public, _ := url.Parse(config.PublicURL); {
	case config.ClientID == "" || config.ClientSecret == "":
		err = errors.New("the dashboard needs both GITHUB_CLIENT_ID and GITHUB_CLIENT_SECRET; set both, or neither")
	case public != nil && public.Host != "" && public.Path != "":
		err = fmt.Errorf("PUBLIC_URL is %q, but the dashboard cannot be served under a path; give it a host of its own", s.PublicURL)
	}
	return config, errors.Join(err, checkURL("GITHUB_URL", s.GitHubURL))
}

func (s settings) app() (*github.App, error) {
	id, errID := strconv.ParseInt(strings.TrimSpace(s.AppID), 10, 64)
	if s.AppID == "" {
		errID = errors.New("GITHUB_APP_ID is not set")
	} else if errID != nil || id < 1 {
		errID = fmt.Errorf("GITHUB_APP_ID is %q; it is the number on the App's settings page", s.AppID)
	}
	key, errKey := requiredSecret("GITHUB_APP_PRIVATE_KEY", s.PrivateKey, s.PrivateKeyFile)
	if err := errors.Join(errID, errKey, checkURL("GITHUB_API_URL", s.APIURL)); err != nil {
		return nil, err
	}
	// A key in an environment file often has its line breaks written as \n.
	app, err := github.NewApp(id, []byte(strings.ReplaceAll(key, `\n`, "\n")), s.APIURL)
	if err != nil {
		return nil, fmt.Errorf("GITHUB_APP_PRIVATE_KEY is %w", err)
	}
	return app, nil
}

// secret returns a setting that is given either itself or in a file.
func secret(name, value, file string) (string, error) {
	if file == "" {
		return value, nil
	}
	if value != "" {
		return "", fmt.Errorf("%s and %[1]s_FILE are both set; keep one", name)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return "", fmt.Errorf("%s_FILE: %w", name, err)
	}
	if value = strings.TrimSpace(paste.Decode(data)); value == "" {
		return "", fmt.Errorf("%s_FILE: %s is empty", name, file)
	}
	return value, nil
}

func requiredSecret(name, value, file string) (string, error) {
	value, err := secret(name, value, file)
	if err == nil && strings.TrimSpace(value) == "" {
		err = fmt.Errorf("%s is empty or not set; give it, or a file in %[1]s_FILE", name)
	}
	return value, err
}

func checkURL(name, value string) error {
	if u, err := url.Parse(value); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return fmt.Errorf("%s is %q; it must start with http:// or https://", name, value)
	}
	return nil
}

func (s settings) webhookURL(listening net.Addr) string {
	return strings.TrimSuffix(cmp.Or(s.PublicURL, "http://"+listening.String()), "/") + "/webhook"
}
