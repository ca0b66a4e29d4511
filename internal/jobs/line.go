package jobs

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/dejaplan/dejaplan/internal/pg"
)

// A Line is the jobs of one queue and one installation that wait for the same thing, such as the
// turn to write. Only the oldest is ever run. The others are parked, and cost nothing until the one
// before them leaves the line. So a thousand reports that wait are not tried a thousand times each second.
//
// A line's name is a path that goes from the general to the particular, as in
// "live/42/calls/writes/". A job has it in its metadata.
type Line string

// LineFor returns the line of those who wait for something.
func LineFor(queue string, installationID int64, waitsFor ...string) Line {
	return Line(fmt.Sprintf("%s/%d/%s/", queue, installationID, strings.Join(waitsFor, "/")))
}

// ForWorker is what a job waits for while its installation has its share of the workers.
const ForWorker = "worker"

// Within reports whether all that holds up a wider line holds up l too.
func (l Line) Within(wider Line) bool { return strings.HasPrefix(string(l), string(wider)) }

// Parked is how long a job that is not first in its line is put off.
const Parked = 10 * 365 * 24 * time.Hour

// Of these conditions on a job, inLine is that of the index river_job_line.
const (
	lineOf         = `metadata ->> 'line'`
	inLine         = lineOf + ` IS NOT NULL AND state IN ('available', 'scheduled', 'running')`
	isParked       = `state = 'scheduled' AND scheduled_at > now() + interval '1 year'`
	waitsForWorker = lineOf + ` LIKE '%/` + ForWorker + `/'`
)

// wakeWorkers tells the workers of a job's queue to look for it, as River does for a new one.
const wakeWorkers = `pg_notify(current_schema() || '.river_insert', jsonb_build_object('queue', queue)::text)`

// Join puts a running job in a line, and reports whether it is the first. The wait is the latest
// word on how long the whole line has to wait, so whichever job is first waits no longer than that.
func (t Table) Join(ctx context.Context, id int64, line Line, wait time.Duration) (first bool, err error) {
	return pg.One(ctx, t.conn, pgx.RowTo[bool], `
		WITH joined AS (UPDATE river_job SET metadata = metadata || jsonb_build_object('line', $2::text) WHERE id = $1),
		ahead AS (SELECT id FROM river_job WHERE `+inLine+` AND `+lineOf+` = $2 AND id < $1 ORDER BY id LIMIT 1),
		called AS (
			UPDATE river_job SET scheduled_at = now() + $3,
				state = CASE WHEN $3 < interval '5 seconds' THEN 'available' ELSE state END -- River itself looks only that often.
			WHERE id = (TABLE ahead) AND state <> 'running' AND finalized_at IS NULL AND scheduled_at > now() + $3)
		SELECT NOT EXISTS (TABLE ahead)`, id, line, wait)
}

// Leave takes a job out of a line, if it is in it, and calls the next.
func (t Table) Leave(ctx context.Context, id int64, line Line) error {
	_, err := t.conn.Exec(ctx, `
		WITH gone AS (UPDATE river_job SET metadata = metadata - 'line' WHERE id = $1 AND `+lineOf+` = $2)
		UPDATE river_job SET state = 'available', scheduled_at = now()
		WHERE id = (SELECT id FROM river_job WHERE `+inLine+` AND `+lineOf+` = $2 AND id <> $1 ORDER BY id LIMIT 1) AND `+isParked+`
		RETURNING `+wakeWorkers, id, line)
	return err
}

// ParkCrowd moves all of an installation's jobs that are due in a queue to its line for a worker.
func (t Table) ParkCrowd(ctx context.Context, queue string, installationID int64) error {
	_, err := t.conn.Exec(ctx, `
		UPDATE river_job SET state = 'scheduled', scheduled_at = now() + $3, metadata = metadata || jsonb_build_object('line', $4::text)
		WHERE id = ANY (ARRAY(
			SELECT id FROM river_job
			WHERE state = 'available' AND queue = $1 AND scheduled_at <= now() AND `+lineOf+` IS NULL
				AND ((args ->> 'installation_id')::bigint = $2 OR (args ->> 'repository_id')::bigint IN (SELECT id FROM repositories WHERE installation_id = $2))
			FOR UPDATE SKIP LOCKED))`, queue, installationID, Parked, LineFor(queue, installationID, ForWorker))
	return err
}

// CallStalled calls the first job of each line that nobody else is going to: the one before it left while
// it was being parked, or has been running for some time, and may have lost its worker. It also calls
// any parked job that is in no line. Joining and parking are two writes, and a crash can undo or delay one.
func (t Table) CallStalled(ctx context.Context, runningFor time.Duration) error {
	// Each step goes straight to the next line in the index, however long the last one is.
	const first = `SELECT ` + lineOf + ` AS line, id FROM river_job WHERE ` + inLine + ` AND (state <> 'running' OR attempted_at > now() - $1::interval)`
	const order = ` ORDER BY ` + lineOf + `, id LIMIT 1`
	_, err := t.conn.Exec(ctx, `
		WITH RECURSIVE firsts AS (
			(`+first+order+`)
			UNION ALL SELECT next.* FROM firsts, LATERAL (`+first+` AND `+lineOf+` > firsts.line`+order+`) AS next),
		strays AS (SELECT id FROM river_job WHERE `+lineOf+` IS NULL AND `+isParked+`)
		UPDATE river_job SET state = 'available', scheduled_at = now()
		WHERE id = ANY (ARRAY(SELECT id FROM firsts UNION ALL TABLE strays)) AND `+isParked+` RETURNING `+wakeWorkers, runningFor)
	return err
}
