package main

import (
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/goccy/go-yaml"

	"github.com/dejaplan/dejaplan/internal/dashboard"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/needs"
	"github.com/dejaplan/dejaplan/internal/store"
)

func TestMetricsToken(t *testing.T) {
	t.Parallel()
	bot := serve(t, hubtest.New(t), "DATABASE_URL="+pgtest.Migrated(t), "METRICS_TOKEN=open-sesame")
	for credentials, want := range map[string]int{
		"":                   http.StatusUnauthorized,
		"Bearer open":        http.StatusUnauthorized,
		"open-sesame":        http.StatusUnauthorized,
		"Bearer open-sesame": http.StatusOK,
		"bearer open-sesame": http.StatusOK,
	} {
		req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, strings.Replace(bot.address, "/webhook", "/metrics", 1), nil)
		must(t, err)
		req.Header.Set("Authorization", credentials)
		if status, body := exchange(t, req); status != want || strings.Contains(body, "dejaplan_") != (want == http.StatusOK) {
			t.Errorf("with %q: got %d, want %d", credentials, status, want)
		}
	}
}

func TestIngressPassesEveryRouteButMetrics(t *testing.T) {
	t.Parallel()
	needs.Program(t, "helm")
	type rule struct {
		Path string
		Type string `yaml:"pathType"`
	}
	var ingress struct {
		Spec struct {
			Rules []struct{ HTTP struct{ Paths []rule } }
		}
	}
	must(t, yaml.Unmarshal([]byte(output(t, nil, "helm", "template", checkout+"deploy/helm/dejaplan", "--show-only", "templates/ingress.yaml",
		"--set", "image.repository=example.com/bot,image.tag=v1,ingress.host=bot.example.com")), &ingress))
	passes := func(route string) bool {
		return slices.ContainsFunc(ingress.Spec.Rules[0].HTTP.Paths, func(r rule) bool {
			return route == r.Path || r.Type == "Prefix" && strings.HasPrefix(route, strings.TrimSuffix(r.Path, "/")+"/")
		})
	}
	if passes("/metrics") {
		t.Error("the ingress passes /metrics")
	}

	pages, err := dashboard.New(dashboard.Config{}, store.DB{}, nil, nil, slog.Default())
	must(t, err)
	router := gin.New()
	pages.Register(router)
	for _, route := range append(router.Routes(), gin.RouteInfo{Path: "/webhook"}, gin.RouteInfo{Path: "/healthz"}, gin.RouteInfo{Path: "/readyz"}) {
		if !passes(route.Path) {
			t.Errorf("the ingress does not pass %s; add it to templates/ingress.yaml", route.Path)
		}
	}
}
