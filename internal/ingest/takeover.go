package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dejaplan/dejaplan/internal/action/timeline"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// When a repository moves from the Action to the App, the App takes over the Action's comments and
// labels, and corrects them as its own. It must then know what maintainers told the Action, or
// it would put back the very advice that they had taken away.

// TakeoverCause is that of the job which an import queues for each issue with a comment of the Action's.
const TakeoverCause = "the move from the Action"

// ByAction reports whether some of the bot's comments, as [triage.Live] has them, are the Action's.
func ByAction(comments []github.Comment) bool {
	return len(comments) > 0 && comments[0].User.Login == github.WorkflowLogin
}

// inheritCommands records the commands that the Action carried out before the App was installed.
func inheritCommands(ctx context.Context, db store.DB, issue store.StoredIssue, comments []github.Comment) error {
	commented := len(timeline.Written(comments, advice.Marker)) > 0
	for _, c := range comments {
		carriedOut := c.Reactions.Up > 0 || commented && !timeline.Answered(c, comments)
		if !carriedOut || issue.FiledSinceInstall || !c.CreatedAt.Before(issue.Repository.WatchedSince) {
			continue
		}
		p, found := triage.CommandsIn(c, issue.Source.Repo)
		if !found {
			continue
		}
		p.Inherited = true
		if err := db.AddPendingCommand(ctx, issue.Ref, p); err != nil {
			return fmt.Errorf("saving a command that was given to the Action: %w", err)
		}
	}
	return nil
}

// takeOver deals with what the Action has left among some imported comments.
func takeOver(ctx context.Context, tx store.DB, issue store.StoredIssue, comments []github.Comment) error {
	if err := inheritCommands(ctx, tx, issue, comments); err != nil || len(timeline.Written(comments, advice.Marker)) == 0 {
		return err
	}
	return queueTakeover(ctx, tx, issue.Ref)
}

func queueTakeover(ctx context.Context, db store.DB, ref github.IssueRef) error {
	return db.Jobs().Enqueue(ctx, jobs.ImportQueue, jobs.Reconcile{IssueRef: ref, Cause: TakeoverCause, Reread: true})
}

// LeaveToTakeover is for any other job that finds a comment of the Action's. If the import is not
// over, it ends that job. A takeover does the work later, and makes no call while it waits.
func LeaveToTakeover(ctx context.Context, db store.DB, issue store.StoredIssue) error {
	err := AwaitImport(ctx, db, issue.Repository)
	if _, waits := errors.AsType[pace.InLine](err); !waits {
		return err
	}
	return cmp.Or(queueTakeover(ctx, db, issue.Ref), jobs.ErrObsolete)
}

// AwaitImport asks for a takeover to wait until the import is over. Until then the App knows less than the Action did.
func AwaitImport(ctx context.Context, db store.DB, repo store.Repository) error {
	progress, err := db.Import(ctx, repo.ID)
	if err != nil {
		return fmt.Errorf("loading the import's progress: %w", store.Obsolete(err))
	}
	if progress.Finished() {
		return nil
	}
	return pace.InLine{Wait: pace.Wait(time.Second), InstallationID: repo.InstallationID, For: []string{"import", fmt.Sprint(repo.ID)}}
}
