package ingest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/explain"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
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
		return err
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
		return err
	}
	own := r.Name == github.IssuesEvent
	seen := store.Arrival{
		Latest: own && slices.Contains(changesIssue, r.Action),
		At:     r.at,
		Filed:  own && r.Action == "opened" && r.Changes.OldIssue == nil,
	}
	if seen.Filed {
		signatures, err := r.catalogOf(ctx, r.tx, r.Repository.ID)
		if err != nil {
			return err
		}
		seen.PassedOver = unrelated(signatures, r.Repository.FullName, r.Issue)
	}
	changed, err := r.tx.SaveIssues(ctx, r.Repository.ID, seen, r.Issue)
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
	unknown := also && r.Action == "created" && r.isOurs(r.Comment)
	unnamed := r.removedUnnamedLabel()
	return r.tx.Jobs().Enqueue(ctx, r.queue, jobs.Reconcile{IssueRef: r.ref(), Cause: r.cause, Reread: unknown || unnamed, RereadLabels: unnamed})
}

// removedUnnamedLabel reports whether a person removed a label, and the delivery does not say which.
func (r recording) removedUnnamedLabel() bool {
	return r.Action == "unlabeled" && r.Label.Name == "" && !r.Sender.IsBot()
}

// unrelated reports whether an issue is about something else. Most are, and when
// they are new they need no job and no stored decision.
func unrelated(signatures *catalog.Catalog, repo string, issue github.Issue) bool {
	return classify.Match(signatures, classify.Filing{Repo: repo, Number: issue.Number}, report.Parse(report.Source{Repo: repo, Title: issue.Title, Body: issue.Body})).Unrelated()
}

// catalogOf returns the catalog in force for a repository.
func (in *Ingester) catalogOf(ctx context.Context, db store.DB, repositoryID int64) (*catalog.Catalog, error) {
	inForce, errCatalog := in.catalog(ctx, db)
	repo, err := db.Repository(ctx, repositoryID)
	if err := cmp.Or(errCatalog, err); err != nil {
		return nil, err
	}
	return repo.Catalog(inForce), nil
}

// issueAction records what an event did, and reports whether the issue needs work even if its text is the same.
func (r recording) issueAction(ctx context.Context) (recheck bool, err error) {
	switch old := r.Changes.OldIssue; r.Action {
	case "deleted", "transferred":
		return true, r.tx.ForgetIssue(ctx, r.ref())
	case "opened":
		if old != nil {
			return true, r.tx.CarryOver(ctx, github.IssueRef{RepositoryID: r.Changes.OldRepository.ID, Number: old.Number}, r.ref(), r.Issue.UpdatedAt)
		}
	case "edited":
		// It needs a job even if the text is stored already, since the import queues none that writes.
		var at time.Time
		if r.Sender.Is(r.Issue.User) {
			at = r.Issue.UpdatedAt
		}
		return true, r.tx.SetAuthorEditedAt(ctx, r.ref(), at)
	case "labeled":
		return false, r.tx.SaveIssueLabels(ctx, r.Repository.ID, r.Issue, r.at)
	case "unlabeled":
		if err := r.tx.SaveIssueLabels(ctx, r.Repository.ID, r.Issue, r.at); err != nil || r.Sender.IsBot() || r.removedUnnamedLabel() {
			return true, err
		}
		return true, r.learnFromUnlabelling(ctx)
	}
	return false, nil
}

// comment reports whether a comment's event calls for work on its issue.
func (r recording) comment(ctx context.Context) (recheck bool, err error) {
	comments := []github.Comment{r.Comment}
	if err := r.app.Attribute(ctx, comments); err != nil {
		return false, err
	}
	c := comments[0]
	r.Comment = c
	issue := store.StoredIssue{Ref: r.ref(), Snapshot: triage.Snapshot{Author: r.Issue.User, Source: report.Source{Repo: r.Repository.FullName}}}
	stored, err := r.readComment(ctx, r.tx, issue, c)
	stored.Deleted = r.Action == "deleted"
	if err == nil {
		recheck, err = r.tx.SaveComment(ctx, issue.Ref, stored, store.Arrival{Latest: r.Action == "edited"})
	}
	recheck = recheck || c.User.Is(issue.Author)
	switch {
	case err == nil && c.WrittenBy(r.app.ID):
		return r.ownComment(ctx)
	case err != nil || r.Action != "created":
		return recheck, err
	}
	found, err := addCommands(ctx, r.tx, issue.Ref, r.Repository.FullName, c)
	return recheck || found, err
}

// addCommands records the commands in a new comment, and reports whether it has any.
func addCommands(ctx context.Context, db store.DB, ref github.IssueRef, repo string, c github.Comment) (found bool, err error) {
	commands := command.Parse(c.Text(), repo)
	if len(commands) == 0 || c.User.IsBot() {
		return false, nil
	}
	return true, db.AddPendingCommand(ctx, ref, triage.PendingCommand{CommentID: c.ID, Author: c.User, SaidAt: c.CreatedAt, Commands: commands})
}

// ownComment notices a comment of the bot's that the record lacks, and a person's
// deleting or rewriting the one that it has.
func (r recording) ownComment(ctx context.Context) (recheck bool, err error) {
	issue, err := r.tx.Issue(ctx, r.ref())
	known := issue.Bot.Comment.ID
	switch {
	case err != nil || r.Action == "created":
		return r.isOurs(r.Comment) && known != r.Comment.ID, err
	case r.Sender.IsBot() || r.Action != "edited" && r.Action != "deleted":
		return false, nil
	// With no id on record, it may be a comment whose post was never confirmed.
	case known != r.Comment.ID && (known != 0 || !r.isOurs(r.Comment)):
		return false, nil
	case r.Action == "deleted":
		err = r.disagree(ctx, "deleted the comment")
	}
	return true, errors.Join(err, r.tx.OverruleComment(ctx, r.ref()))
}

// isOurs goes by the author as well as the marker, which anyone can type.
func (in *Ingester) isOurs(c github.Comment) bool {
	return c.WrittenBy(in.app.ID) && strings.Contains(c.Body, advice.Marker)
}

// readComment returns what to store of a comment. The author's count as part of
// the report. Of anyone else's, the text is kept only as an occurrence of an error;
// the rest are empty, and let the sweep see from their count that none was missed. Any
// comment can have notes on what it says about the bug.
func (in *Ingester) readComment(ctx context.Context, db store.DB, issue store.StoredIssue, c github.Comment) (store.Comment, error) {
	c.Body = c.Text()
	stored := store.Comment{Comment: c, Digest: policy.Digest(c.Body)}
	if !c.WrittenBy(in.app.ID) {
		stored.Notes = triage.NotesIn(c, github.IssueName{Repo: issue.Source.Repo, Number: issue.Ref.Number})
	}
	for _, said := range command.Parse(c.Body, issue.Source.Repo) {
		if said.Verb == command.Workaround {
			stored.Workaround = &said
		}
	}
	if c.User.Is(issue.Author) {
		return stored, nil
	}
	stored.Body = ""
	if c.User.IsBot() {
		return stored, nil
	}
	signatures, err := in.catalogOf(ctx, db, issue.Ref.RepositoryID)
	if err != nil {
		return stored, err
	}
	repo := issue.Source.Repo
	if d := classify.Match(signatures, classify.Filing{Repo: repo}, report.Parse(report.Source{Repo: repo, Body: c.Body})); d.Verdict != classify.None {
		stored.Body, stored.Occurrence = c.Body, new(explain.NewRecord(d, advice.Advice{}))
	}
	return stored, nil
}

// saveComments stores comments that were fetched.
func (in *Ingester) saveComments(ctx context.Context, db store.DB, issue store.StoredIssue, comments []github.Comment) error {
	for _, c := range comments {
		stored, err := in.readComment(ctx, db, issue, c)
		if err == nil {
			_, err = db.SaveComment(ctx, issue.Ref, stored, store.Arrival{Latest: true})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
