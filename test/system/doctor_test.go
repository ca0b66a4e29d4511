package system_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/service"
	"github.com/dejaplan/dejaplan/internal/setup/doctor"
)

func TestDoctorNamesEachFault(t *testing.T) {
	w, catalogs := newCatalogWorld(t, time.Hour)
	w.config.Dashboard.PublicURL = w.url
	examine := func(change func(*service.Config), healthy bool, says string) {
		t.Helper()
		config := w.config
		change(&config)
		var r doctor.Report
		found := r.Database(t.Context(), config.DatabaseURL)
		r.App(t.Context(), config)
		r.Catalog(config.Catalog, nil, config.CatalogRepo, found)
		if r.Healthy() != healthy || !regexp.MustCompile("(?s)"+says).MatchString(r.String()) {
			t.Errorf("want healthy = %v and %q, got:\n%s", healthy, says, &r)
		}
	}
	asIs := func(*service.Config) {}
	examine(asIs, false, `FAIL  webhook +the App has no active webhook`)
	w.hub.EditApp(func(m *fakehub.Manifest) { m.Hook.URL = w.url + "/webhook" })
	examine(asIs, true, `takes a signed ping.*warn  permissions +to draft.*Contents \(write\).*is in force, with acme/catalog`)

	examine(func(c *service.Config) { c.WebhookSecrets = []string{"other"} }, false, `ping with 401.*To fix it: .*GITHUB_WEBHOOK_SECRET`)
	examine(func(c *service.Config) { c.Dashboard.PublicURL = "https://example.com" }, false, `PUBLIC_URL gives https://example.com/webhook`)
	examine(func(c *service.Config) { c.Dashboard.ClientID = "Iv1.other" }, false, `set it to `+fakehub.ClientID)
	examine(func(c *service.Config) { c.Dashboard.ClientSecret = "wrong" }, true, `only a sign-in can check GITHUB_CLIENT_SECRET`)
	examine(func(c *service.Config) { c.Owners = github.Owners{"acme-labs"} }, false, `FAIL  installed +the App is installed on no account in ALLOWED_OWNERS`)
	examine(func(c *service.Config) {
		var err error
		c.App, err = github.NewApp(1, w.hub.PrivateKey, w.hub.APIURL)
		w.must(err)
	}, false, `FAIL  key .*check GITHUB_APP_ID`)
	empty := pgtest.New(t)
	for range 2 { // The first look has not migrated it.
		examine(func(c *service.Config) { c.DatabaseURL = empty }, true, `warn  migrations +the database has schema 0 of`)
	}

	w.hub.EditApp(func(m *fakehub.Manifest) {
		m.Permissions["contents"], m.Permissions["pull_requests"] = "write", "write"
	})
	w.installation.Grant("contents", fakehub.Read)
	w.installation.Grant("pull_requests", fakehub.Read)
	examine(asIs, false, `FAIL  installed +hashicorp has not accepted Contents \(write\), Pull requests \(write\)\n`)
	w.hub.EditApp(func(m *fakehub.Manifest) {
		m.Permissions["contents"], m.Permissions["pull_requests"], m.Events = "read", "read", m.Events[:len(m.Events)-1]
	})
	examine(asIs, true, `warn  events +the App is not subscribed to release`)
	w.hub.EditApp(func(m *fakehub.Manifest) { m.Events = append(m.Events, "release") })
	w.installation.Grant("pull_requests", fakehub.NoAccess)
	examine(asIs, false, `not accepted Pull requests \(read\), so it misses the fixes`)

	catalogs.Push("catalog/bad.yaml", "title: [")
	w.settle()
	w.installation.Grant("issues", fakehub.Read)
	w.hub.EditApp(func(m *fakehub.Manifest) { delete(m.Permissions, "checks"); m.Events = m.Events[1:] })
	w.hub.Attempt(t.Context(), fakehub.Sign("other", "ping", []byte("{}")), "")
	examine(asIs, false, `catalog/bad.yaml:1.*warn  deliveries .*got 401.*lacks Checks \(write\).*not subscribed to \[issues\].*not accepted Issues \(write\)`)
	w.count(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, true) RETURNING 1`)
	w.stop()
	examine(asIs, false, `FAIL  migrations +the database has schema 99.*cannot be reached from here`)
}
