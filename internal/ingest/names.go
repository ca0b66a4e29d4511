package ingest

import (
	"context"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
)

// RefreshName asks GitHub what a repository is called. If that has changed, the
// error asks for the job to start over.
func (in *Ingester) RefreshName(ctx context.Context, db store.DB, repo store.Repository) error {
	live, err := in.app.Installation(repo.InstallationID).Repository(ctx, repo.ID)
	if err != nil || strings.EqualFold(live.FullName, repo.Name) {
		return err
	}
	if _, err := db.SaveRepository(ctx, repo.InstallationID, live, time.Now()); err != nil {
		return err
	}
	return pace.LockWait
}
