package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/pg"
	"github.com/dejaplan/dejaplan/internal/search"
	"github.com/dejaplan/dejaplan/internal/search/query"
)

// An InstallationState is whether the App may act for an account.
type InstallationState string

// The states. Removed is final, since GitHub does not use an id again.
const (
	Active    InstallationState = "active"
	Suspended InstallationState = "suspended"
	Removed   InstallationState = "removed"
)

// SetInstallationState records a state that was announced at the given time.
// Removing an installation deletes all that is stored about its repositories.
func (db DB) SetInstallationState(ctx context.Context, id int64, state InstallationState, at time.Time) error {
	return db.exec(ctx, `
		WITH emptied AS (DELETE FROM repositories WHERE installation_id = $1 AND $2 = 'removed')
		INSERT INTO installations AS i (id, state, state_at) VALUES ($1, $2, $3)
		ON CONFLICT (id) DO UPDATE SET state = $2, state_at = $3
		WHERE i.state <> 'removed' AND (i.state_at < $3 OR $2 = 'removed')`, id, state, at)
}

// A Repository is a repository, and what governs the bot's work in it.
type Repository struct {
	ID             int64
	InstallationID int64
	Name           string // OWNER/NAME
	DefaultBranch  string // empty until a delivery has named it
	Private        bool
	Archived       bool
	WatchedSince   time.Time
	Suspended      bool
	// LimitedFor is what is left of a wait for GitHub's rate limit.
	LimitedFor time.Duration
	// Paused is the operator's switch.
	Paused bool

	// SettingsSource is the last good settings file, if there is one.
	SettingsSource  *string
	SettingsProblem string
	// SettingsStale is set if the file is due to be read again, and ReadAt is the
	// time to record with what such a read finds.
	SettingsStale bool
	ReadAt        time.Time
	// SettingsPushed is set if the file has not been read since the last push, or ever.
	SettingsPushed bool

	Own OwnSignatures
}

// A push has the settings read at once. In case its delivery is lost, they are
// also read again when they are needed and ten minutes old.
const selectRepositories = `
	SELECT r.id, r.installation_id, r.full_name AS name, r.default_branch, r.private, r.archived, r.watched_since, i.state <> 'active' AS suspended,
		greatest(i.limited_until, now()) - now() AS limited_for, EXISTS (TABLE write_pause) AS paused,
		s.source AS settings_source, coalesce(s.problem, '') AS settings_problem,
		coalesce(s.read_at <= greatest(s.pushed_at, now() - interval '10 minutes'), true) AS settings_stale, clock_timestamp() AS read_at,
		coalesce(s.read_at <= coalesce(s.pushed_at, '-infinity'), true) AS settings_pushed,
		json_build_object('Files', s.signatures, 'Listing', s.signatures_listing, 'Problem', s.signatures_problem) AS own
	FROM repositories r JOIN installations i ON i.id = r.installation_id LEFT JOIN settings s ON s.repository_id = r.id `

// Repository returns a repository.
func (db DB) Repository(ctx context.Context, id int64) (Repository, error) {
	return pg.One(ctx, db.conn, pgx.RowToStructByName[Repository], selectRepositories+`WHERE r.id = $1`, id)
}

// InstallationOf returns the id of a repository's installation, or ErrNotFound.
func (db DB) InstallationOf(ctx context.Context, repositoryID int64) (int64, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[int64], `SELECT installation_id FROM repositories WHERE id = $1`, repositoryID)
}

// RepositoryNamed returns the repository that was last heard of as OWNER/NAME.
func (db DB) RepositoryNamed(ctx context.Context, name string) (Repository, error) {
	return pg.One(ctx, db.conn, pgx.RowToStructByName[Repository], selectRepositories+`WHERE lower(r.full_name) = lower($1) ORDER BY r.heard_at DESC LIMIT 1`, name)
}

// Repositories returns the repositories of an installation or, for 0, all.
func (db DB) Repositories(ctx context.Context, installationID int64) ([]Repository, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[Repository], selectRepositories+`WHERE $1::bigint IN (0, r.installation_id) ORDER BY r.full_name`, installationID)
}

// RepositoriesIn returns the repositories of a scope.
func (db DB) RepositoriesIn(ctx context.Context, scope Scope) ([]Repository, error) {
	return pg.All(ctx, db.conn, pgx.RowToStructByName[Repository], selectRepositories+`WHERE r.id = ANY ($1) ORDER BY r.full_name, r.heard_at DESC`, scope)
}

// SaveRepository records a repository and its installation as they were at the
// given time. It reports false, and stores nothing, if the App has since left.
func (db DB) SaveRepository(ctx context.Context, installationID int64, repo github.Repository, at time.Time) (installed bool, err error) {
	var batch pgx.Batch
	batch.Queue(`INSERT INTO installations (id) VALUES ($1) ON CONFLICT DO NOTHING`, installationID)
	// GitHub sends nothing for a suspended installation. So an event from well after
	// the suspension means that it has ended, and that the delivery about that was lost.
	batch.Queue(`
		UPDATE installations SET state = 'active' WHERE id = $1 AND state = 'suspended' AND state_at < $2::timestamptz - interval '10 minutes'`,
		installationID, at)
	batch.Queue(`
		SELECT state <> 'removed' AND (EXISTS (SELECT FROM repositories WHERE id = $2)
			OR NOT EXISTS (SELECT FROM removed_repositories WHERE (id, installation_id) = ($2, $1) AND removed_at >= $3))
		FROM installations WHERE id = $1 FOR KEY SHARE`, installationID, repo.ID, at,
	).QueryRow(func(row pgx.Row) error { return row.Scan(&installed) })
	if err := db.conn.SendBatch(ctx, &batch).Close(); err != nil || !installed {
		return false, err
	}

	// Nearly every delivery changes nothing here, and then takes no row lock.
	return true, db.exec(ctx, `
		WITH created AS (
			INSERT INTO repositories (id, installation_id, full_name, private, archived, watched_since, heard_at, default_branch)
			VALUES ($1, $2, $3, $4, coalesce($5, false), now(), $6, $7) ON CONFLICT DO NOTHING)
		UPDATE repositories SET installation_id = $2, full_name = $3, private = $4, archived = coalesce($5, archived), heard_at = $6,
			default_branch = coalesce(nullif($7, ''), default_branch)
		WHERE id = $1 AND heard_at <= $6 AND ((installation_id, full_name, private, archived) <> ($2, $3, $4, coalesce($5, archived)) OR $7 NOT IN ('', default_branch))`,
		repo.ID, installationID, repo.FullName, repo.Private, repo.Archived, at, repo.DefaultBranch)
}

// SetAddedAt records that a repository was in its installation at a time.
func (db DB) SetAddedAt(ctx context.Context, id int64, at time.Time) error {
	return db.exec(ctx, `UPDATE repositories SET added_at = $2 WHERE id = $1 AND added_at < $2`, id, at)
}

// RemoveRepository deletes all that is stored about a repository, unless it has
// since moved to another installation or been added again.
func (db DB) RemoveRepository(ctx context.Context, installationID, id int64, at time.Time) error {
	return db.exec(ctx, `
		WITH deleted AS (DELETE FROM repositories WHERE id = $1 AND installation_id = $2 AND added_at <= $3)
		INSERT INTO removed_repositories VALUES ($1, $2, $3) ON CONFLICT (id, installation_id) DO UPDATE SET removed_at = $3`,
		id, installationID, at)
}

// WasRemoved reports whether a repository has left an installation and not come back.
func (db DB) WasRemoved(ctx context.Context, installationID, id int64) (bool, error) {
	return pg.One(ctx, db.conn, pgx.RowTo[bool], `
		SELECT EXISTS (SELECT FROM removed_repositories WHERE (id, installation_id) = ($1, $2))
			AND NOT EXISTS (SELECT FROM repositories WHERE id = $1)`, id, installationID)
}

// A Scope is the ids of the repositories that someone may see. The empty one
// sees nothing.
type Scope []int64

// Has reports whether a repository is in s.
func (s Scope) Has(repositoryID int64) bool { return slices.Contains(s, repositoryID) }

// ScopeOf returns the scope that holds just the given repositories.
func ScopeOf(repos ...Repository) Scope {
	scope := make(Scope, len(repos))
	for i, repo := range repos {
		scope[i] = repo.ID
	}
	return scope
}

// Search returns a search, which has not run yet.
func (db DB) Search(scope Scope, q query.Query) search.Search { return search.New(db.conn, scope, q) }
