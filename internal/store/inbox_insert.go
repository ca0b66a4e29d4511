package store

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/pg"
)

// columns are a batch as the parameters of a statement. The rows are in the order of their
// GUIDs, so that two replicas with the same deliveries cannot deadlock.
type columns struct {
	guids, events []string
	// payloads are lines, since pgx makes several copies of an array.
	payloads []byte
	// places are the order of arrival.
	places        []int
	installations []int64
}

// arrivals selects the rows of the first four columns. The subqueries hide the
// number of rows, which would have PostgreSQL plan the statement anew each time.
const arrivals = `
	SELECT unnest((SELECT $1::text[])), unnest((SELECT $2::text[])), unnest(string_to_array((SELECT $3::text), E'\n', 'null'))::json,
		now() + unnest((SELECT $4::integer[])) * interval '1 microsecond'`

func columnsOf(batch []*arrival, payloads *bytes.Buffer) (columns, error) {
	var c columns
	lines := json.NewEncoder(payloads)
	byGUID := func(a, b *arrival) int { return strings.Compare(a.GUID, b.GUID) }
	for _, a := range slices.SortedStableFunc(slices.Values(batch), byGUID) {
		c.guids = append(c.guids, a.GUID)
		c.events = append(c.events, string(a.Name))
		c.places = append(c.places, slices.Index(batch, a))
		c.installations = append(c.installations, a.installationID())
		if err := lines.Encode(a.Event); err != nil {
			return c, fmt.Errorf("encoding the delivery %s: %w", a.GUID, err)
		}
	}
	c.payloads = bytes.TrimSpace(payloads.Bytes())
	return c, nil
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// insert stores a batch with its job, and returns the GUIDs that are new.
func (in *Inbox) insert(ctx context.Context, db DB, batch []*arrival) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	buffer, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	c, err := columnsOf(batch, buffer)
	if err != nil {
		return nil, err
	}

	// A job costs a commit as much as four deliveries do. So those of a burst join one that is parked already.
	if id := slices.Min(c.installations); id == slices.Max(c.installations) && in.IsBursting(id) {
		fresh, err := pg.All(ctx, db.conn, pgx.RowTo[string], joinParkedJob,
			c.guids, c.events, c.payloads, c.places, jobs.LineFor(jobs.LiveQueue, id, jobs.ForWorker))
		if err != nil || len(fresh) > 0 {
			return fresh, err
		}
	}
	return pg.One(ctx, db.conn, pgx.RowTo[[]string], insertWithJobs, c.guids, c.events, c.payloads, c.places, c.installations, in.bursting())
}

// Each is one statement, and so one round trip, where River's client would make it four.
var (
	// joinParkedJob stores nothing if the line has no parked job.
	joinParkedJob = `
		INSERT INTO deliveries (guid, event, payload, received_at, batch_id)
		` + arrivals + `, id FROM (` + jobs.LastParkedBatch("$5") + `) AS parked
		ON CONFLICT DO NOTHING RETURNING guid`

	insertWithJobs = `
		WITH fresh AS (
			INSERT INTO deliveries (guid, event, payload, received_at) ` + arrivals + `
			ON CONFLICT DO NOTHING RETURNING guid, received_at, payload IS NOT NULL AS needs_job),
		job AS (` + jobs.InsertBatches(`SELECT *, ($5::bigint[])[array_position($1, guid)] AS installation_id FROM fresh WHERE needs_job`, "$6::bigint[]") + `)
		SELECT ARRAY(SELECT guid FROM fresh)`
)

// JoinedTo returns the deliveries that have joined a batch's job and are still to be applied, oldest first.
func (db DB) JoinedTo(ctx context.Context, jobID int64) ([]string, error) {
	return pg.All(ctx, db.conn, pgx.RowTo[string], `SELECT guid FROM deliveries WHERE batch_id = $1 AND payload IS NOT NULL ORDER BY received_at`, jobID)
}
