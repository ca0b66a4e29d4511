package store_test

import (
	"testing"
	"time"

	"github.com/dejaplan/dejaplan/internal/jobs"
)

func TestAJobThatIsParkedForAWorkerCountsAsOverdue(t *testing.T) {
	s := open(t)
	must(t, s.Jobs().Enqueue(t.Context(), jobs.LiveQueue, jobs.Batch{InstallationID: 7}))
	must(t, s.Jobs().ParkCrowd(t.Context(), jobs.LiveQueue, 7))
	_, err := s.Pool.Exec(t.Context(), `UPDATE river_job SET scheduled_at = scheduled_at - interval '1 hour' WHERE state = 'scheduled'`)
	must(t, err)

	depths, err := s.Jobs().Depths(t.Context())
	must(t, err)
	for _, d := range depths {
		if waited := d.Overdue >= time.Hour; waited != (d.Queue == jobs.LiveQueue) {
			t.Errorf("got %+v", d)
		}
	}
}

func TestAParkedJobThatIsInNoLineIsCalled(t *testing.T) {
	s := open(t)
	must(t, s.Jobs().Enqueue(t.Context(), jobs.LiveQueue, jobs.Batch{InstallationID: 7}, jobs.Batch{InstallationID: 7}, jobs.Batch{InstallationID: 7}))
	must(t, s.Jobs().ParkCrowd(t.Context(), jobs.LiveQueue, 7))
	_, err := s.Pool.Exec(t.Context(), `UPDATE river_job SET metadata = '{}' WHERE id = (SELECT max(id) FROM river_job)`)
	must(t, err)

	must(t, s.Jobs().CallStalled(t.Context(), time.Hour))
	var states string
	must(t, s.Pool.QueryRow(t.Context(), `SELECT string_agg(state::text, ' ' ORDER BY id) FROM river_job`).Scan(&states))
	if want := "available scheduled available"; states != want {
		t.Errorf("got %q, want %q", states, want)
	}
}
