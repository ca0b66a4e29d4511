package ingest

import (
	"context"
	"errors"

	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pace"
	"github.com/dejaplan/dejaplan/internal/policy"
	"github.com/dejaplan/dejaplan/internal/store"
)

// Prune deletes old deliveries, and whatever else has had its time.
func (in *Ingester) Prune(ctx context.Context, _ jobs.Prune) error {
	more, err := in.store.Prune(ctx)
	if more {
		return pace.LockWait
	}
	// An issue whose job was given up stays queued. Once its grant has expired, this moves
	// it to those that wait for a maintainer.
	return errors.Join(err, in.store.Replan(ctx, store.Held{Holds: []policy.Hold{policy.Queued}, For: policy.GrantLife}, "a week in the queue"))
}
