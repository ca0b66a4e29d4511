package service

import (
	"context"
	"crypto/subtle"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/dejaplan/dejaplan/internal/dashboard"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/setup"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Gin's mode is global, and by default it prints to standard output.
func init() { gin.SetMode(gin.ReleaseMode) }

// routes returns all that the service answers. A new public route also needs a line in the chart's ingress.
func routes(receive, ready, metrics gin.HandlerFunc, pages *dashboard.Dashboard, app *github.App) http.Handler {
	router := gin.New()
	router.HandleMethodNotAllowed = true
	router.POST("/webhook", receive)
	router.GET("/metrics", metrics)
	router.GET("/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	router.GET("/readyz", ready)
	setup.AddRegistered(router, app)
	pages.Register(router)
	return router
}

// ready answers whether a delivery would be accepted.
func (s *Service) ready(inbox *store.Inbox) gin.HandlerFunc {
	return func(c *gin.Context) {
		ctx, cancel := context.WithTimeout(c.Request.Context(), 2*time.Second)
		defer cancel()
		if s.Store.Pool.Ping(ctx) != nil {
			c.String(http.StatusServiceUnavailable, "the database is unreachable\n")
		} else if err := inbox.Ready(ctx); err != nil {
			c.String(http.StatusServiceUnavailable, "%s\n", err)
		} else {
			c.String(http.StatusOK, "ok\n")
		}
	}
}

// serveMetrics gives the metrics to whoever has the token or, if that is empty, to anyone.
func serveMetrics(metrics prometheus.Gatherer, token string) gin.HandlerFunc {
	serve := gin.WrapH(promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
	if token == "" {
		return serve
	}
	return func(c *gin.Context) {
		scheme, given, _ := strings.Cut(c.GetHeader("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
			c.Header("WWW-Authenticate", "Bearer")
			c.String(http.StatusUnauthorized, "send METRICS_TOKEN as a bearer token\n")
			return
		}
		serve(c)
	}
}
