package action

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"math"
	"regexp"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// GitHub mails a failed run to whoever started it, and to no maintainer. So a run that a reporter
// starts does not fail. What would make each of those fail makes the daily run fail too, and
// that is mailed to the maintainer who last changed its schedule.

// fail ends a run whose annotations have said what is wrong.
func (r *run) fail(ctx context.Context) error {
	if r.mayFail(ctx) {
		return ErrReported
	}
	const excuse = "This run has errors, which are among its annotations. It passes all the same, since GitHub would mail its failure to someone who is not a maintainer."
	r.log.say(excuse)
	_, err := fmt.Fprintf(r.job.Summary, "\n%s\n", excuse)
	return err
}

// mayFail reports whether the run's failure would reach someone who can mend it.
func (r *run) mayFail(ctx context.Context) bool {
	switch r.event.Name {
	case github.ReleaseEvent, github.WorkflowRunEvent, github.ScheduleEvent, github.DispatchEvent, github.PushEvent:
		return true
	case github.PullRequestEvent:
		return true // It is the check of that person's own change.
	default:
	}
	if r.event.Sender.IsBot() {
		return false
	}
	r.api.most = math.MaxInt
	maintains, _ := r.api.CanTriage(ctx, r.repo, r.event.Sender.Login) // In doubt, nobody is mailed.
	return maintains
}

// WorkflowPaths are the names that the workflow's file can have.
func WorkflowPaths() []string {
	return []string{".github/workflows/dejaplan.yml", ".github/workflows/dejaplan.yaml"}
}

var mayWrite = regexp.MustCompile(`(?m)^[^#\n]*(?:\bissues["']?:\s*["']?write|write-all)\b`)

// checkPermission finds a workflow that may not write to issues. GitHub tells that only in answer to a
// write, and most of those are in reporters' runs.
func (r *run) checkPermission() error {
	if r.job.Checkout == nil || r.asRead.Mode == settings.Observe {
		return nil
	}
	for _, path := range WorkflowPaths() {
		text, err := fs.ReadFile(r.job.Checkout, path)
		if err == nil && bytes.Contains(text, []byte("permissions:")) && !mayWrite.Match(text) {
			return fmt.Errorf("the permissions in %s lack `issues: write`, so no report is answered", path)
		}
	}
	return nil
}
