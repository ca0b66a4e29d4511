package embedded

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// startTimeout leaves room for recovery after a crash.
const startTimeout = 2 * time.Minute

// launch runs the server, with more in its environment, and waits until it answers.
// If that fails, the server has ended.
func (s *Server) launch(ctx context.Context, env ...string) error {
	port, err := freePort(ctx)
	if err != nil {
		return fmt.Errorf("finding a port for PostgreSQL: %w", err)
	}
	if err := s.publishURL(port); err != nil {
		return err
	}
	file, err := s.create("log")
	if err != nil {
		return err
	}
	s.log = &serverLog{file: file}
	s.stopped = make(chan struct{})
	server := s.command(context.WithoutCancel(ctx), "postgres", "-D", s.owner.path("data"), "-p", port, "-h", "127.0.0.1",
		"-c", "unix_socket_directories=", "-c", "max_connections=300")
	server.Env = append(server.Environ(), env...)
	server.Stdout, server.Stderr = s.log, s.log
	server.WaitDelay = 5 * time.Second // A child that is stuck keeps the log open.

	started := make(chan error)
	go func() {
		defer holdThread()()
		defer close(s.stopped)
		defer file.Close()
		started <- server.Start()
		_ = server.Wait() // Its log says why it ended.
	}()
	if err := <-started; err != nil {
		return fmt.Errorf("running PostgreSQL: %w", err)
	}
	if err := s.awaitReady(ctx); err != nil {
		_ = server.Process.Kill() // It may have ended already.
		<-s.stopped
		return fmt.Errorf("PostgreSQL in %s did not start: %w\n%s", s.dir, errors.Join(err, s.checkRoom()), s.log)
	}
	return nil
}

// checkRoom fails if the disk is full, which some of PostgreSQL's messages leave unsaid.
func (s *Server) checkRoom() error {
	const probe = "room"
	defer s.files.Remove(probe) //nolint:errcheck // It may not have been made.
	if err := s.write(probe, strings.Repeat(".", 1<<20)); err != nil {
		return fmt.Errorf("its disk cannot take another MiB: %w", err)
	}
	return nil
}

// publishURL sets the server's URL, and stores it for [URLOf].
func (s *Server) publishURL(port string) error {
	password, err := s.files.ReadFile("password")
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("in %s: %w; restore it from the backup that the data came from", s.dir, err)
	} else if err != nil {
		return fmt.Errorf("in %s: %w", s.dir, err)
	}
	address := url.URL{
		Scheme: "postgres", User: url.UserPassword(role, string(password)),
		Host: net.JoinHostPort("127.0.0.1", port), Path: "postgres", RawQuery: "sslmode=disable",
	}
	s.URL = address.String()
	return s.write("url", s.URL)
}

// awaitReady waits for as long as waiting can help. A server that crashes while it
// recovers, as on a full disk, would begin again for ever.
func (s *Server) awaitReady(ctx context.Context) error {
	const startingUp = "57P03"
	for {
		conn, err := pgx.Connect(ctx, s.URL)
		if err == nil {
			return conn.Close(ctx)
		}
		if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code != startingUp {
			return refusal
		}
		if err := s.log.crash(); err != nil {
			return err
		}
		select {
		case <-s.stopped:
			return errors.New("it exited")
		case <-ctx.Done():
			return err
		case <-time.After(25 * time.Millisecond):
		}
	}
}

func freePort(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, errors.Join(err, listener.Close())
}
