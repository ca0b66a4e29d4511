package jobs

import (
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// Recover is the job that reads a page of GitHub's list of deliveries.
type Recover struct {
	periodic

	// Page is empty for the first, and Began is when that was read.
	Page  string    `json:"page,omitempty"`
	Began time.Time `json:"began,omitzero"`
}

// Kind implements river.JobArgs.
func (Recover) Kind() string { return "recover" }

// Redeliver is the job that asks GitHub for the deliveries that were missed.
type Redeliver struct{ periodic }

// Kind implements river.JobArgs.
func (Redeliver) Kind() string { return "redeliver" }

// Discover is the job that looks for repositories whose installation the bot never heard of:
// in one installation or, for 0, in each.
type Discover struct {
	periodic

	InstallationID int64 `json:"installation_id,omitempty"`
}

// Kind implements river.JobArgs.
func (Discover) Kind() string { return "discover" }

// SweepCause is the cause of the jobs that a sweep queues.
const SweepCause = "sweep"

// Sweep is the job that reads a page of a repository's recently updated issues.
type Sweep struct {
	periodic

	RepositoryID int64 `json:"repository_id,omitempty"`
	// These are as in a Recover.
	Page  string    `json:"page,omitempty"`
	Began time.Time `json:"began,omitzero"`
}

// Kind implements river.JobArgs.
func (Sweep) Kind() string { return "sweep" }

// Relink is the job that has the issues decided again that are compared with one whose wording was edited.
type Relink struct{ periodic }

// Kind implements river.JobArgs.
func (Relink) Kind() string { return "relink" }

// Prune is the job that deletes what is no longer needed.
type Prune struct{ periodic }

// Kind implements river.JobArgs.
func (Prune) Kind() string { return "prune" }

// A periodic is a kind of job that the schedule queues again before long. So it is not
// worth many attempts, and is not queued a second time while the first still waits.
type periodic struct{}

// InsertOpts implements river.JobArgsWithInsertOpts.
func (periodic) InsertOpts() river.InsertOpts {
	unfinished := slices.DeleteFunc(rivertype.UniqueOptsByStateDefault(), func(s rivertype.JobState) bool { return s == rivertype.JobStateCompleted })
	return river.InsertOpts{MaxAttempts: 3, UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: unfinished}}
}
