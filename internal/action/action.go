// Package action is the bot as a GitHub Action: it handles one event with a workflow's
// token, and stores nothing.
//
// It has no rule of its own about what to say or when to write. It runs the same code as the
// service (package triage), and only finds what that needs in other places. handle.go takes an
// issue through these steps:
//
//  1. Open it (write.go). What the bot wrote to it, and what people did with that, come from its
//     comments and its timeline (package timeline).
//  2. Decide it with its earlier commands (decide.go), which writes nothing. The other issues come from
//     GitHub's search (search.go), and are decided from their text. The few that matter to
//     the answer are then read in full, while calls are left.
//  3. Work out what is news (news.go), and reconcile it with that (write.go).
//  4. Write the summary (summary.go), and correct the other reports of its bug (others.go).
//
// A comment that changes nothing takes a short cut (skim.go), and a release has only the last step (release.go).
// The review issue has steps of its own, in review.go. What maintainers have answered there is among
// each issue's earlier commands.
//
// A pending run can be cancelled by a newer one, so no run relies on having seen an earlier event.
package action

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
	"github.com/dejaplan/dejaplan/internal/repofiles"
)

// A Job is what a workflow gives the Action.
type Job struct {
	EventName github.EventName
	Payload   []byte
	// Repo is OWNER/NAME. GraphQLURL may be empty.
	Repo, Token, APIURL, GraphQLURL string
	// Checkout is the repository's files, or nil. The settings are then fetched from GitHub.
	Checkout fs.FS
	// CheckoutDir is where git finds that checkout, or "".
	CheckoutDir string
	Catalog     *catalog.Catalog
	// Sleep is [time.Sleep], or what a test has in its place.
	Sleep func(time.Duration)
	// The runner reads these three. Log is its standard output.
	Log, Summary, Outputs io.Writer
}

// ErrReported is the error of a run whose annotations have said what is wrong.
var ErrReported = errors.New("the run failed; see the errors above")

// A run is one job under way.
type run struct {
	job Job
	*tracker

	event github.WorkflowEvent
	log   *log
	// asRead is as much of the settings as could be read. If a file has a fault, they are not in force.
	asRead settings.Settings
	fault  error
	// forRelease is set while reports are being told of a release.
	forRelease bool
}

// Run handles a workflow's event.
func Run(ctx context.Context, job Job) error {
	r := &run{job: job, log: &log{out: job.Log}}
	api, errAPI := newAPI(job, r.log)
	event, errEvent := github.ParseWorkflowEvent(job.EventName, job.Payload)
	if err := errors.Join(errAPI, errEvent); err != nil {
		r.log.fail(err)
		return ErrReported
	}
	r.event, r.tracker = event, newTracker(api, job)

	bounded, cancel := context.WithTimeout(ctx, runTime)
	defer cancel()
	if err := r.handle(bounded); github.Refused(err, http.StatusForbidden) {
		r.log.fail(fmt.Errorf("%w. Check that the workflow's permissions have `issues: write`", err))
	} else if err != nil {
		r.log.fail(err)
	}
	if r.log.failed {
		return r.fail(bounded)
	}
	return nil
}

func (r *run) handle(ctx context.Context) error {
	handler, known := map[github.EventName]func(context.Context) error{
		github.IssuesEvent: r.handleIssue, github.CommentEvent: r.handleIssue,
		github.ReleaseEvent: r.handleRelease, github.WorkflowRunEvent: r.handleRelease,
		github.ScheduleEvent: r.handleDaily, github.DispatchEvent: r.handleDaily,
		github.PullRequestEvent: r.checkPull,
	}[r.job.EventName]
	switch {
	case !known:
		return fmt.Errorf("the event %q is unknown to Dejaplan, which handles issues, issue_comment, release, workflow_run, schedule, workflow_dispatch and pull_request. Check `on:` in the workflow", r.job.EventName)
	case isReviewIssue(r.event.Issue):
		return r.handleReview(ctx)
	}
	return handler(ctx)
}

// handleDaily is for the run that the schedule starts, or a maintainer by hand.
func (r *run) handleDaily(ctx context.Context) error {
	r.configure(ctx)
	if err := r.checkPermission(); err != nil {
		return err
	}
	var errRelease error
	if r.settings.Mode != settings.Observe {
		errRelease = r.finishRelease(ctx)
	}
	r.tracker, r.forRelease = newTracker(r.api, r.job), false
	return errors.Join(errRelease, r.handleReview(ctx))
}

// files returns the repository's files: those of the checkout, or else those of a commit.
func (r *run) files(commit string) repofiles.Reader {
	if r.job.Checkout != nil {
		return repofiles.Checkout{FS: r.job.Checkout}
	}
	return repofiles.OnGitHub{Client: r.api.Client, Repo: r.repo, Commit: commit}
}

// configure reads the repository's settings and its own signatures. The Action remembers no last
// good ones, so after any failure it only observes: the broken file may be the one that silences it.
func (r *run) configure(ctx context.Context) {
	asRead, errSettings := readSettings(ctx, r.files(""))
	signatures, errSignatures := r.readSignatures(ctx, r.files(""))
	r.settings = settings.Default()
	if errSettings == nil {
		r.settings = asRead
	}
	if errSignatures == nil {
		r.catalog = signatures
	}
	r.asRead, r.fault = asRead, errors.Join(errSettings, errSignatures)
	if r.fault != nil {
		r.log.failFiles(errSettings, errSignatures)
		r.log.say("Until that is fixed, Dejaplan only observes.")
		r.settings.Mode = settings.Observe
	}
}

// readSettings returns what it could read of a file, even with an error.
func readSettings(ctx context.Context, from repofiles.Reader) (settings.Settings, error) {
	source, err := repofiles.Settings(ctx, from)
	if source == nil {
		return settings.Default(), err
	}
	s, _ := settings.Parse(settings.Paths()[0], *source) // Any problems are in err.
	return s, err
}

// readSignatures returns the catalog with the repository's own signatures.
func (r *run) readSignatures(ctx context.Context, from repofiles.Reader) (*catalog.Catalog, error) {
	entries, err := repofiles.ListSignatures(ctx, from)
	if err != nil || len(entries) == 0 {
		return r.job.Catalog, err
	}
	own, err := repofiles.Signatures(ctx, from, entries)
	if err != nil {
		return nil, err
	}
	return check.VetOwn(ctx, r.job.Catalog, r.job.Catalog, own)
}
