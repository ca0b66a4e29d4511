package catalogsync

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/catalog/check"
	"github.com/dejaplan/dejaplan/internal/catalog/draft"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

const catalogUnreachable = command.Mistake("I cannot reach the catalog's repository; the App has to be installed there.")

// Obstacle says why no draft of a report's bug can be proposed from one repository to the
// catalog's, whoever asks. It is empty if one can.
func Obstacle(d *classify.Decision, from, catalogRepo store.Repository) command.Mistake {
	switch {
	case d.Bug.Signature != nil:
		return command.Mistake(fmt.Sprintf("The catalog already has this bug, as `%s`.", d.Bug.Signature.ID))
	case d.Issue.Correction.Wrong:
		return "The issue is marked as wrong, so no known bug would match it; `/dejaplan reset` undoes that."
	case !draft.Possible(d.Report):
		return "The issue shows no error to draft a known bug from."
	case catalogRepo.ID == 0 || catalogRepo.Suspended || catalogRepo.Archived:
		return catalogUnreachable
	case from.Private && from.ID != catalogRepo.ID:
		return "This repository is private, so I will not describe its issues in another; `bot catalog new` drafts the known bug's file on your own machine."
	}
	return ""
}

// CanPropose checks a maintainer's "/dejaplan catalog" on an issue. If no draft can be
// proposed for it, the error is a [command.Mistake] that says why.
func (s *Syncer) CanPropose(ctx context.Context, db store.DB, from store.Repository, d *classify.Decision, login string) error {
	if s.repo == "" {
		return command.Mistake("I have no catalog repository to propose it to; the operator names one in `CATALOG_REPO`.")
	}
	target, err := db.RepositoryNamed(ctx, s.repo)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("loading the catalog's repository: %w", err)
	}
	if obstacle := Obstacle(d, from, target); obstacle != "" {
		return obstacle
	}
	if target.ID == from.ID {
		return nil
	}
	// Without this check, anyone who can install the App could have it open pull requests.
	may, err := s.app.Installation(target.InstallationID).CanTriage(ctx, target.Name, login)
	if err == nil && !may {
		return command.Mistake("That needs triage rights in the catalog's repository too.")
	}
	return step.Wrap("asking for rights in the catalog's repository", err)
}

// Propose opens a pull request with a signature drafted from an issue's cluster,
// and answers the command that asked for it.
func (s *Syncer) Propose(ctx context.Context, job jobs.Propose) error {
	db, err := s.store.LockIssue(ctx, job.IssueRef)
	if err != nil {
		return fmt.Errorf("locking the issue: %w", err)
	}
	defer db.Release(ctx)

	var number int
	target, err := db.RepositoryNamed(ctx, s.repo)
	switch {
	case errors.Is(err, store.ErrNotFound):
		err = catalogUnreachable
	case target.Paused:
		err = command.Mistake("Writes were stopped before I could open the pull request.")
	case err == nil:
		number, err = s.propose(ctx, db, target, job)
	}

	answer, state := "", store.RequestRefused
	m, isMistake := errors.AsType[command.Mistake](err)
	refusal, refused := errors.AsType[*github.Error](err)
	switch {
	case err == nil:
		answer, state = fmt.Sprintf("The draft is in %s#%d. Please add the workaround there.", target.Name, number), store.RequestDone
	case isMistake:
		answer = string(m)
	case refused && refusal.Status == http.StatusForbidden:
		answer = "GitHub would not let me; in the catalog's repository, the App needs write access to contents and pull requests."
	case refused && refusal.Status != http.StatusUnauthorized:
		answer = fmt.Sprintf("GitHub refused the draft with status %d; `bot catalog new` drafts the known bug's file on your own machine.", refusal.Status)
	default:
		return s.pacer.ObeyLimit(ctx, db.DB, target, err)
	}
	if job.RequestID != 0 {
		return step.Wrap("answering on the dashboard", db.AnswerRequest(ctx, job.RequestID, state, answer))
	}
	return db.Tx(ctx, func(tx store.DB) error {
		if err := tx.SetAnswer(ctx, job.CommentID, answer); err != nil {
			return fmt.Errorf("saving the answer: %w", err)
		}
		return tx.Jobs().Enqueue(ctx, jobs.LiveQueue, jobs.Reconcile{IssueRef: job.IssueRef, Cause: job.Cause})
	})
}

// propose returns the cluster's pull request. Its branch is named after the
// cluster and each step first looks whether it is done, so however often this
// runs, there is one.
func (s *Syncer) propose(ctx context.Context, db *store.Locked, target store.Repository, job jobs.Propose) (number int, err error) {
	action := store.Action{Cause: job.Cause, Person: job.Person}
	if err := s.pacer.AwaitTurn(ctx, db, target, action); err != nil {
		return 0, err
	}
	client := s.app.Installation(target.InstallationID)
	branch := fmt.Sprintf("dejaplan/%d-%d", job.RepositoryID, job.Original)
	number, err = client.PullFrom(ctx, target.Name, branch)
	if err != nil || number != 0 {
		return number, step.Wrap("looking for an earlier pull request", err)
	}
	file, thread, err := s.draftFrom(ctx, db.DB, github.IssueRef{RepositoryID: job.RepositoryID, Number: job.Original})
	if err != nil {
		return 0, err
	}
	repo, err := client.Repository(ctx, target.ID)
	if err != nil {
		return 0, fmt.Errorf("loading the repository: %w", err)
	}
	write := func(kind policy.WriteKind, send func() error) error {
		action.Kind, action.Detail = kind, branch
		return s.pacer.Perform(ctx, db, target, action, send)
	}

	head, err := client.BranchHead(ctx, target.Name, branch)
	if err == nil && head == "" {
		head, err = client.BranchHead(ctx, target.Name, repo.DefaultBranch)
		if err == nil {
			err = write(policy.CreateBranch, func() error { return client.CreateBranch(ctx, target.Name, branch, head) })
		}
	}
	if err != nil {
		return 0, err
	}
	title := "Add the known bug " + file.ID()
	_, err = client.File(ctx, target.Name, file.Path, branch)
	if github.Missing(err) {
		err = write(policy.AddFile, func() error {
			return client.AddFile(ctx, target.Name, branch, file.Path, file.Source, title)
		})
	}
	if err != nil {
		return 0, err
	}
	err = write(policy.OpenPull, func() (err error) {
		number, err = client.OpenPull(ctx, target.Name, github.NewPull{
			Title: title, Head: branch, Base: repo.DefaultBranch,
			Body: fmt.Sprintf("This is drafted from %s and its duplicates. Before merging, please:\n\n"+
				"- [ ] Write a title that names the bug\n- [ ] Add the workaround, and the fix if there is one\n"+
				"- [ ] Read the check, which shows the comment and the issues that would match", thread),
		})
		return step.Wrap("opening the pull request", err)
	})
	return number, err
}

// draftFrom drafts a signature for a cluster. Its id ends in the original's number, since
// another cluster's draft may have the same name and not be merged yet.
func (s *Syncer) draftFrom(ctx context.Context, db store.DB, original github.IssueRef) (file catalog.File, thread catalog.Thread, err error) {
	texts, err := db.ClusterTexts(ctx, original)
	if err != nil {
		return file, thread, fmt.Errorf("loading the bug's reports: %w", err)
	}
	repo, err := db.Repository(ctx, original.RepositoryID)
	if err != nil {
		return file, thread, fmt.Errorf("loading the repository: %w", err)
	}
	reports := make([]report.Report, len(texts))
	for i, text := range texts {
		reports[i] = draft.ForPublic(report.Parse(text.Source).Only(repo.Settings().Kinds()))
	}
	thread = catalog.Thread{Repo: repo.Name, Number: original.Number}
	known, err := db.Known(ctx, original)
	if err != nil {
		return file, thread, fmt.Errorf("loading what is known of the bug: %w", err)
	}
	file, err = draft.Signature(thread, reports, known[original])
	if err != nil {
		return file, thread, command.Mistake("I cannot draft the known bug's file: " + err.Error() + ".")
	}
	file.Path = fmt.Sprintf("%s/%s-%d.yaml", catalogFolder, strings.TrimSuffix(file.Path, ".yaml"), original.Number)
	signatures, err := s.InForce(ctx, db)
	if err != nil {
		return file, thread, err
	}
	_, err = check.VetChange(ctx, signatures, catalog.Overlay(signatures.Files(), []catalog.File{file}))
	if problems, invalid := errors.AsType[filefmt.Problems](err); invalid {
		first, _, _ := strings.Cut(problems.Error(), "\n")
		return file, thread, command.Mistake("The draft would fail the catalog's check, so I have not proposed it: `" + first + "`")
	}
	return file, thread, step.Wrap("checking the draft", err)
}
