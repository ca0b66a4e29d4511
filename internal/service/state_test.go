package service

import (
	"log/slog"
	"os"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/ingest"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
	"github.com/dejaplan/dejaplan/internal/triage/statetest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Run(m)) }

func TestStateInPostgreSQL(t *testing.T) {
	ctx, log := t.Context(), slog.New(slog.DiscardHandler)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := store.Open(ctx, pgtest.Migrated(t), 4)
	must(err)
	t.Cleanup(db.Close)
	must(db.PublishCatalog(ctx, &catalog.Catalog{}))

	const name = "hashicorp/terraform-provider-google"
	hub := hubtest.New(t)
	installation := hub.Install()
	repo := installation.AddRepo(name)
	_, err = db.SaveRepository(ctx, installation.ID, github.Repository{ID: repo.ID, FullName: name}, time.Now())
	must(err)
	app, err := github.NewApp(fakehub.AppID, hub.PrivateKey, hub.APIURL)
	must(err)
	pacer := pace.New(store.Pace{HourlyCap: 100}, log, prometheus.NewRegistry())
	r := &runner{store: db, app: app, pacer: pacer, ingester: ingest.New(ingest.Config{}, db, app, nil, pacer, log)}

	statetest.Run(t, func(body string) triage.State {
		ref := github.IssueRef{RepositoryID: repo.ID, Number: repo.Open("reporter", "It fails", body).Number}
		issue, err := app.Installation(installation.ID).Issue(ctx, github.IssueName{Repo: name, Number: ref.Number})
		must(err)
		_, err = db.SaveIssue(ctx, repo.ID, store.Arrival{Filed: true}, issue)
		must(err)
		locked, err := db.LockIssue(ctx, ref)
		must(err)
		t.Cleanup(func() { locked.Release(ctx) })
		return r.stateOf(locked, jobs.Reconcile{IssueRef: ref}, jobs.LiveQueue)
	})
}
