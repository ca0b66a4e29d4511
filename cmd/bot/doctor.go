package main

import (
	"context"
	"errors"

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
		report.Fail("settings", "no App is set or stored", `give this command the same settings as the service, or run "bot serve" and open the link that it prints`)
	} else if err != nil {
		report.Fail("settings", err.Error(), "correct each; docs/running.md describes them")
	}

	var found store.Inspection
	if err := s.withURL(ctx, func(url string) error {
		found = report.Database(ctx, url)
		return nil
	}); err != nil {
		report.Fail("database", err.Error(), `give this command the same settings as the service; the embedded database is made by the first "bot serve"`)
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
