package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"

	"github.com/dejaplan/dejaplan/internal/demo"
	"github.com/dejaplan/dejaplan/internal/embedded"
)

type demoCommand struct {
	databaseURLFlags `embed:""`

	Exit       bool   `help:"Print what Dejaplan does with some sample issues, and stop."`
	ListenAddr string `env:"LISTEN_ADDR" help:"Where the App listens (default: 127.0.0.1:8080, or any free port)." placeholder:"HOST:PORT"`
}

func (cmd demoCommand) Run(ctx context.Context, c console) (err error) {
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	// The history has mistakes in it on purpose, which are not worth a warning.
	var level slog.LevelVar
	level.Set(slog.LevelError + 1)
	config := demo.Config{History: !cmd.Exit, Log: slog.New(slog.NewTextHandler(c.err, &slog.HandlerOptions{Level: &level}))}
	config.Catalog, err = loadCatalog("")
	if err != nil {
		return err
	}

	fmt.Fprintln(c.err, "Starting Dejaplan, PostgreSQL and an imitation of GitHub, on this machine only…")
	database, err := cmd.scratchDatabase(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, database.Discard()) }()
	config.DatabaseURL = database.URL

	if cmd.ListenAddr != "" {
		config.Service, err = listen(ctx, cmd.ListenAddr)
	} else {
		config.Service, err = listenNear(ctx, "127.0.0.1:8080")
	}
	if err != nil {
		return err
	}
	config.Hub, err = listenNear(ctx, "127.0.0.1:8081")
	if err != nil {
		return errors.Join(err, config.Service.Close())
	}
	running, err := demo.Start(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, running.Stop()) }()

	if cmd.Exit {
		level.Set(slog.LevelWarn)
		return running.Tell(ctx, c.out)
	}
	fmt.Fprintln(c.err, "Filing half a year of sample issues…")
	if err := running.FileHistory(ctx); err != nil {
		return err
	}
	level.Set(slog.LevelWarn)
	if err := running.Tell(ctx, io.Discard); err != nil {
		return err
	}
	if err := running.ImportRest(ctx); err != nil {
		return err
	}
	fmt.Fprintf(c.out, "\nStart here: take the tour, or file an issue of your own at %s\n", running.Hub.URL)
	fmt.Fprintf(c.out, "Maintainers have a dashboard at %s\n\n", running.ServiceURL)
	fmt.Fprintln(c.err, "Ctrl-C stops the demo, and deletes its data.")
	return running.Relay(ctx)
}

// scratchDatabase never touches the data of a real service.
func (cmd demoCommand) scratchDatabase(ctx context.Context) (embedded.Scratch, error) {
	url, err := cmd.url()
	if err != nil {
		return embedded.Scratch{}, usageError{err}
	}
	return embedded.ScratchAt(ctx, url)
}

// listenNear listens on a loopback address or, if that is taken, on any other.
func listenNear(ctx context.Context, address string) (net.Listener, error) {
	if listener, err := listen(ctx, address); err == nil {
		return listener, nil
	}
	return listen(ctx, "127.0.0.1:0")
}
