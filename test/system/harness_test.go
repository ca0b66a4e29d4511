// Package system_test tests the whole bot: the App and the Action, through HTTP, against the
// stand-in for GitHub and a real PostgreSQL.
package system_test

import (
	"context"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalogsync"
	"github.com/dejaplan/dejaplan/internal/dashboard"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/service"
	"github.com/dejaplan/dejaplan/internal/store"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Run(m)) }

const googleRepo = "hashicorp/terraform-provider-google"

// A world is the service on its own database, and a stand-in with the Google
// provider's repository, in which the founding bugs' threads are open.
type world struct {
	testing.TB

	hub          *fakehub.Hub
	installation *fakehub.Installation
	repo         *fakehub.Repo
	threads      map[int]*fakehub.Issue

	config service.Config
	store  *store.Store
	url    string
	stop   func()
}

func newWorld(t *testing.T, options ...func(*service.Config)) *world {
	t.Helper()
	t.Parallel()
	return buildWorld(t, options...)
}

func buildWorld(tb testing.TB, options ...func(*service.Config)) *world {
	tb.Helper()
	pgtest.SkipIfShort(tb)
	w := &world{TB: tb, hub: hubtest.New(tb), threads: map[int]*fakehub.Issue{}}
	w.installation = w.hub.Install()
	w.repo = w.installation.AddRepo(googleRepo)
	for _, number := range []int{3937, 4951, 7945, 10164, 21837} {
		w.threads[number] = w.repo.AddOld(number, time.Now().AddDate(-1, 0, 0), "A main thread", "")
	}

	for _, label := range advice.Labels() {
		w.threads[21837].AddLabel("maintainer", string(label)) // So that the repository has them.
		w.threads[21837].RemoveLabel("maintainer", string(label))
	}
	w.hub.Take()

	app, err := github.NewApp(fakehub.AppID, w.hub.PrivateKey, w.hub.APIURL)
	w.must(err)
	w.config = service.Config{
		DatabaseURL: pgtest.Migrated(tb), App: app, WebhookSecrets: []string{w.hub.WebhookSecret}, Catalog: w.catalog(),
		Pace: store.Pace{HourlyCap: 1000}, Settle: 300 * time.Millisecond,
		Dashboard: dashboard.Config{ClientID: fakehub.ClientID, ClientSecret: w.hub.ClientSecret, GitHubURL: w.hub.URL},
		Log:       slog.New(slog.NewTextHandler(tb.Output(), nil)),
	}
	for _, option := range options {
		option(&w.config)
	}
	w.start()
	w.hub.AddCallback(w.url + dashboard.CallbackPath)
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// builtInCatalog is parsed once, since a catalog never changes.
var builtInCatalog = sync.OnceValues(func() (*catalog.Catalog, error) {
	files, err := catalog.BuiltIn()
	if err != nil {
		return nil, err
	}
	return catalog.New(files)
})

// catalog returns the built-in catalog with files laid over it.
func (w *world) catalog(files ...catalog.File) *catalog.Catalog {
	builtIn, err := builtInCatalog()
	w.must(err)
	if len(files) == 0 {
		return builtIn
	}
	c, err := catalog.New(catalog.Overlay(builtIn.Files(), files))
	w.must(err)
	return c
}

// start starts a replica, and makes it the one that gets deliveries.
func (w *world) start() {
	bot, err := service.New(w.Context(), w.config)
	w.must(err)
	listener := hubtest.Listen(w)
	ctx, cancel := context.WithCancel(w.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if err := bot.Run(ctx, listener); err != nil {
			w.Error(err)
		}
	}()
	w.store, w.url = bot.Store, "http://"+listener.Addr().String()
	w.stop = func() {
		cancel()
		<-stopped
	}
	w.Cleanup(w.stop)
}

func (w *world) send(deliveries ...fakehub.Delivery) {
	w.Helper()
	for _, d := range deliveries {
		w.must(d.Send(w.Context(), w.url+"/webhook"))
	}
}

// await polls until done holds. If it gives up, it lists the unfinished jobs.
func (w *world) await(what string, done func() bool) {
	w.Helper()
	pgtest.Await(w.TB, what, done)
}

func (w *world) count(sql string) (n int) {
	w.Helper()
	w.must(w.store.Pool.QueryRow(w.Context(), sql).Scan(&n))
	return n
}

func (w *world) exec(sql string) {
	w.Helper()
	_, err := w.store.Pool.Exec(w.Context(), sql)
	w.must(err)
}

// age makes all that is stored about the issues a month older.
func (w *world) age() {
	w.Helper()
	w.exec(`
		UPDATE issues SET created_at = created_at - interval '30 days', updated_at = updated_at - interval '30 days',
			grants = regexp_replace(grants::text, '"until": "[^"]*"', '"until": ' || to_jsonb(now() - interval '23 days')::text, 'g')::jsonb;
		UPDATE issue_keys SET created_at = created_at - interval '30 days'`)
}

// idle reports whether no job is left. It cuts short the back-off of failed ones.
func (w *world) idle() bool {
	w.exec(`UPDATE river_job SET state = 'available', scheduled_at = now() WHERE state IN ('retryable', 'available') AND attempt > 0`)
	pending, err := w.store.Jobs().PendingJobs(w.Context())
	w.must(err)
	return pending == 0
}

// drain waits for the jobs, and delivers nothing.
func (w *world) drain() {
	w.Helper()
	w.await("the jobs to finish", w.idle)
}

// settle delivers webhooks until nothing is left to do.
func (w *world) settle() {
	w.Helper()
	w.await("the bot to settle", func() bool {
		idle := w.idle()
		deliveries := w.hub.Take()
		w.send(deliveries...)
		return idle && len(deliveries) == 0
	})
}

// file files an issue and lets the bot deal with it.
func (w *world) file(body string) *fakehub.Issue {
	w.Helper()
	issue := w.repo.Open("reporter", "It fails", body)
	w.settle()
	return issue
}

// expect checks an issue's labels, and that the bot has one comment that says a
// text or, for "", none. Answers and release notices are not counted.
func (w *world) expect(issue *fakehub.Issue, labels, says string) {
	w.Helper()
	state := issue.State()
	if got := strings.Join(slices.Sorted(slices.Values(state.Labels)), " "); got != labels {
		w.Errorf("#%d has labels %q, want %q", issue.Number, got, labels)
	}
	answers := w.answers(issue)
	comments := slices.DeleteFunc(state.BotComments(), func(c fakehub.Comment) bool {
		return slices.Contains(answers, c.Body) || strings.HasPrefix(c.Body, advice.NoticeMarker)
	})
	if says == "" && len(comments) > 0 || says != "" && (len(comments) != 1 || !strings.Contains(comments[0].Body, says)) {
		w.Errorf("#%d has comments %+v, want %q", issue.Number, comments, says)
	}
}

// answers returns what the bot has said in answer to commands.
func (w *world) answers(issue *fakehub.Issue) []string {
	w.Helper()
	var answers []string
	for _, a := range w.actions(issue) {
		if a.Kind == policy.Answer && a.Outcome == store.Done {
			answers = append(answers, a.Detail)
		}
	}
	return answers
}

// calls returns the calls since it was last asked, other than for tokens.
func (w *world) calls() []string {
	return slices.DeleteFunc(w.hub.Calls(), func(call string) bool { return strings.HasSuffix(call, "/access_tokens") })
}

func (w *world) expectNoWrites() {
	w.Helper()
	if writes := slices.DeleteFunc(w.calls(), func(call string) bool { return strings.HasPrefix(call, "GET ") || call == "POST /graphql" }); len(writes) > 0 {
		w.Errorf("got writes %q", writes)
	}
}

// configure pushes a settings file, and lets the bot read it.
func (w *world) configure(settings string) {
	w.Helper()
	w.repo.Push(".github/dejaplan.yml", settings)
	w.settle()
}

func (w *world) status() admin.Repository {
	w.Helper()
	status, err := admin.Load(w.Context(), w.store.DB)
	w.must(err)
	return status.Repositories[slices.IndexFunc(status.Repositories, func(r admin.Repository) bool { return r.Name == googleRepo })]
}

// choose returns what "bot preview" and "bot apply" would work on.
func (w *world) choose(issues ...*fakehub.Issue) admin.Selection {
	w.Helper()
	repo, err := w.store.Repository(w.Context(), w.repo.ID)
	w.must(err)
	signatures, err := catalogsync.Published(w.Context(), w.store.DB)
	w.must(err)
	var numbers []int
	for _, issue := range issues {
		numbers = append(numbers, issue.Number)
	}
	selection, err := admin.Select(w.Context(), w.store.DB, signatures, repo, numbers)
	w.must(err)
	return selection
}

func (w *world) apply(selection admin.Selection) {
	w.Helper()
	w.must(selection.Apply(w.Context(), w.store.DB, "a test"))
	w.settle()
}

func (w *world) ref(issue *fakehub.Issue) github.IssueRef {
	return github.IssueRef{RepositoryID: w.repo.ID, Number: issue.Number}
}

func (w *world) actions(issue *fakehub.Issue) []store.Action {
	w.Helper()
	actions, err := w.store.Actions(w.Context(), w.ref(issue))
	w.must(err)
	return actions
}
