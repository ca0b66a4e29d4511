-- +goose Up

-- What a maintainer could settle for an open report, as lists of review.Asked: its suggestions, and
-- its link if nobody has checked that. They are filled in as this build decides each issue again.
ALTER TABLE reports ADD suggestions jsonb, ADD links jsonb;

-- These two are shown as the evidence for a suggestion, and are filled in as GitHub next sends each.
-- A comment's text is kept only while it names a release or may be a workaround.
ALTER TABLE comments ADD noted_text text NOT NULL DEFAULT '';
ALTER TABLE releases ADD markdown text NOT NULL DEFAULT '';

-- Set for an answer to a suggestion, as a store.Review.
ALTER TABLE commands ADD review jsonb;
CREATE INDEX ON commands (id) WHERE review IS NOT NULL;

ALTER TABLE issues ADD assignees text[] NOT NULL DEFAULT '{}';

-- Each open report is fetched once for its assignees, at the import's pace, unless it is going to be anyway.
-- +goose StatementBegin
DO $$
BEGIN
    IF to_regclass('river_job') IS NOT NULL THEN
        INSERT INTO river_job (kind, queue, max_attempts, args)
        SELECT 'reconcile', 'import', 180, args FROM (
            SELECT jsonb_build_object('repository_id', repository_id, 'number', number, 'cause', 'upgrade', 'reread', true) FROM reports WHERE NOT closed
            EXCEPT SELECT args FROM river_job WHERE state = 'available') AS open (args);
    END IF;
END
$$;
-- +goose StatementEnd
