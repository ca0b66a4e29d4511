package view

import (
	"context"
	"errors"
	"time"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Status is the state of the bot, as far as it concerns the repositories in view.
type Status struct {
	// Healthy is set if there are no Problems.
	Healthy      bool            `json:"healthy"`
	Problems     []admin.Problem `json:"problems"`
	Paused       bool            `json:"paused"`
	Catalog      admin.Catalog   `json:"catalog"`
	Repositories []Repository    `json:"repositories"`
	Queues       []jobs.Queue    `json:"queues"`
	// FailedJobs are the latest of those that Queues counts.
	FailedJobs []jobs.FailedJob `json:"failed_jobs"`
}

// A Repository is the bot's state in one repository.
type Repository struct {
	admin.Repository

	// Rate is its installation's, if GitHub has stated one.
	Rate *github.Rate `json:"rate_limit"`
	// LimitedUntil is set while GitHub has told the bot to wait.
	LimitedUntil *time.Time `json:"limited_until"`
}

// Status returns the status.
func (v View) Status(ctx context.Context) (s Status, err error) {
	var errProblems, errPaused, errQueues, errJobs error
	s.Problems, errProblems = v.problems(ctx)
	s.Healthy = len(s.Problems) == 0
	s.Paused, errPaused = v.db.Paused(ctx)
	s.Catalog = v.origin.Catalog
	s.Queues, errQueues = v.db.Jobs().Queues(ctx, v.scope())
	s.FailedJobs, errJobs = v.db.Jobs().FailedJobs(ctx, v.scope(), admin.MaxFailedJobs)
	rates, errRates := v.db.Rates(ctx)
	states, err := admin.Describe(ctx, v.db, v.shown)
	for i, state := range states {
		r := Repository{Repository: state}
		if rate, known := rates[v.shown[i].InstallationID]; known {
			r.Rate = &rate
		}
		if wait := v.shown[i].LimitedFor; wait > 0 {
			r.LimitedUntil = new(v.now.Add(wait))
		}
		s.Repositories = append(s.Repositories, r)
	}
	return s, errors.Join(errProblems, errPaused, errQueues, errJobs, errRates, err)
}

// Retry has a failed job run again.
func (v View) Retry(ctx context.Context, jobID int64) (Receipt, error) {
	err := v.db.Jobs().RetryJob(ctx, v.scope(), jobID)
	if errors.Is(err, store.ErrNotFound) {
		err = Refusal{Reason: "that job is no longer among the failed ones"}
	}
	return Receipt{Retried: jobID}, err
}

func (v View) problems(ctx context.Context) ([]admin.Problem, error) {
	return admin.Problems(ctx, v.db, v.origin.Catalog, v.shown)
}
