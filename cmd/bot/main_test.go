package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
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
