package store

import (
	"context"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// remember notes how the latest batch fared. An error about the deliveries themselves
// is not kept: it would never go away, and says nothing of the next ones.
func (in *Inbox) remember(batch []*arrival, err error) {
	const dataException, limitExceeded = "22", "54"
	if code := sqlState(err); err == nil || strings.HasPrefix(code, dataException) || strings.HasPrefix(code, limitExceeded) {
		batch, err = nil, nil
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.refused, in.refusal = batch, err
}

func (in *Inbox) lastRefused() ([]*arrival, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.refused, in.refusal
}

// Ready returns an error if the latest deliveries could not be stored, and still cannot.
// Its text is fit for anyone to see.
//
// A database whose disk is full still answers, and may even have room for some rows. So
// the test is to store those very deliveries again, at most once a second, and roll back.
func (in *Inbox) Ready(ctx context.Context) error {
	in.trials.Do(func() {
		if batch, _ := in.lastRefused(); batch != nil {
			in.remember(batch, in.try(ctx, batch))
		}
	})
	const diskFull, readOnly = "53100", "25006"
	switch _, err := in.lastRefused(); {
	case err == nil:
		return nil
	case sqlState(err) == diskFull:
		return errors.New("the database cannot store deliveries: its disk is full")
	case sqlState(err) == readOnly:
		return errors.New("the database cannot store deliveries: it is read-only")
	}
	return errors.New("the database cannot store deliveries")
}

func (in *Inbox) try(ctx context.Context, batch []*arrival) error {
	tx, err := in.db.conn.Begin(ctx)
	if err != nil {
		return err
	}
	_, err = in.insert(ctx, DB{conn: tx}, batch)
	return errors.Join(err, tx.Rollback(ctx))
}

// sqlState returns PostgreSQL's code for an error, if it has one.
func sqlState(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}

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
