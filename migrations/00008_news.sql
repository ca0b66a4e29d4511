-- +goose Up

-- When its text last called for other advice. First writes are only made soon after.
ALTER TABLE issues ADD news_at timestamptz;

-- Its present text was found to be about something else, so it got no decision. If
-- a later catalog matches it, that is no news. Where an older build stored an issue
-- without a decision, this holds unless a job is about to make one.
ALTER TABLE issues ADD passed_over boolean NOT NULL DEFAULT true;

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
