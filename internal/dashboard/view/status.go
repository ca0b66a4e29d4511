package view

import (
	"context"
	"errors"
	"fmt"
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
	s.Catalog = v.origin.Catalog
	s.Problems, err = v.problems(ctx)
	if err != nil {
		return s, fmt.Errorf("looking for problems: %w", err)
	}
	s.Healthy = len(s.Problems) == 0
	s.Queues, err = v.db.Jobs().Queues(ctx, v.scope())
	if err != nil {
		return s, fmt.Errorf("counting the jobs: %w", err)
	}
	s.FailedJobs, err = v.db.Jobs().FailedJobs(ctx, v.scope(), admin.MaxFailedJobs)
	if err != nil {
		return s, fmt.Errorf("listing the failed jobs: %w", err)
	}
	rates, err := v.db.Rates(ctx)
	if err != nil {
		return s, fmt.Errorf("reading the rate limits: %w", err)
	}
	states, err := admin.Describe(ctx, v.db, v.shown)
	if err != nil {
		return s, fmt.Errorf("describing the repositories: %w", err)
	}
	for i, repo := range v.shown {
		r := Repository{Repository: states[i]}
		if rate, known := rates[repo.InstallationID]; known {
			r.Rate = &rate
		}
		if repo.LimitedFor > 0 {
			r.LimitedUntil = new(v.now.Add(repo.LimitedFor))
		}
		s.Repositories = append(s.Repositories, r)
		s.Paused = repo.Paused // The switch is for all.
	}
	return s, nil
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
