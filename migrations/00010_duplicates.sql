-- +goose Up

ALTER TABLE decisions
    -- A digest of the weights that judged its duplicates.
    ADD weights text NOT NULL DEFAULT '',
    -- Set while its wording has changed and the issues that are compared with it have
    -- yet to be decided again.
    ADD reworded boolean NOT NULL DEFAULT false;
CREATE INDEX ON decisions (repository_id, number) WHERE reworded;

-- What GitHub says of how the issue was closed, as triage.Closing.
ALTER TABLE issues ADD closing jsonb;

COMMENT ON COLUMN issue_keys.created_at IS 'When the issue first showed an error';
