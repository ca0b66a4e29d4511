// Package pgtest gives each test a real database of its own, on the server at
// DATABASE_URL or else on one that is started for the package.
//
// Under "go test -short", a test that asks for a database is skipped.
package pgtest

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/dejaplan/dejaplan/internal/embedded"
	"github.com/dejaplan/dejaplan/internal/store"
)

// All the tests of a package share these. Each is made when it is first needed.
var (
	serverURL    = sync.OnceValues(startServer)
	templateName = sync.OnceValues(createTemplate)
	// shared is what Run has to discard, in the order in which it was made.
	shared []embedded.Scratch
)

// Run runs a package's tests, and stops the server if they started one. Call it
// from TestMain.
func Run(m *testing.M) int {
	status := m.Run()
	for _, scratch := range slices.Backward(shared) {
		if err := scratch.Discard(); err != nil {
			fmt.Fprintln(os.Stderr, "cleaning up after the tests:", err)
			status = 1
		}
	}
	return status
}

// SkipIfShort skips, under -short, a test that runs PostgreSQL in a way of its own.
func SkipIfShort(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("it needs PostgreSQL; make test runs it")
	}
}

// New returns the URL of an empty database that lasts as long as the test. It is for
// tests of migrating and restoring. The others start sooner with [Migrated].
func New(tb testing.TB) string {
	tb.Helper()
	SkipIfShort(tb)
	return copyOf(tb, "template1")
}

// Migrated is [New] with the whole schema in place. The migrations run once for a
// package, and each test gets a copy of the result.
func Migrated(tb testing.TB) string {
	tb.Helper()
	SkipIfShort(tb)
	template, err := templateName()
	if err != nil {
		tb.Fatal(err)
	}
	return copyOf(tb, template)
}

func copyOf(tb testing.TB, template string) string {
	tb.Helper()
	url, err := serverURL()
	if err != nil {
		tb.Fatal(err)
	}
	scratch, err := embedded.ScratchCopy(tb.Context(), url, template)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := scratch.Discard(); err != nil {
			tb.Errorf("dropping the test's database: %v", err)
		}
	})
	Watch(tb, scratch.URL)
	return scratch.URL
}

func startServer() (string, error) {
	if url := os.Getenv("DATABASE_URL"); url != "" {
		return url, nil
	}
	server, err := Server(context.Background())
	if err != nil {
		return "", err
	}
	shared = append(shared, server)
	return server.URL, nil
}

func createTemplate() (string, error) {
	ctx := context.Background()
	url, err := serverURL()
	if err != nil {
		return "", err
	}
	template, err := embedded.ScratchDatabase(ctx, url)
	if err != nil {
		return "", err
	}
	shared = append(shared, template)
	migrated, err := store.Open(ctx, template.URL, 1)
	if err != nil {
		return "", fmt.Errorf("migrating the template database: %w", err)
	}
	migrated.Close()
	return migrated.Pool.Config().ConnConfig.Database, nil
}
