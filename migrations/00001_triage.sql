-- +goose Up

CREATE TABLE installations (
    id             bigint PRIMARY KEY,
    state          text NOT NULL DEFAULT 'active' CHECK (state IN ('active', 'suspended', 'removed')),
    state_at       timestamptz NOT NULL DEFAULT '-infinity',
    -- Writes and the import are paced by moving these forward.
    next_write_at  timestamptz NOT NULL DEFAULT '-infinity',
    next_import_at timestamptz NOT NULL DEFAULT '-infinity',
    -- No call is made until then, because of a rate limit.
    limited_until  timestamptz NOT NULL DEFAULT '-infinity',
    -- Rate limits in a row that named no time to wait.
    strikes        integer NOT NULL DEFAULT 0
);

CREATE TABLE repositories (
    id              bigint PRIMARY KEY,
    installation_id bigint NOT NULL REFERENCES installations ON DELETE CASCADE,
    full_name       text NOT NULL,
    private         boolean NOT NULL,
    archived        boolean NOT NULL,
    -- Issues older than this get no first write.
    watched_since   timestamptz NOT NULL,
    -- When the delivery arrived that the columns above are from.
    heard_at        timestamptz NOT NULL
);
CREATE INDEX ON repositories (installation_id);

-- Keeps late deliveries from bringing a repository's text back.
CREATE TABLE removed_repositories (
    id              bigint NOT NULL,
    installation_id bigint NOT NULL,
    removed_at      timestamptz NOT NULL,
    PRIMARY KEY (id, installation_id)
);

-- A row stays after its payload is applied, to recognise a redelivery.
CREATE TABLE deliveries (
    guid        text PRIMARY KEY,
    event       text NOT NULL,
    received_at timestamptz NOT NULL DEFAULT now(),
    payload     json
);

CREATE TABLE issues (
    repository_id bigint NOT NULL REFERENCES repositories ON DELETE CASCADE,
    number        integer NOT NULL,
    github_id     bigint NOT NULL,
    author        text NOT NULL,
    title         text NOT NULL,
    body          text NOT NULL,
    created_at    timestamptz NOT NULL,
    updated_at    timestamptz NOT NULL,
    closed_at     timestamptz,
    close_reason  text NOT NULL,
    locked        boolean NOT NULL,
    labels        text[] NOT NULL,
    -- When the copy, and its labels, arrived. They order copies of one second.
    heard_at      timestamptz NOT NULL,
    labels_at     timestamptz NOT NULL DEFAULT '-infinity',
    -- Its filing was delivered to us, so it is younger than the installation.
    seen_filed    boolean NOT NULL DEFAULT false,
    -- Deleted or transferred. The emptied row keeps late deliveries out.
    gone          boolean NOT NULL DEFAULT false,
    -- First writes that were once held back, and so now need a maintainer's word.
    withheld      text NOT NULL DEFAULT '' CHECK (withheld IN ('', 'comment', 'all')),
    -- A label that held it back, and goes on doing so for as long as it has it.
    withheld_by   text NOT NULL DEFAULT '',
    -- The digest of the advice that a maintainer asked for; * is the next advice.
    approved      text NOT NULL DEFAULT '',
    -- They asked by a command on this very issue.
    commanded     boolean NOT NULL DEFAULT false,
    PRIMARY KEY (repository_id, number)
);

-- The author's own comments, and other people's that show an error.
CREATE TABLE comments (
    id            bigint PRIMARY KEY,
    repository_id bigint NOT NULL,
    number        integer NOT NULL,
    author        text NOT NULL,
    body          text NOT NULL,
    created_at    timestamptz NOT NULL,
    updated_at    timestamptz NOT NULL,
    deleted       boolean NOT NULL DEFAULT false,
    -- For another person's comment: the decision on it alone.
    occurrence    jsonb,
    FOREIGN KEY (repository_id, number) REFERENCES issues ON DELETE CASCADE
);
CREATE INDEX ON comments (repository_id, number);

CREATE TABLE catalog_revisions (
    revision    text PRIMARY KEY,
    -- The revision with the latest time is in force.
    in_force_at timestamptz NOT NULL
);

CREATE TABLE signatures (
    revision  text NOT NULL REFERENCES catalog_revisions ON DELETE CASCADE,
    id        text NOT NULL,
    title     text NOT NULL,
    canonical text NOT NULL,
    path      text NOT NULL,
    source    text NOT NULL,
    PRIMARY KEY (revision, id)
);

CREATE TABLE decisions (
    repository_id    bigint NOT NULL,
    number           integer NOT NULL,
    verdict          text NOT NULL,
    signature        text,
    duplicate_of     integer,
    -- What later issues are compared with.
    profile          jsonb NOT NULL,
    -- The decision in its public JSON form.
    record           jsonb NOT NULL,
    -- A digest of all that other issues' decisions depend on.
    influence        bytea NOT NULL,
    -- A digest of the text that was decided on.
    text_digest      bytea NOT NULL,
    -- Why the issue does not show the decision, if it does not.
    held             text NOT NULL DEFAULT '',
    catalog_revision text NOT NULL REFERENCES catalog_revisions,
    parser_version   integer NOT NULL,
    decided_at       timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (repository_id, number),
    FOREIGN KEY (repository_id, number) REFERENCES issues ON DELETE CASCADE
);
CREATE INDEX ON decisions (repository_id, duplicate_of) WHERE duplicate_of IS NOT NULL;
CREATE INDEX ON decisions (repository_id, held) WHERE held <> '';

-- The index of candidates: under each key, issues in the order they were filed.
CREATE TABLE issue_keys (
    repository_id bigint NOT NULL,
    key           text COLLATE "C" NOT NULL,
    created_at    timestamptz NOT NULL,
    number        integer NOT NULL,
    PRIMARY KEY (repository_id, key, created_at, number),
    FOREIGN KEY (repository_id, number) REFERENCES issues ON DELETE CASCADE
);
CREATE INDEX ON issue_keys (repository_id, number);

-- Whose each label is. Names are in lower case, as GitHub ignores case.
CREATE TABLE labels (
    repository_id bigint NOT NULL,
    number        integer NOT NULL,
    name          text NOT NULL,
    state         text NOT NULL CHECK (state IN ('adding', 'ours', 'removing', 'theirs', 'declined')),
    PRIMARY KEY (repository_id, number, name),
    FOREIGN KEY (repository_id, number) REFERENCES issues ON DELETE CASCADE
);

-- The bot's one comment on an issue.
CREATE TABLE replies (
    repository_id bigint NOT NULL,
    number        integer NOT NULL,
    comment_id    bigint,
    -- Empty while it is not known what GitHub shows.
    body          text NOT NULL DEFAULT '',
    -- Posts whose outcome is unknown, and until when one may still land.
    unanswered    integer NOT NULL DEFAULT 0,
    unsure_until  timestamptz,
    -- A person deleted or rewrote it, so it is never touched again.
    overruled     boolean NOT NULL DEFAULT false,
    PRIMARY KEY (repository_id, number),
    FOREIGN KEY (repository_id, number) REFERENCES issues ON DELETE CASCADE
);

-- Every write to GitHub, entered before it is made.
CREATE TABLE actions (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    installation_id bigint NOT NULL REFERENCES installations ON DELETE CASCADE,
    repository_id   bigint NOT NULL REFERENCES repositories ON DELETE CASCADE,
    number          integer NOT NULL,
    kind            text NOT NULL,
    detail          text NOT NULL,
    cause           text NOT NULL,
    started_at      timestamptz NOT NULL DEFAULT clock_timestamp(),
    outcome         text NOT NULL DEFAULT 'unknown' CHECK (outcome IN ('unknown', 'done', 'refused')),
    error           text NOT NULL DEFAULT ''
);
CREATE INDEX ON actions (installation_id, started_at);
CREATE INDEX ON actions (repository_id, number);
