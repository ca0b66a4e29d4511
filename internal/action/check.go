package action

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/repofiles"
)

// checkPull checks the settings and the signatures of a pull request, and marks each mistake at its
// line. It only reads, so it works with the token that a fork's pull request gets.
func (r *run) checkPull(ctx context.Context) error {
	proposed := r.files(r.event.PullRequest.Head.SHA)
	proposedSettings, errSettings := readSettings(ctx, proposed)
	after, errSignatures := r.readSignatures(ctx, proposed)
	r.log.failFiles(errSettings, errSignatures)
	if r.log.failed {
		_, err := fmt.Fprintln(r.job.Summary, "The settings or the known bugs' files have mistakes, and each is marked at its line. If this is merged, Dejaplan only observes until they are fixed.")
		return err
	}
	// If those on the default branch are broken, this pull request fixes them, and all its signatures are new.
	test := check.Backtest{Before: r.job.Catalog, After: after}
	if inForce, err := r.readSignatures(ctx, repofiles.OnGitHub{Client: r.api.Client, Repo: r.repo}); err == nil {
		test.Before = inForce
	}
	r.catalog, r.settings.Errors = test.Before, proposedSettings.Errors
	test.Add(check.Repo{Name: r.repo, Settings: proposedSettings, Tracker: r.tracker})
	if err := r.backtest(ctx, &test); err != nil {
		r.log.warn("The known bugs were not tried on all of the repository's issues: " + err.Error())
	}
	effects, err := test.Markdown(ctx, time.Now().Add(time.Minute))
	if err != nil {
		return err
	}
	verdict := "The settings and the known bugs' files are valid. " + test.Headline()
	r.log.say(verdict)
	if test.Leaving() > 0 {
		r.log.warn(verdict)
	}
	_, err = fmt.Fprintf(r.job.Summary, "## %s\n\n%s\n", verdict, effects)
	return err
}

// backtest tries the reports that were last updated. It reads the comments of those that the change
// concerns, and first of their originals, for as long as calls are left.
func (r *run) backtest(ctx context.Context, test *check.Backtest) error {
	if err := r.searchActive(ctx); err != nil {
		return err
	}
	if err := r.decideUntilStable(ctx); err != nil {
		return err
	}
	var concerned []*issue
	var originals, reports []int
	for _, i := range r.inOrder(func(*issue) bool { return true }) {
		concerns, err := test.Concerns(ctx, i.decided.Issue, i.decided.Report, i.bug(), i.decided.Facts.Advice.Key.Signature)
		if err != nil {
			return err
		}
		if concerns {
			concerned = append(concerned, i)
			originals, reports = append(originals, i.bug()), append(reports, i.Number)
		}
	}
	for _, s := range test.Changed() {
		if s.Canonical.In(r.repo) {
			originals = slices.Insert(originals, 0, s.Canonical.Number)
		}
	}

	for _, number := range slices.Concat(originals, reports) {
		if err := r.readOther(ctx, number); err != nil {
			return err
		}
		// Its fix is asked about at once, before the next issue's comments can use up the calls.
		if err := r.decideAll(ctx, r.inOrder(func(i *issue) bool { return i.Number == number })); err != nil {
			return err
		}
	}
	if err := r.decideUntilStable(ctx); err != nil {
		return err
	}
	for _, i := range concerned {
		if err := test.Try(ctx, r.snapshotOf(i)); err != nil {
			return err
		}
	}
	return nil
}
