-- +goose Up

-- While it has a row, nothing is written to GitHub.
CREATE TABLE write_pause (
    since    timestamptz NOT NULL DEFAULT now(),
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row)
);

CREATE TABLE settings (
    repository_id bigint PRIMARY KEY REFERENCES repositories ON DELETE CASCADE,
    -- The last good file, or null if there is none.
    source        text,
    -- What is wrong with the present file, or with reading it.
    problem       text NOT NULL DEFAULT '',
    broken        boolean NOT NULL DEFAULT false,
    -- When the latest read began, and when the default branch last moved.
    read_at       timestamptz NOT NULL DEFAULT '-infinity',
    pushed_at     timestamptz NOT NULL DEFAULT '-infinity'
);

CREATE TABLE repository_labels (
    repository_id bigint NOT NULL REFERENCES repositories ON DELETE CASCADE,
    name          text NOT NULL,
    PRIMARY KEY (repository_id, name)
);

CREATE TABLE imports (
    repository_id bigint PRIMARY KEY REFERENCES repositories ON DELETE CASCADE,
    step          bigint NOT NULL DEFAULT 0,
    -- The address of the next page; empty for the first, null after the last.
    next_page     text DEFAULT '',
    issues        integer NOT NULL DEFAULT 0,
    -- When the latest issue so far was filed.
    reached       timestamptz,
    problem       text NOT NULL DEFAULT '',
    finished_at   timestamptz
);

-- Issues whose comments the import has yet to fetch.
CREATE TABLE import_comments (
    repository_id bigint NOT NULL,
    number        integer NOT NULL,
    next_page     text NOT NULL DEFAULT '',
    PRIMARY KEY (repository_id, number),
    FOREIGN KEY (repository_id, number) REFERENCES issues ON DELETE CASCADE
);

-- Comments that hold commands, and the responses that they are owed.
CREATE TABLE orders (
    comment_id    bigint PRIMARY KEY,
    repository_id bigint NOT NULL,
    number        integer NOT NULL,
    author        text NOT NULL,
    said_at       timestamptz NOT NULL,
    -- Null once they have been carried out or turned down.
    commands      jsonb,
    react         boolean NOT NULL DEFAULT false,
    answer        text NOT NULL DEFAULT '',
    FOREIGN KEY (repository_id, number) REFERENCES issues ON DELETE CASCADE
);
CREATE INDEX ON orders (repository_id, number);

CREATE TABLE corrections (
    repository_id bigint NOT NULL,
    number        integer NOT NULL,
    wrong         boolean NOT NULL,
    signature     text NOT NULL,
    duplicate_of  integer NOT NULL DEFAULT 0,
    ignored       boolean NOT NULL,
    by_maintainer boolean NOT NULL,
    -- The latest maintainer's comment that changed it, which an earlier one cannot undo.
    comment_id    bigint NOT NULL,
    PRIMARY KEY (repository_id, number),
    FOREIGN KEY (repository_id, number) REFERENCES issues ON DELETE CASCADE
);
CREATE INDEX ON corrections (repository_id, duplicate_of) WHERE duplicate_of <> 0;

-- What people made of the bot's claims.
CREATE TABLE feedback (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    repository_id bigint NOT NULL,
    number        integer NOT NULL,
    -- The bot's own claim at the time.
    verdict       text NOT NULL,
    signature     text NOT NULL,
    duplicate_of  integer NOT NULL,
    judgement     text NOT NULL CHECK (judgement IN ('agreement', 'disagreement', 'miss')),
    -- For a miss, the signature that should have matched.
    missed        text NOT NULL,
    source        text NOT NULL,
    author        text NOT NULL,
    -- A maintainer said it in so many words.
    explicit      boolean NOT NULL,
    said_at       timestamptz NOT NULL,
    FOREIGN KEY (repository_id, number) REFERENCES issues ON DELETE CASCADE
);
CREATE INDEX ON feedback (repository_id, number);
