package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/classify"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/learn"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/release"
	"github.com/dejaplan/dejaplan/internal/triage"
)

// Evidence returns what there is to learn from about a bug, besides its own thread.
func (t Tracker) Evidence(ctx context.Context, own learn.Evidence) (e triage.OtherEvidence, err error) {
	// A release's notes matter if they have one of these in them.
	var wanted []learn.ReleaseNotes
	for _, number := range append(slices.Clip(own.Closer.Pulls), own.Number) {
		wanted = append(wanted, learn.ReleaseNotes{Named: []int{number}}, learn.ReleaseNotes{Reverted: []int{number}})
	}
	commit := []string{own.Closer.Commit[:min(len(own.Closer.Commit), 7)]}
	wanted = append(wanted, learn.ReleaseNotes{Commits: commit}, learn.ReleaseNotes{RevertedCommits: commit}, learn.ReleaseNotes{Subjects: [][]string{{own.Resource}}})
	// For an open issue with no other reports, on which nothing was said, only the releases since its filing do.
	all := !own.ClosedAt.IsZero() || len(own.Notes) > 0

	err = t.db.conn.QueryRow(ctx, `
		SELECT `+hasReports+`,
			(SELECT jsonb_agg(note) FROM (
				SELECT notes FROM decisions WHERE repository_id = $1 AND bug = $2 AND notes IS NOT NULL AND `+hasReports+`
				ORDER BY notes @? '$[*] ? (@.kind starts with "told")' DESC, number LIMIT $3) AS reports, jsonb_array_elements(notes) AS note),
			(SELECT coalesce((
				SELECT jsonb_agg(jsonb_build_object('Tag', tag, 'Version', tag, 'URL', url, 'PublishedAt', published_at, 'Imported', imported)
					|| CASE WHEN notes @> ANY (ARRAY(SELECT jsonb_array_elements($4))) THEN notes ELSE '{}' END)
				FROM releases WHERE repository_id = $1 AND ($5 OR published_at > $6 OR `+hasReports+`)), '[]')
			FROM repositories WHERE id = $1 AND releases_listed)`,
		t.repositoryID, own.Number, learn.MaxNotes, wanted, all, own.CreatedAt).Scan(&e.HasReports, &e.Notes, &e.Releases)
	return e, err
}

// ReleasesListed reports whether a repository's releases have ever been listed.
func (db DB) ReleasesListed(ctx context.Context, repositoryID int64) (bool, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[bool], `SELECT releases_listed FROM repositories WHERE id = $1`, repositoryID)
}

// ReleaseTags returns the tags of a repository's full releases.
func (db DB) ReleaseTags(ctx context.Context, repositoryID int64) ([]string, error) {
	return pg.All(ctx, db.conn, pgx.RowTo[string], `SELECT tag FROM releases WHERE repository_id = $1`, repositoryID)
}

// ReleaseNotes returns the notes of the release that has an address or else of the one for a version, as Markdown.
func (db DB) ReleaseNotes(ctx context.Context, repositoryID int64, url string, version release.Version) (string, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[string], `
		SELECT markdown FROM releases WHERE repository_id = $1 AND (url = $2 OR ltrim(tag, 'v') = $3) ORDER BY url = $2 DESC LIMIT 1`,
		repositoryID, url, version.String())
}

// A releaseRow is a row of the table releases.
type releaseRow struct {
	Tag         string             `json:"tag"`
	URL         string             `json:"url"`
	PublishedAt time.Time          `json:"published_at"`
	Imported    bool               `json:"imported"`
	Notes       learn.ReleaseNotes `json:"notes"`
	Markdown    string             `json:"markdown"`
}

// SaveReleases stores some of a repository's releases. Until all have been listed once, they are no news,
// and no decision sees them: the oldest so far could be taken for the first with a fix.
func (db DB) SaveReleases(ctx context.Context, repositoryID int64, releases []learn.Release) (news learn.ReleaseNews, err error) {
	rows := make([]releaseRow, len(releases))
	for i, r := range releases {
		rows[i] = releaseRow{r.Tag, r.URL, r.PublishedAt, r.Imported, r.ReleaseNotes, r.Markdown}
	}
	var added []string
	err = db.conn.QueryRow(ctx, `
		WITH listed AS (SELECT DISTINCT ON (tag) * FROM jsonb_populate_recordset(NULL::releases, $2)),
		saved AS (
			INSERT INTO releases AS r SELECT $1, tag, url, published_at, imported, notes, markdown FROM listed
			ON CONFLICT (repository_id, tag) DO UPDATE SET url = excluded.url, published_at = excluded.published_at, notes = excluded.notes, markdown = excluded.markdown
			WHERE (r.url, r.published_at, r.notes, r.markdown) <> (excluded.url, excluded.published_at, excluded.notes, excluded.markdown)
			RETURNING tag),
		known AS (SELECT tag FROM releases WHERE repository_id = $1)
		SELECT releases_listed AND EXISTS (TABLE saved INTERSECT TABLE known), CASE WHEN releases_listed THEN ARRAY(TABLE saved EXCEPT TABLE known) END
		FROM repositories WHERE id = $1`,
		repositoryID, rows).Scan(&news.Rewritten, &added)
	news.Added = slices.DeleteFunc(slices.Clone(releases), func(r learn.Release) bool { return !slices.Contains(added, r.Tag) })
	return news, err
}

// FinishReleases ends a listing that began at some time and saw some tags. It deletes the
// releases that the listing should have seen and did not, and returns the news with that added.
func (db DB) FinishReleases(ctx context.Context, repositoryID int64, seen []string, began time.Time, news learn.ReleaseNews) (learn.ReleaseNews, error) {
	err := db.conn.QueryRow(ctx, `
		WITH first AS (UPDATE repositories SET releases_listed = true WHERE id = $1 AND NOT releases_listed RETURNING id),
		dropped AS (DELETE FROM releases WHERE repository_id = $1 AND tag <> ALL (coalesce($2::text[], '{}')) AND published_at < $3 RETURNING tag)
		SELECT EXISTS (TABLE first), $4 OR EXISTS (TABLE dropped)`, repositoryID, seen, began, news.Rewritten).Scan(&news.First, &news.Rewritten)
	news.Rewritten = news.Rewritten || news.First && len(seen) > 0
	return news, err
}

// ConcernedBy returns the issues whose threads may show something else after some news of the releases.
func (db DB) ConcernedBy(ctx context.Context, repositoryID int64, news learn.ReleaseNews) (concerned []github.IssueRef, err error) {
	if news.IsEmpty() {
		return nil, nil
	}
	type row struct {
		github.IssueRef
		CloseReason classify.CloseReason
		Closing     triage.Closing
		Known       learn.Known
	}
	originals, err := pg.All(ctx, db.conn, pgx.RowToStructByName[row], `
		SELECT repository_id, number, close_reason, coalesce(closing, '{}') AS closing, coalesce(known, '{}') AS known
		FROM decisions JOIN issues USING (repository_id, number)
		WHERE repository_id = $1 AND duplicate_of IS NULL AND NOT gone AND (verdict <> 'none' OR known IS NOT NULL OR closing IS NOT NULL)
		ORDER BY number`, repositoryID)
	for _, o := range originals {
		thread := learn.Thread{Number: o.Number, ClosedAt: o.Closing.At, Dismissed: o.CloseReason.Dismisses(), Closer: o.Closing.Closer}
		if news.Concerns(thread, o.Known) {
			concerned = append(concerned, o.IssueRef)
		}
	}
	return concerned, err
}

// ForgetRefusals has GitHub asked again about the closings that it would not explain, and returns their issues.
func (db DB) ForgetRefusals(ctx context.Context, repositoryID int64) ([]github.IssueRef, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[github.IssueRef], `
		UPDATE issues SET closing = NULL WHERE repository_id = $1 AND closing ? 'refused' RETURNING repository_id, number`, repositoryID)
}
