// Package pgtest gives each test a real database of its own, on the server at
// DATABASE_URL or else on one that is started for the package.
package pgtest

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/dejaplan/dejaplan/internal/store/embedded"
)

var (
	discard = func() error { return nil }
	server  = sync.OnceValues(func() (string, error) {
		if url := os.Getenv("DATABASE_URL"); url != "" {
			return url, nil
		}
		scratch, err := embedded.ScratchServer(context.Background())
		if err == nil {
			discard = scratch.Discard
		}
		return scratch.URL, err
	})
)

// Run runs a package's tests, and stops the server if they started one. Call it
// from TestMain.
func Run(m *testing.M) int {
	status := m.Run()
	if err := discard(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return status
}

// New returns the URL of an empty database that lasts as long as the test.
func New(tb testing.TB) string {
	tb.Helper()
	url, err := server()
	if err != nil {
		tb.Fatal(err)
	}
	scratch, err := embedded.ScratchDatabase(tb.Context(), url)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := scratch.Discard(); err != nil {
			tb.Error(err)
		}
	})
	return scratch.URL
}
