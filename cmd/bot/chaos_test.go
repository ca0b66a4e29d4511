package main

import (
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/store"
)

var (
	chaosIssues = flag.Int("chaos.issues", 60, "how many issues TestChaos files")
	chaosSeed   = flag.Uint64("chaos.seed", 1, "what it draws its issues and faults from")
)

// A storm is two real bots on one PostgreSQL, and a stand-in, under every fault at
// once. The seed fixes the issues and the odds; how they interleave is up to the machine.
type storm struct {
	*testing.T

	hub      *fakehub.Hub
	database string
	db       *store.Store
	trackers []*tracker
	catalog  *fakehub.Repo
	// catalogs are the files of the catalog's repository after each change.
	catalogs []map[string]string

	// leftWaiting are the issues whose link came with a change of catalog.
	leftWaiting map[github.IssueRef]bool

	// raging is set while faults are injected, and throttled while one installation is rate limited.
	raging, throttled atomic.Bool
	// landing counts the posts that are about to land late.
	landing atomic.Int32
	// notices counts the posts of release notices.
	notices atomic.Int32
	// replacing is held while a bot or the database is down.
	replacing  sync.Mutex
	bots       [2]atomic.Pointer[process]
	background sync.WaitGroup

	mu       sync.Mutex
	random   *rand.Rand
	happened map[string]int
	// due are the faults that must strike the next post, so that even a short run has each.
	due []postFault
	// accepted are the deliveries that were answered with 2xx.
	accepted     map[string]bool
	inFlight     int
	longestStuck time.Duration
}

func (s *storm) intN(n int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.random.IntN(n)
}

func (s *storm) count(what string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.happened[what]++
}

func TestChaos(t *testing.T) {
	t.Parallel()
	pgtest.SkipIfShort(t)
	server, err := pgtest.Server(t.Context()) // It is going to be crashed, so it is not shared.
	must(t, err)
	t.Cleanup(func() { must(t, server.Discard()) })
	pgtest.Watch(t, server.URL)
	s := &storm{
		T: t, hub: hubtest.New(t), database: server.URL, happened: map[string]int{}, accepted: map[string]bool{}, leftWaiting: map[github.IssueRef]bool{},
		random: rand.New(rand.NewPCG(*chaosSeed, 0)), //nolint:gosec // It is meant to repeat.
	}
	s.db, err = store.Open(t.Context(), s.database, 2)
	must(t, err)
	defer s.db.Close()
	ctx, calm := context.WithCancel(t.Context())
	defer s.background.Wait()
	defer calm()

	s.restart(0)
	s.restart(1)
	s.hub.Intercept(s.intercept)
	s.background.Go(func() { s.relay(ctx) })
	s.background.Go(func() { s.watchJobs(ctx) })
	s.install()

	s.raging.Store(true)
	s.throttled.Store(true)
	began := time.Now()
	s.rage()
	s.raging.Store(false)

	// The others must finish while one installation still gets no call through.
	s.settle("the other installations", s.trackers[0].repo.ID)
	s.relink(s.trackers[0].repo.ID)
	s.check(s.trackers[1:])
	t.Logf("after %s, all but the throttled installation are done", time.Since(began).Round(time.Second))
	s.throttled.Store(false)
	s.settle("the throttled installation", 0)
	s.relink(0)
	s.check(s.trackers)
	s.checkDeliveries()

	s.mu.Lock()
	defer s.mu.Unlock()
	for _, event := range []string{firstAidPost, lostNoticeAnswer} {
		if s.happened[event] == 0 {
			t.Errorf("NOT TESTED: there was no %s", event)
		}
	}
	if s.longestStuck > time.Minute {
		t.Errorf("STUCK: a job stayed with a dead worker for %s", s.longestStuck)
	}
	t.Logf("seed %d, %d issues, %s; the longest that a job stayed with a dead worker was %s; %d links wait for a maintainer; %v",
		*chaosSeed, *chaosIssues, time.Since(began).Round(time.Second), s.longestStuck.Round(time.Second), len(s.leftWaiting), s.happened)
}

// relink passes on the edits of prose, without waiting for the schedule.
func (s *storm) relink(throttled int64) {
	must(s.T, s.db.Jobs().Enqueue(s.Context(), jobs.BulkQueue, jobs.Relink{}))
	s.settle("the edits of prose to be passed on", throttled)
}

// rage files the issues, and strikes at even intervals meanwhile. It goes on until
// the bots have worked off most of what that leaves them.
func (s *storm) rage() {
	strikes := []func(){
		s.killOne, s.strikePost(killAfterPost), s.crashPostgreSQL, s.strikePost(lateLanding),
		s.changeCatalog, s.strikePost(lostAnswer), s.expireTokens, s.strikePost(lateLanding),
	}
	strikes = slices.Repeat(strikes, max(*chaosIssues/400, 1))
	var striking sync.WaitGroup
	for n := range *chaosIssues {
		s.act(n)
		if every := *chaosIssues / (len(strikes) + 1); n%every == every-1 && n/every < len(strikes) {
			striking.Go(strikes[n/every])
		}
		time.Sleep(max(10*time.Second/time.Duration(*chaosIssues), 40*time.Millisecond))
	}
	striking.Wait()
	await(s.T, "a post for each fault to strike", func() bool {
		s.mu.Lock()
		left := len(s.due)
		s.mu.Unlock()
		if left > 0 {
			s.trackers[1].file(s.knownBug())
			time.Sleep(time.Second)
		}
		return left == 0 && s.landing.Load() == 0
	})
	for n := 0; s.unfinished(s.trackers[0].repo.ID) > max(*chaosIssues/20, 30); n++ {
		if n == 100 {
			s.Fatalf("HELD UP: the backlog does not shrink under faults\n%s", pgtest.UnfinishedJobs(s.T))
		}
		s.releaseFixes()
		[]func(){s.killOne, s.expireTokens, s.crashPostgreSQL}[n%3]()
		time.Sleep(10 * time.Second)
	}
	defer s.reportUnanswered()
	await(s.T, "the bugs that get fixed to be answered", s.releaseFixes)
}

// restart kills a bot, if it has been started, and starts another in its place.
func (s *storm) restart(i int) {
	if old := s.bots[i].Load(); old != nil {
		old.kill()
	}
	s.bots[i].Store(start(s.T, `"webhook":"([^"]+)"`, append(s.hub.Settings(),
		"DATABASE_URL="+s.database, "CATALOG_REPO="+chaosCatalog, "WRITE_INTERVAL=0s", "HOURLY_WRITE_CAP=1000000",
		"RECOVERY_INTERVAL=10s", "SWEEP_INTERVAL=20s"), "serve"))
	// It answers once its workers have started. Until then, a database that crashes ends it.
	fetch(s.T, strings.Replace(s.bots[i].Load().address, "/webhook", "/healthz", 1))
}

func (s *storm) killOne() {
	s.replacing.Lock()
	defer s.replacing.Unlock()
	s.restart(s.intN(2))
	s.count("kill -9")
}

// crashPostgreSQL kills a server process, on which PostgreSQL ends all the others and
// recovers from its log. No bot is started meanwhile, since it would rightly give up.
func (s *storm) crashPostgreSQL() {
	s.replacing.Lock()
	defer s.replacing.Unlock()
	conn, err := pgx.Connect(s.Context(), s.database)
	if err != nil {
		s.Error(err)
		return
	}
	victim, err := os.FindProcess(int(conn.PgConn().PID()))
	if err != nil || victim.Kill() != nil {
		s.Errorf("PostgreSQL could not be crashed: %v", err)
	}
	_ = conn.Close(s.Context()) // Its other end is dead.
	time.Sleep(time.Second)
	await(s.T, "PostgreSQL", func() bool { return s.db.Pool.Ping(s.Context()) == nil })
	s.count("PostgreSQL crash")
}

func (s *storm) expireTokens() {
	s.hub.ExpireTokens()
	s.count("expired tokens")
}

// watchJobs records how long any job stays with a worker.
func (s *storm) watchJobs(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(500 * time.Millisecond) {
		var longest time.Duration
		if s.db.Pool.QueryRow(ctx, `SELECT coalesce(now() - min(attempted_at), '0') FROM river_job WHERE state = 'running'`).Scan(&longest) == nil {
			s.mu.Lock()
			s.longestStuck = max(s.longestStuck, longest)
			s.mu.Unlock()
		}
	}
}

// unfinished counts the jobs about issues and the catalog, except one repository's and
// the poisonous issue's, which never end.
func (s *storm) unfinished(except int64) int {
	return s.countRows(`
		SELECT count(*) FROM river_job WHERE finalized_at IS NULL AND kind IN ('batch', 'delivery', 'reconcile', 'catalog', 'rejudge', 'relink', 'releases')
			AND NOT args @> jsonb_build_object('repository_id', $1::bigint) AND NOT args @> jsonb_build_object('repository_id', $2::bigint, 'number', $3::integer)`,
		except, s.trackers[1].repo.ID, poisonous)
}

// countRows runs a query until it succeeds, since the pool may hold connections from before a crash.
func (s *storm) countRows(sql string, args ...any) (n int) {
	await(s.T, "an answer to "+sql, func() bool { return s.db.Pool.QueryRow(s.Context(), sql, args...).Scan(&n) == nil })
	return n
}

// settle waits until every repository but one has been swept since now, and nothing
// is left to do for them.
func (s *storm) settle(what string, except int64) {
	since, quiet := time.Now(), 0
	for deadline := since.Add(5*time.Minute + time.Duration(*chaosIssues)*300*time.Millisecond); quiet < 3; time.Sleep(300 * time.Millisecond) {
		left := s.countRows(`SELECT count(*) FROM repositories WHERE id <> $1 AND coalesce(swept_at, 'epoch') < $2`, except, since) +
			s.countRows(`SELECT count(*) FROM catalog_source WHERE jsonb_array_length(files) <> $1`, len(s.catalogs[len(s.catalogs)-1])) +
			s.unfinished(except)
		s.mu.Lock()
		quiet++
		if left > 0 || s.inFlight > 0 {
			quiet = 0
		}
		s.mu.Unlock()
		if time.Now().After(deadline) {
			s.Fatalf("HELD UP: gave up waiting for %s, with %d things left to do\n%s", what, left, pgtest.UnfinishedJobs(s.T))
		}
	}
}
