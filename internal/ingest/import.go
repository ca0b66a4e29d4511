package ingest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Import takes one step in reading a repository's history: one call to GitHub,
// whose result is committed with the job for the next. So it resumes wherever it
// was stopped, and no job is long.
func (in *Ingester) Import(ctx context.Context, job jobs.Import) error {
	progress, err := in.store.Import(ctx, job.RepositoryID)
	if err != nil || progress.Step != job.Step {
		return step.Wrap("loading the import's progress", store.Obsolete(err))
	}
	repo, err := in.store.Repository(ctx, job.RepositoryID)
	if err != nil || repo.Suspended {
		return step.Wrap("loading the repository", err)
	}
	if progress.Finished() {
		in.log.Info("import finished", "repo", repo.Name, "issues", progress.Issues)
		return step.Wrap("finishing the import", in.store.FinishImport(ctx, repo.ID))
	}
	if err := in.AwaitImportTurn(ctx, in.store.DB, repo); err != nil {
		return err
	}

	if progress.CommentsOf != 0 {
		err = in.importComments(ctx, repo, progress)
	} else {
		err = in.importIssues(ctx, repo, progress)
	}
	if refusal, ok := errors.AsType[*github.Error](err); ok {
		err = errors.Join(err, in.store.SetImportProblem(ctx, repo.ID, refusal.Error()))
	}
	return in.pacer.ObeyLimit(ctx, in.store.DB, repo, err)
}

// AwaitImportTurn asks for a job that reads in bulk to wait, so that it leaves part of
// the rate limit to new issues.
func (in *Ingester) AwaitImportTurn(ctx context.Context, db store.DB, repo store.Repository) error {
	if wait := max(repo.LimitedFor, in.app.Installation(repo.InstallationID).SpareWait()); wait > 0 {
		return pace.AwaitReading(repo, wait)
	}
	wait, err := db.ImportTurn(ctx, repo.InstallationID, in.config.ImportInterval)
	if err != nil {
		return fmt.Errorf("asking for the import's turn: %w", err)
	}
	return pace.AwaitReading(repo, wait)
}

// These are the causes of the jobs that read old issues, and so keep to the import's pace.
const (
	ImportCause = "import"
	// KindsCause is that of the jobs for a kind of error that the settings have turned on or off.
	KindsCause = "the errors in the settings changed"
	// upgradeCause is that of the jobs which a migration queues.
	upgradeCause = "upgrade"
	citedCause   = "a check of the evidence"
)

// ReadsInBulk reports whether a job has one of those causes.
func ReadsInBulk(job jobs.Reconcile) bool {
	return slices.Contains([]string{ImportCause, KindsCause, TakeoverCause, upgradeCause, citedCause}, job.Cause)
}

func (in *Ingester) importIssues(ctx context.Context, repo store.Repository, progress store.Import) error {
	page, err := in.app.Installation(repo.InstallationID).IssuePage(ctx, repo.Name, *progress.NextPage)
	if github.Refused(err, http.StatusMovedPermanently) {
		if *progress.NextPage != "" {
			// The page's address has an old name in it. Reading twice is harmless.
			return step.Wrap("saving the import's progress", in.store.AdvanceImport(ctx, repo.ID, store.Import{Step: progress.Step, NextPage: new("")}, func(store.DB) error { return nil }))
		}
		err = errors.Join(err, in.refreshName(ctx, in.store.DB, repo))
	}
	if err != nil {
		return err
	}
	issues := slices.DeleteFunc(page.Items, func(i github.Issue) bool { return i.PullRequest != nil })
	parsed := make([]report.Report, len(issues))
	for i, issue := range issues {
		parsed[i] = parse(repo.Name, issue)
		progress.Reached = &issue.CreatedAt
	}
	before := progress.Issues
	progress.Issues, progress.NextPage = before+len(issues), &page.Next
	if page.Next == "" {
		progress.NextPage = nil
	}
	if progress.Issues/1000 > before/1000 {
		in.log.Info("importing", "repo", repo.Name, "issues", progress.Issues, "reached", progress.Reached.Format(time.DateOnly))
	}

	return in.store.AdvanceImport(ctx, repo.ID, progress, func(tx store.DB) error {
		// Under the lock, either this sees new settings, or the job that they queue sees this page.
		if err := tx.LockRepository(ctx, repo.ID); err != nil {
			return fmt.Errorf("locking the repository: %w", err)
		}
		sieve, err := in.sieveOf(ctx, tx, repo.ID)
		if err != nil {
			return err
		}
		var reports []github.IssueRef
		for i, issue := range issues {
			ref := github.IssueRef{RepositoryID: repo.ID, Number: issue.Number}
			passedOver := sieve.match(issue.Number, parsed[i]).Unrelated()
			if _, err := tx.SaveIssue(ctx, repo.ID, store.Arrival{PassedOver: passedOver}, issue); err != nil {
				return fmt.Errorf("importing #%d: %w", issue.Number, err)
			}
			if passedOver {
				continue
			}
			reports = append(reports, ref)
			if issue.HasNoComments() {
				continue
			}
			if err := tx.WantComments(ctx, ref, ""); err != nil {
				return fmt.Errorf("noting that #%d has comments: %w", issue.Number, err)
			}
		}
		return tx.Jobs().Enqueue(ctx, jobs.ImportQueue, jobs.Reconciles(jobs.Reconcile{Cause: ImportCause, Quiet: true}, reports)...)
	})
}

func (in *Ingester) importComments(ctx context.Context, repo store.Repository, progress store.Import) error {
	issue, err := in.store.Issue(ctx, github.IssueRef{RepositoryID: repo.ID, Number: progress.CommentsOf})
	if err != nil {
		return fmt.Errorf("loading the issue: %w", err)
	}
	// One issue must not hold up the rest. If it has gone or moved it is left out, and
	// if GitHub fails on it, its own job tries again.
	page, err := in.app.Installation(repo.InstallationID).CommentPage(ctx, issue.Name(), progress.CommentsPage)
	failed := err != nil && !github.HadNoEffect(err)
	if err != nil && !failed && !github.Missing(err) && !github.Refused(err, http.StatusMovedPermanently) {
		return step.Wrap("fetching a page of comments", err)
	}
	comments, err := in.readComments(ctx, in.store.DB, issue, page.Items...)
	if err != nil {
		return err
	}
	return in.store.AdvanceImport(ctx, repo.ID, progress, func(tx store.DB) error {
		if _, err := tx.SaveComments(ctx, issue.Ref, store.Arrival{Latest: true}, comments...); err != nil {
			return err
		}
		if err := takeOver(ctx, tx, issue, page.Items); err != nil {
			return err
		}
		if page.Next != "" {
			return tx.WantComments(ctx, issue.Ref, page.Next)
		}
		if err := tx.GotComments(ctx, issue.Ref); err != nil {
			return fmt.Errorf("recording that the comments are imported: %w", err)
		}
		return tx.Jobs().Enqueue(ctx, jobs.ImportQueue, jobs.Reconcile{IssueRef: issue.Ref, Cause: ImportCause, Quiet: true, Reread: failed})
	})
}
