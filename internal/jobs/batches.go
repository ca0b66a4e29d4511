package jobs

import "fmt"

// The inbox makes these part of its own statement, which saves round trips. Each is given a
// parameter, bursting, that lists the installations whose deliveries are pouring in.

// workersLine is the line in which the batches of the installation installation_id wait for a worker.
var workersLine = fmt.Sprintf(`replace('%s', '/0/', '/' || installation_id || '/')`, LineFor(LiveQueue, 0, ForWorker))

// LastParkedBatches returns a query for the installation_id and the id of the last parked [Batch] of each of those that
// has one. It locks them, so that none is called before the deliveries that join it are committed.
func LastParkedBatches(bursting string) string {
	return `
		SELECT installation_id, id FROM unnest((SELECT ` + bursting + `)) AS installation_id, LATERAL (
			SELECT id FROM river_job WHERE ` + inLine + ` AND ` + lineOf + ` = ` + workersLine + ` AND kind = 'batch' AND ` + isParked + `
			ORDER BY id DESC LIMIT 1 FOR SHARE SKIP LOCKED) AS batch`
}

// InsertBatches returns a statement that queues a [Batch] for each installation among the rows of a query,
// which have a guid, an installation_id and a received_at. That of a bursting one is parked from the start.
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
