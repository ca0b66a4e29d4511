package store

import (
	"cmp"
	"context"

	"github.com/dejaplan/dejaplan/internal/catalog"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// Settings returns those in force: the last good file, or else the defaults. If there is no good
// file, and the present one is broken or cannot be read, the bot only observes: that may be what it says.
func (r Repository) Settings() settings.Settings {
	s, unreadable := settings.Default(), r.SettingsProblem != ""
	if r.SettingsSource != nil {
		// A newer build may have stored a file that this one cannot read.
		parsed, problems := settings.Parse("", *r.SettingsSource)
		s, unreadable = parsed, len(problems) > 0
	}
	if unreadable {
		s.Mode = settings.Observe
	}
	return s
}

// Policy returns what the policy needs to know of the repository.
func (r Repository) Policy() policy.Repo {
	return policy.Repo{Settings: r.Settings(), Paused: r.Paused, Archived: r.Archived, Suspended: r.Suspended}
}

// A SettingsRead is what one read of a repository's settings found.
type SettingsRead struct {
	// Source is nil if there is no file.
	Source *string
	// With a Problem, the last good file stays in force.
	Problem string
}

// SaveSettings records a read that began once repo was loaded, unless a later
// one has been recorded.
func (db DB) SaveSettings(ctx context.Context, repo Repository, read SettingsRead) error {
	return db.exec(ctx, `
		INSERT INTO settings AS s (repository_id, source, problem, read_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (repository_id) DO UPDATE SET
			source = CASE WHEN $3 = '' THEN $2 ELSE s.source END, problem = $3, read_at = $4
		WHERE s.read_at < $4`, repo.ID, read.Source, read.Problem, repo.ReadAt)
}

// ExpireSettings has a repository's settings read again before they are next used.
func (db DB) ExpireSettings(ctx context.Context, repositoryID int64) error {
	return db.exec(ctx, `
		INSERT INTO settings (repository_id, pushed_at) VALUES ($1, clock_timestamp())
		ON CONFLICT (repository_id) DO UPDATE SET pushed_at = excluded.pushed_at`, repositoryID)
}

// OwnSignatures are those that a repository has for itself.
type OwnSignatures struct {
	// Listing identifies the files that were read last. With a Problem, Files are still the last good ones.
	Listing, Problem string
	Files            []catalog.File
}

// Catalog returns the catalog in force with the repository's own signatures. A newer build may
// have stored some that this one cannot read, and they are then left out.
func (r Repository) Catalog(inForce *catalog.Catalog) *catalog.Catalog {
	c, _ := inForce.With(r.Own.Files)
	return cmp.Or(c, inForce)
}

// SaveOwnSignatures records a read of a repository's own signatures.
func (db DB) SaveOwnSignatures(ctx context.Context, repositoryID int64, own OwnSignatures) error {
	return db.exec(ctx, `
		INSERT INTO settings (repository_id, signatures, signatures_listing, signatures_problem) VALUES ($1, $2, $3, $4)
		ON CONFLICT (repository_id) DO UPDATE SET signatures = $2, signatures_listing = $3, signatures_problem = $4`,
		repositoryID, own.Files, own.Listing, own.Problem)
}
