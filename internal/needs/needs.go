// Package needs skips a test that needs more than Go and git, where it cannot or should not run.
package needs

import (
	"os"
	"os/exec"
	"testing"
)

// FullRun keeps a test out of "make check", because of what it needs.
func FullRun(tb testing.TB, what string) {
	tb.Helper()
	if testing.Short() {
		tb.Skipf("it needs %s; make test runs it", what)
	}
}

// Program is FullRun for a test that runs a program. If that is not installed, it skips the test or, in CI, fails it.
func Program(tb testing.TB, name string) {
	tb.Helper()
	FullRun(tb, name)
	_, err := exec.LookPath(name)
	switch {
	case err == nil:
	case os.Getenv("CI") != "":
		tb.Fatal(err)
	default:
		tb.Skipf("%s is not installed; make test installs it where it can", name)
	}
}
