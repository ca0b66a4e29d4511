package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
)

// A contender is one server, with what it has done in a round.
type contender struct {
	server

	path string
	// acknowledged counts the warm-up too, and waits are those of the rest.
	acknowledged int
	waits        []time.Duration
	took         time.Duration
}

const (
	warmUp = 3 * time.Second
	// A machine's speed drifts within seconds, so the two servers take turns this short.
	turn = time.Second
)

// takeTurn loads a server, and then freezes it. Otherwise the bot's workers would catch up during Probot's turn, and slow it.
func (c *contender) takeTurn(ctx context.Context, secret string, payloads [][]byte, length time.Duration) error {
	requests := sign(c.address, c.path, secret, payloads, length)
	if err := c.cmd.Process.Signal(syscall.SIGCONT); err != nil {
		return fmt.Errorf("waking it: %w", err)
	}
	began := time.Now()
	waits, err := deliver(ctx, c.address, requests, length)
	if err != nil {
		return err
	}
	c.acknowledged += len(waits)
	if length == turn {
		c.waits = append(c.waits, waits...)
		c.took += time.Since(began)
	}
	return c.cmd.Process.Signal(syscall.SIGSTOP)
}

// A round is one measuring of both servers. Each pair has the bot's figure, and then Probot's.
type round struct {
	rate, p99, megabytes [2]float64
	// inserts are pgbench's a second. During and after are the issues that the workers read in a second.
	inserts, during, after float64
}

func (r rig) round(ctx context.Context) (result round, err error) {
	payloads := deliveries(r.installation.ID, r.repo.ID)
	result.inserts, err = r.pgbench(ctx)
	if err != nil {
		return result, err
	}
	app, err := startProbot(ctx, r.hub)
	if err != nil {
		return result, fmt.Errorf("starting Probot: %w", err)
	}
	defer app.stop()
	// The stand-in lacks these issues. In observe mode they are read, linked and
	// stored all the same; writes would be paced to one a second anyway.
	r.repo.Push(".github/dejaplan.yml", allKinds+"mode: observe")

	both := [2]*contender{{server: r.bot, path: "/webhook"}, {server: app, path: "/api/github/webhooks"}}
	for _, length := range append([]time.Duration{warmUp}, slices.Repeat([]time.Duration{turn}, int(*duration/turn))...) {
		for _, c := range both {
			if err := c.takeTurn(ctx, r.hub.WebhookSecret, payloads, length); err != nil {
				return result, err
			}
		}
	}
	for i, c := range both {
		result.rate[i] = float64(len(c.waits)) / c.took.Seconds()
		result.p99[i] = quantile(c.waits, 0.99).Seconds() * 1000
		result.megabytes[i], err = c.peakMegabytes()
		if err != nil {
			return result, err
		}
	}
	loaded, err := r.applied(ctx, both[0].acknowledged)
	if err != nil {
		return result, err
	}
	if err := r.bot.cmd.Process.Signal(syscall.SIGCONT); err != nil {
		return result, fmt.Errorf("waking the bot: %w", err)
	}
	time.Sleep(*duration)
	later, err := r.applied(ctx, both[0].acknowledged)
	result.during = float64(loaded) / (warmUp + *duration).Seconds()
	result.after = float64(later-loaded) / duration.Seconds()
	note("  %+.1f", result)
	return result, err
}

// ingest gives the median of each figure over the rounds, with its range.
func ingest(ctx context.Context) ([]row, error) {
	var all []round
	for range *rounds {
		measured, err := withRig(ctx, rig.round, unpaced...)
		if err != nil {
			return nil, err
		}
		all = append(all, measured)
	}
	spread := func(format string, figure func(round) float64) (median float64, text string) {
		var values []float64
		for _, r := range all {
			values = append(values, figure(r))
		}
		median = quantile(values, 0.5)
		return median, fmt.Sprintf(format+" ("+format+" to "+format+")", median, values[0], values[len(values)-1])
	}
	compare := func(what, format string, pair func(round) [2]float64) (r row, ours, ratio float64) {
		ours, r.ours = spread(format, func(r round) float64 { return pair(r)[0] })
		_, r.against = spread(format, func(r round) float64 { return pair(r)[1] })
		ratio, r.ratio = spread("%.2f", func(r round) float64 { return pair(r)[0] / pair(r)[1] })
		r.what = what
		return r, ours, ratio
	}
	rate, _, rateRatio := compare("Deliveries a second, against Probot", "%.0f", func(r round) [2]float64 { return r.rate })
	inserts, _, _ := compare("  against pgbench", "%.0f", func(r round) [2]float64 { return [2]float64{r.rate[0], r.inserts} })
	p99, slowest, _ := compare("  p99 in ms, against Probot", "%.1f", func(r round) [2]float64 { return r.p99 })
	memory, _, memoryRatio := compare("  peak MB, against Probot", "%.0f", func(r round) [2]float64 { return r.megabytes })
	read, _, _ := compare("  issues read a second, against afterwards", "%.0f", func(r round) [2]float64 { return [2]float64{r.during, r.after} })
	rate.target, rate.met = "0.8 or more", rateRatio >= 0.8
	p99.target, p99.met = "under 25 ms", slowest < 25
	memory.target, memory.met = "under 0.5", memoryRatio < 0.5
	return []row{rate, inserts, p99, memory, read}, nil
}

// applied counts the issues that the workers have read, and checks that all that was acknowledged is stored.
func (r rig) applied(ctx context.Context, acknowledged int) (issues int, err error) {
	var stored int
	var durable bool
	err = r.db.Pool.QueryRow(ctx, `
		SELECT (SELECT count(*) FROM deliveries), (SELECT count(*) FROM issues), current_setting('fsync') = 'on' AND current_setting('synchronous_commit') = 'on'`,
	).Scan(&stored, &issues, &durable)
	if err == nil && (stored != acknowledged || !durable || issues == 0) {
		err = fmt.Errorf("%d deliveries were acknowledged, %d stored and %d read, with durability %v", acknowledged, stored, issues, durable)
	}
	return issues, err
}

func startProbot(ctx context.Context, hub *fakehub.Hub) (server, error) {
	return startServer(ctx, func(port string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, "node", "app.js")
		cmd.Dir, cmd.Stderr = *probot, os.Stderr
		cmd.Env = append(os.Environ(), "HOST=127.0.0.1", "PORT="+port, "NODE_ENV=production", "LOG_LEVEL=error", fmt.Sprint("APP_ID=", fakehub.AppID),
			"PRIVATE_KEY="+string(hub.PrivateKey), "WEBHOOK_SECRET="+hub.WebhookSecret, "GHE_PROTOCOL=http", "GHE_HOST="+strings.TrimPrefix(hub.URL, "http://"))
		return cmd
	})
}

var tps = regexp.MustCompile(`tps = ([\d.]+)`)

// pgbench returns how many rows of 3.5 KB a second are inserted, each in a transaction.
func (r rig) pgbench(ctx context.Context) (float64, error) {
	if _, err := r.db.Pool.Exec(ctx, `CREATE TABLE pgbench (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, payload text)`); err != nil {
		return 0, fmt.Errorf("creating pgbench's table: %w", err)
	}
	cmd := exec.CommandContext(ctx, "pgbench", "--no-vacuum", "--protocol=prepared", fmt.Sprint("--client=", connections), "--jobs=2",
		fmt.Sprintf("--time=%.0f", duration.Seconds()), "--file=-", r.database)
	cmd.Stdin = strings.NewReader("INSERT INTO pgbench (payload) VALUES ($$" + strings.ReplaceAll(issueBody(1)[:3500], ":", " ") + "$$);")
	output, err := cmd.CombinedOutput()
	m := tps.FindSubmatch(output)
	if err != nil || m == nil {
		return 0, fmt.Errorf("pgbench: %w\n%s", err, output)
	}
	note("  pgbench: %s/s", m[1])
	if _, err := r.db.Pool.Exec(ctx, `DROP TABLE pgbench; CHECKPOINT`); err != nil {
		return 0, fmt.Errorf("dropping pgbench's table: %w", err)
	}
	return strconv.ParseFloat(string(m[1]), 64)
}
