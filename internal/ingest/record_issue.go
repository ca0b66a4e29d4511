package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
)

// GitHub's times go to the second, so two copies of an issue can have the same time.
// changesIssue lists the actions whose copy then wins, since they made the change. Any
// other delivery, such as a comment's, may have the issue as it was just before.
var changesIssue = []string{"edited", "closed", "reopened", "locked", "unlocked"}

// changesPost lists the actions after which an issue or a comment may not read as it did.
var changesPost = []string{"edited", "deleted", "transferred"}

// withdrawAcceptances queues the issues on which a maintainer accepted a workaround from some
// issue, if that has changed since.
func withdrawAcceptances(ctx context.Context, db store.DB, of github.IssueRef, cause string) error {
	stale, err := db.StaleAcceptances(ctx, of)
	if err != nil {
		return fmt.Errorf("finding the workarounds that have changed: %w", err)
	}
	return db.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconciles(jobs.Reconcile{Cause: cause}, stale)...)
}

func (r recording) ref() github.IssueRef {
	return github.IssueRef{RepositoryID: r.Repository.ID, Number: r.Issue.Number}
}

// issue records an event about an issue or one of its comments.
func (r recording) issue(ctx context.Context) error {
	// The repository is saved with the issue's time, so that a late delivery does not
	// bring back an old name.
	if installed, err := r.tx.SaveRepository(ctx, r.Installation.ID, r.Repository, r.Issue.UpdatedAt); err != nil || !installed {
		return step.Wrap("saving the repository", err)
	}
	own := r.Name == github.IssuesEvent
	seen := store.Arrival{
		Latest: own && slices.Contains(changesIssue, r.Action),
		At:     r.at,
		Filed:  own && r.Action == "opened" && r.Changes.OldIssue == nil,
	}
	var readSettings bool
	if seen.Filed {
		sieve, err := r.sieveOf(ctx, r.tx, r.Repository.ID)
		if err != nil {
			return err
		}
		parsed := parse(r.Repository.FullName, r.Issue)
		readSettings = sieve.awaitsSettings(parsed)
		seen.PassedOver = !readSettings && sieve.match(r.Issue.Number, parsed).Unrelated()
	}
	changed, err := r.tx.SaveIssue(ctx, r.Repository.ID, seen, r.Issue)
	if err != nil || seen.PassedOver {
		return err
	}

	record := r.issueAction
	if !own {
		record = r.comment
	}
	also, err := record(ctx)
	if err == nil && slices.Contains(changesPost, r.Action) {
		err = withdrawAcceptances(ctx, r.tx, r.ref(), r.cause)
	}
	if err != nil || !changed && !also {
		return err
	}
	// A comment of the bot's that the record lacks may be a second one, so it is looked for.
	unknown := also && r.Action == "created" && r.Comment.WrittenBy(r.app.ID)
	unnamed := r.removedUnnamedLabel()
	return r.tx.Jobs().Enqueue(ctx, r.queue, jobs.Reconcile{IssueRef: r.ref(), Cause: r.cause, Reread: unknown || unnamed, RereadLabels: unnamed, ReadSettings: readSettings})
}

// removedUnnamedLabel reports whether a person removed a label, and the delivery does not say which.
func (r recording) removedUnnamedLabel() bool {
	return r.Action == "unlabeled" && r.Label.Name == "" && !r.Sender.IsBot()
}

// issueAction records what an event did, and reports whether the issue needs work even if its text is the same.
func (r recording) issueAction(ctx context.Context) (recheck bool, err error) {
	switch old := r.Changes.OldIssue; r.Action {
	case "deleted", "transferred":
		return true, step.Wrap("forgetting the issue", r.tx.ForgetIssue(ctx, r.ref()))
	case "opened":
		if old != nil {
			return true, step.Wrap("recording the transfer", r.tx.CarryOver(ctx, github.IssueRef{RepositoryID: r.Changes.OldRepository.ID, Number: old.Number}, r.ref(), r.Issue.UpdatedAt))
		}
	case "edited":
		// It needs a job even if the text is stored already, since the import queues none that writes.
		var at time.Time
		if r.Sender.Is(r.Issue.User) {
			at = r.Issue.UpdatedAt
		}
		return true, step.Wrap("recording the time of the edit", r.tx.SetAuthorEditedAt(ctx, r.ref(), at))
	case "labeled", "assigned", "unassigned":
		return false, step.Wrap("saving the labels", r.tx.SaveIssueLabels(ctx, r.Repository.ID, r.Issue, r.at))
	case "unlabeled":
		if err := r.tx.SaveIssueLabels(ctx, r.Repository.ID, r.Issue, r.at); err != nil || r.Sender.IsBot() || r.removedUnnamedLabel() {
			return true, step.Wrap("saving the labels", err)
		}
		return true, r.learnFromUnlabelling(ctx)
	}
	return false, nil
}

// What maintainers do anyway tells whether the bot was right. None of this needs
// a check of rights, since GitHub lets only those with triage rights do it.

// learnFromUnlabelling records that a person removed a label. If that was one of the
// bot's claims, it is a disagreement.
func (r recording) learnFromUnlabelling(ctx context.Context) error {
	issue, err := r.tx.Issue(ctx, r.ref())
	if err != nil {
		return fmt.Errorf("loading the issue: %w", err)
	}
	label := issue.Bot.Labels[strings.ToLower(r.Label.Name)]
	if label.State.MayBeOurs() && label.Role.IsClaim() {
		if err := r.disagree(ctx, issue, "removed the label "+r.Label.Name); err != nil {
			return err
		}
	}
	return step.Wrap("recording the label's removal", r.tx.DeclineLabel(ctx, r.ref(), r.Label.Name, cmp.Or(label.Role, issue.Repo.Settings.LabelNamed(r.Label.Name))))
}

// disagree records that a person removed something that the bot had written.
func (r recording) disagree(ctx context.Context, issue store.StoredIssue, what string) error {
	decided, err := r.tx.Neighbour(ctx, r.ref())
	if err != nil {
		return fmt.Errorf("loading the decision: %w", err)
	}
	earlier, err := r.tx.Feedback(ctx, r.ref())
	if err != nil {
		return fmt.Errorf("loading the feedback: %w", err)
	}
	// While a correction is in force the decision is not the bot's, so the claim is the one that was corrected.
	claim := decided.Claim
	if issue.Commands.Fold().HasCorrection() && len(earlier) > 0 {
		claim = earlier[len(earlier)-1].Claim
	}
	if !claim.Made() {
		return nil
	}
	entry := feedback.Entry{Claim: claim, Judgement: feedback.Disagreement, Kind: feedback.Removal, Source: what, Author: r.Sender.Login, SaidAt: r.at}
	return step.Wrap("saving the feedback", r.tx.AddFeedback(ctx, r.ref(), entry))
}
