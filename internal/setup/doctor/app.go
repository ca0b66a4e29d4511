package doctor

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/dashboard"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/service"
	"github.com/dejaplan/dejaplan/internal/setup"
)

const settingsPage = "on the App's settings page"

// App checks the key and, if GitHub takes that, all that is registered there.
func (r *Report) App(ctx context.Context, config service.Config) {
	app, err := config.App.Self.Registration(ctx)
	switch {
	case github.Refused(err, http.StatusUnauthorized), github.Missing(err):
		r.Fail("key", fmt.Sprintf("GitHub does not take it for App %d: %v", config.App.ID, err),
			"check GITHUB_APP_ID, GITHUB_API_URL and this machine's clock, or generate a new private key "+settingsPage)
		return
	case err != nil:
		r.Fail("key", err.Error(), "check GITHUB_API_URL, and that this machine may reach it")
		return
	}
	r.ok("key", "GitHub takes it for %s", app.Name)
	r.webhook(ctx, config)
	r.permissions(ctx, config, app)
	r.signIn(config.Dashboard, app)
}

func lacking(granted github.Permissions, drafting bool) string {
	var missing []string
	for _, need := range setup.Needs(drafting) {
		if !granted.Allows(need.Name, need.Level) {
			missing = append(missing, need.Title+" ("+need.Level+")")
		}
	}
	text := strings.Join(missing, ", ")
	if !granted.Allows("contents", "read") || !granted.Allows("pull_requests", "read") {
		text += ", so it misses the fixes that pull requests and releases tell of"
	}
	return text
}

func (r *Report) permissions(ctx context.Context, config service.Config, app github.Registration) {
	const mend = "change that under Permissions & events " + settingsPage + ", and accept the change on each installation"
	unsubscribed := slices.DeleteFunc(setup.Events(), func(e github.EventName) bool { return slices.Contains(app.Events, e) })
	missing := lacking(app.Permissions, false)
	toDraft := lacking(app.Permissions, true)
	switch {
	case missing != "":
		r.Fail("permissions", "the App lacks "+missing, mend)
	case toDraft != "" && config.CatalogRepo != "":
		r.warn("permissions", "to draft catalog pull requests, the App would need "+toDraft, "if you want that, "+mend)
	default:
		r.ok("permissions", "the App has all that it needs")
	}
	if slices.Equal(unsubscribed, []github.EventName{github.ReleaseEvent}) {
		r.warn("events", "the App is not subscribed to release, so only the next sweep finds a new one", "subscribe under Permissions & events "+settingsPage)
	} else if len(unsubscribed) > 0 {
		r.Fail("events", fmt.Sprint("the App is not subscribed to ", unsubscribed), mend)
	}

	r.installations(ctx, config, app, toDraft == "")
}

func (r *Report) installations(ctx context.Context, config service.Config, app github.Registration, drafting bool) {
	installations, err := config.App.Self.Installations(ctx)
	isServed := func(in github.Installation) bool { return config.Owners.Allow(in.Account.Login) }
	switch {
	case err != nil:
		r.Fail("installed", err.Error(), "try again")
	case len(installations) == 0:
		r.Fail("installed", "the App is not installed anywhere", "install it at "+app.InstallURL())
	case !slices.ContainsFunc(installations, isServed):
		r.Fail("installed", "the App is installed on no account in ALLOWED_OWNERS, so it does nothing", "add yours to ALLOWED_OWNERS, or install it at "+app.InstallURL())
	}
	for _, in := range installations {
		missing := lacking(in.Permissions, drafting)
		switch {
		case !isServed(in) && in.Account.Login == app.Owner.Login:
			r.warn("installed", "the App's own account, "+app.Owner.Login+", is not in ALLOWED_OWNERS and is ignored", "add it to ALLOWED_OWNERS")
		case !isServed(in):
			r.ok("installed", "on %s, which is not in ALLOWED_OWNERS and is ignored", in.Account.Login)
		case in.SuspendedAt != nil:
			r.warn("installed", "it is suspended on "+in.Account.Login, "unsuspend it at "+in.URL)
		case missing != "":
			r.Fail("installed", in.Account.Login+" has not accepted "+missing, "accept the App's permissions at "+in.URL)
		default:
			r.ok("installed", "on %s", in.Account.Login)
		}
	}
}

func (r *Report) signIn(config dashboard.Config, app github.Registration) {
	callback := cmp.Or(config.PublicURL, "PUBLIC_URL") + dashboard.CallbackPath
	switch {
	case config.ClientID == "":
		r.warn("dashboard", "it is closed", "set GITHUB_CLIENT_ID and GITHUB_CLIENT_SECRET, and add the callback URL "+callback+" "+settingsPage)
	case app.ClientID != "" && app.ClientID != config.ClientID:
		r.Fail("dashboard", "GITHUB_CLIENT_ID is not this App's", "set it to "+app.ClientID)
	default:
		r.ok("dashboard", "GITHUB_CLIENT_ID is set; only a sign-in can check GITHUB_CLIENT_SECRET, and that the App's callback URL is %s", callback)
	}
}
