package admin

import (
	"context"
	"fmt"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/store"
)

const (
	// lateAfter is how long an answer or a sweep may take before that is a problem.
	lateAfter = 15 * time.Minute
	// briefLimit is the longest rate limit that is not worth telling of.
	briefLimit = time.Minute
)

// stuckWork returns a problem for each kind of work that has not failed, and yet is not getting done.
func stuckWork(ctx context.Context, db store.DB, repos []store.Repository) (problems []Problem, _ error) {
	unlisted, err := db.Jobs().ListingProblem(ctx)
	if err != nil {
		return nil, fmt.Errorf("asking how the listing of deliveries went: %w", err)
	}
	if unlisted != "" {
		problems = append(problems, Problem{
			Kind: Stuck, Detail: unlisted,
			Summary: "GitHub's list of webhook deliveries cannot be read, so one that failed is not asked for again. A missed issue waits for the next sweep.",
			Remedy:  `It is tried again by itself. If this lasts, run "bot doctor".`,
		})
	}
	for _, repo := range repos {
		if repo.LimitedFor > briefLimit {
			problems = append(problems, Problem{
				Kind: Stuck, Repo: repo.Name, Remedy: "It goes on by itself then.",
				Summary: "GitHub's rate limit is spent, so nothing is read or written until " + clock(repo.ReadAt.Add(repo.LimitedFor)) + ".",
			})
		}
	}

	late, err := db.Jobs().Late(ctx, store.ScopeOf(repos...), lateAfter)
	if err != nil {
		return nil, fmt.Errorf("looking for late jobs: %w", err)
	}
	for _, l := range late {
		problems = append(problems, lateProblem(l))
	}
	return problems, nil
}

func lateProblem(l jobs.Late) Problem {
	p := Problem{Kind: Stuck, Repo: l.Repo, Remedy: "Check that the App is running, and look at its log."}
	since := " since " + clock(l.Oldest) + "."
	switch l.Kind {
	case jobs.Sweep{}.Kind():
		p.Summary = "The sweep, which finds issues whose deliveries were lost, has been waiting" + since
	case jobs.Reconcile{}.Kind():
		p.Summary = english.Plural(l.Count, "update of an issue has", "updates of issues have") + " been waiting, the oldest" + since
		p.Remedy += " After many reports at once, they wait for the hourly cap: raise HOURLY_WRITE_CAP, or hourly_cap in the settings, to have them answered sooner."
	default:
		p.Summary = fmt.Sprintf("Jobs of the kind %q have been waiting", l.Kind) + since
	}
	return p
}

func clock(t time.Time) string { return t.UTC().Format("15:04 UTC on 2 Jan 2006") }
