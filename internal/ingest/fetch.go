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

	"github.com/dejaplan/dejaplan/internal/advice"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// ErrIssueMissing says that GitHub shows a repository, but not one of its issues. A brand-new
// issue can be missing for a moment. One that stays so was transferred out of the App's sight.
var ErrIssueMissing = errors.New("the issue is not in its repository")

// Fetch stores an issue and its comments as GitHub has them now, and the repository's
// settings if they may have changed.
func (in *Ingester) Fetch(ctx context.Context, db store.DB, issue store.StoredIssue) (triage.Live, error) {
	repo, client := issue.Repository, in.app.Installation(issue.Repository.InstallationID)
	if err := pace.AwaitLimit(repo); err != nil {
		return triage.Live{}, err
	}
	if repo.SettingsStale {
		if err := in.readSettings(ctx, db, repo); err != nil {
			return triage.Live{}, err
		}
		// If the installation's delivery was lost, the import starts here.
		if err := db.StartImport(ctx, repo.ID, false); err != nil {
			return triage.Live{}, err
		}
	}

	fetched, err := client.Issue(ctx, issue.Name())
	// A name can pass to another repository, which has an issue of this number.
	another := err == nil && fetched.ID != issue.GitHubID && fetched.ID != 0 && issue.GitHubID != 0
	switch {
	case another || github.Refused(err, http.StatusMovedPermanently):
		return triage.Live{}, in.followMove(ctx, db, issue, another)
	case github.Refused(err, http.StatusGone):
		return triage.Live{}, db.ForgetIssue(ctx, issue.Ref)
	case github.Refused(err, http.StatusNotFound):
		return triage.Live{}, cmp.Or(in.refreshName(ctx, db, repo), errors.Join(ErrIssueMissing, err))
	case err == nil:
		_, err = db.SaveIssues(ctx, repo.ID, store.Arrival{Latest: true}, fetched)
	}
	live := triage.Live{Labels: fetched.LabelNames()}
	if err != nil {
		return live, err
	}
	// GitHub's count can lag, so it is not trusted to say that the bot's comment is gone.
	var comments []github.Comment
	if c := issue.Bot.Comment; !fetched.HasNoComments() || c.ID != 0 || !c.UnsureUntil.IsZero() {
		comments, err = client.Comments(ctx, issue.Name())
		if err != nil {
			return live, err
		}
	}
	// The stored id still finds the bot's comment after the App has been renamed.
	if at := slices.IndexFunc(comments, func(c github.Comment) bool { return c.ID == issue.Bot.Comment.ID }); at >= 0 {
		comments[at].App.ID = in.app.ID
	}
	if err := in.app.Attribute(ctx, comments); err != nil {
		return live, err
	}
	// Without this, a transfer whose delivery is late would be taken for a filing, and the
	// commands that were given at the old place would be carried out again.
	if issue.MayBeTransferred {
		at, err := client.TransferredAt(ctx, issue.Name())
		if err != nil && !github.Missing(err) {
			return live, err
		}
		if err := db.SetTransferredAt(ctx, issue.Ref, at); err != nil {
			return live, err
		}
		issue.EventsSince = slices.MaxFunc([]time.Time{issue.EventsSince, at}, time.Time.Compare)
	}
	issue.Author = fetched.User
	for _, c := range comments {
		if c.WrittenBy(in.app.ID) && strings.HasPrefix(c.Body, advice.NoticeMarker) {
			live.Notice = c
		}
		live.Noticed = live.Noticed || live.Notice.ID != 0 || c.ByWorkflow(advice.NoticeMarker)
	}
	live.BotComments = slices.DeleteFunc(slices.Clone(comments), func(c github.Comment) bool { return !in.isOurs(c) })
	// If the Action has commented first, that is the issue's one comment.
	if len(live.BotComments) == 0 && slices.ContainsFunc(comments, func(c github.Comment) bool { return c.ByWorkflow(advice.Marker) }) {
		if err := db.OverruleComment(ctx, issue.Ref); err != nil {
			return live, err
		}
	}
	return live, errors.Join(
		db.KeepComments(ctx, issue.Ref, comments),
		in.saveComments(ctx, db, issue, comments),
		addUnheardCommands(ctx, db, issue, comments),
		withdrawAcceptances(ctx, db, issue.Ref, fmt.Sprintf("#%d changed", issue.Ref.Number)),
	)
}

// addUnheardCommands records the commands whose delivery is late or lost. Otherwise the
// bot could post right below a "/dejaplan ignore" that it has just fetched. A command
// from before the installation, or one in an edited comment, is not carried out.
func addUnheardCommands(ctx context.Context, db store.DB, issue store.StoredIssue, comments []github.Comment) error {
	for _, c := range comments {
		sinceInstall := issue.FiledSinceInstall || !c.CreatedAt.Before(issue.Repository.WatchedSince)
		if !sinceInstall || !c.CreatedAt.After(issue.EventsSince) || c.Edited() {
			continue
		}
		if _, err := addCommands(ctx, db, issue.Ref, issue.Source.Repo, c); err != nil {
			return err
		}
	}
	return nil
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
	return db.ForgetIssue(ctx, issue.Ref)
}

// refreshName asks GitHub what a repository is called. If that has changed, the
// error asks for the job to start over.
func (in *Ingester) refreshName(ctx context.Context, db store.DB, repo store.Repository) error {
	live, err := in.app.Installation(repo.InstallationID).Repository(ctx, repo.ID)
	if err != nil || strings.EqualFold(live.FullName, repo.Name) {
		return err
	}
	if _, err := db.SaveRepository(ctx, repo.InstallationID, live, time.Now()); err != nil {
		return err
	}
	return pace.LockWait
}

// Neighbour returns an issue that another refers to, and fetches it if it is not stored.
func (in *Ingester) Neighbour(ctx context.Context, db store.DB, from store.StoredIssue, number int) (triage.Neighbour, error) {
	ref := github.IssueRef{RepositoryID: from.Ref.RepositoryID, Number: number}
	if stored, err := db.Neighbour(ctx, ref); !errors.Is(err, store.ErrNotFound) {
		return stored, err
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
		return triage.Neighbour{}, db.SaveGoneIssue(ctx, ref)
	case github.Missing(err), err == nil && live.PullRequest != nil:
		in.missing.Store(ref, true)
		return triage.Neighbour{}, nil
	case err != nil:
		return triage.Neighbour{}, err
	}
	return triage.Neighbour{Exists: true}, db.Tx(ctx, func(tx store.DB) error {
		if _, err := tx.SaveIssues(ctx, ref.RepositoryID, store.Arrival{Latest: true}, live); err != nil {
			return err
		}
		return tx.Jobs().Enqueue(ctx, jobs.BulkQueue, jobs.Reconcile{IssueRef: ref, Cause: fmt.Sprintf("#%d refers to it", from.Ref.Number), Quiet: true, Reread: !live.HasNoComments()})
	})
}
