package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/procfs"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/embedded"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/store"
)

func listen(ctx context.Context) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
}

// A server is a program under measurement.
type server struct {
	cmd     *exec.Cmd
	address string
}

// startServer runs a command, which is given its port, and waits until it answers.
func startServer(ctx context.Context, command func(port string) *exec.Cmd) (server, error) {
	listener, err := listen(ctx)
	if err != nil {
		return server{}, fmt.Errorf("finding a free port: %w", err)
	}
	address := listener.Addr().String()
	_ = listener.Close() // If the port stays taken, the server will say so.
	s := server{command(strings.TrimPrefix(address, "127.0.0.1:")), address}
	if err := s.cmd.Start(); err != nil {
		return s, err
	}
	err = await(ctx, func() (bool, error) {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/healthz", nil)
		if err != nil {
			return false, err
		}
		if resp, err := http.DefaultClient.Do(req); err == nil {
			return true, resp.Body.Close()
		}
		return false, nil
	})
	if err != nil {
		s.stop()
	}
	return s, err
}

func (s server) stop() {
	_ = s.cmd.Process.Kill() // It may have ended already.
	_ = s.cmd.Wait()         // Its status says only that it was killed.
}

var highWater = regexp.MustCompile(`VmHWM:\s+(\d+) kB`)

// peakMegabytes returns the most memory that the server has had resident, on Linux.
func (s server) peakMegabytes() (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	if err != nil {
		return 0, err
	}
	kilobytes, err := strconv.ParseFloat(string(highWater.FindSubmatch(status)[1]), 64)
	return kilobytes / 1024, err
}

// processorSeconds returns the time that the bot and its sessions of PostgreSQL have spent, on Linux.
func (r rig) processorSeconds(ctx context.Context) (seconds float64, _ error) {
	sessions, err := pg.All(ctx, r.db.Pool, pgx.RowTo[int], `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`)
	if err != nil {
		return 0, fmt.Errorf("listing the sessions: %w", err)
	}
	for _, pid := range append(sessions, r.bot.cmd.Process.Pid) {
		process, err := procfs.NewProc(pid)
		if err != nil {
			return 0, fmt.Errorf("finding a process, which must be on this machine: %w", err)
		}
		stat, err := process.Stat()
		if err != nil {
			return 0, err
		}
		seconds += stat.CPUTime()
	}
	return seconds, nil
}

func await(ctx context.Context, done func() (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(2 * time.Millisecond) {
		if finished, err := done(); finished || err != nil {
			return err
		}
	}
	return ctx.Err()
}

// A rig is the bot on a new database with PostgreSQL's default durability, and a
// stand-in with one repository.
type rig struct {
	hub          *fakehub.Hub
	installation *fakehub.Installation
	repo         *fakehub.Repo
	database     string
	db           *store.Store
	bot          server
}

// unpaced are the flags with which no write waits.
var unpaced = []string{"--write-interval=0", "--hourly-write-cap=1000000"}

// withRig runs measure on a rig whose bot has some flags.
func withRig[T any](ctx context.Context, measure func(rig, context.Context) (T, error), flags ...string) (result T, err error) {
	database, err := embedded.ScratchAt(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return result, fmt.Errorf("creating the database: %w", err)
	}
	defer func() { err = errors.Join(err, database.Discard()) }()
	listener, err := listen(ctx)
	if err != nil {
		return result, err
	}
	r := rig{database: database.URL}
	r.hub, err = fakehub.Start(listener)
	if err != nil {
		return result, err
	}
	defer r.hub.Close()
	r.installation = r.hub.Install()
	r.repo = r.installation.AddRepo(repoName)

	r.bot, err = startServer(ctx, func(port string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, *botPath, append([]string{"serve"}, flags...)...)
		cmd.Env = slices.Concat(os.Environ(), r.hub.Settings(), []string{"LISTEN_ADDR=127.0.0.1:" + port, "DATABASE_URL=" + r.database})
		return cmd
	})
	if err != nil {
		return result, fmt.Errorf("starting the bot: %w", err)
	}
	defer r.bot.stop()
	r.db, err = store.Open(ctx, r.database, 1)
	if err != nil {
		return result, fmt.Errorf("opening the database: %w", err)
	}
	defer r.db.Close()
	return measure(r, ctx)
}
