package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/dejaplan/dejaplan/internal/service"
)

type serveCommand struct {
	settings `embed:""`
}

func (cmd serveCommand) Run(ctx context.Context, c console) (err error) {
	config, err := cmd.config()
	if err != nil {
		return usageError{err}
	}
	config.Log = slog.New(slog.NewJSONHandler(c.err, nil))
	if config.Catalog, err = loadCatalog(cmd.CatalogDir); err != nil {
		return err
	}

	ctx, stop := untilInterrupted(ctx)
	defer stop()
	if config.DatabaseURL == "" {
		server, startErr := cmd.startEmbedded(ctx)
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, server.Stop()) }()
		// Without its database the service is of no use, so it ends too, and
		// whatever supervises it can start both again.
		go func() {
			<-server.Ended()
			stop()
		}()
		config.DatabaseURL = server.URL
	}

	bot, err := service.New(ctx, config)
	if err != nil {
		return err
	}
	listener, err := listen(ctx, cmd.ListenAddr)
	if err != nil {
		bot.Close()
		return err
	}
	config.Log.Info("listening", "address", listener.Addr().String(), "webhook", cmd.webhookURL(listener.Addr()), "catalog", config.Catalog.Revision())
	return bot.Run(ctx, listener)
}

func listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("LISTEN_ADDR: %w", err)
	}
	return listener, nil
}

// untilInterrupted returns a context that the first Ctrl-C or SIGTERM ends. A
// second one kills the process.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
