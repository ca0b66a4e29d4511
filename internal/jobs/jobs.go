// Package jobs lists the kinds of job, with their arguments, and is the only package that
// touches River's table. Package service runs the jobs.
package jobs

import (
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/report"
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

// MaxAttempts is about a week of them, once they are an hour apart.
const MaxAttempts = 180

// ErrObsolete ends a job whose issue or delivery is no longer stored. It is no failure.
var ErrObsolete = errors.New("what the job was about has been removed")

// Delivery is the job that applies one stored delivery, which its [Batch] could not.
type Delivery struct {
	GUID string `json:"guid"`
}

// Batch is the job that applies those of an installation's deliveries that were committed
// together. One row is quicker to commit than many. In a burst, later deliveries may name it as their job too.
type Batch struct {
	InstallationID int64    `json:"installation_id"`
	GUIDs          []string `json:"guids"`
}

// Reconcile is the job that brings an issue in line. These jobs are not unique, because a
// unique job swallows an edit that arrives while it runs.
type Reconcile struct {
	github.IssueRef

	// Cause is for the action log.
	Cause string `json:"cause"`
	// Quiet asks for a decision only, with no write.
	Quiet bool `json:"quiet,omitempty"`
	// Reread has the issue fetched even if nothing seems due, since a change may have been missed.
	Reread bool `json:"reread,omitempty"`
	// RereadLabels has the history of its labels fetched with it, since a person has removed
	// one and GitHub did not say which.
	RereadLabels bool `json:"reread_labels,omitempty"`
	// ReadSettings has the repository's settings read first, since a push may have turned on the issue's kind of error.
	ReadSettings bool `json:"read_settings,omitempty"`
}

// Import is the job that takes one step of a repository's import, and queues the next.
type Import struct {
	RepositoryID int64 `json:"repository_id"`
	// Step lets a job that was run twice see that the import has moved on.
	Step int64 `json:"step"`
}

// Releases is the job that reads a page of a repository's releases.
type Releases struct {
	RepositoryID int64 `json:"repository_id"`
	// Tag is that of the release that a delivery was about. With neither it nor All, only the latest are read.
	Tag string `json:"tag,omitempty"`
	All bool   `json:"all,omitempty"`
	// Page is empty for the first, and Began is when that was read. Seen are the tags on the pages so far.
	Page  string    `json:"page,omitempty"`
	Began time.Time `json:"began,omitzero"`
	Seen  []string  `json:"seen,omitempty"`
}

// Settings is the job that reads a repository's settings again.
type Settings struct {
	RepositoryID int64 `json:"repository_id"`
}

// OwnSignatures is the job that reads a repository's own signatures again.
type OwnSignatures struct {
	RepositoryID int64 `json:"repository_id"`
}

// Check is the job that checks the settings and the repository's own signatures in a pull request, if it changes them.
type Check struct {
	github.IssueRef

	Commit string `json:"commit"`
	// Person is who pushed it.
	Person string `json:"person,omitempty"`
	Cause  string `json:"cause"`
}

// CatalogCheck is the job that checks the signatures in a pull request, if it changes them.
type CatalogCheck Check

// PostCheck is the job that adds the result of a check to a pull request.
type PostCheck struct {
	github.IssueRef

	Check  github.Check `json:"check"`
	Person string       `json:"person,omitempty"`
	Cause  string       `json:"cause"`
}

// Catalog is the job that reads the catalog's repository again.
type Catalog struct{}

// Rejudge is the job that has a page of the stored issues judged by a new catalog, or under new settings.
type Rejudge struct {
	Revision string          `json:"revision"`
	After    github.IssueRef `json:"after"`
	// RepositoryID is set if only that repository's own signatures have changed, or its settings.
	RepositoryID int64 `json:"repository_id,omitempty"`
	// Kinds are set for the settings. They have been turned on or off, and only their issues are judged.
	Kinds []report.Kind `json:"kinds,omitempty"`
}

// Propose is the job that opens a pull request with a signature for an issue's cluster.
type Propose struct {
	github.IssueRef

	// Original is the cluster's first issue. CommentID or RequestID is the command
	// to answer.
	Original  int    `json:"original"`
	CommentID int64  `json:"comment_id"`
	RequestID int64  `json:"request_id,omitempty"`
	Person    string `json:"person,omitempty"`
	Cause     string `json:"cause"`
}

// Locate is the job that looks for an issue's error in the provider's source.
type Locate struct {
	github.IssueRef
	// CommentID is set if a "/dejaplan locate" is to be answered.
	CommentID int64 `json:"comment_id,omitempty"`
}

// Reconciles returns a job like the given one for each of some issues.
func Reconciles(like Reconcile, refs []github.IssueRef) []river.JobArgs {
	jobs := make([]river.JobArgs, len(refs))
	for i, ref := range refs {
		like.IssueRef = ref
		jobs[i] = like
	}
	return jobs
}

// Recover is the job that reads a page of GitHub's list of deliveries.
type Recover struct {
	periodic

	// Page is empty for the first, and Began is when that was read.
	Page  string    `json:"page,omitempty"`
	Began time.Time `json:"began,omitzero"`
}

// Redeliver is the job that asks GitHub for the deliveries that were missed.
type Redeliver struct{ periodic }

// Discover is the job that looks for repositories whose installation the bot never heard of:
// in one installation or, for 0, in each.
type Discover struct {
	periodic

	InstallationID int64 `json:"installation_id,omitempty"`
}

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

// Relink is the job that has the issues decided again that are compared with one whose wording was edited.
type Relink struct{ periodic }

// Prune is the job that deletes what is no longer needed.
type Prune struct{ periodic }

// A periodic is a kind of job that the schedule queues again before long. So it is not
// worth many attempts, and is not queued a second time while the first still waits.
type periodic struct{}

// InsertOpts implements river.JobArgsWithInsertOpts.
func (periodic) InsertOpts() river.InsertOpts {
	unfinished := slices.DeleteFunc(rivertype.UniqueOptsByStateDefault(), func(s rivertype.JobState) bool { return s == rivertype.JobStateCompleted })
	return river.InsertOpts{MaxAttempts: 3, UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: unfinished}}
}

// These are the names under which River stores the jobs. Queued jobs outlast an upgrade, so none may change.

func (Delivery) Kind() string      { return "delivery" }
func (Batch) Kind() string         { return "batch" }
func (Reconcile) Kind() string     { return "reconcile" }
func (Import) Kind() string        { return "import" }
func (Releases) Kind() string      { return "releases" }
func (Settings) Kind() string      { return "settings" }
func (OwnSignatures) Kind() string { return "own_signatures" }
func (Check) Kind() string         { return "check" }
func (CatalogCheck) Kind() string  { return "catalog_check" }
func (PostCheck) Kind() string     { return "post_check" }
func (Catalog) Kind() string       { return "catalog" }
func (Rejudge) Kind() string       { return "rejudge" }
func (Propose) Kind() string       { return "propose" }
func (Locate) Kind() string        { return "locate" }
func (Recover) Kind() string       { return "recover" }
func (Redeliver) Kind() string     { return "redeliver" }
func (Discover) Kind() string      { return "discover" }
func (Sweep) Kind() string         { return "sweep" }
func (Relink) Kind() string        { return "relink" }
func (Prune) Kind() string         { return "prune" }
