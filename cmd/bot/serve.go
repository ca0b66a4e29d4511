package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/service"
	"github.com/dejaplan/dejaplan/internal/setup"
)

type serveCommand struct {
	serviceSettings `embed:""`
}

// memoryLimit is the heap at which the service collects garbage harder than usual. Only a search of the
// largest source that package locate takes comes near it. The chart's limit must leave room above it.
const memoryLimit = 640 << 20

func (cmd serveCommand) Run(ctx context.Context, c console) (err error) {
	s, err := cmd.withStored()
	if err == nil && s.hasApp() {
		_, err = s.config()
	} else if err == nil {
		err = s.checkOthers()
	}
	if err != nil {
		return usageError{err}
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryLimit)
	}
	log := slog.New(slog.NewJSONHandler(c.err, nil))
	signatures, err := loadCatalog(s.CatalogDir)
	if err != nil {
		return err
	}

	ctx, stop := untilInterrupted(ctx)
	defer stop()
	if s.DatabaseURL+s.DatabaseURLFile == "" {
		server, startErr := s.startEmbedded(ctx)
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
		s.DatabaseURL = server.URL
	}
	listener, err := listen(ctx, s.ListenAddr)
	if err != nil {
		return err
	}
	defer listener.Close()
	if !s.hasApp() {
		s, err = s.setUp(ctx, listener, c, log)
		if err != nil || ctx.Err() != nil {
			return err
		}
	}

	config, err := s.config()
	if err != nil {
		return err
	}
	config.Log, config.Catalog = log, signatures
	bot, err := service.New(ctx, config)
	if err != nil {
		return err
	}
	log.Info("listening", "address", listener.Addr().String(), "webhook", s.webhookURL(listener.Addr()), "catalog", signatures.Revision(), "version", thisBuild().version)
	return bot.Run(ctx, listener)
}

// setUp has the operator register an App, and returns the settings with it.
func (s serviceSettings) setUp(ctx context.Context, listener *net.TCPListener, c console, log *slog.Logger) (serviceSettings, error) {
	dir, err := s.dataDir(credentialsFolder)
	if err != nil {
		return s, err
	}
	owners, _ := github.ParseOwners(s.AllowedOwners) // That has been checked.
	page, err := setup.New(setup.Config{Dir: dir, PublicURL: s.PublicURL, GitHubURL: s.GitHubURL, APIURL: s.APIURL, Owners: owners, Log: log})
	if err != nil {
		return s, err
	}
	// The link is a secret, so it goes to the operator and not into the log.
	fmt.Fprintf(c.out, "No GitHub App is set. To register one, open this link, and show it to nobody else:\n\n    %s\n\n", page.Link(listener.Addr()))
	if err := page.Run(ctx, listener); err != nil && !errors.Is(err, context.Canceled) {
		return s, err
	}
	return s.withStored()
}

func listen(ctx context.Context, address string) (*net.TCPListener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("LISTEN_ADDR: %w", err)
	}
	return listener.(*net.TCPListener), nil
}

// untilInterrupted returns a context that the first Ctrl-C or SIGTERM ends. A
// second one kills the process.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
