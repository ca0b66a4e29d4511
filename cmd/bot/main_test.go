package main

import (
	"bufio"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"github.com/dejaplan/dejaplan/internal/postgres/pgtest"
)

type withDatabase struct{ *testing.M }

func (m withDatabase) Run() int { return pgtest.Run(m.M) }

// TestMain puts this binary on the PATH as bot, so that tests run the real
// program, outside the checkout.
func TestMain(m *testing.M) { testscript.Main(withDatabase{m}, map[string]func(){"bot": main}) }

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "status N ARGS…" runs bot and checks its exit status.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if err := ts.Exec("bot", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
					ts.Fatalf("got %v, want exit status %s", err, args[0])
				}
			},
			// "utf16 FILE" saves a file again as PowerShell would.
			"utf16": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ts.ReadFile(args[0]))
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
			},
			// "oversize FILE" makes a sparse file one byte over the limit.
			"oversize": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.Truncate(ts.MkAbs(args[0]), maxLogSize+1))
			},
		},
	})
}

// A process is a running bot.
type process struct {
	cmd *exec.Cmd
	// address is the one that it announced.
	address string
	ended   chan struct{}
	// wantStatus is its exit status, or -1 once it has been killed.
	wantStatus int
}

// start runs bot, and waits for a line of its output that announces an address.
// The process is interrupted when the test ends, and must then exit cleanly.
func start(t *testing.T, announcement string, env []string, args ...string) *process {
	t.Helper()
	p := &process{cmd: exec.CommandContext(t.Context(), "bot", args...), ended: make(chan struct{})}
	p.cmd.Env = append(os.Environ(), append([]string{"LISTEN_ADDR=127.0.0.1:0"}, env...)...)
	p.cmd.Cancel = func() error { return p.cmd.Process.Signal(os.Interrupt) }
	output, err := p.cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	p.cmd.Stderr = p.cmd.Stdout
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}

	announced := make(chan string, 1)
	go func() {
		defer close(p.ended)
		pattern := regexp.MustCompile(announcement)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			t.Log(lines.Text())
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
	})
	select {
	case p.address = <-announced:
	case <-p.ended:
		t.Fatal("bot ended before it was ready")
	}
	return p
}

// kill is kill -9.
func (p *process) kill() {
	p.wantStatus = -1
	_ = p.cmd.Process.Kill() // It may have ended already.
	<-p.ended
}
