-- +goose Up

-- Finds the first job of each jobs.Line.
CREATE INDEX river_job_line ON river_job ((metadata ->> 'line'), id)
    WHERE metadata ->> 'line' IS NOT NULL AND state IN ('available', 'scheduled', 'running');

-- Finds a parked job that has lost its place in its line.
CREATE INDEX river_job_stray ON river_job (scheduled_at) WHERE metadata ->> 'line' IS NULL AND state = 'scheduled';

-- Finds the jobs that wait to reconcile an issue.
CREATE INDEX river_job_issue ON river_job ((args ->> 'repository_id'), (args ->> 'number')) WHERE kind = 'reconcile' AND state IN ('available', 'scheduled');

-- Set for a delivery that joined a parked job of the kind batch, in place of having one of its own.
ALTER TABLE deliveries ADD batch_id bigint;
CREATE INDEX ON deliveries (batch_id) WHERE batch_id IS NOT NULL;

-- While the table is small, these two seem as good as its primary key for finding one report, and such a
-- plan is kept. With the conditions, which every row meets, they serve only queries about their own columns.
DROP INDEX reports_repository_id_original_idx, reports_repository_id_bug_idx;
CREATE INDEX ON reports (repository_id, original) WHERE original IS NOT NULL;
CREATE INDEX ON reports (repository_id, bug) WHERE bug IS NOT NULL;

-- Set after the post of a release notice that GitHub did not confirm, as replies.unsure_until is for the comment.
ALTER TABLE issues ADD notice_unsure_until timestamptz;

-- Set for a command that the Action carried out before the App was installed.
ALTER TABLE commands ADD inherited boolean NOT NULL DEFAULT false;
