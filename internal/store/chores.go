package store

import (
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// A RecoverJob reads a page of GitHub's list of deliveries.
type RecoverJob struct {
	// Page is empty for the first, and Began is when that was read.
	Page  string    `json:"page,omitempty"`
	Began time.Time `json:"began,omitzero"`
}

// Kind implements river.JobArgs.
func (RecoverJob) Kind() string { return "recover" }

// A RedeliverJob asks GitHub for the deliveries that were missed.
type RedeliverJob struct{}

// Kind implements river.JobArgs.
func (RedeliverJob) Kind() string { return "redeliver" }

// A DiscoverJob looks for repositories whose installation the bot never heard of:
// in one installation or, for 0, in each.
type DiscoverJob struct {
	InstallationID int64 `json:"installation_id,omitempty"`
}

// Kind implements river.JobArgs.
func (DiscoverJob) Kind() string { return "discover" }

// SweepCause is the cause of the jobs that a sweep queues.
const SweepCause = "sweep"

// A SweepJob reads a page of a repository's recently updated issues.
type SweepJob struct {
	RepositoryID int64 `json:"repository_id,omitempty"`
	// These are as in a RecoverJob.
	Page  string    `json:"page,omitempty"`
	Began time.Time `json:"began,omitzero"`
}

// Kind implements river.JobArgs.
func (SweepJob) Kind() string { return "sweep" }

// A PruneJob deletes what is no longer needed.
type PruneJob struct{}

// Kind implements river.JobArgs.
func (PruneJob) Kind() string { return "prune" }

// InsertOpts gives up after a few attempts, here and below: the next such job does
// the same work, so they must not pile up while GitHub is down.
func (RecoverJob) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 3} }

// InsertOpts also allows only one unfinished job, since that sets the pace.
func (RedeliverJob) InsertOpts() river.InsertOpts {
	opts := RecoverJob{}.InsertOpts()
	opts.UniqueOpts.ByState = slices.DeleteFunc(rivertype.UniqueOptsByStateDefault(), func(s rivertype.JobState) bool { return s == rivertype.JobStateCompleted })
	return opts
}

// InsertOpts implements river.JobArgsWithInsertOpts.
func (DiscoverJob) InsertOpts() river.InsertOpts { return RecoverJob{}.InsertOpts() }

// InsertOpts implements river.JobArgsWithInsertOpts.
func (SweepJob) InsertOpts() river.InsertOpts { return RecoverJob{}.InsertOpts() }
