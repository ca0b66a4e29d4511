package store

import (
	"context"
	"time"

	"github.com/dejaplan/dejaplan/internal/github"
)

// SaveRepository records a repository and its installation, as described by a
// delivery that arrived at the given time.
func (db DB) SaveRepository(ctx context.Context, installationID int64, repo github.Repository, at time.Time) error {
	if err := db.exec(ctx, `INSERT INTO installations (id) VALUES ($1) ON CONFLICT DO NOTHING`, installationID); err != nil {
		return err
	}
	if err := db.exec(ctx, `
		INSERT INTO repositories (id, installation_id, full_name, private, watched_since, heard_at)
		VALUES ($1, $2, $3, $4, $5, $5) ON CONFLICT DO NOTHING`,
		repo.ID, installationID, repo.FullName, repo.Private, at); err != nil {
		return err
	}
	// Nearly every delivery changes nothing here, and then takes no row lock.
	return db.exec(ctx, `
		UPDATE repositories SET installation_id = $2, full_name = $3, private = $4, heard_at = $5
		WHERE id = $1 AND heard_at < $5 AND (installation_id, full_name, private) <> ($2, $3, $4)`,
		repo.ID, installationID, repo.FullName, repo.Private, at)
}

// DeleteRepository deletes all that is stored about a repository, unless it has
// since moved to another installation.
func (db DB) DeleteRepository(ctx context.Context, installationID, id int64) error {
	return db.exec(ctx, `DELETE FROM repositories WHERE id = $1 AND installation_id = $2`, id, installationID)
}

// DeleteInstallation deletes all that is stored about an installation.
func (db DB) DeleteInstallation(ctx context.Context, id int64) error {
	return db.exec(ctx, `DELETE FROM installations WHERE id = $1`, id)
}
