package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"

	"github.com/dejaplan/dejaplan/internal/demo"
	"github.com/dejaplan/dejaplan/internal/embedded"
)

type demoCommand struct {
	databaseURLFlags `embed:""`

	Exit       bool   `help:"Stop after the sample issues."`
	ListenAddr string `env:"LISTEN_ADDR" help:"Where the service listens (default: 127.0.0.1:8080, or any free port)." placeholder:"HOST:PORT"`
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

	fmt.Fprintln(c.err, "Starting PostgreSQL, the bot and a stand-in for GitHub…")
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

	if config.History {
		fmt.Fprintln(c.err, "Importing half a year of sample history…")
		if err := running.FileHistory(ctx); err != nil {
			return err
		}
	}
	level.Set(slog.LevelWarn)
	if err := running.FileSamples(ctx, c.out); err != nil {
		return err
	}
	if err := running.TellLife(ctx, c.out); err != nil {
		return err
	}
	if err := running.TellCrash(ctx, c.out); err != nil || cmd.Exit {
		return err
	}
	fmt.Fprintf(c.out, "Open the dashboard at %s\n", running.ServiceURL)
	fmt.Fprintf(c.out, "File an issue of your own at %s\n", running.Hub.URL)
	fmt.Fprintln(c.err, "Ctrl-C stops the bot, and deletes the demo's data.")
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
