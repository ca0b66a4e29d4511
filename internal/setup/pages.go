package setup

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/render"

	"github.com/dejaplan/dejaplan/internal/dashboard"
	"github.com/dejaplan/dejaplan/internal/github"
)

//go:embed pages.html
var pagesHTML string

var pages = template.Must(template.New("").Funcs(dashboard.Style()).Parse(pagesHTML))

func show[T any](c *gin.Context, status int, name string, page T) {
	c.Header("Content-Security-Policy", "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'")
	c.Header("Referrer-Policy", "strict-origin") // The address has the token in it.
	c.Header("Cache-Control", "no-store")
	c.Render(status, render.HTML{Template: pages, Name: name, Data: page})
}

// The three steps.
const (
	formPath    = "/setup"
	confirmPath = "/setup/confirm"
	donePath    = "/setup/done"
)

func (s *Setup) withToken(path string) string { return path + "?token=" + s.token }

func (s *Setup) routes() http.Handler {
	router := gin.New()
	router.GET("/static/:name", dashboard.ServeStatic)
	router.GET("/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	router.GET(formPath, s.guard, s.ask)
	router.POST(formPath, s.guard, s.receive)
	router.GET(confirmPath, s.guard, s.confirm)
	router.GET(donePath, s.conclude)
	router.NoRoute(func(c *gin.Context) {
		c.String(http.StatusServiceUnavailable, "Dejaplan is not set up yet. Open the link that \"bot serve\" has printed.\n")
	})
	return router
}

// A failurePage says what went wrong, and has the way on if there is one.
type failurePage struct{ Title, Problem, Button, Link string }

// guard lets only the operator see the first two steps, and only until GitHub has made the App.
func (s *Setup) guard(c *gin.Context) {
	if !s.admits(c.Query("token")) {
		show(c, http.StatusForbidden, "failure", failurePage{Title: "That link does not work", Problem: `open the link that "bot serve" printed when it last started`})
		c.Abort()
	} else if _, registered := s.progress(); registered != nil {
		c.Redirect(http.StatusSeeOther, donePath+"?state="+registered.state)
		c.Abort()
	}
}

// A field is one of the form's, as the page shows it.
type field struct {
	Name, Value, Mistake string
	// Setting is the variable that has given its value, if it cannot be changed here.
	Setting string
	Focus   bool
}

type formPage struct {
	Action   string
	Fields   map[string]field
	Drafting bool
}

func (s *Setup) ask(c *gin.Context) {
	typed := choices{PublicURL: s.config.PublicURL, GitHubURL: s.config.GitHubURL}
	var mistakes map[string]error
	if sent, _ := s.progress(); sent != nil {
		typed = sent.choices
		_, mistakes = typed.tidy(s.config)
	}
	fields := []field{
		{Name: "name", Value: typed.Name},
		{Name: "public_url", Value: typed.PublicURL, Setting: ifSet("PUBLIC_URL", s.config.PublicURL)},
		{Name: "organisation", Value: typed.Organisation},
		{Name: "owners", Value: typed.Owners},
		{Name: "github_url", Value: typed.GitHubURL, Setting: ifSet("GITHUB_URL", s.config.GitHubURL)},
	}
	first := slices.IndexFunc(fields, func(f field) bool { return mistakes[f.Name] != nil })
	page := formPage{Action: s.withToken(formPath), Fields: map[string]field{}, Drafting: typed.Drafting}
	for i, f := range fields {
		if mistake := mistakes[f.Name]; mistake != nil {
			f.Mistake = mistake.Error()
		}
		f.Focus = i == first
		page.Fields[f.Name] = f
	}
	show(c, http.StatusOK, "ask", page)
}

func ifSet(name, value string) string {
	if value == "" {
		return ""
	}
	return name
}

func (s *Setup) receive(c *gin.Context) {
	form := submission{origin: cmp.Or(strings.TrimPrefix(c.GetHeader("Origin"), "null"), "http://"+c.Request.Host)}
	if err := c.ShouldBind(&form.choices); err != nil {
		show(c, http.StatusBadRequest, "failure", failurePage{"The form cannot be read", err.Error(), "Back to the form", s.withToken(formPath)})
		return
	}
	form.PublicURL = cmp.Or(s.config.PublicURL, form.PublicURL)
	form.GitHubURL = cmp.Or(s.config.GitHubURL, form.GitHubURL)
	s.keep(form)
	c.Redirect(http.StatusSeeOther, s.withToken(confirmPath))
}

type confirmPage struct {
	choices

	Needs []Need
	// Action is where Manifest is posted, and Back leads to the form.
	Action, Manifest, Back string
}

// confirm shows the second step, or sends the browser back to a form that has a mistake.
func (s *Setup) confirm(c *gin.Context) {
	sent, _ := s.progress()
	sent = cmp.Or(sent, &submission{})
	chosen, mistakes := sent.tidy(s.config)
	if len(mistakes) > 0 {
		c.Redirect(http.StatusSeeOther, s.withToken(formPath))
		return
	}
	chosen.Owners = chosen.allowedOwners(chosen.Organisation)
	manifest, _ := json.Marshal(chosen.manifest(sent.origin + donePath)) // It has only strings and a boolean.
	show(c, http.StatusOK, "confirm", confirmPage{
		choices: chosen, Needs: Needs(chosen.Drafting), Action: chosen.registerURL(s.begin(chosen)), Manifest: string(manifest), Back: s.withToken(formPath),
	})
}

type donePage struct {
	App github.Listing
	// Dir is set only for the operator.
	Dir string
}

func (s *Setup) conclude(c *gin.Context) {
	// The code works once, so a browser that gives up must not cut the exchange short.
	app, err := s.finish(context.WithoutCancel(c.Request.Context()), c.Query("state"), c.Query("code"))
	const title = "The setup is not finished"
	switch {
	case errors.Is(err, errUnknownState):
		show(c, http.StatusForbidden, "failure", failurePage{Title: title, Problem: err.Error()})
	case errors.Is(err, errCodeSpent):
		show(c, http.StatusBadGateway, "failure", failurePage{title, err.Error(), "Back to the form", s.withToken(formPath)})
	case err != nil:
		show(c, http.StatusBadGateway, "failure", failurePage{title, err.Error(), "Try again", c.Request.URL.RequestURI()})
	default:
		show(c, http.StatusOK, "done", donePage{app, s.config.Dir})
	}
}

// AddRegistered has the setup's addresses show its last step, for a service that has an App.
func AddRegistered(router *gin.Engine, app *github.App) {
	registered := func(c *gin.Context) {
		listing, err := app.Listing(c.Request.Context())
		if err != nil {
			const problem = `GitHub did not say where it can be installed. If that lasts, run "bot doctor"`
			show(c, http.StatusBadGateway, "failure", failurePage{"The App is registered", problem, "Try again", formPath})
			return
		}
		show(c, http.StatusOK, "done", donePage{App: listing})
	}
	for _, path := range []string{formPath, confirmPath, donePath} {
		router.GET(path, registered)
	}
	router.POST(formPath, func(c *gin.Context) { c.Redirect(http.StatusSeeOther, formPath) })
}
