package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/dashboard"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/service"
	"github.com/dejaplan/dejaplan/internal/setup"
	"github.com/dejaplan/dejaplan/internal/store"
)

type listenFlag struct {
	ListenAddr string `env:"LISTEN_ADDR" default:"127.0.0.1:8080" help:"Where to listen."`
}

// serviceSettings are the service's, each a flag and an environment variable. They are
// described in docs/running.md.
type serviceSettings struct {
	databaseFlags `embed:""`
	listenFlag    `embed:""`

	PublicURL     string `env:"PUBLIC_URL" help:"Where GitHub and browsers reach the App." placeholder:"URL"`
	CatalogDir    string `env:"CATALOG_DIR" help:"A folder of known bugs to add to the built-in ones." placeholder:"DIR"`
	CatalogRepo   string `env:"CATALOG_REPO" help:"A repository whose catalog folder is added to both." placeholder:"OWNER/NAME"`
	AllowedOwners string `env:"ALLOWED_OWNERS" help:"The accounts whose installations are served (default: all)." placeholder:"NAME,…"`

	MetricsToken     string `env:"METRICS_TOKEN" help:"A bearer token for /metrics to ask for." placeholder:"SECRET"`
	MetricsTokenFile string `env:"METRICS_TOKEN_FILE" help:"A file that holds the token." placeholder:"FILE"`

	AppID              string `name:"github-app-id" env:"GITHUB_APP_ID" help:"The App's numeric id." placeholder:"ID"`
	PrivateKey         string `name:"github-app-private-key" env:"GITHUB_APP_PRIVATE_KEY" help:"The App's private key." placeholder:"PEM"`
	PrivateKeyFile     string `name:"github-app-private-key-file" env:"GITHUB_APP_PRIVATE_KEY_FILE" help:"A file that holds the key." placeholder:"FILE"`
	WebhookSecret      string `name:"github-webhook-secret" env:"GITHUB_WEBHOOK_SECRET" help:"The App's webhook secret." placeholder:"SECRET"`
	WebhookSecretFile  string `name:"github-webhook-secret-file" env:"GITHUB_WEBHOOK_SECRET_FILE" help:"A file that holds the secret." placeholder:"FILE"`
	PreviousSecret     string `name:"github-webhook-secret-previous" env:"GITHUB_WEBHOOK_SECRET_PREVIOUS" help:"Another secret to accept, while it is being replaced." placeholder:"SECRET"`
	PreviousSecretFile string `name:"github-webhook-secret-previous-file" env:"GITHUB_WEBHOOK_SECRET_PREVIOUS_FILE" help:"A file that holds that secret." placeholder:"FILE"`
	ClientID           string `name:"github-client-id" env:"GITHUB_CLIENT_ID" help:"The App's client id. With its secret, it opens the dashboard." placeholder:"ID"`
	ClientSecret       string `name:"github-client-secret" env:"GITHUB_CLIENT_SECRET" help:"The App's client secret." placeholder:"SECRET"`
	ClientSecretFile   string `name:"github-client-secret-file" env:"GITHUB_CLIENT_SECRET_FILE" help:"A file that holds the secret." placeholder:"FILE"`
	APIURL             string `name:"github-api-url" env:"GITHUB_API_URL" help:"GitHub's REST API, used exactly as given (default: https://api.github.com)." placeholder:"URL"`
	GitHubURL          string `name:"github-url" env:"GITHUB_URL" help:"GitHub's web pages, used exactly as given (default: https://github.com)." placeholder:"URL"`

	WriteInterval    time.Duration `env:"WRITE_INTERVAL" default:"1s" help:"The least time between two writes of one installation."`
	HourlyWriteCap   int           `env:"HOURLY_WRITE_CAP" default:"300" help:"The most writes of one installation in an hour."`
	PostSettleTime   time.Duration `env:"POST_SETTLE_TIME" default:"30s" help:"How long a comment whose post got no answer may still take to appear."`
	RecoveryInterval time.Duration `env:"RECOVERY_INTERVAL" default:"5m" help:"How often to ask again for deliveries that failed; 0 is never."`
	SweepInterval    time.Duration `env:"SWEEP_INTERVAL" default:"1h" help:"How often to look for issues that changed with no delivery; 0 is never."`
}

const (
	// importInterval keeps an import under GitHub's 900 reads a minute.
	importInterval = 100 * time.Millisecond
	catalogPoll    = 5 * time.Minute
	rightsTTL      = 3 * time.Minute
)

// config checks the settings, and names all that are missing or wrong at once.
func (s serviceSettings) config() (service.Config, error) {
	app, errApp := s.app()
	secrets, errSecrets := s.webhookSecrets()
	pages, errDashboard := s.dashboard()
	// The faults of these three are among the others.
	databaseURL, _ := s.url()
	metricsToken, _ := s.metricsToken()
	owners, _ := github.ParseOwners(s.AllowedOwners)
	return service.Config{
		DatabaseURL: databaseURL, App: app, Owners: owners, WebhookSecrets: secrets, MetricsToken: metricsToken, Dashboard: pages,
		CatalogPoll: catalogPoll, Recovery: s.RecoveryInterval, Sweep: s.SweepInterval,
		Pace: store.Pace{Interval: s.WriteInterval, HourlyCap: s.HourlyWriteCap}, Settle: s.PostSettleTime,
		ImportInterval: importInterval, CatalogRepo: s.CatalogRepo,
	}, errors.Join(errApp, errSecrets, errDashboard, s.checkOthers())
}

// checkOthers checks the settings that are not the App's.
func (s serviceSettings) checkOthers() error {
	_, errDatabase := s.url()
	_, errToken := s.metricsToken()
	problems := []error{errDatabase, errToken, s.checkPublicURL(), checkURL("GITHUB_API_URL", s.APIURL), checkURL("GITHUB_URL", s.GitHubURL)}
	problems = append(problems, checkRepo("CATALOG_REPO", s.CatalogRepo))
	if _, err := github.ParseOwners(s.AllowedOwners); err != nil {
		problems = append(problems, fmt.Errorf("ALLOWED_OWNERS: %w", err))
	}
	if s.WriteInterval < 0 || s.PostSettleTime < 0 {
		problems = append(problems, errors.New("WRITE_INTERVAL and POST_SETTLE_TIME cannot be negative"))
	}
	if s.RecoveryInterval != 0 && s.RecoveryInterval < time.Second || s.SweepInterval != 0 && s.SweepInterval < time.Second {
		problems = append(problems, errors.New("RECOVERY_INTERVAL and SWEEP_INTERVAL must each be 0, or at least 1s"))
	}
	if s.HourlyWriteCap < 1 {
		problems = append(problems, errors.New("HOURLY_WRITE_CAP must be at least 1"))
	}
	return errors.Join(problems...)
}

// checkPublicURL allows a path only where there is neither a setup page nor a dashboard, since their links have none.
func (s serviceSettings) checkPublicURL() error {
	if err := checkURL("PUBLIC_URL", s.PublicURL); err != nil {
		return err
	}
	public, _ := url.Parse(s.PublicURL) // That has just been checked.
	if hasPages := !s.hasApp() || s.ClientID != ""; hasPages && public.RequestURI()+public.Fragment != "/" {
		return fmt.Errorf("PUBLIC_URL is %q, but Dejaplan's pages cannot be served under a path; give it a host of its own", s.PublicURL)
	}
	return nil
}

func (s serviceSettings) app() (*github.App, error) {
	id, errID := strconv.ParseInt(strings.TrimSpace(s.AppID), 10, 64)
	if s.AppID == "" {
		errID = errors.New("GITHUB_APP_ID is not set")
	} else if errID != nil || id < 1 {
		errID = fmt.Errorf("GITHUB_APP_ID is %q; it is the number on the App's settings page", s.AppID)
	}
	key, errKey := requiredSecret("GITHUB_APP_PRIVATE_KEY", s.PrivateKey, s.PrivateKeyFile)
	if err := errors.Join(errID, errKey); err != nil || checkURL("", s.APIURL) != nil {
		return nil, err
	}
	// A key in an environment file often has its line breaks written as \n.
	app, err := github.NewApp(id, []byte(strings.ReplaceAll(key, `\n`, "\n")), cmp.Or(s.APIURL, setup.CloudAPIURL(s.GitHubURL), setup.APIURL))
	if err != nil {
		return nil, fmt.Errorf("GITHUB_APP_PRIVATE_KEY is %w", err)
	}
	return app, nil
}

func (s serviceSettings) webhookSecrets() ([]string, error) {
	present, errPresent := requiredSecret("GITHUB_WEBHOOK_SECRET", s.WebhookSecret, s.WebhookSecretFile)
	previous, err := secret("GITHUB_WEBHOOK_SECRET_PREVIOUS", s.PreviousSecret, s.PreviousSecretFile)
	if strings.TrimSpace(previous) == "" {
		return []string{present}, errors.Join(errPresent, err)
	}
	return []string{present, previous}, errPresent
}

func (s serviceSettings) metricsToken() (string, error) {
	if s.MetricsToken+s.MetricsTokenFile == "" {
		return "", nil
	}
	token, err := requiredSecret("METRICS_TOKEN", s.MetricsToken, s.MetricsTokenFile)
	return strings.TrimSpace(token), err
}

func (s serviceSettings) dashboard() (dashboard.Config, error) {
	config := dashboard.Config{
		ClientID: strings.TrimSpace(s.ClientID), RightsTTL: rightsTTL,
		PublicURL: strings.TrimSuffix(s.PublicURL, "/"), GitHubURL: strings.TrimSuffix(cmp.Or(s.GitHubURL, setup.GitHubURL), "/"),
	}
	var err error
	config.ClientSecret, err = secret("GITHUB_CLIENT_SECRET", s.ClientSecret, s.ClientSecretFile)
	if err != nil || config.ClientID+config.ClientSecret == "" {
		return config, err
	}
	if config.ClientID == "" || config.ClientSecret == "" {
		err = errors.New("the dashboard needs both GITHUB_CLIENT_ID and GITHUB_CLIENT_SECRET; set both, or neither")
	}
	return config, err
}

var repoName = regexp.MustCompile(`^[\w.-]+/[\w.-]+$`)

// checkRepo checks a flag or a setting, if it is set.
func checkRepo(name, value string) error {
	if value != "" && !repoName.MatchString(value) {
		return fmt.Errorf("%s is %q; write it as OWNER/NAME", name, value)
	}
	return nil
}

// checkURL checks a setting, if it is set.
func checkURL(name, value string) error {
	if u, err := url.Parse(value); value != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return fmt.Errorf("%s is %q; it must start with http:// or https://", name, value)
	}
	return nil
}

func (s serviceSettings) webhookURL(listening net.Addr) string {
	return strings.TrimSuffix(cmp.Or(s.PublicURL, "http://"+listening.String()), "/") + "/webhook"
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
	value = strings.TrimSpace(filefmt.Text(data))
	if value == "" {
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

// withStored returns the settings with the gaps filled from what the setup stored.
// Those who name an App themselves get none of it, since it may be another App's.
func (s serviceSettings) withStored() (serviceSettings, error) {
	if s.AppID != "" {
		return s, nil
	}
	dir, err := s.dataDir(credentialsFolder)
	if err != nil {
		return s, err
	}
	stored, err := setup.Load(dir)
	for name, to := range map[string]struct {
		value *string
		file  string
	}{
		"GITHUB_APP_ID": {value: &s.AppID}, "GITHUB_CLIENT_ID": {value: &s.ClientID}, "ALLOWED_OWNERS": {value: &s.AllowedOwners},
		"GITHUB_URL": {value: &s.GitHubURL}, "GITHUB_API_URL": {value: &s.APIURL}, "PUBLIC_URL": {value: &s.PublicURL},
		"GITHUB_APP_PRIVATE_KEY": {&s.PrivateKey, s.PrivateKeyFile}, "GITHUB_CLIENT_SECRET": {&s.ClientSecret, s.ClientSecretFile},
		"GITHUB_WEBHOOK_SECRET": {&s.WebhookSecret, s.WebhookSecretFile}, "GITHUB_WEBHOOK_SECRET_PREVIOUS": {&s.PreviousSecret, s.PreviousSecretFile},
		"METRICS_TOKEN": {&s.MetricsToken, s.MetricsTokenFile},
	} {
		if *to.value+to.file == "" {
			*to.value = stored[name]
		}
	}
	return s, err
}

// hasApp reports whether any of the App's own settings is given.
func (s serviceSettings) hasApp() bool {
	return s.AppID+s.PrivateKey+s.PrivateKeyFile+s.WebhookSecret+s.WebhookSecretFile+s.ClientID+s.ClientSecret+s.ClientSecretFile != ""
}
