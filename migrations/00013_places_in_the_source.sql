-- +goose Up

-- Where in the provider's source an issue's error comes from. The source itself is not kept.
CREATE TABLE locations (
    repository_id bigint NOT NULL,
    number integer NOT NULL,
    asked_by text NOT NULL,
    asked_at timestamptz NOT NULL DEFAULT now(),
    -- A store.Located, or null until the job has run.
    found jsonb,
    PRIMARY KEY (repository_id, number),
    FOREIGN KEY (repository_id, number) REFERENCES issues ON DELETE CASCADE
);
