-- +goose Up

ALTER TABLE comments
    -- The SHA-256 of its text, to tell when a workaround that a maintainer accepted has changed.
    -- Null until GitHub next sends the comment.
    ADD digest text,
    -- The "/dejaplan workaround" that it has now, as a command.Command.
    ADD workaround jsonb;

-- The bot's release notice, as a policy.SeenComment, so that it can be taken back.
ALTER TABLE issues ADD notice jsonb;

-- Only a maintainer's workaround is linked. Deciding the issue again suggests the others.
UPDATE decisions SET known = nullif(known - 'workaround', '{}')
WHERE known ? 'workaround' AND NOT known @> '{"workaround": {"maintainer": true}}';

-- A pull request is now judged by all its files, and not by its last commit's. This has GitHub asked again.
UPDATE issues SET closing = NULL WHERE closing @> '{"closer": {"only_tests": true}}' AND closing -> 'closer' ? 'pulls';

-- A comparison with a tag is now filed under the time of its release too, as learn.Release.Key has it.
UPDATE issues i SET closing = jsonb_set(closing, '{closer,in_tag}', (
    SELECT coalesce(jsonb_object_agg(tag || ' ' || floor(extract(epoch FROM published_at)), contains), '{}')
    FROM jsonb_each(closing #> '{closer,in_tag}') AS compared (tag, contains) JOIN releases r USING (tag) WHERE r.repository_id = i.repository_id))
WHERE closing -> 'closer' ? 'in_tag';

-- The new build may find a fix that the last one missed. That is no news, so it must send no
-- notice. Older releases send none anyway.
UPDATE releases SET imported = true WHERE published_at > now() - interval '8 days';

-- Comments and release notes were stored only as the last build understood them. Each is read
-- again, at the import's pace, and counts as it did until then.
-- +goose StatementBegin
DO $$
BEGIN
    IF to_regclass('river_job') IS NOT NULL THEN
        INSERT INTO river_job (kind, queue, max_attempts, args)
        SELECT 'releases', 'import', 180, jsonb_build_object('repository_id', id, 'all', true) FROM repositories WHERE releases_listed;

        INSERT INTO river_job (kind, queue, max_attempts, args)
        SELECT 'reconcile', 'import', 180, jsonb_build_object('repository_id', repository_id, 'number', number, 'cause', 'upgrade', 'reread', true)
        FROM decisions d JOIN issues i USING (repository_id, number)
        WHERE NOT gone
            AND (verdict <> 'none' OR duplicate_of IS NOT NULL OR EXISTS (SELECT FROM decisions report WHERE (report.repository_id, report.bug) = (d.repository_id, d.number)))
            AND (noticed OR EXISTS (SELECT FROM comments c WHERE (c.repository_id, c.number) = (i.repository_id, i.number) AND (c.notes IS NOT NULL OR c.author NOT LIKE '%[bot]')))
            AND NOT EXISTS (SELECT FROM import_comments c WHERE (c.repository_id, c.number) = (i.repository_id, i.number))
        ORDER BY closed_at DESC NULLS FIRST;
    END IF;
END
$$;
-- +goose StatementEnd
