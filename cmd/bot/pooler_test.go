package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/needs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// pgBouncer puts PgBouncer, with some settings, in front of a new database, and returns its URL.
func pgBouncer(t *testing.T, settings string) string {
	t.Helper()
	needs.Program(t, "pgbouncer")
	database, err := pgx.ParseConfig(pgtest.Migrated(t))
	must(t, err)
	target := fmt.Sprintf("host=%s port=%d dbname=%s user=%s", database.Host, database.Port, database.Database, database.User)
	if database.Password != "" {
		target += " password='" + strings.ReplaceAll(database.Password, "'", "''") + "'"
	}
	if os.Geteuid() == 0 {
		settings += "\nuser = nobody" // It refuses to run as root.
	}
	address, file := freeAddress(t), filepath.Join(t.TempDir(), "pgbouncer.ini")
	host, port, err := net.SplitHostPort(address)
	must(t, err)
	must(t, os.WriteFile(file, fmt.Appendf(nil, `[databases]
bot = %s
[pgbouncer]
listen_addr = %s
listen_port = %s
unix_socket_dir =
auth_type = any
default_pool_size = 40
%s
`, target, host, port, settings), 0o600))

	pooler := exec.CommandContext(context.WithoutCancel(t.Context()), "pgbouncer", file)
	pooler.Stderr = t.Output()
	must(t, pooler.Start())
	t.Cleanup(func() { // This is after the bot has stopped.
		must(t, pooler.Process.Kill())
		_ = pooler.Wait() // It was killed.
	})
	url := "postgres://bot@" + address + "/bot?sslmode=disable"
	await(t, "PgBouncer", func() bool {
		conn, err := pgx.Connect(t.Context(), url)
		return err == nil && conn.Close(t.Context()) == nil
	})
	return url
}

func TestPoolerInSessionMode(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	bot := serve(t, hub, "DATABASE_URL="+pgBouncer(t, "pool_mode = session"))
	issue := hub.Install().AddRepo("acme/provider").Open("reporter", "It fails", rt.Uncatalogued)
	deliverTwice(t, hub.Take(), bot.address)
	await(t, "the label", func() bool { return len(issue.State().Labels) > 0 })
}

// openSessions has a pooler open a number of sessions, which it then keeps for later clients.
func openSessions(t *testing.T, url string, sessions int) {
	t.Helper()
	for range sessions {
		conn, err := pgx.Connect(t.Context(), url)
		must(t, err)
		defer conn.Close(t.Context())
		tx, err := conn.Begin(t.Context())
		must(t, err)
		defer func() { must(t, tx.Rollback(t.Context())) }()
	}
}

func TestPoolerThatSharesSessionsIsRefused(t *testing.T) {
	t.Parallel()
	const roundRobin = "pool_mode = transaction\nserver_round_robin = 1"
	for name, pooler := range map[string]struct {
		settings string
		sessions int
	}{
		"transaction":                     {"pool_mode = transaction", 2},
		"round robin over one session":    {roundRobin, 1},
		"round robin over two sessions":   {roundRobin, 2},
		"round robin over three sessions": {roundRobin, 3},
		"statement":                       {"pool_mode = statement", 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url := pgBouncer(t, pooler.settings)
			openSessions(t, url, pooler.sessions)
			env := append(hubtest.New(t).Settings(), "DATABASE_URL="+url, "LISTEN_ADDR=127.0.0.1:0", "DATA_DIR="+t.TempDir())
			for _, command := range []string{"serve", "status", "doctor"} {
				ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // A bot that starts would never end.
				bot := exec.CommandContext(ctx, "bot", command)
				bot.Env = append(os.Environ(), env...)
				text, err := bot.CombinedOutput()
				cancel()
				if err == nil || !strings.Contains(string(text), "such as PgBouncer") {
					t.Errorf("bot %s: %v\n%.500s", command, err, text)
				}
			}
		})
	}
}
