package ingest

import (
	"context"

	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Prune deletes old deliveries, and whatever else has had its time.
func (in *Ingester) Prune(ctx context.Context, _ store.PruneJob) error {
	more, err := in.store.Prune(ctx)
	if more {
		return pace.LockWait
	}
	return err
}
