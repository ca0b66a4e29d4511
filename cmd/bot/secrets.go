package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/setup"
)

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
