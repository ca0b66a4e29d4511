package action

import (
	"context"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/repofiles"
	"github.com/dejaplan/dejaplan/internal/report"
)

// checkPull checks the settings and the signatures of a pull request, and marks each mistake at its
// line. It only reads, so it works with the token that a fork's pull request gets.
func (r *run) checkPull(ctx context.Context) error {
	proposed := r.files(r.event.PullRequest.Head.SHA)
	_, errSettings := readSettings(ctx, proposed)
	after, errSignatures := r.readSignatures(ctx, proposed)
	r.log.failFiles(errSettings, errSignatures)
	if r.log.failed {
		_, err := fmt.Fprintln(r.Summary, "The settings or the signatures have mistakes, and each is marked at its line. If this is merged, Dejaplan only observes until they are fixed.")
		return err
	}
	// If those on the default branch are broken, this pull request fixes them, and all its signatures are new.
	test := check.Backtest{Before: r.Catalog, After: after}
	if inForce, err := r.readSignatures(ctx, repofiles.OnGitHub{Client: r.api.Client, Repo: r.Repo}); err == nil {
		test.Before = inForce
	}
	if err := r.searchActive(ctx); err != nil {
		r.log.warn("The signatures were not tried on the repository's issues: " + err.Error())
	}
	for _, i := range r.inOrder(func(*issue) bool { return true }) {
		if err := test.Try(ctx, classify.Filing{Repo: r.Repo, Number: i.Number, CreatedAt: i.CreatedAt}, report.Parse(i.source(r.Repo))); err != nil {
			return err
		}
	}
	verdict := "The settings and the signatures are valid. " + test.Headline()
	r.log.say(verdict)
	if test.Leaving() > 0 {
		r.log.warn(verdict)
	}
	_, err := fmt.Fprintf(r.Summary, "## %s\n\n%s\n", verdict, test.Markdown(ctx))
	return err
}
