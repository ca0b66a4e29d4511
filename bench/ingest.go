package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
)

// A contender is one server's figures from each round.
type contender struct {
	rates, megabytes []float64
	p99s             []time.Duration
}

const warmUp = 3 * time.Second

// round warms a server up and measures it. It returns all that was acknowledged.
func (c *contender) round(ctx context.Context, s server, path, secret string, payloads [][]byte) (acknowledged int, err error) {
	warm, err := deliver(ctx, s.address, path, secret, payloads, warmUp)
	if err != nil {
		return 0, err
	}
	l, errLoad := deliver(ctx, s.address, path, secret, payloads, *duration)
	megabytes, err := s.peakMegabytes()
	c.rates, c.p99s, c.megabytes = append(c.rates, l.perSecond), append(c.p99s, l.p99), append(c.megabytes, megabytes)
	note("  %s: %.0f/s, p99 %s, %.0f MB", s.cmd.Args[0], l.perSecond, milliseconds(l.p99), megabytes)
	return warm.acknowledged + l.acknowledged, errors.Join(errLoad, err)
}

// ingest takes the three in turn in each round, so that they meet the same machine.
func ingest(ctx context.Context) ([]row, error) {
	var ours, theirs contender
	var inserts, during, after []float64
	for range *rounds {
		err := withRig(ctx, func(r rig) error {
			payloads, err := deliveries(r.installation.ID, r.repo.ID)
			if err != nil {
				return err
			}
			rate, err := pgbench(ctx, r.database)
			if inserts = append(inserts, rate); err != nil {
				return err
			}
			if err := probotRound(ctx, r.hub, &theirs, payloads); err != nil {
				return err
			}
			// The stand-in lacks these issues. In observe mode they are read, linked and
			// stored all the same; writes would be paced to one a second anyway.
			r.repo.Push(".github/dejaplan.yml", "mode: observe")
			acknowledged, err := ours.round(ctx, r.bot, "/webhook", r.hub.WebhookSecret, payloads)
			if err != nil {
				return err
			}
			loaded, err := r.applied(ctx, acknowledged)
			if err != nil {
				return err
			}
			time.Sleep(*duration)
			later, err := r.applied(ctx, acknowledged)
			during, after = append(during, float64(loaded)/(warmUp+*duration).Seconds()), append(after, float64(later-loaded)/duration.Seconds())
			return err
		})
		if err != nil {
			return nil, err
		}
	}

	perSecond := func(rate float64) string { return fmt.Sprintf("%.0f/s", rate) }
	rate, probotRate, insertRate := quantile(ours.rates, 0.5), quantile(theirs.rates, 0.5), quantile(inserts, 0.5)
	memory, probotMemory, p99 := quantile(ours.megabytes, 0.5), quantile(theirs.megabytes, 0.5), quantile(ours.p99s, 0.5)
	return []row{
		{"Deliveries acknowledged", perSecond(rate), "Probot " + perSecond(probotRate), times(rate / probotRate), "0.8 or more", rate >= 0.8*probotRate},
		{"  the same", perSecond(rate), "pgbench " + perSecond(insertRate), times(rate / insertRate), "", false},
		{"  their p99", milliseconds(p99), "Probot " + milliseconds(quantile(theirs.p99s, 0.5)), "", "under 25 ms", p99 < 25*time.Millisecond},
		{"  peak memory", fmt.Sprintf("%.0f MB", memory), fmt.Sprintf("Probot %.0f MB", probotMemory), times(memory / probotMemory), "0.5 or less", memory <= probotMemory/2},
		{"  issues read meanwhile", perSecond(quantile(during, 0.5)), "afterwards " + perSecond(quantile(after, 0.5)), "", "", false},
	}, nil
}

// applied counts the issues that the workers have read, and checks that all that was acknowledged is stored.
func (r rig) applied(ctx context.Context, acknowledged int) (issues int, err error) {
	conn, err := pgx.Connect(ctx, r.database)
	if err != nil {
		return 0, err
	}
	defer conn.Close(ctx)
	var stored int
	var durable bool
	err = conn.QueryRow(ctx, `
		SELECT (SELECT count(*) FROM deliveries), (SELECT count(*) FROM issues), current_setting('fsync') = 'on' AND current_setting('synchronous_commit') = 'on'`,
	).Scan(&stored, &issues, &durable)
	if err == nil && (stored != acknowledged || !durable || issues == 0) {
		err = fmt.Errorf("%d deliveries were acknowledged, %d stored and %d read, with durability %v", acknowledged, stored, issues, durable)
	}
	return issues, err
}

func probotRound(ctx context.Context, hub *fakehub.Hub, c *contender, payloads [][]byte) error {
	app, err := startServer(ctx, func(port string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, "node", "app.js")
		cmd.Dir, cmd.Stderr = *probot, os.Stderr
		cmd.Env = append(os.Environ(), "HOST=127.0.0.1", "PORT="+port, "NODE_ENV=production", "LOG_LEVEL=error", fmt.Sprint("APP_ID=", fakehub.AppID),
			"PRIVATE_KEY="+string(hub.PrivateKey), "WEBHOOK_SECRET="+hub.WebhookSecret, "GHE_PROTOCOL=http", "GHE_HOST="+strings.TrimPrefix(hub.URL, "http://"))
		return cmd
	})
	if err != nil {
		return fmt.Errorf("Probot: %w", err) //nolint:staticcheck // It is a name.
	}
	defer app.stop()
	_, err = c.round(ctx, app, "/api/github/webhooks", hub.WebhookSecret, payloads)
	return err
}

var tps = regexp.MustCompile(`tps = ([\d.]+)`)

// pgbench returns how many rows of 3.5 KB a second are inserted, each in a transaction.
func pgbench(ctx context.Context, database string) (float64, error) {
	conn, err := pgx.Connect(ctx, database)
	if err != nil {
		return 0, err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, `CREATE TABLE pgbench (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, payload text)`); err != nil {
		return 0, err
	}
	cmd := exec.CommandContext(ctx, "pgbench", "--no-vacuum", "--protocol=prepared", fmt.Sprint("--client=", connections), "--jobs=2",
		fmt.Sprintf("--time=%.0f", duration.Seconds()), "--file=-", database)
	cmd.Stdin = strings.NewReader("INSERT INTO pgbench (payload) VALUES ($$" + strings.ReplaceAll(issueBody(1)[:3500], ":", " ") + "$$);")
	output, err := cmd.CombinedOutput()
	m := tps.FindSubmatch(output)
	if err != nil || m == nil {
		return 0, fmt.Errorf("pgbench: %w\n%s", err, output)
	}
	note("  pgbench: %s/s", m[1])
	_, errDrop := conn.Exec(ctx, `DROP TABLE pgbench; CHECKPOINT`)
	rate, err := strconv.ParseFloat(string(m[1]), 64)
	return rate, errors.Join(errDrop, err)
}
