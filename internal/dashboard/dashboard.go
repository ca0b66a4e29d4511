// Package dashboard serves the maintainers' pages and the JSON API.
//
// Both show the answers of package view: a loader turns a request into one,
// and is then routed as a page, as an endpoint or as both. Pages are rendered on
// the server and work without their script.
package dashboard

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/dashboard/access"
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
	// Notice, if any, is shown at the top of every page.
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
	gate    *access.Gate
	catalog CatalogSource
	log     *slog.Logger
	pages   templates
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
	d := &Dashboard{config: config, db: db, gate: gate, catalog: inForce, log: log, backtests: make(chan struct{}, 1)}
	d.pages, err = findTemplates(links{config.GitHubURL})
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
	public.GET("/", page(d, "overview", overview))
	public.GET("/issues", page(d, "issues", search))
	public.GET("/issues.csv", d.byCookie(exportCSV))
	public.GET("/issues.json", d.byCookie(exportJSON))
	public.GET(issuePath, page(d, "issue", issue))
	public.POST(issuePath, d.byCookie(giveCommand))
	public.GET("/waiting", page(d, "waiting", waiting))
	public.POST("/waiting", d.byCookie(apply))
	public.GET("/clusters", page(d, "clusters", clusters))
	public.GET("/signatures", page(d, "signatures", signatures))
	public.GET("/signatures/:id", page(d, "signature", signature))
	public.GET("/try", page(d, "try", blankTrial))
	public.POST("/try", page(d, "try", d.formTrial))
	public.GET("/status", page(d, "status", status))
	public.POST("/status/jobs/:id/retry", d.byCookie(retry))

	api := public.Group(apiPrefix)
	api.GET("/openapi.json", d.byToken(func(r *request) error { d.serveOpenAPI(r.Context); return nil }))
	api.GET("/overview", endpoint(d, overview))
	api.GET("/issues", endpoint(d, search))
	api.GET("/issues.csv", d.byToken(exportCSV))
	api.GET("/issues.json", d.byToken(exportJSON))
	api.GET(issuePath, endpoint(d, issue))
	api.GET("/waiting", endpoint(d, waiting))
	api.GET("/clusters", endpoint(d, clusters))
	api.GET("/signatures", endpoint(d, signatures))
	api.GET("/signatures/:id", endpoint(d, signature))
	api.POST("/try", endpoint(d, d.jsonTrial))
	api.GET("/status", endpoint(d, status))
}

const apiPrefix = "/api/v1"

func isAPI(c *gin.Context) bool { return strings.HasPrefix(c.Request.URL.Path+"/", apiPrefix+"/") }

const (
	// The policy allows nothing inline, so text that escaped its quoting still could not run.
	contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
	maxBody       = 2 << 20
	timeLimit     = 35 * time.Second
)

// guard sets the headers and the limits of every request.
func (d *Dashboard) guard(c *gin.Context) {
	c.Header("Content-Security-Policy", contentPolicy)
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("Referrer-Policy", "same-origin")
	c.Header("Cache-Control", "no-store")
	ctx, cancel := context.WithTimeout(c.Request.Context(), timeLimit)
	defer cancel()
	c.Request = c.Request.WithContext(ctx)
	c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, maxBody)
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

func page[T any](d *Dashboard, name string, load loader[T]) gin.HandlerFunc {
	return d.byCookie(func(r *request) error {
		data, err := load(r)
		if f := describe(err); f.inline {
			return render(d, r, name, data, &f)
		} else if err != nil {
			return err
		}
		return render(d, r, name, data, nil)
	})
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
