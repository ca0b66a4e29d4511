// Package dashboard serves the maintainers' pages and the JSON API.
//
// Both show the answers of package view: a loader turns a request into one,
// and is then routed as a page, as an endpoint or as both. Pages are rendered on
// the server and work without their script.
package dashboard

import (
	"context"
	"html/template"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/dashboard/access"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Config is what an operator sets. Without a ClientID the dashboard is closed.
type Config struct {
	ClientID, ClientSecret string
	// PublicURL is the dashboard's own address, if it is known, and GitHubURL that of
	// GitHub's pages. Neither ends in a slash.
	PublicURL, GitHubURL string
	// RightsTTL is the longest that lost rights go unnoticed.
	RightsTTL time.Duration
	// Notice, if any, is Markdown that is shown at the top of every page.
	Notice string
}

// CallbackPath is where GitHub sends a browser back to after a sign-in.
const CallbackPath = "/auth/callback"

// A CatalogSource returns the catalog in force.
type CatalogSource func(context.Context, store.DB) (*catalog.Catalog, error)

// A Dashboard is the pages and the API.
type Dashboard struct {
	config  Config
	db      store.DB
	app     *github.App
	gate    *access.Gate
	catalog CatalogSource
	log     *slog.Logger
	pages   *template.Template
	// backtests lets one run at a time, since each takes a core for seconds.
	backtests chan struct{}
}

// New returns a dashboard.
func New(config Config, db store.DB, app *github.App, inForce CatalogSource, log *slog.Logger) (*Dashboard, error) {
	signIn := access.Config{ClientID: config.ClientID, ClientSecret: config.ClientSecret, GitHubURL: config.GitHubURL, RightsTTL: config.RightsTTL}
	if config.PublicURL != "" {
		signIn.CallbackURL = config.PublicURL + CallbackPath
	}
	gate, err := access.New(signIn, db, app)
	if err != nil {
		return nil, err
	}
	d := &Dashboard{config: config, db: db, app: app, gate: gate, catalog: inForce, log: log, backtests: make(chan struct{}, 1)}
	d.pages, err = parseTemplates(links{config.GitHubURL})
	return d, err
}

// Register adds the dashboard's routes, and takes those that nothing else has.
func (d *Dashboard) Register(engine *gin.Engine) {
	engine.NoRoute(d.guard, d.notFound)
	public := engine.Group("", d.guard)
	public.GET("/static/:name", ServeStatic)
	public.GET("/openapi.json", d.serveOpenAPI)
	public.GET("/signin", d.open, d.signInPage)
	public.GET("/auth/start", d.open, d.beginSignIn)
	public.GET(CallbackPath, d.open, d.finishSignIn)
	public.POST("/auth/end", d.open, d.signOut)

	const issuePath = "/issues/:owner/:repo/:number"
	show := func(path string, handle handler) { public.GET(path, d.byCookie(handle)) }
	accept := func(path string, itsPage, handle handler) { public.POST(path, d.byCookie(form(itsPage, handle))) }
	issuePage, waitingPage, tryPage, statusPage := page(d, "issue", issue), page(d, "waiting", waiting), page(d, "try", blankTrial), page(d, "status", status)
	show("/", page(d, "overview", overview))
	const cardPath = "/review/:owner/:repo/:number/:id"
	cardPage := page(d, "card", card)
	show("/review", page(d, "review", reviewWithCard))
	show(cardPath, cardPage)
	accept(cardPath, cardPage, reply)
	show("/issues", page(d, "issues", searchIssues))
	show("/issues.csv", exportCSV)
	show("/issues.json", exportJSON)
	show(issuePath, issuePage)
	accept(issuePath, issuePage, d.thenBack(changeIssue))
	show("/waiting", waitingPage)
	accept("/waiting", waitingPage, d.thenBack(apply))
	show("/bugs", page(d, "bugs", bugs))
	show("/bugs/*id", page(d, "bug", bug))
	public.GET("/clusters", toBugs(view.NotInCatalog))
	public.GET("/signatures", toBugs(view.InCatalog))
	public.GET("/signatures/*id", toBugs(view.InCatalog))
	show("/try", tryPage)
	accept("/try", tryPage, page(d, "try", d.formTrial))
	show("/status", statusPage)
	accept("/status/jobs/:id/retry", at("/status", statusPage), d.thenBack(retry))

	api := public.Group(apiPrefix)
	api.GET("/openapi.json", d.byToken(func(r *request) error { d.serveOpenAPI(r.Context); return nil }))
	api.GET("/overview", endpoint(d, overview))
	api.GET("/review", endpoint(d, reviewList))
	api.GET("/issues", endpoint(d, searchIssues))
	api.GET("/issues.csv", d.byToken(exportCSV))
	api.GET("/issues.json", d.byToken(exportJSON))
	api.GET(issuePath, endpoint(d, issue))
	api.GET("/waiting", endpoint(d, waiting))
	api.GET("/bugs", endpoint(d, bugs))
	api.GET("/bugs/*id", endpoint(d, bug))
	api.GET("/clusters", endpoint(d, clusters))
	api.GET("/signatures", endpoint(d, signatures))
	api.GET("/signatures/:id", endpoint(d, signature))
	api.POST("/try", endpoint(d, d.jsonTrial))
	api.GET("/status", endpoint(d, status))
}

// toBugs redirects an address from when the list of bugs was two: it leads to the bug
// that it names, or else to its part of the list.
func toBugs(part view.CatalogFilter) gin.HandlerFunc {
	return func(c *gin.Context) {
		address, params := url.URL{Path: "/bugs"}, c.Request.URL.Query()
		if id, _, _ := strings.Cut(strings.TrimPrefix(c.Param("id"), "/"), "/"); id != "" {
			address.Path += "/" + id
		} else {
			params.Set("catalog", string(part))
		}
		address.RawQuery = params.Encode()
		c.Redirect(http.StatusMovedPermanently, address.String())
	}
}

const apiPrefix = "/api/v1"

func isAPI(c *gin.Context) bool { return strings.HasPrefix(c.Request.URL.Path+"/", apiPrefix+"/") }

const (
	// The policy allows nothing inline, so text that escaped its quoting still could not run.
	contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
	timeLimit     = 35 * time.Second
)

// guard sets the headers and the time limit of every request.
func (d *Dashboard) guard(c *gin.Context) {
	c.Header("Content-Security-Policy", contentPolicy)
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("Referrer-Policy", "same-origin")
	c.Header("Cache-Control", "no-store")
	ctx, cancel := context.WithTimeout(c.Request.Context(), timeLimit)
	defer cancel()
	c.Request = c.Request.WithContext(ctx)
	c.Next()
}

func (d *Dashboard) notFound(c *gin.Context) {
	missing := func(*request) error { return errNoRoute }
	if isAPI(c) {
		d.byToken(missing)(c)
	} else {
		d.fail(&request{Context: c}, errNoRoute)
	}
}

// A loader returns the answer to a request.
type loader[T any] func(*request) (T, error)

// A list is an answer that comes in pages.
type list interface{ Overshoot() (last int, past bool) }

func page[T any](d *Dashboard, name string, load loader[T]) handler {
	return func(r *request) error {
		// The outcome is read first, so that it never says more than the rest of the page shows.
		outcome, err := d.outcomeFor(r)
		if err != nil {
			return err
		}
		data, err := load(r)
		if f := describe(err); f.Fault != nil {
			return render(d, r, name, data, &f) // The page shows it beside the query.
		} else if err != nil {
			return err
		}
		// A list gets shorter, as when all of Waiting's last page has been applied.
		if l, paged := any(data).(list); paged && r.Request.Method == http.MethodGet {
			if last, past := l.Overshoot(); past {
				r.Redirect(http.StatusSeeOther, frame{url: r.Request.URL}.With("page", strconv.Itoa(last)))
				return nil
			}
		}
		r.outcome = outcome
		d.spendNote(r)
		return render(d, r, name, data, nil)
	}
}

func endpoint[T any](d *Dashboard, load loader[T]) gin.HandlerFunc {
	return d.byToken(func(r *request) error {
		data, err := load(r)
		if err == nil {
			r.JSON(http.StatusOK, data)
		}
		return err
	})
}
