-- +goose Up

-- Its present text was found to be about something else, so it got no decision. If
-- a later catalog matches it, that is no news. This holds for every stored issue
-- without a decision, unless a job is about to make one.
ALTER TABLE issues ADD passed_over boolean NOT NULL DEFAULT true;
ALTER TABLE issues ALTER passed_over SET DEFAULT false;

-- +goose StatementBegin
DO $$
BEGIN
    IF to_regclass('river_job') IS NOT NULL THEN
        UPDATE issues SET passed_over = false WHERE (repository_id, number) IN (
            SELECT (args ->> 'repository_id')::bigint, (args ->> 'number')::integer FROM river_job
            WHERE kind = 'reconcile' AND state <> 'completed' AND NOT args ? 'rejudging');
    END IF;
END
$$;
-- +goose StatementEnd
