package store_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/store"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Run(m)) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var (
	repo = store.Repository{ID: 7, InstallationID: 1}
	ref  = github.IssueRef{RepositoryID: repo.ID, Number: 1}
)

// open returns a store that knows one repository of installation 1.
func open(t *testing.T) *store.Store {
	t.Helper()
	t.Parallel()
	s, err := store.Open(t.Context(), pgtest.Migrated(t), 4)
	must(t, err)
	t.Cleanup(s.Close)
	_, err = s.SaveRepository(t.Context(), repo.InstallationID, github.Repository{ID: repo.ID, FullName: "a/b"}, time.Now())
	must(t, err)
	return s
}

func TestReplicasMigrateTogether(t *testing.T) {
	t.Parallel()
	url := pgtest.New(t)
	var wg sync.WaitGroup
	for range 5 {
		wg.Go(func() {
			s, err := store.Open(t.Context(), url, 1)
			if err != nil {
				t.Error(err)
				return
			}
			s.Close()
		})
	}
	wg.Wait()
}

func TestNewerSchemaIsRefused(t *testing.T) {
	s := open(t)
	_, err := s.Pool.Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	must(t, err)
	if _, err := store.Open(t.Context(), s.Pool.Config().ConnString(), 1); !strings.Contains(fmt.Sprint(err), "has schema 9999") {
		t.Errorf("got %v", err)
	}
}

func TestOlderCopyNeverOverwrites(t *testing.T) {
	s := open(t)
	for _, step := range []struct {
		body   string
		second int64
		seen   store.Arrival
		want   string
	}{
		{"first", 10, store.Arrival{}, "first true"},
		{"older", 9, store.Arrival{Latest: true}, "first false"},
		{"same second", 10, store.Arrival{}, "first false"},
		{"edit in that second", 10, store.Arrival{Latest: true}, "edit in that second true"},
		{"edit in that second", 11, store.Arrival{}, "edit in that second false"},
		{"newer", 12, store.Arrival{}, "newer true"},
	} {
		changed, err := s.SaveIssue(t.Context(), repo.ID, step.seen, github.Issue{Number: 1, Body: step.body, UpdatedAt: time.Unix(step.second, 0)})
		must(t, err)
		issue, err := s.Issue(t.Context(), ref)
		must(t, err)
		if got := fmt.Sprint(issue.Source.Body, " ", changed); got != step.want {
			t.Errorf("after %q: got %q, want %q", step.body, got, step.want)
		}
	}
}

func TestIssueLock(t *testing.T) {
	s := open(t)
	first, err := s.LockIssue(t.Context(), ref)
	must(t, err)
	if _, err := s.LockIssue(t.Context(), ref); !errors.Is(err, store.ErrBusy) {
		t.Errorf("a second lock: %v", err)
	}
	first.Release(t.Context())
	again, err := s.LockIssue(t.Context(), ref)
	must(t, err)
	again.Release(t.Context())
}

func TestPace(t *testing.T) {
	s := open(t)
	wait := func(pace store.Pace) time.Duration {
		wait, err := s.WriteWait(t.Context(), repo.InstallationID, store.Quota{Most: pace.HourlyCap})
		must(t, err)
		return wait.Wait.Round(10 * time.Minute)
	}
	pace := store.Pace{Interval: 20 * time.Minute, HourlyCap: 2}
	for _, want := range []time.Duration{0, 20 * time.Minute} {
		if got := wait(pace); got != want {
			t.Errorf("got a wait of %v, want %v", got, want)
		}
		_, err := s.BeginAction(t.Context(), repo, store.Action{Kind: policy.AddLabels}, pace)
		must(t, err)
	}
	if got := wait(pace); got != time.Hour {
		t.Errorf("at the cap, got a wait of %v", got)
	}
}

func TestWaitingJobHasFailedOnlyIfItsLatestAttemptDid(t *testing.T) {
	for errorAt, want := range map[string]bool{"now()": true, "now() - interval '2 seconds'": false} {
		t.Run(errorAt, func(t *testing.T) {
			s := open(t)
			must(t, s.Exec(t.Context(), fmt.Sprintf(`
				INSERT INTO river_job (id, kind, args, state, attempt, max_attempts, attempted_at, scheduled_at, errors)
				VALUES (1, 'reconcile', '{"repository_id": %d}', 'available', 1, 2, now(), now() + '1 hour', ARRAY[jsonb_build_object('at', %s)])`, repo.ID, errorAt)))
			if failed, err := s.Jobs().JobFailed(t.Context(), store.Scope{repo.ID}, 1); err != nil || failed != want {
				t.Errorf("got %v, %v; want %v", failed, err, want)
			}
		})
	}
}

func TestRateLimitBacksOff(t *testing.T) {
	s := open(t)
	for _, want := range []time.Duration{time.Minute, 2 * time.Minute, 4 * time.Minute} {
		if got, err := s.Limit(t.Context(), 1, 0); err != nil || got != want {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
}
