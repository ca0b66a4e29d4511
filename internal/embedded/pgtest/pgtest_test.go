package pgtest

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"
)

func TestMain(m *testing.M) { os.Exit(Run(m)) }

func execute(t *testing.T, url, sql string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	if _, err := conn.Exec(t.Context(), sql); err != nil {
		t.Fatal(err)
	}
}

// A spy is a test that keeps its last words, and does not fail of them.
type spy struct {
	testing.TB

	lastWords string
}

func (s *spy) Fatalf(format string, args ...any) {
	s.lastWords = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

// giveUp returns what a test is told when its patience is at an end.
func giveUp(t *testing.T) string {
	t.Helper()
	s := &spy{TB: t}
	var waiting sync.WaitGroup
	waiting.Go(func() { awaitUntil(s, time.Time{}, "a label", func() bool { return false }) })
	waiting.Wait()
	return s.lastWords
}

func TestGivingUpListsTheUnfinishedJobs(t *testing.T) {
	t.Parallel()
	execute(t, Migrated(t), `
		INSERT INTO river_job (kind, args, queue, state, attempt, max_attempts, errors, finalized_at) VALUES
			('sweep', '{}', 'import', 'available', 0, 9, NULL, NULL),
			('prune', '{}', 'bulk', 'completed', 1, 9, NULL, now()),
			('reconcile', '{"number": 7}', 'live', 'retryable', 2, 9, ARRAY['{"error": "first"}', '{"error": "502 Bad Gateway"}']::jsonb[], NULL)`)
	const want = `gave up waiting for a label
unfinished jobs:
  reconcile {"number": 7}: retryable in the queue live, attempt 2, due in 0 s, last error: 502 Bad Gateway
  sweep {}: available in the queue import, attempt 0, due in 0 s, last error: none`
	if diff := cmp.Diff(want, giveUp(t)); diff != "" {
		t.Error(diff)
	}
	t.Run("in a subtest", func(t *testing.T) {
		if diff := cmp.Diff(want, giveUp(t)); diff != "" {
			t.Error(diff)
		}
	})
}

// Its name begins as the other's does, and it sees nothing of that test's copy of the template.
func TestGivingUp(t *testing.T) {
	t.Parallel()
	Migrated(t)
	if got := giveUp(t); got != "gave up waiting for a label\nno job is unfinished" {
		t.Errorf("got %q", got)
	}
}
