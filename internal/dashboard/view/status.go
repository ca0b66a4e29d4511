package view

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dejaplan/dejaplan/internal/admin"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Status is the state of the bot, as far as it concerns the repositories in view.
type Status struct {
	Paused       bool          `json:"paused"`
	Catalog      admin.Catalog `json:"catalog"`
	Repositories []Repository  `json:"repositories"`
	Queues       []store.Queue `json:"queues"`
	// FailedJobs are the latest of those that Queues counts.
	FailedJobs []store.FailedJob `json:"failed_jobs"`
}

// A Repository is the bot's state in one repository.
type Repository struct {
	admin.Repository

	// Rate is its installation's, if GitHub has stated one.
	Rate *github.Rate `json:"rate_limit"`
	// LimitedUntil is set while GitHub has told the bot to wait.
	LimitedUntil *time.Time `json:"limited_until"`
}

const maxFailedJobs = 50

// Status returns the status.
func (v View) Status(ctx context.Context) (s Status, err error) {
	var errPaused, errQueues, errJobs error
	s.Paused, errPaused = v.db.Paused(ctx)
	s.Catalog = v.origin.Catalog
	s.Queues, errQueues = v.db.Queues(ctx, v.scope())
	s.FailedJobs, errJobs = v.db.FailedJobs(ctx, v.scope(), maxFailedJobs)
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
	return s, errors.Join(errPaused, errQueues, errJobs, errRates, err)
}

// Retry has a failed job run again.
func (v View) Retry(ctx context.Context, jobID int64) (Receipt, error) {
	err := v.db.RetryJob(ctx, v.scope(), jobID)
	if errors.Is(err, store.ErrNotFound) {
		err = Refusal{Reason: "that job is no longer among the failed ones"}
	}
	return Receipt{Retried: jobID}, err
}

// A Problem is something that keeps the bot from working as it should.
type Problem struct {
	Kind    ProblemKind `json:"kind"`
	Repo    string      `json:"repo,omitempty"`
	Summary string      `json:"summary"`
	Detail  string      `json:"detail,omitempty"`
}

// A ProblemKind is what a problem is with.
type ProblemKind string

func (v View) problems(ctx context.Context) ([]Problem, error) {
	problems := []Problem{}
	if len(v.shown) > 0 && v.shown[0].Paused {
		problems = append(problems, Problem{Kind: "paused", Summary: "The operator has stopped all writes."})
	}
	if state := v.origin; state.Problem != "" {
		problems = append(problems, Problem{"catalog", state.Repository, "No change to the catalog takes effect until this is mended; the last good one is in force.", state.Problem})
	}
	imports, errImports := v.db.Imports(ctx, v.scope())
	for _, repo := range v.shown {
		if repo.SettingsProblem != "" {
			problems = append(problems, Problem{"settings", repo.Name, "The settings are not in force.", repo.SettingsProblem})
		}
		if repo.Own.Problem != "" {
			problems = append(problems, Problem{"catalog", repo.Name, "No change to its own signatures takes effect until this is mended.", repo.Own.Problem})
		}
		if repo.Suspended {
			problems = append(problems, Problem{Kind: "suspended", Repo: repo.Name, Summary: "The App is suspended."})
		}
		for _, i := range imports {
			if i.RepositoryID == repo.ID && i.Problem != "" && !i.Finished() {
				problems = append(problems, Problem{"import", repo.Name, "The import is stuck.", i.Problem})
			}
		}
	}
	failed, err := v.db.FailedJobs(ctx, v.scope(), 1)
	if len(failed) > 0 && v.now.Sub(failed[0].FailedAt) < day {
		problems = append(problems, Problem{"jobs", failed[0].Repo, "A job has failed.", fmt.Sprintf("%s: %s", failed[0].Kind, failed[0].Error)})
	}
	return problems, errors.Join(errImports, err)
}
