package pace

import (
	"errors"
	"fmt"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Wait error asks for the job to be run again after a while.
type Wait time.Duration

func (w Wait) Error() string { return fmt.Sprint("not for another ", time.Duration(w)) }

// LockWait is how long a job steps aside for another that holds a lock.
const LockWait = Wait(100 * time.Millisecond)

// WorkBudget is how long a job may go on starting more of the same work.
const WorkBudget = 5 * time.Second

// An InLine error is a [Wait] for something that an installation's other jobs may be waiting for too.
// For names that, from the general to the particular. See jobs.Line.
type InLine struct {
	Wait

	InstallationID int64
	For            []string
}

// forCalls is what all that is held up by an installation's rate limit waits for.
const forCalls = "calls"

// ForWrites is what a write waits for if someone on its issue caused it, and no share of its own is used up.
func ForWrites() []string { return []string{forCalls, "writes"} }

// AwaitLimit asks for the job to wait while the installation is rate limited.
func AwaitLimit(repo store.Repository) error {
	if repo.LimitedFor > 0 {
		return InLine{Wait(repo.LimitedFor), repo.InstallationID, []string{forCalls}}
	}
	return nil
}

// AwaitReading asks for a job that reads in bulk to wait for its turn, if there is a wait.
func AwaitReading(repo store.Repository, wait time.Duration) error {
	if wait > 0 {
		return InLine{Wait(wait), repo.InstallationID, []string{forCalls, "reading"}}
	}
	return nil
}

// WaitOut turns a rate limit into a wait for this job alone.
func WaitOut(err error) error {
	if limit, ok := errors.AsType[*github.RateLimitError](err); ok {
		return Wait(max(limit.Wait, time.Minute))
	}
	return err
}
