package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// At the default pace, 1,000 reports take seven hours to answer. So a report's cost is measured in its two
// parts: deciding it, which all of a burst go through at once, and answering it while all the rest wait.

var burstSizes = []int{10, 100, 1000}

const (
	// Each report gets a comment and labels. writesMeasured is how many writes are waited for, once all of a burst is decided.
	writesPerReport, writesMeasured = 2, 20
	// probes is how many reports the other installation files, at each of two times.
	probes = 15
)

func bursts(ctx context.Context) ([]row, error) {
	var transactions, seconds []float64
	for _, size := range burstSizes {
		each, err := withRig(ctx, func(r rig, ctx context.Context) (cost, error) { return r.costOfBurst(ctx, size) })
		if err != nil {
			return nil, fmt.Errorf("a burst of %d: %w", size, err)
		}
		transactions, seconds = append(transactions, each.transactions), append(seconds, each.seconds*1000)
	}
	waits, err := withRig(ctx, rig.answerBesideBurst)
	if err != nil {
		return nil, fmt.Errorf("beside a burst: %w", err)
	}

	within := func(what string, figures []float64) row {
		ratio := slices.Max(figures) / slices.Min(figures)
		return row{what, fmt.Sprintf("%.0f", figures), fmt.Sprint("bursts of ", burstSizes), times(ratio), "2 or less", ratio <= 2}
	}
	idle, beside := quantile(waits[0], 0.5), quantile(waits[1], 0.5)
	ratio := beside.Seconds() / idle.Seconds()
	return []row{
		within("Transactions for each report", transactions),
		within("Processor time for each, in ms", seconds),
		{"Answer in another installation, median", milliseconds(beside), "idle " + milliseconds(idle), times(ratio), "2 or less", ratio <= 2},
		{"  the slowest", milliseconds(slices.Max(waits[1])), "idle " + milliseconds(slices.Max(waits[0])), "", "", true},
	}, nil
}

// A cost is that of the bot and its database together.
type cost struct{ transactions, seconds float64 }

// plus returns c with some multiple of another cost added.
func (c cost) plus(times float64, other cost) cost {
	return cost{c.transactions + times*other.transactions, c.seconds + times*other.seconds}
}

// A progress is how far a burst has come, and what all has cost so far.
type progress struct {
	cost

	// deciding counts the jobs that are not waiting to write.
	reports, deciding, writes int
}

// costOfBurst returns the cost of one report in a burst.
func (r rig) costOfBurst(ctx context.Context, size int) (cost, error) {
	ctx, stop := r.relay(ctx)
	defer stop()
	if err := r.warmUp(ctx, r.repo); err != nil {
		return cost{}, err
	}
	before, err := r.progressOnce(ctx, func(progress) bool { return true })
	if err != nil {
		return cost{}, err
	}
	r.fileBurst(size)
	decided, err := r.progressOnce(ctx, func(p progress) bool { return p.reports-before.reports == size && p.deciding == 0 })
	if err != nil {
		return cost{}, err
	}
	last := min(decided.writes+writesMeasured, before.writes+size*writesPerReport)
	answered, err := r.progressOnce(ctx, func(p progress) bool { return p.writes >= last })
	if err != nil {
		return cost{}, err
	}

	write := cost{}.plus(1/float64(answered.writes-decided.writes), answered.plus(-1, decided.cost))
	withoutWrites := decided.plus(-1, before.cost).plus(-float64(decided.writes-before.writes), write)
	decision := cost{}.plus(1/float64(size), withoutWrites)
	note("  %d reports: each decision %+.3f, each write %+.3f", size, decision, write)
	return decision.plus(writesPerReport, write), nil
}

// fileBurst files reports of a known bug, by as many people.
func (r rig) fileBurst(size int) {
	for n := range size {
		r.repo.Open(fmt.Sprint("reporter", n), "It fails", body(seeded(n), rt.RoundedID))
	}
}

// warmUp has a repository imported, and its labels created.
func (r rig) warmUp(ctx context.Context, repo *fakehub.Repo) error {
	issue := repo.Open("reporter", "It fails", body(seeded(0), rt.RoundedID))
	return await(ctx, func() (bool, error) {
		pending, err := r.db.Jobs().PendingJobs(ctx)
		return pending == 0 && len(issue.State().Labels) > 0, err
	})
}

// progressOnce returns the progress once it has come far enough.
func (r rig) progressOnce(ctx context.Context, enough func(progress) bool) (p progress, err error) {
	for ; ; time.Sleep(250 * time.Millisecond) {
		err := r.db.Pool.QueryRow(ctx, `
			SELECT (SELECT count(*) FROM reports), (SELECT count(*) FROM actions WHERE outcome = 'done' AND kind <> 'create_label'),
				(SELECT count(*) FROM river_job WHERE state IN ('available', 'scheduled', 'running') AND coalesce(metadata ->> 'line', '') NOT LIKE '%writes/'),
				xact_commit + xact_rollback
			FROM pg_stat_database WHERE datname = current_database()`).Scan(&p.reports, &p.writes, &p.deciding, &p.transactions)
		if err != nil {
			return p, fmt.Errorf("counting the reports: %w", err)
		}
		if enough(p) {
			p.seconds, err = r.processorSeconds(ctx)
			return p, err
		}
	}
}

// relay sends the stand-in's deliveries as they come, several at once, until the function that it returns is called.
// If one fails, the context ends.
func (r rig) relay(ctx context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	senders, ctx := errgroup.WithContext(ctx)
	senders.SetLimit(1 + connections)
	senders.Go(func() error {
		for {
			select {
			case <-ctx.Done():
				return nil
			case <-r.hub.Posted():
			}
			for _, d := range r.hub.Take() {
				senders.Go(func() error { return d.Send(ctx, "http://"+r.bot.address+"/webhook") })
			}
		}
	})
	return ctx, func() {
		cancel()
		_ = senders.Wait() // Whoever used the context has had the error.
	}
}

// answerBesideBurst returns how long other installations wait for a comment: on an idle service, and then while the largest burst is decided.
func (r rig) answerBesideBurst(ctx context.Context) (waits [2][]time.Duration, _ error) {
	ctx, stop := r.relay(ctx)
	defer stop()
	// An installation may write once a second, so they take turns, and none waits for that.
	var others []*fakehub.Repo
	for n := range 3 {
		others = append(others, r.hub.Install().AddRepo(fmt.Sprintf("other%d/terraform-provider-google", n)))
		if err := r.warmUp(ctx, others[n]); err != nil {
			return waits, err
		}
	}
	if err := r.warmUp(ctx, r.repo); err != nil {
		return waits, err
	}
	var commentedAt atomic.Pointer[time.Time]
	r.hub.Intercept(func(w http.ResponseWriter, req *http.Request, api http.Handler) {
		api.ServeHTTP(w, req)
		if req.Method == http.MethodPost && strings.HasPrefix(req.URL.Path, "/repos/other") && strings.HasSuffix(req.URL.Path, "/comments") {
			commentedAt.Store(new(time.Now()))
		}
	})

	for phase := range waits {
		if phase == 1 {
			r.fileBurst(slices.Max(burstSizes))
		}
		for n := range probes {
			time.Sleep(time.Second)
			commentedAt.Store(nil)
			filed := time.Now()
			others[n%len(others)].Open(fmt.Sprint("reporter", n), "It fails", body(seeded(n), rt.RoundedID))
			if err := await(ctx, func() (bool, error) { return commentedAt.Load() != nil, nil }); err != nil {
				return waits, fmt.Errorf("waiting for a comment: %w", err)
			}
			waits[phase] = append(waits[phase], commentedAt.Load().Sub(filed))
		}
	}
	p, err := r.progressOnce(ctx, func(progress) bool { return true })
	note("  idle: %v\n  beside the burst: %v\n  by then %d reports were decided", waits[0], waits[1], p.reports)
	return waits, err
}
