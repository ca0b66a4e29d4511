-- +goose Up

-- Finds the first job of each jobs.Line.
CREATE INDEX river_job_line ON river_job ((metadata ->> 'line'), id)
    WHERE metadata ->> 'line' IS NOT NULL AND state IN ('available', 'scheduled', 'running');

-- Set after the post of a release notice that GitHub did not confirm, as replies.unsure_until is for the comment.
ALTER TABLE issues ADD notice_unsure_until timestamptz;

-- Set for a command that the Action carried out before the App was installed.
ALTER TABLE commands ADD inherited boolean NOT NULL DEFAULT false;
