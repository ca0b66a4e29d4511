-- +goose Up

-- These columns replace withheld, withheld_by, approved, commanded and news_at, and the
-- table repository_labels is replaced by a cache. They all stay, unread, so that replicas
-- of the last release can go on running during the upgrade.
ALTER TABLE issues
    -- policy.Grants as JSON. Null permits no first write.
    ADD grants jsonb,
    -- The author's account, since a login can be changed. 0 until GitHub next sends the issue.
    ADD author_id bigint NOT NULL DEFAULT 0,
    -- What happened before then belongs to the issue's old repository. It is -infinity if
    -- GitHub has said that the issue was never transferred, and null if it was not asked.
    ADD transferred_at timestamptz,

    -- The rest are events, which wait here until a plan has counted them. First the filing.
    -- Null, from an earlier release, means that it is counted once the issue was dealt with.
    ADD filing_counted boolean,
    -- A maintainer's Apply, as policy.Approval.
    ADD applied jsonb,
    -- The title and the body before an edit, and the time of that edit.
    ADD text_before text[],
    ADD edited_at timestamptz;

-- Likewise for one of the author's comments. It is empty for a new comment.
ALTER TABLE comments ADD body_before text;

-- Which of the bot's labels it is, by the default name. Empty if that was not recorded.
ALTER TABLE labels ADD role text NOT NULL DEFAULT '';

-- policy.Commands as JSON. The other columns hold what they come to, for queries. Where
-- this is null, those columns are all that is known.
ALTER TABLE corrections ADD commands jsonb;

-- The summary is how the commands read, to tell when someone repeats them.
ALTER TABLE orders ADD author_id bigint NOT NULL DEFAULT 0, ADD summary text NOT NULL DEFAULT '';

-- Whose share of the hourly cap the write used.
ALTER TABLE actions ADD person text NOT NULL DEFAULT '';

-- Text is stored by deliveries, imports, sweeps and fetches, and by either release during
-- the upgrade. Triggers keep the earlier text for all of them.
-- +goose StatementBegin
CREATE FUNCTION keep_issue_before() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.gone THEN
        NEW.text_before := NULL;
    ELSIF (NEW.title, NEW.body) <> (OLD.title, OLD.body) THEN
        NEW.text_before := coalesce(OLD.text_before, ARRAY[OLD.title, OLD.body]);
        -- Only the edit's own delivery tells its time, and then replaces this: the earliest
        -- that it can have been made. The issue's time may be that of a later comment.
        NEW.edited_at := greatest(OLD.updated_at, (SELECT swept_at FROM repositories WHERE id = OLD.repository_id));
    END IF;
    -- The dashboard's search finds the author's comments by login.
    IF NEW.author <> OLD.author THEN
        UPDATE comments SET author = NEW.author WHERE (repository_id, number, author) = (OLD.repository_id, OLD.number, OLD.author) AND NOT NEW.gone;
    END IF;
    RETURN NEW;
END $$;
-- +goose StatementEnd
CREATE TRIGGER keep_before BEFORE UPDATE OF title, body ON issues FOR EACH ROW EXECUTE FUNCTION keep_issue_before();

-- What a comment adds to its issue's report. Another person's comment is stored either
-- with no text, or as an occurrence.
CREATE FUNCTION follow_up(body text, occurrence jsonb) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN occurrence IS NULL THEN body ELSE '' END;

-- +goose StatementBegin
CREATE FUNCTION keep_comment_before() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    was text := coalesce(follow_up(OLD.body, OLD.occurrence), '');
BEGIN
    IF follow_up(NEW.body, NEW.occurrence) <> was THEN
        NEW.body_before := coalesce(OLD.body_before, was);
    END IF;
    RETURN NEW;
END $$;
-- +goose StatementEnd
CREATE TRIGGER keep_before BEFORE INSERT OR UPDATE OF body ON comments FOR EACH ROW EXECUTE FUNCTION keep_comment_before();

-- If a replica of the last release carries out a command, the list is out of date.
-- +goose StatementBegin
CREATE FUNCTION drop_commands() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.commands := NULL;
    RETURN NEW;
END $$;
-- +goose StatementEnd
CREATE TRIGGER drop_commands BEFORE UPDATE ON corrections FOR EACH ROW WHEN (NEW.commands = OLD.commands AND NEW <> OLD) EXECUTE FUNCTION drop_commands();

-- The rest gives a grant to each issue that the last release was about to write to.
-- In doubt an issue gets none, and waits for a maintainer.
CREATE TEMPORARY TABLE own_jobs (repository_id bigint, number integer) ON COMMIT DROP;
-- +goose StatementBegin
DO $$
BEGIN
    IF to_regclass('river_job') IS NOT NULL THEN
        INSERT INTO own_jobs SELECT (args ->> 'repository_id')::bigint, (args ->> 'number')::integer FROM river_job
        WHERE kind = 'reconcile' AND finalized_at IS NULL AND NOT args ?| '{quiet, indirect, rejudging}';

        -- These holds were not brought up to date when the settings changed.
        INSERT INTO river_job (kind, queue, max_attempts, args)
        SELECT 'reconcile', 'import', 25, jsonb_build_object('repository_id', repository_id, 'number', number, 'cause', 'upgrade', 'quiet', true)
        FROM decisions JOIN issues USING (repository_id, number) LEFT JOIN replies USING (repository_id, number)
        WHERE held IN ('label_mode', 'muted', 'ignored') AND closed_at IS NULL AND comment_id IS NULL;
    END IF;
END
$$;
-- +goose StatementEnd

WITH released AS (
    SELECT i.*, coalesce(d.held, '') AS held, i.seen_filed OR i.created_at >= r.watched_since AS since_install,
        -- Its text has changed, and the job that would have seen that has yet to run.
        (repository_id, number) IN (TABLE own_jobs) AND d.text_digest IS DISTINCT FROM sha256(
            convert_to(i.title, 'UTF8') || '\x00'::bytea || convert_to(i.body, 'UTF8') || coalesce((
                SELECT string_agg('\x00'::bytea || convert_to(c.body, 'UTF8'), '' ORDER BY c.created_at, c.id) FROM comments c
                WHERE (c.repository_id, c.number, c.author) = (i.repository_id, i.number, i.author) AND NOT c.deleted), '')) AS edited,
        -- An approval held a digest of the labels and the comment, or * for whatever came next.
        i.approved IN ('*', left(encode(sha256(convert_to('[' || array_to_string(ARRAY(SELECT jsonb_array_elements_text(d.record -> 'labels')), ' ') || ']'
            || coalesce(d.record ->> 'comment', ''), 'UTF8')), 'hex'), 32)) AS approval_holds,
        jsonb_strip_nulls(jsonb_build_object('verdict', d.verdict, 'signature', d.signature, 'original', coalesce(nullif(k.duplicate_of, 0), d.duplicate_of), 'upgrade',
            CASE d.verdict WHEN 'fixed' THEN substring(d.record ->> 'comment' FROM '\*\*please upgrade to (\S+) or later') END)) AS gist
    FROM issues i JOIN repositories r ON r.id = i.repository_id LEFT JOIN decisions d USING (repository_id, number)
        LEFT JOIN corrections k USING (repository_id, number)
    WHERE NOT i.gone AND (i.approved <> '' OR d.held IN ('queued', 'unreachable', 'hold_label', 'ignored') OR (repository_id, number) IN (TABLE own_jobs))),
granted AS (
    SELECT repository_id, number, jsonb_object_agg(target, CASE
        WHEN approval_holds THEN jsonb_build_object(
            'kind', CASE WHEN commanded THEN 'commanded' ELSE 'applied' END, 'gist', gist, 'until', now() + interval '7 days')
        WHEN NOT since_install OR closed_at IS NOT NULL OR withheld IN ('all', target) THEN NULL
        WHEN withheld_by <> '' AND held IN ('hold_label', 'ignored', 'queued') THEN jsonb_build_object('kind', 'due', 'deferred_by', withheld_by)
        WHEN edited AND held IN ('', 'queued') THEN jsonb_build_object('kind', 'due', 'until', updated_at + interval '7 days')
        WHEN held IN ('queued', 'unreachable') THEN jsonb_build_object('kind', 'due', 'until', greatest(news_at, created_at) + interval '7 days')
    END) AS grants
    FROM released, unnest('{labels, comment}'::text[]) AS target GROUP BY repository_id, number)
UPDATE issues i SET grants = jsonb_strip_nulls(g.grants) FROM granted g WHERE (i.repository_id, i.number) = (g.repository_id, g.number);
