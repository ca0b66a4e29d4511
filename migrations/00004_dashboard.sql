-- +goose Up

ALTER TABLE repositories ADD default_branch text NOT NULL DEFAULT '';

-- The primary rate limit, as GitHub last stated it.
ALTER TABLE installations ADD rate_limit integer, ADD rate_remaining integer, ADD rate_reset timestamptz;

-- When a maintainer last changed it, by a comment or on the dashboard.
ALTER TABLE corrections ADD said_at timestamptz NOT NULL DEFAULT 'epoch';

-- The id is a digest of the browser's secret, and the GitHub token is sealed with
-- that secret, so a copy of this table lets nobody in.
CREATE TABLE sessions (
    id         bytea PRIMARY KEY,
    token      bytea NOT NULL,
    expires_at timestamptz NOT NULL
);

-- Commands that were given on the dashboard.
CREATE TABLE requests (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    repository_id bigint NOT NULL,
    number        integer NOT NULL,
    author        text NOT NULL,
    said_at       timestamptz NOT NULL DEFAULT now(),
    command       jsonb NOT NULL,
    state         text NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'started', 'done', 'refused')),
    answer        text NOT NULL DEFAULT '',
    FOREIGN KEY (repository_id, number) REFERENCES issues ON DELETE CASCADE
);
CREATE INDEX ON requests (repository_id, number);

-- A narrow row for each issue that the bot has something to say about, for the
-- dashboard to filter and count. It is derived: the triggers below write it.
CREATE TABLE reports (
    repository_id  bigint NOT NULL,
    number         integer NOT NULL,
    -- The issue that it repeats, or else itself.
    original       integer NOT NULL,
    created_at     timestamptz NOT NULL,
    closed         boolean NOT NULL,
    mentioned      boolean NOT NULL,
    verdict        text NOT NULL,
    signature      text NOT NULL,
    held           text NOT NULL,
    -- What people made of the bot's claim, and the signature that this counts for.
    judgement      text NOT NULL,
    claim          text NOT NULL,
    -- The provider that the first error blames. A line is MAJOR.MINOR.
    provider       text NOT NULL,
    version        text NOT NULL,
    version_line   text NOT NULL,
    tool           text NOT NULL,
    tool_version   text NOT NULL,
    version_order  text COLLATE "C" NOT NULL,
    tool_order     text COLLATE "C" NOT NULL,
    -- These are distinct and in lower case, in the order of the diagnostics.
    classes        text[] NOT NULL,
    resources      text[] COLLATE "C" NOT NULL,
    attributes     text[] NOT NULL,
    violations     text[] NOT NULL,
    relations      text[] NOT NULL,
    answered_after interval,
    -- A line "FIELD:VALUE" for each facet. Counting these outside the database is
    -- several times faster than grouping by each column.
    facets         text NOT NULL,
    PRIMARY KEY (repository_id, number),
    FOREIGN KEY (repository_id, number) REFERENCES decisions ON DELETE CASCADE
);
CREATE INDEX ON reports (created_at);
CREATE INDEX ON reports (signature) WHERE signature <> '';
CREATE INDEX ON reports (repository_id, original);

CREATE TABLE report_words (
    repository_id bigint NOT NULL,
    number        integer NOT NULL,
    -- What the words were taken from, so that they are not taken twice.
    source        bytea NOT NULL,
    words         tsvector NOT NULL,
    PRIMARY KEY (repository_id, number),
    FOREIGN KEY (repository_id, number) REFERENCES reports ON DELETE CASCADE
) WITH (toast_tuple_target = 8160); -- A phrase is checked against every row that has its words.
CREATE INDEX ON report_words USING gin (words);

-- Punctuation parts words, so that "self link" finds self_link.
CREATE FUNCTION spaced(source text) RETURNS text IMMUTABLE STRICT PARALLEL SAFE
RETURN regexp_replace(source, '[!-/:-@[-`{-~\u2010-\u2027\u2500-\u257f]+', ' ', 'g');

-- A version's three numbers, of nine digits each, or '' for none. A prerelease
-- sorts as its release.
CREATE FUNCTION version_order(version text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN coalesce(left(regexp_replace(regexp_replace(
    substring(version FROM '^\d{1,9}(?:\.\d{1,9}){0,2}') || '.0.0', '(\d+)', '00000000\1', 'g'), '0*(\d{9})', '\1', 'g'), 29), '');

CREATE FUNCTION version_line(version text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN coalesce(substring(version || '.0' FROM '^\d{1,9}\.\d{1,9}'), '');

-- +goose StatementBegin
CREATE FUNCTION diagnostic_values(decision jsonb, field text) RETURNS text[] IMMUTABLE LANGUAGE plpgsql AS $$
BEGIN
    RETURN ARRAY(
        SELECT lower(d ->> field) FROM jsonb_array_elements(decision -> 'diagnostics') WITH ORDINALITY AS e (d, place)
        WHERE d ->> field <> '' GROUP BY 1 ORDER BY min(place));
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION index_report(d decisions) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    i            issues;
    judged       feedback;
    r            reports;
    blamed       text;
    words_source bytea := d.text_digest || convert_to(coalesce(d.signature, ''), 'UTF8');
BEGIN
    SELECT * INTO i FROM issues WHERE (repository_id, number) = (d.repository_id, d.number);
    -- Each issue counts once: by its latest explicit feedback or, with none, its latest.
    SELECT * INTO judged FROM feedback WHERE (repository_id, number) = (d.repository_id, d.number)
    ORDER BY explicit DESC, said_at DESC, id DESC LIMIT 1;
    IF i.gone OR d.verdict = 'none' AND d.duplicate_of IS NULL AND d.held = '' AND judged.id IS NULL AND NOT d.record @> '{"mentioned": true}' THEN
        DELETE FROM reports WHERE (repository_id, number) = (d.repository_id, d.number);
        RETURN;
    END IF;

    blamed := coalesce(
        d.record #>> '{diagnostics,0,provider}', split_part(d.record #>> '{diagnostics,0,resource_type}', '_', 1),
        (SELECT min(name) FROM jsonb_object_keys(d.record -> 'providers') AS name HAVING count(*) = 1), '');
    r.repository_id := d.repository_id;
    r.number := d.number;
    r.original := coalesce(d.duplicate_of, d.number);
    r.created_at := i.created_at;
    r.closed := i.closed_at IS NOT NULL;
    r.mentioned := d.record @> '{"mentioned": true}';
    r.verdict := d.verdict;
    r.signature := coalesce(d.signature, '');
    r.held := d.held;
    r.judgement := coalesce(judged.judgement, '');
    r.claim := coalesce(CASE judged.judgement WHEN 'miss' THEN judged.missed ELSE judged.signature END, r.signature);
    r.provider := lower(blamed);
    r.version := coalesce(d.record -> 'providers' ->> blamed, '');
    r.version_line := version_line(r.version);
    r.version_order := version_order(r.version);
    r.tool := coalesce(d.record #>> '{cli,name}', '');
    r.tool_version := coalesce(d.record #>> '{cli,version}', '');
    r.tool_order := version_order(r.tool_version);
    r.classes := diagnostic_values(d.record, 'class');
    r.resources := diagnostic_values(d.record, 'resource_type');
    r.attributes := diagnostic_values(d.record, 'attribute');
    r.violations := diagnostic_values(d.record, 'violation');
    r.relations := diagnostic_values(d.record, 'relation');
    r.answered_after := (
        SELECT max(started_at) - i.created_at FROM actions
        WHERE (repository_id, number) = (d.repository_id, d.number) AND kind = 'post_comment' AND outcome <> 'refused');
    r.facets := concat_ws(E'\n',
        'verdict:' || r.verdict, CASE WHEN r.closed THEN 'is:closed' ELSE 'is:open' END, 'signature:' || nullif(r.signature, ''),
        'provider:' || nullif(r.provider, ''), 'version:' || nullif(r.version_line, ''), r.tool || ':' || nullif(version_line(r.tool_version), ''),
        'resource:' || nullif(array_to_string(r.resources, E'\nresource:'), ''), 'attribute:' || nullif(array_to_string(r.attributes, E'\nattribute:'), ''),
        'violation:' || nullif(array_to_string(r.violations, E'\nviolation:'), ''), 'relation:' || nullif(array_to_string(r.relations, E'\nrelation:'), ''));
    INSERT INTO reports AS stored SELECT r.*
    ON CONFLICT (repository_id, number) DO UPDATE SET (
        repository_id, number, original, created_at, closed, mentioned, verdict, signature, held, judgement, claim,
        provider, version, version_line, tool, tool_version, version_order, tool_order,
        classes, resources, attributes, violations, relations, answered_after, facets) = ROW (excluded.*)
    WHERE stored IS DISTINCT FROM excluded;

    IF NOT EXISTS (SELECT FROM report_words WHERE (repository_id, number, source) = (d.repository_id, d.number, words_source)) THEN
        -- The cut keeps any text inside the size that a tsvector can have.
        INSERT INTO report_words SELECT d.repository_id, d.number, words_source, to_tsvector('simple', spaced(left(
            concat_ws(' ', i.title, d.signature, i.body, string_agg(body, ' ' ORDER BY created_at)), 100000)))
        FROM comments WHERE (repository_id, number, author) = (d.repository_id, d.number, i.author)
        ON CONFLICT (repository_id, number) DO UPDATE SET source = excluded.source, words = excluded.words;
    END IF;
END $$;
-- +goose StatementEnd

-- Whatever changes an issue or its feedback has it decided again. Both triggers
-- fire under the issue's lock, so two never race.
-- +goose StatementBegin
CREATE FUNCTION reindex_report() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM index_report(d) FROM decisions d WHERE (repository_id, number) = (NEW.repository_id, NEW.number);
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER reindex_report AFTER INSERT OR UPDATE ON decisions FOR EACH ROW EXECUTE FUNCTION reindex_report();
CREATE TRIGGER reindex_report AFTER UPDATE OF outcome ON actions FOR EACH ROW WHEN (NEW.kind = 'post_comment') EXECUTE FUNCTION reindex_report();

SELECT count(index_report(d)) FROM decisions d;
ANALYZE reports, report_words;
