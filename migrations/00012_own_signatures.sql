-- +goose Up

-- The signatures in a repository's .github/dejaplan.
ALTER TABLE settings
    -- The last good files, as a list of catalog.File.
    ADD signatures jsonb,
    -- The names and git ids of the files that were read last, and what is wrong with those.
    ADD signatures_listing text NOT NULL DEFAULT '',
    ADD signatures_problem text NOT NULL DEFAULT '';
