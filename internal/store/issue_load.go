package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/feedback"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/report"
	"github.com/dejaplan/dejaplan/internal/step"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// A StoredIssue is an issue as it is stored.
type StoredIssue struct {
	triage.Snapshot
	Ref        github.IssueRef
	Repository Repository
	GitHubID   int64
	// Hold is as of the last plan.
	Hold policy.Hold
	// MayBeTransferred is set if neither its filing nor a transfer was delivered, and GitHub has not been asked.
	MayBeTransferred bool

	// editedComments are those of the author's whose change no plan has counted.
	editedComments []Comment
}

// An issueRow is an issue's row, with its rows in the tables that have one at most.
type issueRow struct {
	issueCopy
	GitHubID                  int64
	CreatedAt                 time.Time
	TransferredAt             nullTime
	TransferKnown             bool
	PassedOver, FilingCounted bool
	CommentsRead, Importing   bool
	Closing                   triage.Closing
	Rights                    map[string]bool
	Located                   *learn.Note
	Grants                    policy.Grants
	Applied                   policy.Approval
	Noticed                   bool
	Notice                    policy.SeenComment
	NoticeUnsureUntil         nullTime

	ParserVersion zeronull.Int4
	Profile       *classify.Profile
	Held          zeronull.Text
	Commands      *policy.Commands

	CommentID   zeronull.Int8
	CommentBody zeronull.Text
	UnsureUntil nullTime
	Overruled   bool
}

// datedProfiles is the first parser whose profiles say when each error was added.
const datedProfiles = 3

// Issue returns all that is stored about an issue.
func (db DB) Issue(ctx context.Context, ref github.IssueRef) (StoredIssue, error) {
	repo, err := db.Repository(ctx, ref.RepositoryID)
	if err != nil {
		return StoredIssue{}, step.Wrap("loading the repository", err)
	}
	return db.IssueIn(ctx, repo, ref.Number)
}

// IssueIn is Issue for a repository that is loaded already.
func (db DB) IssueIn(ctx context.Context, repo Repository, number int) (StoredIssue, error) {
	ref := github.IssueRef{RepositoryID: repo.ID, Number: number}
	// The commands come first. Otherwise a page could find one done, and the issue as it was before.
	pending, responses, err := db.openCommands(ctx, ref)
	if err != nil {
		return StoredIssue{}, step.Wrap("loading its commands", err)
	}
	row, err := pg.One(ctx, db.conn, pgx.RowToStructByName[issueRow], `
		SELECT `+copyColumns+`, github_id, created_at, transferred_at, transfer_known, passed_over, filing_counted,
			comments_read, EXISTS (SELECT FROM import_comments`+here+`) AS importing, coalesce(closing, '{}') AS closing, rights,
			grants, applied, noticed, notice, notice_unsure_until, parser_version, profile, held, commands,
			(SELECT found -> 'note' FROM locations`+here+`) AS located,
			comment_id, comment_body, unsure_until, overruled IS TRUE AS overruled
		FROM issues LEFT JOIN decisions USING (repository_id, number) LEFT JOIN corrections USING (repository_id, number)
			LEFT JOIN (SELECT comment_id, body AS comment_body, unsure_until, overruled FROM replies`+here+`) AS reply ON true`+here,
		repo.ID, number)
	if err != nil {
		return StoredIssue{}, step.Wrap("loading its row", err)
	}
	comments, err := pg.All(ctx, db.conn, pgx.RowToStructByName[Comment], selectComments+here+`
		AND (body <> '' OR body_before IS NOT NULL OR notes IS NOT NULL) ORDER BY created_at, id`, repo.ID, number)
	if err != nil {
		return StoredIssue{}, step.Wrap("loading its comments", err)
	}

	i := row.assemble(repo, ref, comments)
	i.Pending, i.Bot.Responses = pending, responses
	i.Bot.Labels, err = db.botLabels(ctx, ref)
	if err != nil {
		return StoredIssue{}, step.Wrap("loading its labels", err)
	}
	i.Posts, err = db.workaroundPosts(ctx, i)
	return i, step.Wrap("loading the posts of its workarounds", err)
}

func (r issueRow) assemble(repo Repository, ref github.IssueRef, comments []Comment) StoredIssue {
	i := StoredIssue{Ref: ref, Repository: repo, GitHubID: r.GitHubID, Hold: policy.Hold(r.Held), MayBeTransferred: !r.TransferKnown && !r.SeenFiled}
	i.Snapshot = triage.Snapshot{
		Repo: repo.Policy(), SettingsStale: repo.SettingsStale, Source: report.Source{Repo: repo.Name},
		Author: github.Account{ID: r.AuthorID, Login: r.Author}, Labels: r.Labels, URL: r.URL,
		UpdatedAt: r.UpdatedAt, TransferredAt: time.Time(r.TransferredAt), ReopenedAt: time.Time(r.ReopenedAt),
		Thread:  classify.Thread{Number: ref.Number, CreatedAt: r.CreatedAt, ClosedAt: time.Time(r.ClosedAt), Reason: r.CloseReason, Locked: r.Locked, Gone: r.Gone},
		Answers: triage.Answers{Closing: r.Closing, Rights: r.Rights},
		Grants:  r.Grants, Applied: r.Applied,
		Bot: policy.BotState{
			Noticed: r.Noticed, Notice: r.Notice, NoticeUnsureUntil: time.Time(r.NoticeUnsureUntil),
			Comment: policy.BotComment{ID: int64(r.CommentID), Body: string(r.CommentBody), UnsureUntil: time.Time(r.UnsureUntil), Overruled: r.Overruled},
		},
	}
	if r.ParserVersion >= datedProfiles {
		i.Profile = *r.Profile
	}
	if r.Located != nil {
		i.Notes = []learn.Note{*r.Located}
	}
	if r.Commands != nil {
		i.Commands = *r.Commands
	}
	if r.Importing {
		i.Comments = triage.CommentsComing
	} else if !r.CommentsRead {
		i.Comments = triage.CommentsUnread
	}

	heard := triage.Heard{WatchedSince: repo.WatchedSince, SeenFiled: r.SeenFiled, FilingCounted: r.FilingCounted, PassedOver: r.PassedOver, Opening: r.revision()}
	for _, c := range comments {
		i.Notes = append(i.Notes, c.Notes...)
		heard.FollowUps = append(heard.FollowUps, c.revision())
		if c.BodyBefore != nil {
			i.editedComments = append(i.editedComments, c)
		}
	}
	i.Hear(heard, repo.ReadAt)
	return i
}

// Neighbour is [DB.Neighbour] for the tracker's repository. It fetches nothing from GitHub.
func (t Tracker) Neighbour(ctx context.Context, number int) (triage.Neighbour, error) {
	return t.db.Neighbour(ctx, github.IssueRef{RepositoryID: t.repositoryID, Number: number})
}

// Neighbour returns what the reconciler asks about another issue, or ErrNotFound.
func (db DB) Neighbour(ctx context.Context, ref github.IssueRef) (triage.Neighbour, error) {
	type row struct {
		feedback.Claim
		Gone     bool
		LinkedTo int
	}
	r, err := pg.One(ctx, db.conn, pgx.RowToStructByName[row], `
		SELECT gone, coalesce(verdict, 'none') AS verdict, coalesce(signature, '') AS signature,
			coalesce(d.duplicate_of, 0) AS duplicate_of, coalesce(c.duplicate_of, 0) AS linked_to
		FROM issues LEFT JOIN decisions d USING (repository_id, number) LEFT JOIN corrections c USING (repository_id, number)`+here,
		ref.RepositoryID, ref.Number)
	return triage.Neighbour{Exists: !r.Gone, Claim: r.Claim, LinkedTo: r.LinkedTo}, err
}
