package jobs

import "fmt"

// The inbox makes these part of its own statements, which saves round trips.

// workersLine is the line in which the batches of the installation installation_id wait for a worker.
var workersLine = fmt.Sprintf(`replace('%s', '/0/', '/' || installation_id || '/')`, LineFor(LiveQueue, 0, ForWorker))

// LastParkedBatch returns a query for the id of the last parked [Batch] in the line that a parameter
// names. It locks the job, so that it is not called before the deliveries that join it are committed.
func LastParkedBatch(line string) string {
	return `
		SELECT id FROM river_job WHERE ` + inLine + ` AND ` + lineOf + ` = ` + line + ` AND kind = 'batch' AND ` + isParked + `
		ORDER BY id DESC LIMIT 1 FOR SHARE SKIP LOCKED`
}

// InsertBatches returns a statement that queues a [Batch] for each installation among the rows of a query,
// which have a guid, an installation_id and a received_at. That of an installation in the
// parameter bursting, whose deliveries are pouring in, is parked from the start.
func InsertBatches(rows, bursting string) string {
	return fmt.Sprintf(`
		INSERT INTO river_job (kind, queue, max_attempts, args, state, scheduled_at, metadata)
		SELECT 'batch', '%s', %d, jsonb_build_object('installation_id', installation_id, 'guids', jsonb_agg(guid ORDER BY received_at)),
			CASE WHEN parked THEN 'scheduled' ELSE 'available' END::river_job_state,
			CASE WHEN parked THEN now() + interval '%.0f hours' ELSE now() END,
			CASE WHEN parked THEN jsonb_build_object('line', %s) ELSE '{}' END
		FROM (%s) AS batch, LATERAL (SELECT installation_id = ANY (%s) AS parked) AS crowd GROUP BY installation_id, parked
		RETURNING CASE WHEN state = 'available' THEN %s END`,
		LiveQueue, MaxAttempts, Parked.Hours(), workersLine, rows, bursting, wakeWorkers)
}
