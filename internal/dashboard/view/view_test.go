package view_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/dashboard/view"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/release"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Run(m)) }

// The repositories, by their ids.
const (
	google int64 = iota + 1
	beta
	secret
	catalogs
)

var repoNames = map[int64]string{
	google: "acme/terraform-provider-google", beta: "acme/terraform-provider-google-beta",
	secret: "secret/terraform-provider-google", catalogs: "acme/catalog",
}

// A tracker is a database of decided issues, with no service and no GitHub.
type tracker struct {
	*testing.T

	store   *store.Store
	catalog *catalog.Catalog
	filed   map[int64]int
}

// newTracker returns one whose catalog has only the given signatures.
func newTracker(t *testing.T, signatures ...catalog.File) *tracker {
	t.Helper()
	t.Parallel()
	tr := &tracker{T: t, filed: map[int64]int{}}
	var err error
	tr.store, err = store.Open(t.Context(), pgtest.Migrated(t), 4)
	tr.must(err)
	t.Cleanup(tr.store.Close)
	tr.catalog, err = catalog.New(signatures)
	tr.must(err)
	tr.must(tr.store.PublishCatalog(t.Context(), tr.catalog))
	for id, name := range repoNames {
		_, err := tr.store.SaveRepository(t.Context(), 1, github.Repository{ID: id, FullName: name, Private: id >= secret}, time.Now())
		tr.must(err)
	}
	return tr
}

func (tr *tracker) must(err error) {
	tr.Helper()
	if err != nil {
		tr.Fatal(err)
	}
}

// failure returns a report of the bug in one resource type, on a version of the provider.
func failure(resource, version string) string {
	return rt.Versions("1.9.5", "google", version) + rt.Result("google_"+resource, rt.Changed("."+resource+"_period", "1h", "3600s"))
}

// signature returns that of the bug in one resource type, with more lines of YAML.
func signature(resource, canonical, more string) catalog.File {
	return catalog.File{Path: resource + ".yaml", Source: fmt.Sprintf(
		"title: The %s is respelled\ncanonical: %s\nproviders: google\nmatch: {resource: google_%[1]s, relation: same_time}\nexamples: {match: %[3]q}\n%s\n",
		resource, canonical, failure(resource, "1.0.0"), more)}
}

// file stores and decides an issue, titled REPOSITORY.NUMBER. If a thread is given, its own shows that.
func (tr *tracker) file(repo int64, daysAgo int, body string, thread ...learn.Known) view.IssueName {
	tr.Helper()
	tr.filed[repo]++
	ctx, number, at := tr.Context(), tr.filed[repo], time.Now().AddDate(0, 0, -daysAgo)
	_, err := tr.store.SaveIssue(ctx, repo, store.Arrival{}, github.Issue{
		Number: number, Title: fmt.Sprint(repo, ".", number), Body: body, CreatedAt: at, UpdatedAt: at, State: "open",
	})
	tr.must(err)
	issue, err := tr.store.Issue(ctx, github.IssueRef{RepositoryID: repo, Number: number})
	tr.must(err)
	d, err := triage.Decider{Catalog: tr.catalog, Tracker: tr.store.Tracker(repo)}.Preview(ctx, issue.Snapshot)
	tr.must(err)
	for _, known := range thread {
		d.Learn(known)
	}
	_, err = tr.store.SaveOutcome(ctx, issue, triage.Outcome{Decided: d})
	tr.must(err)
	return view.IssueName{Repo: repoNames[repo], Number: number}
}

// fixedIn returns what a thread shows once its bug has a fix.
func fixedIn(version string, basis learn.Basis) learn.Known {
	v, _ := release.ParseFull(version)
	fix := &learn.Fix{Versions: release.Fixes{v}, Basis: basis, Evidence: "https://github.example/v" + version}
	return learn.Known{Fix: fix, FixCommanded: basis == learn.Command}
}

// useCatalogRepo makes the private repository acme/catalog the catalog's, with some of its files.
func (tr *tracker) useCatalogRepo(files ...catalog.File) {
	tr.Helper()
	ctx := tr.Context()
	_, err := tr.store.SetCatalogRepository(ctx, repoNames[catalogs], nil)
	tr.must(err)
	tr.must(tr.store.SaveCatalogSource(ctx, store.CatalogSource{Files: files}))
}

// view returns that of someone with rights in some repositories.
func (tr *tracker) view(scope ...int64) view.View {
	tr.Helper()
	v, err := view.Open(tr.Context(), tr.store.DB, tr.catalog, "https://github.example", "someone", scope)
	tr.must(err)
	return v
}

func (tr *tracker) bug(v view.View, id string) view.BugPage {
	tr.Helper()
	page, err := v.Bug(tr.Context(), id)
	tr.must(err)
	return page
}

func idOf(issue view.IssueName) string { return fmt.Sprint(issue.Repo, "/", issue.Number) }
