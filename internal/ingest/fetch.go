package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/action/timeline"
	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// ErrIssueMissing says that GitHub shows a repository, but not one of its issues. A brand-new
// issue can be missing for a moment. One that stays so was transferred out of the App's sight.
var ErrIssueMissing = errors.New("the issue is not in its repository")

// Fetch stores an issue and its comments as GitHub has them now, and the repository's
// settings if they may have changed.
func (in *Ingester) Fetch(ctx context.Context, db store.DB, issue store.StoredIssue) (triage.Live, error) {
	repo := issue.Repository
	if err := pace.AwaitLimit(repo); err != nil {
		return triage.Live{}, err
	}
	if repo.SettingsStale {
		if err := in.readSettings(ctx, db, repo); err != nil {
			return triage.Live{}, err
		}
		// If the installation's delivery was lost, the import starts here.
		if err := db.StartImport(ctx, repo.ID, false); err != nil {
			return triage.Live{}, fmt.Errorf("starting the import: %w", err)
		}
	}

	fetched, found, err := in.fetchIssue(ctx, db, issue)
	if err != nil || !found {
		return triage.Live{}, err
	}
	issue.Author = fetched.User
	comments, err := in.fetchComments(ctx, issue, fetched)
	if err != nil {
		return triage.Live{}, err
	}
	// Without this, a transfer whose delivery is late would be taken for a filing, and the
	// commands that were given at the old place would be carried out again.
	if issue.MayBeTransferred {
		issue.TransferredAt, err = in.app.Installation(repo.InstallationID).TransferredAt(ctx, issue.Name())
		if err != nil && !github.Missing(err) {
			return triage.Live{}, fmt.Errorf("asking whether it was transferred: %w", err)
		}
		if err := db.SetTransferredAt(ctx, issue.Ref, issue.TransferredAt); err != nil {
			return triage.Live{}, fmt.Errorf("recording the transfer: %w", err)
		}
	}

	live := triage.Live{Labels: fetched.LabelNames(), BotComments: in.written(comments, advice.Marker), Notices: in.written(comments, advice.NoticeMarker)}
	if ByAction(live.BotComments) && issue.Bot.Comment.Overruled {
		if err := db.ReviveComment(ctx, issue.Ref); err != nil {
			return live, fmt.Errorf("taking over the Action's comment: %w", err)
		}
	}
	return live, in.saveFetchedComments(ctx, db, issue, comments)
}

// fetchIssue stores an issue as GitHub has it, or else that it is not there.
func (in *Ingester) fetchIssue(ctx context.Context, db store.DB, issue store.StoredIssue) (_ github.Issue, found bool, _ error) {
	fetched, err := in.app.Installation(issue.Repository.InstallationID).Issue(ctx, issue.Name())
	// A name can pass to another repository, which has an issue of this number.
	another := err == nil && fetched.ID != issue.GitHubID && fetched.ID != 0 && issue.GitHubID != 0
	switch {
	case another || github.Refused(err, http.StatusMovedPermanently):
		return fetched, false, in.followMove(ctx, db, issue, another)
	case github.Refused(err, http.StatusGone):
		return fetched, false, step.Wrap("forgetting the issue", db.ForgetIssue(ctx, issue.Ref))
	case github.Refused(err, http.StatusNotFound):
		return fetched, false, cmp.Or(in.refreshName(ctx, db, issue.Repository), errors.Join(ErrIssueMissing, err))
	case err != nil:
		return fetched, false, fmt.Errorf("loading the issue: %w", err)
	}
	_, err = db.SaveIssue(ctx, issue.Ref.RepositoryID, store.Arrival{Latest: true}, fetched)
	return fetched, true, err
}

func (in *Ingester) fetchComments(ctx context.Context, issue store.StoredIssue, fetched github.Issue) ([]github.Comment, error) {
	// GitHub's count can lag, so it is not trusted to say that the bot's comment is gone.
	ours := issue.Bot.Comment
	if fetched.HasNoComments() && ours.ID == 0 && issue.Bot.UnsureUntil().IsZero() {
		return nil, nil
	}
	comments, err := in.app.Installation(issue.Repository.InstallationID).Comments(ctx, issue.Name())
	if err != nil {
		return nil, fmt.Errorf("listing its comments: %w", err)
	}
	// The stored id still finds the bot's comment after the App has been renamed.
	if at := slices.IndexFunc(comments, func(c github.Comment) bool { return c.ID == ours.ID && c.User.Login != github.WorkflowLogin }); at >= 0 {
		comments[at].App.ID = in.app.ID
	}
	return comments, step.Wrap("asking for the App's own name", in.app.Attribute(ctx, comments))
}

// written returns the bot's comments that have a marker, as [triage.Live] has them. Where the App has none, the Action's are its to look after.
func (in *Ingester) written(comments []github.Comment, marker string) []github.Comment {
	own := slices.DeleteFunc(slices.Clone(comments), func(c github.Comment) bool { return !in.wrote(c, marker) })
	if len(own) > 0 {
		return own
	}
	return timeline.Written(comments, marker)
}

func (in *Ingester) saveFetchedComments(ctx context.Context, db store.DB, issue store.StoredIssue, comments []github.Comment) error {
	stored, err := in.readComments(ctx, db, issue, comments...)
	if err != nil {
		return err
	}
	if err := db.SaveAllComments(ctx, issue.Ref, stored); err != nil {
		return err
	}
	if err := inheritCommands(ctx, db, issue, comments); err != nil {
		return err
	}
	// A command's delivery may be late or lost, and the bot must not post right below a "/dejaplan ignore" that
	// it has just fetched. A command from before the installation, or in an edited comment, is not carried out.
	for _, c := range comments {
		sinceInstall := issue.FiledSinceInstall || !c.CreatedAt.Before(issue.Repository.WatchedSince)
		if !sinceInstall || !c.CreatedAt.After(issue.NewsSince(time.Now())) || c.Edited() {
			continue
		}
		if _, err := addCommands(ctx, db, issue, c); err != nil {
			return err
		}
	}
	return withdrawAcceptances(ctx, db, issue.Ref, fmt.Sprintf("#%d changed", issue.Ref.Number))
}

// followMove deals with an issue that is not where it was: either its repository
// has another name, or it was transferred.
func (in *Ingester) followMove(ctx context.Context, db store.DB, issue store.StoredIssue, another bool) error {
	if err := in.refreshName(ctx, db, issue.Repository); err != nil {
		return err
	}
	if another {
		return &github.Error{Status: http.StatusConflict, Message: issue.Name().String() + " is not the issue that was delivered"}
	}
	return step.Wrap("forgetting the issue", db.ForgetIssue(ctx, issue.Ref))
}

// refreshName asks GitHub what a repository is called. If that has changed, the
// error asks for the job to start over.
func (in *Ingester) refreshName(ctx context.Context, db store.DB, repo store.Repository) error {
	live, err := in.app.Installation(repo.InstallationID).Repository(ctx, repo.ID)
	if err != nil {
		return fmt.Errorf("asking for the repository's name: %w", err)
	}
	if strings.EqualFold(live.FullName, repo.Name) {
		return nil
	}
	if _, err := db.SaveRepository(ctx, repo.InstallationID, live, time.Now()); err != nil {
		return fmt.Errorf("saving the repository: %w", err)
	}
	return pace.LockWait
}

// Neighbour returns an issue that another refers to, and fetches it if it is not stored.
func (in *Ingester) Neighbour(ctx context.Context, db store.DB, from store.StoredIssue, number int) (triage.Neighbour, error) {
	ref := github.IssueRef{RepositoryID: from.Ref.RepositoryID, Number: number}
	if stored, err := db.Neighbour(ctx, ref); !errors.Is(err, store.ErrNotFound) {
		return stored, step.Wrap("looking up the other issue", err)
	}
	if _, missing := in.missing.Load(ref); missing {
		return triage.Neighbour{}, nil
	}
	live, err := in.app.Installation(from.Repository.InstallationID).Issue(ctx, github.IssueName{Repo: from.Source.Repo, Number: number})
	switch {
	case github.Refused(err, http.StatusGone), github.Refused(err, http.StatusMovedPermanently):
		// Either is for good, unless it is the repository that has moved.
		if err := in.refreshName(ctx, db, from.Repository); err != nil {
			return triage.Neighbour{}, err
		}
		return triage.Neighbour{}, step.Wrap("recording that the other issue is gone", db.SaveGoneIssue(ctx, ref))
	case github.Missing(err), err == nil && live.PullRequest != nil:
		in.missing.Store(ref, true)
		return triage.Neighbour{}, nil
	case err != nil:
		return triage.Neighbour{}, fmt.Errorf("loading the issue: %w", err)
	}
	return triage.Neighbour{Exists: true}, db.Tx(ctx, func(tx store.DB) error {
		if _, err := tx.SaveIssue(ctx, ref.RepositoryID, store.Arrival{Latest: true}, live); err != nil {
			return err
		}
		return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconcile{IssueRef: ref, Cause: fmt.Sprintf("#%d refers to it", from.Ref.Number), Quiet: true, Reread: !live.HasNoComments()})
	})
}
