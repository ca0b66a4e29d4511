package setup

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"html/template"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/dejaplan/dejaplan/internal/dashboard"
	"github.com/dejaplan/dejaplan/internal/github"
)

//go:embed pages.html
var pagesHTML string

// A page is what the templates are given. Each uses a part.
type page struct {
	choices

	Config   Config
	Token    string
	Problems []string
	Needs    []Need
	// Action is where Manifest is posted.
	Action, Manifest string
	App              github.Registration
}

const donePath = "/setup/done"

func (s *Setup) routes() http.Handler {
	router := gin.New()
	router.SetHTMLTemplate(template.Must(template.New("").Funcs(dashboard.Style()).Parse(pagesHTML)))
	router.Use(func(c *gin.Context) {
		c.Header("Content-Security-Policy", "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'")
		c.Header("Referrer-Policy", "strict-origin") // The address has the token in it.
		c.Header("Cache-Control", "no-store")
	})
	router.GET("/static/:name", dashboard.ServeStatic)
	router.GET("/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	router.GET("/setup", s.guard, s.ask)
	router.POST("/setup", s.guard, s.confirm)
	router.GET(donePath, s.conclude)
	router.NoRoute(func(c *gin.Context) {
		c.String(http.StatusServiceUnavailable, "Dejaplan is not set up yet. Its output has the link to the setup page.\n")
	})
	return router
}

func (s *Setup) guard(c *gin.Context) {
	if !s.admits(c.Query("token")) {
		c.HTML(http.StatusForbidden, "failure", page{Problems: []string{"this page opens only with the link in the service's latest output, and only until the App is registered"}})
		c.Abort()
	}
}

func (s *Setup) ask(c *gin.Context) {
	c.HTML(http.StatusOK, "ask", page{choices: choices{PublicURL: s.config.PublicURL, GitHubURL: s.config.GitHubURL}, Config: s.config, Token: s.token})
}

func (s *Setup) confirm(c *gin.Context) {
	p := page{Config: s.config, Token: s.token}
	err := c.ShouldBind(&p.choices)
	p.PublicURL = cmp.Or(s.config.PublicURL, p.PublicURL)
	p.GitHubURL = cmp.Or(s.config.GitHubURL, p.GitHubURL)
	// The browser comes back the way it came, which need not be the public one.
	here := cmp.Or(strings.TrimPrefix(c.GetHeader("Origin"), "null"), "http://"+c.Request.Host)
	if err := errors.Join(err, p.check()); err != nil {
		p.Problems = strings.Split(err.Error(), "\n")
		c.HTML(http.StatusUnprocessableEntity, "ask", p)
		return
	}
	manifest, _ := json.Marshal(p.manifest(here + donePath)) // It has only strings and a boolean.
	p.Manifest = string(manifest)
	p.Needs = Needs(p.Drafting)
	p.Action = p.registerURL(s.begin(p.choices))
	c.HTML(http.StatusOK, "confirm", p)
}

func (s *Setup) conclude(c *gin.Context) {
	// The code works once, so a browser that gives up must not cut the exchange short.
	app, chosen, err := s.finish(context.WithoutCancel(c.Request.Context()), c.Query("state"), c.Query("code"))
	switch {
	case errors.Is(err, errUnknownState):
		c.HTML(http.StatusForbidden, "failure", page{Problems: []string{err.Error()}})
	case err != nil:
		c.HTML(http.StatusBadGateway, "failure", page{Problems: []string{err.Error()}})
	default:
		c.HTML(http.StatusOK, "done", page{choices: chosen, Config: s.config, App: app})
	}
}
