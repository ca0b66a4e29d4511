package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	gogithub "github.com/google/go-github/v62/github"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/report"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

// A bug is the one that the trial takes through its life.
type bug struct {
	*scratch

	original, duplicate github.IssueName
	pull                int
}

// resourceType is that of the bug. A report has it only as the start of an address, as in acme_thing.main.
func (b *bug) resourceType() string { return report.Family(report.ProviderOf(b.repo)) + "_thing" }

func (b *bug) live(ctx context.Context) error {
	for _, stage := range []struct {
		what string
		do   func(context.Context) error
	}{
		{"A first report gets first aid and a label", b.report},
		{"A second report is linked to it", b.reportAgain},
		{"A maintainer's workaround reaches the second", b.giveWorkaround},
		{"A pull request fixes the bug", b.fix},
		{"The fix is released, and the second reporter is told once", b.release},
	} {
		began := time.Now()
		if err := stage.do(ctx); err != nil {
			return fmt.Errorf("%s: %w", strings.ToLower(stage.what), err)
		}
		b.say("ok    %s (%v).", stage.what, time.Since(began).Round(time.Second))
	}
	return nil
}

func (b *bug) report(ctx context.Context) error {
	err := b.publish(ctx, &gogithub.RepositoryRelease{TagName: new("v1.0.0")}, nil)
	if err != nil {
		return err
	}
	b.original, err = b.file(ctx)
	if err != nil {
		return err
	}
	return b.awaitAnswer(ctx, b.original, advice.InconsistentPlan, "general advice")
}

func (b *bug) reportAgain(ctx context.Context) error {
	err := b.awaitSearch(ctx, report.InconsistentResult.Info().SummaryWords, b.original)
	if err != nil {
		return err
	}
	b.duplicate, err = b.file(ctx)
	if err != nil {
		return err
	}
	return b.awaitAnswer(ctx, b.duplicate, advice.PossibleDuplicate, fmt.Sprint("same problem as #", b.original.Number))
}

func (b *bug) giveWorkaround(ctx context.Context) error {
	if err := b.awaitSearch(ctx, fmt.Sprint("is:open ", b.original.Number, " in:comments"), b.duplicate); err != nil {
		return err
	}
	const workaround = "Write the duration in seconds."
	if _, err := b.bot.PostComment(ctx, b.original, "/dejaplan workaround "+workaround); err != nil {
		return err
	}
	return b.awaitAnswer(ctx, b.duplicate, advice.PossibleDuplicate, workaround)
}

func (b *bug) fix(ctx context.Context) error {
	const branch = "dejaplan-live-fix"
	head, err := b.bot.BranchHead(ctx, b.repo, b.branch)
	if err != nil {
		return err
	}
	if err := b.bot.CreateBranch(ctx, b.repo, branch, head); err != nil {
		return err
	}
	b.deleteRefLater("heads/" + branch)
	if _, err := b.addFile(ctx, branch, "thing.go", "package provider\n"); err != nil {
		return err
	}
	b.pull, err = b.bot.OpenPull(ctx, b.repo, github.NewPull{Title: "Keep the duration as given", Body: fmt.Sprint("Fixes #", b.original.Number), Head: branch, Base: b.branch})
	if err != nil {
		return err
	}
	err = b.await(ctx, "GitHub to allow the merge", func(ctx context.Context) (bool, error) {
		_, resp, err := b.api.PullRequests.Merge(ctx, b.owner, b.name, b.pull, "", nil)
		if resp != nil && resp.StatusCode == http.StatusMethodNotAllowed {
			return false, nil
		}
		return true, err
	})
	if err != nil {
		return err
	}
	return b.awaitAnswer(ctx, b.duplicate, advice.KnownIssue, "not in a release yet")
}

func (b *bug) release(ctx context.Context) error {
	notes := fmt.Sprintf("* Keep the duration as given (#%d)", b.pull)
	if err := b.publish(ctx, &gogithub.RepositoryRelease{TagName: new("v1.1.0"), Body: &notes}, nil); err != nil {
		return err
	}
	if err := b.awaitAnswer(ctx, b.duplicate, advice.FixReleased, "please upgrade to 1.1.0"); err != nil {
		return err
	}
	err := b.await(ctx, "the runs to end", func(ctx context.Context) (bool, error) {
		runs, err := b.runs(ctx)
		return !slices.ContainsFunc(runs, func(r *gogithub.WorkflowRun) bool { return r.GetStatus() != "completed" }), err
	})
	if err != nil {
		return err
	}
	comments, err := b.bot.Comments(ctx, b.duplicate)
	if err == nil && (len(comments) != 2 || !comments[1].ByWorkflow(advice.NoticeMarker)) {
		return fmt.Errorf("%s has %d comments, and should have the answer and one notice", b.duplicate, len(comments))
	}
	return err
}

// file files a report of the bug.
func (b *bug) file(ctx context.Context) (github.IssueName, error) {
	body := rt.Versions("1.9.5", b.resourceType(), "1.0.0") + "```\n" + rt.Result(b.resourceType(), rt.Changed(".retention", "24h", "86400s")) + "```"
	issue, _, err := b.api.Issues.Create(ctx, b.owner, b.name, &gogithub.IssueRequest{Title: new("It fails"), Body: &body})
	if err != nil {
		return github.IssueName{}, err
	}
	name := github.IssueName{Repo: b.repo, Number: issue.GetNumber()}
	b.later(name.String(), func(ctx context.Context) (*gogithub.Response, error) {
		_, resp, err := graphQL[struct{}](ctx, b.scratch, `mutation($id: ID!) { deleteIssue(input: {issueId: $id}) { clientMutationId } }`, map[string]any{"id": issue.GetNodeID()})
		return resp, err
	})
	return name, nil
}

// awaitAnswer waits until an issue has a label, and the Action's comment there has some words.
func (b *bug) awaitAnswer(ctx context.Context, name github.IssueName, label advice.Label, words string) error {
	return b.await(ctx, fmt.Sprintf("%s to have the label %s, and a comment that says %q", name, label, words), func(ctx context.Context) (bool, error) {
		issue, errIssue := b.bot.Issue(ctx, name)
		comments, errComments := b.bot.Comments(ctx, name)
		said := slices.ContainsFunc(comments, func(c github.Comment) bool { return c.ByWorkflow(advice.Marker) && strings.Contains(c.Body, words) })
		return said && slices.Contains(issue.LabelNames(), string(label)), cmp.Or(errIssue, errComments)
	})
}

// awaitSearch waits until GitHub's search, which lags, finds an issue.
func (b *bug) awaitSearch(ctx context.Context, terms string, name github.IssueName) error {
	return b.await(ctx, fmt.Sprintf("a search for %q to find %s", terms, name), func(ctx context.Context) (bool, error) { return b.finds(ctx, terms, name) })
}

func (b *bug) finds(ctx context.Context, terms string, name github.IssueName) (bool, error) {
	found, err := b.bot.SearchIssues(ctx, b.repo, terms, github.Newest, 1)
	return slices.ContainsFunc(found.Issues, func(i github.Issue) bool { return i.Number == name.Number }), err
}

// await looks until something is done. It gives up after ten minutes, or once a run has failed.
func (b *bug) await(ctx context.Context, what string, done func(context.Context) (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	for ; ; time.Sleep(b.poll) {
		finished, err := done(ctx)
		if _, limited := errors.AsType[*github.RateLimitError](err); limited {
			continue
		}
		if err := cmp.Or(err, b.checkRuns(ctx)); err != nil {
			return fmt.Errorf("waiting for %s: %w", what, err)
		}
		if finished {
			return nil
		}
	}
}

func (b *bug) checkRuns(ctx context.Context) error {
	runs, err := b.runs(ctx)
	for _, run := range runs {
		if slices.Contains([]string{"failure", "startup_failure", "timed_out"}, run.GetConclusion()) {
			return fmt.Errorf("the run of %s for %s has failed; see %s", run.GetName(), run.GetEvent(), cmp.Or(run.GetHTMLURL(), "the Actions tab"))
		}
	}
	return err
}
