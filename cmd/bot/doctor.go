package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/dejaplan/dejaplan/internal/setup/doctor"
	"github.com/dejaplan/dejaplan/internal/store"
)

type doctorCommand struct {
	serviceSettings `embed:""`
}

func (cmd doctorCommand) Run(ctx context.Context, c console) error {
	var report doctor.Report
	s, errStored := cmd.withStored()
	config, err := s.config()
	err = errors.Join(errStored, err)
	if errStored == nil && !s.hasApp() {
		report.Fail("settings", "no App is set or stored", `give this command the same settings as "bot serve", or run that and open the link that it prints`)
	} else if err != nil {
		report.Fail("settings", err.Error(), "correct each; docs/running.md describes them")
	}

	var found store.Inspection
	if err := s.withURL(ctx, func(url string) error {
		found = report.Database(ctx, url)
		return nil
	}); err != nil {
		report.Fail("database", err.Error(), `give this command the same settings as "bot serve"; the embedded database is made when that first runs`)
	}
	if config.App != nil && err == nil {
		report.App(ctx, config)
	}
	own, err := loadCatalog(s.CatalogDir)
	report.Catalog(own, err, s.CatalogRepo, found)

	if err := c.print(report.String()); err != nil || report.Healthy() {
		return err
	}
	return errors.New("some checks failed")
}

// A healthCommand is for an image that has no other HTTP client.
type healthCommand struct {
	listenFlag `embed:""`
}

func (cmd healthCommand) Run(ctx context.Context) error {
	host, port, err := net.SplitHostPort(cmd.ListenAddr)
	if err != nil {
		return usageError{fmt.Errorf("LISTEN_ADDR: %w", err)}
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/healthz", nil)
	if err != nil {
		return err
	}
	resp, err := (&http.Client{Timeout: 3 * time.Second}).Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", req.URL, resp.Status)
	}
	return nil
}
