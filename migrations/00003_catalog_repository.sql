-- +goose Up

-- What was read from CATALOG_REPO.
CREATE TABLE catalog_source (
    repository text NOT NULL,
    -- The git tree that was read last, and what is wrong with it or with reading it.
    tree       text NOT NULL DEFAULT '',
    problem    text NOT NULL DEFAULT '',
    -- The files of the last good tree.
    files      jsonb NOT NULL DEFAULT '[]',
    -- What they are laid over: the catalog of the replica that started last.
    base       jsonb NOT NULL,
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row)
);

-- Its files by git id, so that each is fetched once and a long read can resume.
CREATE TABLE catalog_blobs (
    sha    text PRIMARY KEY,
    source text NOT NULL
);
