package pgtest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// patience is there to end a hang. No test should come near it, however busy the machine is.
const patience = 5 * time.Minute

// Await polls until done holds. If it gives up, it fails the test with [UnfinishedJobs].
func Await(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	awaitUntil(tb, time.Now().Add(patience), what, done)
}

func awaitUntil(tb testing.TB, deadline time.Time, what string, done func() bool) {
	tb.Helper()
	began := time.Now()
	for !done() {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s\n%s", what, UnfinishedJobs(tb))
		}
		// A short wait ends promptly, and a long one leaves the processor to what it waits for.
		time.Sleep(min(10*time.Millisecond+time.Since(began)/10, 250*time.Millisecond))
	}
}

// A database is one that a test uses.
type database struct{ test, url string }

var watched struct {
	sync.Mutex

	databases []database
}

// Watch has [UnfinishedJobs] look at a database for the rest of the test. It already
// looks at those from [New] and [Migrated].
func Watch(tb testing.TB, url string) {
	tb.Helper()
	added := database{tb.Name(), url}
	watched.Lock()
	defer watched.Unlock()
	if slices.Contains(watched.databases, added) {
		return
	}
	watched.databases = append(watched.databases, added)
	tb.Cleanup(func() {
		watched.Lock()
		defer watched.Unlock()
		watched.databases = slices.DeleteFunc(watched.databases, func(d database) bool { return d == added })
	})
}

// UnfinishedJobs lists, for the message of a failure, the jobs that have yet to finish in
// the databases of a test and of the tests that it is part of.
func UnfinishedJobs(tb testing.TB) string {
	tb.Helper()
	watched.Lock()
	databases := slices.Clone(watched.databases)
	watched.Unlock()

	var lines []string
	for _, d := range databases {
		if !strings.HasPrefix(tb.Name()+"/", d.test+"/") {
			continue
		}
		jobs, err := describeJobs(d.url)
		if err != nil {
			jobs = []string{"the jobs of one database cannot be listed: " + err.Error()}
		}
		lines = append(lines, jobs...)
	}
	if len(lines) == 0 {
		return "no job is unfinished"
	}
	const mostShown = 100
	if more := len(lines) - mostShown; more > 0 {
		lines = append(lines[:mostShown], fmt.Sprintf("and %d more", more))
	}
	return "unfinished jobs:\n  " + strings.Join(lines, "\n  ")
}

// describeJobs returns a line for each unfinished job. Those that run or have failed come first.
func describeJobs(url string) ([]string, error) {
	// The test's own context and connections may be what is stuck.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	rows, err := conn.Query(ctx, `
		SELECT format('%s %s: %s in the queue %s, attempt %s, due in %s s, last error: %s',
			kind, left(args::text, 300), state, queue, attempt, greatest(round(extract(epoch FROM scheduled_at - now())), 0),
			coalesce(errors[cardinality(errors)] ->> 'error', 'none'))
		FROM river_job WHERE finalized_at IS NULL ORDER BY attempt = 0, id`)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
