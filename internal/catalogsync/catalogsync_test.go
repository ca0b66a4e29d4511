package catalogsync_test

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/catalogsync"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Run(m)) }

const repoName = "hashicorp/terraform-provider-google"

var (
	topic = fmt.Sprintf("title: Retention is respelled\ncanonical: %s#1\nproviders: google\n"+
		"match: {resource: google_pubsub_topic, relation: same_time}\nexamples: {match: %q}\n", repoName, rt.Uncatalogued)
	onOld    = rt.Versions("1.9.5", "google", "5.0.0") + rt.Uncatalogued
	otherBug = rt.Versions("1.9.5", "google", "5.0.0") + rt.Result("google_paint", rt.Changed(".colour", "a", "b"))
)

// A rig is a Syncer for a provider's repository that is also the catalog's. No worker runs.
type rig struct {
	*testing.T
	*catalogsync.Syncer
	db   *store.Store
	repo *fakehub.Repo
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	r := &rig{T: t}
	var err error
	r.db, err = store.Open(t.Context(), pgtest.Migrated(t), 4)
	r.must(err)
	t.Cleanup(r.db.Close)
	hub := hubtest.New(t)
	installation := hub.Install()
	r.repo = installation.AddRepo(repoName)
	_, err = r.db.SaveRepository(t.Context(), installation.ID, github.Repository{ID: r.repo.ID, FullName: repoName}, time.Now())
	r.must(err)
	app, err := github.NewApp(fakehub.AppID, hub.PrivateKey, hub.APIURL)
	r.must(err)
	log := slog.New(slog.DiscardHandler)
	r.Syncer = catalogsync.New(repoName, r.db, app, pace.New(store.Pace{HourlyCap: 100}, log, prometheus.NewRegistry()), log)
	r.must(r.Start(t.Context(), r.catalogOf()))
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// catalogOf returns a catalog that is empty, or has one signature as topic.yaml.
func (r *rig) catalogOf(source ...string) *catalog.Catalog {
	var files []catalog.File
	for _, s := range source {
		files = append(files, catalog.File{Path: "topic.yaml", Source: s})
	}
	c, err := catalog.New(files)
	r.must(err)
	return c
}

func (r *rig) inForce() *catalog.Catalog {
	c, err := r.InForce(r.Context(), r.db.DB)
	r.must(err)
	return c
}

func (r *rig) merge(source string) {
	r.repo.Push("catalog/topic.yaml", source)
	r.must(r.LoadCatalog(r.Context(), jobs.Catalog{}))
}

func (r *rig) repository() store.Repository {
	repo, err := r.db.Repository(r.Context(), r.repo.ID)
	r.must(err)
	return repo
}

func (r *rig) store(number int, body string) store.StoredIssue {
	at := time.Now().Add(time.Duration(number-100) * time.Hour)
	_, err := r.db.SaveIssue(r.Context(), r.repo.ID, store.Arrival{}, github.Issue{Number: number, Body: body, CreatedAt: at, UpdatedAt: at})
	r.must(err)
	issue, err := r.db.IssueIn(r.Context(), r.repository(), number)
	r.must(err)
	return issue
}

// decide stores an issue with a maintainer's commands, and its decision.
func (r *rig) decide(number int, body string, commands ...string) *classify.Decision {
	issue := r.store(number, body)
	snapshot := issue.Snapshot
	for _, text := range commands {
		snapshot.Commands = snapshot.Commands.With(policy.GivenCommand{Command: command.Parse(text, repoName)[0], Speaker: policy.Speaker{By: "maintainer", Maintainer: true}})
	}
	d, err := triage.Decider{Catalog: r.inForce(), Tracker: r.db.Tracker(r.repo.ID)}.Preview(r.Context(), snapshot)
	r.must(err)
	_, err = r.db.SaveOutcome(r.Context(), issue, triage.Outcome{Decided: d})
	r.must(err)
	return d.Decision
}

func (r *rig) expectEffects(after *catalog.Catalog, want string) {
	r.Helper()
	test := check.Backtest{Before: r.inForce(), After: after}
	complete, err := catalogsync.Backtest(r.Context(), r.db.DB, []store.Repository{r.repository()}, &test)
	r.must(err)
	var got []string
	for _, kind := range check.Kinds() {
		for _, e := range test.Effects[kind] {
			got = append(got, fmt.Sprintf("#%d %s: %s to %s", e.Number, kind, e.Before.Verdict, e.After.Verdict))
		}
	}
	if !complete || strings.Join(got, ", ") != want {
		r.Errorf("got %q (complete: %v), want %q", got, complete, want)
	}
}

func TestABrokenMergeLeavesTheLastGoodCatalogInForce(t *testing.T) {
	r := newRig(t)
	r.merge(topic)
	good := r.inForce()
	r.merge("title: [")
	state, err := r.db.CatalogState(t.Context())
	if err != nil || good.Signature("topic") == nil || r.inForce().Revision() != good.Revision() || !strings.Contains(state.Problem, "catalog/topic.yaml") {
		t.Errorf("got %+v, %v", state, err)
	}
}

func TestANewCatalogQueuesWhatItMayChange(t *testing.T) {
	r := newRig(t)
	r.store(1, "The main thread, which shows no error.")
	r.store(2, "A question.")
	r.store(3, onOld)
	r.decide(4, "A question that has a decision.")
	r.merge(topic)
	r.must(r.Rejudge(t.Context(), jobs.Rejudge{Revision: r.inForce().Revision()}))
	queued, err := pg.All(t.Context(), r.db.Pool, pgx.RowTo[int], `SELECT (args ->> 'number')::integer FROM river_job WHERE kind = 'reconcile' ORDER BY 1`)
	if err != nil || fmt.Sprint(queued) != "[1 3 4]" {
		t.Errorf("got %v, %v", queued, err)
	}
}

func TestOwnSignaturesApplyToTheirRepositoryAlone(t *testing.T) {
	r := newRig(t)
	r.repo.Push(".github/dejaplan/topic.yaml", topic)
	r.must(r.LoadOwn(t.Context(), jobs.OwnSignatures{RepositoryID: r.repo.ID}))
	if r.repository().Catalog(r.inForce()).Signature("topic") == nil || r.inForce().Signature("topic") != nil {
		t.Errorf("the repository has %+v", r.repository().Own)
	}
	// They hide a shared signature with the same id, so a change to that has no effect here.
	r.decide(1, onOld)
	r.expectEffects(r.catalogOf(topic+"fixed_in: {provider: 6.0.0}"), "")
}

func TestTheBacktestFollowsLinksAndCommands(t *testing.T) {
	r := newRig(t)
	r.decide(1, onOld)
	r.decide(2, otherBug, "/dejaplan duplicate #1")
	r.decide(3, onOld, "/dejaplan wrong")
	r.decide(4, otherBug, "/dejaplan wrong")
	r.expectEffects(r.catalogOf(topic+"fixed_in: {provider: 6.0.0}"), "#3 contradicts: new to fixed, #1 gains: new to fixed, #2 changes_verdict: new to fixed")

	// A maintainer's fix outranks the one that a change gives.
	r.merge(topic)
	r.decide(1, onOld, "/dejaplan fixed 7.0.0")
	r.expectEffects(r.catalogOf(topic+"fixed_in: {provider: 4.0.0}"), "")
}

func TestNoDraftIsProposedForABugThatTheCatalogHas(t *testing.T) {
	r := newRig(t)
	r.merge(topic)
	r.decide(1, onOld)
	r.must(r.CanPropose(t.Context(), r.db.DB, r.repository(), r.decide(2, otherBug), "maintainer"))
	err := r.CanPropose(t.Context(), r.db.DB, r.repository(), r.decide(2, otherBug, "/dejaplan duplicate #1"), "maintainer")
	if mistake, _ := errors.AsType[command.Mistake](err); !strings.Contains(string(mistake), "already has this bug, as `topic`") {
		t.Errorf("got %v", err)
	}
}
