package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/command"
)

// This file keeps track of the posts on which statements rest, since those can be edited,
// hidden or deleted.

// workaroundPosts returns the posts on which an issue's workarounds rest, as far as they are stored.
func (db DB) workaroundPosts(ctx context.Context, issue StoredIssue) (map[learn.PostID]policy.SeenPost, error) {
	wanted := issue.Commands.WorkaroundPosts(issue.Ref.Number)
	for _, p := range issue.Pending {
		if slices.ContainsFunc(p.Commands, func(c command.Command) bool { return c.Verb == command.Workaround }) && p.CommentID != 0 {
			wanted = append(wanted, learn.PostID{Issue: issue.Ref.Number, Comment: p.CommentID})
		}
	}
	if len(wanted) == 0 {
		return nil, nil
	}
	type row struct {
		learn.PostID
		policy.SeenPost
	}
	rows, err := pg.All(ctx, db.conn, pgx.RowToStructByName[row], `
		SELECT issue, coalesce(comment, 0) AS comment, gone OR coalesce(deleted, false) AS gone,
			coalesce(digest, encode(sha256(convert_to(i.body, 'UTF8')), 'hex')) AS digest,
			coalesce(c.updated_at, i.updated_at) AS updated_at, coalesce(workaround, '{}') AS workaround
		FROM jsonb_to_recordset($2) AS wanted (issue integer, comment bigint)
			JOIN issues i ON (i.repository_id, i.number) = ($1, issue) LEFT JOIN comments c ON c.id = comment
		WHERE comment IS NULL OR gone OR deleted OR digest IS NOT NULL`, issue.Ref.RepositoryID, wanted)
	if err != nil {
		return nil, err
	}
	posts := map[learn.PostID]policy.SeenPost{}
	for _, r := range rows {
		posts[r.PostID] = r.SeenPost
	}
	return posts, nil
}

// StaleAcceptances returns the issues on which a maintainer accepted, as a workaround, a post of
// some issue that has since changed or gone.
func (db DB) StaleAcceptances(ctx context.Context, of github.IssueRef) (stale []github.IssueRef, err error) {
	accepting, err := pg.All(ctx, db.conn, pgx.RowToStructByName[github.IssueRef], `
		SELECT repository_id, number FROM corrections
		WHERE repository_id = $1 AND commands @> format('{"said": [{"post": {"issue": %s}}]}', $2::integer)::jsonb`, of.RepositoryID, of.Number)
	if err != nil {
		return nil, fmt.Errorf("finding the commands that name #%d: %w", of.Number, err)
	}
	for _, ref := range accepting {
		issue, err := db.Issue(ctx, ref)
		if err != nil {
			return nil, fmt.Errorf("loading #%d: %w", ref.Number, err)
		}
		if _, changed := issue.Commands.Revised(ref.Number, issue.Posts); changed {
			stale = append(stale, ref)
		}
	}
	return stale, nil
}

// CitedIssues returns the issues with a post from which an open report has its fix or its workaround.
func (db DB) CitedIssues(ctx context.Context, repositoryID int64) ([]github.IssueRef, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[github.IssueRef], `
		SELECT DISTINCT repository_id, cited::integer AS number FROM decisions bug,
			unnest(ARRAY[known #> '{fix,said_on}', known #> '{workaround,issue}', known #> '{workaround,accepts,issue}']) AS cited
		WHERE repository_id = $1 AND cited IS NOT NULL AND EXISTS (
			SELECT FROM decisions report JOIN issues USING (repository_id, number)
			WHERE (report.repository_id, report.bug) = ($1, bug.number) AND closed_at IS NULL AND NOT gone)
		ORDER BY 2`, repositoryID)
}

// ForgetWorkaround takes a withdrawn workaround out of the log of an issue's writes, since it may hold a secret.
func (db DB) ForgetWorkaround(ctx context.Context, ref github.IssueRef, text string) error {
	return db.exec(ctx, `
		UPDATE actions SET detail = replace(detail, $3, '(A workaround that has been withdrawn.)')
		WHERE (repository_id, number) = ($1, $2) AND strpos(detail, $3) > 0`, ref.RepositoryID, ref.Number, text)
}
