package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/dejaplan/dejaplan/internal/github"
)

// The queues. River's priorities do not pre-empt, so work that can pile up has
// workers of its own, and never delays a new issue.
const (
	LiveQueue   = "live"
	BulkQueue   = "bulk"
	ImportQueue = "import"
)

var queues = []string{LiveQueue, BulkQueue, ImportQueue}

// FetchCooldown is how often workers may be woken for new jobs.
const FetchCooldown = 20 * time.Millisecond

// maxAttempts is about a week of them, once they are an hour apart.
const maxAttempts = 180

// A DeliveryJob applies one stored delivery, which its [BatchJob] could not.
type DeliveryJob struct {
	GUID string `json:"guid"`
}

// Kind implements river.JobArgs.
func (DeliveryJob) Kind() string { return "delivery" }

// A BatchJob applies the deliveries that were committed together. One row is
// quicker to commit than many.
type BatchJob struct {
	GUIDs []string `json:"guids"`
}

// Kind implements river.JobArgs.
func (BatchJob) Kind() string { return "batch" }

// A ReconcileJob brings an issue in line. These jobs are not unique, because a
// unique job swallows an edit that arrives while it runs.
type ReconcileJob struct {
	IssueRef

	// Cause is for the action log.
	Cause string `json:"cause"`
	// Quiet asks for a decision only, with no write.
	Quiet bool `json:"quiet,omitempty"`
	// Reread has the issue fetched even if nothing seems due, since a change may have been missed.
	Reread bool `json:"reread,omitempty"`
	// RereadLabels has the history of its labels fetched with it, since a person has removed
	// one and GitHub did not say which.
	RereadLabels bool `json:"reread_labels,omitempty"`
}

// Kind implements river.JobArgs.
func (ReconcileJob) Kind() string { return "reconcile" }

// An ImportJob takes one step of a repository's import, and queues the next.
type ImportJob struct {
	RepositoryID int64 `json:"repository_id"`
	// Step lets a job that was run twice see that the import has moved on.
	Step int64 `json:"step"`
}

// Kind implements river.JobArgs.
func (ImportJob) Kind() string { return "import" }

// A ReleasesJob reads a repository's releases again.
type ReleasesJob struct {
	RepositoryID int64 `json:"repository_id"`
	// Tag is that of the release that a delivery was about. With neither it nor All, only the latest are read.
	Tag string `json:"tag,omitempty"`
	All bool   `json:"all,omitempty"`
}

// Kind implements river.JobArgs.
func (ReleasesJob) Kind() string { return "releases" }

// A SettingsJob reads a repository's settings again.
type SettingsJob struct {
	RepositoryID int64 `json:"repository_id"`
}

// Kind implements river.JobArgs.
func (SettingsJob) Kind() string { return "settings" }

// An OwnSignaturesJob reads a repository's own signatures again.
type OwnSignaturesJob struct {
	RepositoryID int64 `json:"repository_id"`
}

// Kind implements river.JobArgs.
func (OwnSignaturesJob) Kind() string { return "own_signatures" }

// A CheckJob checks the settings and the repository's own signatures in a pull request, if it changes them.
type CheckJob struct {
	IssueRef

	Commit string `json:"commit"`
	// Person is who pushed it.
	Person string `json:"person,omitempty"`
	Cause  string `json:"cause"`
}

// Kind implements river.JobArgs.
func (CheckJob) Kind() string { return "check" }

// A CatalogCheckJob checks the signatures in a pull request, if it changes them.
type CatalogCheckJob CheckJob

// Kind implements river.JobArgs.
func (CatalogCheckJob) Kind() string { return "catalog_check" }

// A PostCheckJob adds the result of a check to a pull request.
type PostCheckJob struct {
	IssueRef

	Check  github.Check `json:"check"`
	Person string       `json:"person,omitempty"`
	Cause  string       `json:"cause"`
}

// Kind implements river.JobArgs.
func (PostCheckJob) Kind() string { return "post_check" }

// A CatalogJob reads the catalog's repository again.
type CatalogJob struct{}

// Kind implements river.JobArgs.
func (CatalogJob) Kind() string { return "catalog" }

// A RejudgeJob has a page of the stored issues judged by a new catalog.
type RejudgeJob struct {
	Revision string   `json:"revision"`
	After    IssueRef `json:"after"`
	// RepositoryID is set if only that repository's own signatures have changed.
	RepositoryID int64 `json:"repository_id,omitempty"`
}

// Kind implements river.JobArgs.
func (RejudgeJob) Kind() string { return "rejudge" }

// A ProposeJob opens a pull request with a signature for an issue's cluster.
type ProposeJob struct {
	IssueRef

	// Original is the cluster's first issue. CommentID or RequestID is the command
	// to answer.
	Original  int    `json:"original"`
	CommentID int64  `json:"comment_id"`
	RequestID int64  `json:"request_id,omitempty"`
	Person    string `json:"person,omitempty"`
	Cause     string `json:"cause"`
}

// Kind implements river.JobArgs.
func (ProposeJob) Kind() string { return "propose" }

// Reconciles returns a job like the given one for each of some issues.
func Reconciles(like ReconcileJob, refs []IssueRef) []river.JobArgs {
	jobs := make([]river.JobArgs, len(refs))
	for i, ref := range refs {
		like.IssueRef = ref
		jobs[i] = like
	}
	return jobs
}

// Enqueue adds jobs to a queue, as part of db's transaction if it is one.
func (db DB) Enqueue(ctx context.Context, queue string, jobs ...river.JobArgs) error {
	if len(jobs) == 0 {
		return nil
	}
	params := make([]river.InsertManyParams, len(jobs))
	for i, job := range jobs {
		params[i] = river.InsertManyParams{Args: job, InsertOpts: &river.InsertOpts{Queue: queue}}
	}
	insert := func(tx pgx.Tx) error {
		_, err := db.jobs.InsertManyTx(ctx, tx, params)
		return err
	}
	if tx, ok := db.conn.(pgx.Tx); ok {
		return insert(tx)
	}
	return pgx.BeginFunc(ctx, db.conn, insert)
}
