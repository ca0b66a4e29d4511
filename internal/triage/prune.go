package triage

import (
	"context"

	"github.com/dejaplan/dejaplan/internal/store"
)

// Prune deletes old deliveries, and whatever else has had its time.
func (t *Triager) Prune(ctx context.Context, _ store.PruneJob) error {
	more, err := t.store.Prune(ctx)
	if more {
		return lockWait
	}
	return err
}
