package store

import (
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// A RecoverJob reads a page of GitHub's list of deliveries.
type RecoverJob struct {
	periodicJob

	// Page is empty for the first, and Began is when that was read.
	Page  string    `json:"page,omitempty"`
	Began time.Time `json:"began,omitzero"`
}

// Kind implements river.JobArgs.
func (RecoverJob) Kind() string { return "recover" }

// A RedeliverJob asks GitHub for the deliveries that were missed.
type RedeliverJob struct{ periodicJob }

// Kind implements river.JobArgs.
func (RedeliverJob) Kind() string { return "redeliver" }

// A DiscoverJob looks for repositories whose installation the bot never heard of:
// in one installation or, for 0, in each.
type DiscoverJob struct {
	periodicJob

	InstallationID int64 `json:"installation_id,omitempty"`
}

// Kind implements river.JobArgs.
func (DiscoverJob) Kind() string { return "discover" }

// SweepCause is the cause of the jobs that a sweep queues.
const SweepCause = "sweep"

// A SweepJob reads a page of a repository's recently updated issues.
type SweepJob struct {
	periodicJob

	RepositoryID int64 `json:"repository_id,omitempty"`
	// These are as in a RecoverJob.
	Page  string    `json:"page,omitempty"`
	Began time.Time `json:"began,omitzero"`
}

// Kind implements river.JobArgs.
func (SweepJob) Kind() string { return "sweep" }

// A RelinkJob has the issues decided again that are compared with one whose wording was edited.
type RelinkJob struct{ periodicJob }

// Kind implements river.JobArgs.
func (RelinkJob) Kind() string { return "relink" }

// A PruneJob deletes what is no longer needed.
type PruneJob struct{ periodicJob }

// Kind implements river.JobArgs.
func (PruneJob) Kind() string { return "prune" }

// A periodicJob is a kind of job that the schedule queues again before long. So it is not
// worth many attempts, and is not queued a second time while the first still waits.
type periodicJob struct{}

// InsertOpts implements river.JobArgsWithInsertOpts.
func (periodicJob) InsertOpts() river.InsertOpts {
	unfinished := slices.DeleteFunc(rivertype.UniqueOptsByStateDefault(), func(s rivertype.JobState) bool { return s == rivertype.JobStateCompleted })
	return river.InsertOpts{MaxAttempts: 3, UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: unfinished}}
}
