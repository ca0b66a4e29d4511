package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/embedded"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
)

// A process is a running bot.
type process struct {
	cmd *exec.Cmd
	// address is the one that it announced.
	address string
	ended   chan struct{}
	// wantStatus is its exit status, or -1 once it has been killed.
	wantStatus int

	mu     sync.Mutex
	output strings.Builder
}

// start runs bot, and waits for a line of its output that announces an address.
// The process is interrupted when the test ends, and must then exit cleanly.
func start(t *testing.T, announcement string, env []string, args ...string) *process {
	t.Helper()
	return launch(t, "bot", announcement, inherited(env), args...)
}

// inherited returns this process's environment, with a free port to listen on and then env.
func inherited(env []string) []string {
	return slices.Concat(os.Environ(), []string{"LISTEN_ADDR=127.0.0.1:0"}, env)
}

// serve starts "bot serve" against a stand-in.
func serve(t *testing.T, hub *fakehub.Hub, env ...string) *process {
	t.Helper()
	return serveProgram(t, "bot", hub, env...)
}

// serveProgram is serve with another build than the test's own.
func serveProgram(t *testing.T, program string, hub *fakehub.Hub, env ...string) *process {
	t.Helper()
	key := filepath.Join(t.TempDir(), "key.pem")
	must(t, os.WriteFile(key, hub.PrivateKey, 0o600))
	env = append(env,
		fmt.Sprint("GITHUB_APP_ID=", fakehub.AppID), "GITHUB_APP_PRIVATE_KEY_FILE="+key,
		"GITHUB_WEBHOOK_SECRET="+hub.WebhookSecret, "GITHUB_API_URL="+hub.APIURL,
	)
	return launch(t, program, `"webhook":"([^"]+)"`, inherited(env), "serve", "--write-interval=10ms")
}

// launch is start with no environment but the one given.
func launch(t *testing.T, program, announcement string, env []string, args ...string) *process {
	t.Helper()
	pgtest.SkipIfShort(t)
	p := &process{cmd: exec.CommandContext(t.Context(), program, args...), ended: make(chan struct{})}
	temp := t.TempDir()
	p.cmd.Env = slices.Concat(env, []string{"TMPDIR=" + temp})
	p.cmd.Cancel = func() error { return p.cmd.Process.Signal(os.Interrupt) }
	output, err := p.cmd.StdoutPipe()
	must(t, err)
	p.cmd.Stderr = p.cmd.Stdout
	must(t, p.cmd.Start())

	announced := make(chan string, 1)
	go func() {
		defer close(p.ended)
		pattern := regexp.MustCompile(announcement)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			p.mu.Lock()
			p.output.WriteString(lines.Text() + "\n")
			p.mu.Unlock()
			if m := pattern.FindStringSubmatch(lines.Text()); m != nil {
				announced <- m[1]
			}
		}
		_ = p.cmd.Wait() // Its status is checked below.
	}()
	t.Cleanup(func() {
		<-p.ended
		if status := p.cmd.ProcessState.ExitCode(); status != p.wantStatus {
			t.Errorf("bot exited with status %d, want %d", status, p.wantStatus)
		}
		if text := p.printed(); t.Failed() {
			t.Logf("the end of its output:\n%s", text[max(len(text)-10_000, 0):])
		}
	})
	select {
	case p.address = <-announced:
	case <-p.ended:
		t.Fatal("bot ended before it was ready")
	}
	watchOwnDatabase(t, env, temp)
	return p
}

// watchOwnDatabase lets a wait that gives up list the jobs of a bot that runs PostgreSQL itself.
// The service does so in DATA_DIR, and the demo in a temporary folder.
func watchOwnDatabase(t *testing.T, env []string, temp string) {
	t.Helper()
	dirs, err := filepath.Glob(filepath.Join(temp, "dejaplan-postgres-*"))
	must(t, err)
	for _, setting := range env {
		if dir, found := strings.CutPrefix(setting, "DATA_DIR="); found {
			dirs = append(dirs, filepath.Join(dir, "postgres"))
		}
	}
	for _, dir := range dirs {
		if url, err := embedded.URLOf(dir); err == nil {
			pgtest.Watch(t, url)
		}
	}
}

func (p *process) printed() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// stop is what a supervisor does.
func (p *process) stop() {
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // It may have ended already.
	<-p.ended
}

// kill is kill -9.
func (p *process) kill() {
	p.wantStatus = -1
	_ = p.cmd.Process.Kill() // It may have ended already.
	<-p.ended
}
