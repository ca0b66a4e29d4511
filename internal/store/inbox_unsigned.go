package store

import "context"

// NoteBadSignature records that a delivery has been refused for its signature, so that
// the status can say so. Anyone can cause that, so it writes at most once a second.
func (in *Inbox) NoteBadSignature(ctx context.Context) error {
	if !in.badSignatures.Allow() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	return in.db.exec(ctx, `INSERT INTO refusals (refused_at) VALUES (now()) ON CONFLICT (only_row) DO UPDATE SET refused_at = now()`)
}
