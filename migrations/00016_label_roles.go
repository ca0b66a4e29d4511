package migrations

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"github.com/dejaplan/dejaplan/internal/policy/settings"
)

// fillLabelRoles gives a role to the labels that the first release recorded without one. It is
// in Go because a repository's settings, which are YAML, may give the labels other names.
func fillLabelRoles(ctx context.Context, tx *sql.Tx) error {
	var all []byte
	err := tx.QueryRowContext(ctx, `SELECT coalesce(jsonb_object_agg(repository_id, source), '{}') FROM settings WHERE source IS NOT NULL`).Scan(&all)
	if err != nil {
		return fmt.Errorf("loading the settings: %w", err)
	}
	var sources map[int64]string
	if err := json.Unmarshal(all, &sources); err != nil {
		return fmt.Errorf("decoding the settings: %w", err)
	}
	for id, source := range sources {
		s, _ := settings.Parse("", source) // Only a good file is stored.
		for role, name := range s.Labels {
			_, err := tx.ExecContext(ctx, `UPDATE labels SET role = $3 WHERE repository_id = $1 AND name = lower($2) AND role = ''`, id, name, string(role))
			if err != nil {
				return fmt.Errorf("saving the role of %q: %w", name, err)
			}
		}
	}
	if _, err := tx.ExecContext(ctx, `UPDATE labels SET role = name WHERE role = ''`); err != nil {
		return fmt.Errorf("saving the roles of the other labels: %w", err)
	}
	return nil
}
