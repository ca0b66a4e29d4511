// Live tries the Action on GitHub itself, in a scratch repository. Run it with "make live";
// docs/dev/testing.md says what it needs.
//
// It publishes this checkout's Action as a release of that repository, installs the workflow that
// "bot init" writes, takes one bug through its life, asks what only GitHub can tell, and cleans up.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"
)

// actionVersion is the tag of the Action's release in the scratch repository.
const actionVersion = "v0.0.1"

// A config is what one trial is given.
type config struct {
	repo, token, apiURL string
	// checkout is this project's. build returns the files of a release of the Action, by name.
	checkout string
	build    func(context.Context) (map[string][]byte, error)
	// poll is the time between two looks at GitHub.
	poll time.Duration
	out  io.Writer
}

func main() {
	c := config{
		token: cmp.Or(os.Getenv("GITHUB_TOKEN"), os.Getenv("GH_TOKEN")), apiURL: cmp.Or(os.Getenv("GITHUB_API_URL"), "https://api.github.com"),
		checkout: ".", build: buildRelease, poll: 5 * time.Second, out: os.Stdout,
	}
	flag.StringVar(&c.repo, "repo", "", "the scratch repository, as OWNER/NAME")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, c)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "live:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, c config) (err error) {
	s, err := open(ctx, c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.cleanUp(context.WithoutCancel(ctx))) }()
	if err := s.install(ctx); err != nil {
		return fmt.Errorf("installing the Action: %w", err)
	}
	b := &bug{scratch: s}
	if err := b.live(ctx); err != nil {
		return err
	}
	return b.ask(ctx)
}

func buildRelease(ctx context.Context) (map[string][]byte, error) {
	cmd := exec.CommandContext(ctx, "scripts/dist", "linux/amd64")
	cmd.Env, cmd.Stderr = append(os.Environ(), "VERSION="+actionVersion), os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("scripts/dist: %w", err)
	}
	entries, err := os.ReadDir("dist")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, e := range entries {
		files[e.Name()], err = os.ReadFile(filepath.Join("dist", e.Name()))
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
