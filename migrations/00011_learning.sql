-- +goose Up

ALTER TABLE issues
    -- Its address on GitHub. Empty until GitHub next sends the issue.
    ADD url text NOT NULL DEFAULT '',
    -- When it was last seen to be reopened. It may have been somewhat earlier.
    ADD reopened_at timestamptz,
    -- By login, whether someone who described a workaround or a fix here is a maintainer.
    ADD rights jsonb,
    -- Set once a release notice has been sent, or may have been.
    ADD noticed boolean NOT NULL DEFAULT false;

-- What it says about the bug, as a list of learn.Note. They have none of its text.
ALTER TABLE comments ADD notes jsonb;

ALTER TABLE decisions
    -- The issue that stands for its bug, if that is another.
    ADD bug integer,
    -- What it has to say about that bug, as a list of learn.Note.
    ADD notes jsonb,
    -- What its own thread teaches, as learn.Known, if it is no duplicate.
    ADD known jsonb;
CREATE INDEX ON decisions (repository_id, bug) WHERE bug IS NOT NULL;
CREATE INDEX ON decisions (repository_id, bug, number) WHERE bug IS NOT NULL AND notes IS NOT NULL;
CREATE INDEX ON decisions (repository_id, number) WHERE record #>> '{fix,version}' IS NOT NULL;

-- Full releases only. The notes are a learn.ReleaseNotes.
CREATE TABLE releases (
    repository_id bigint NOT NULL REFERENCES repositories ON DELETE CASCADE,
    tag           text NOT NULL,
    url           text NOT NULL,
    published_at  timestamptz NOT NULL,
    -- Set if it was there before the repository's releases were first listed.
    imported      boolean NOT NULL,
    notes         jsonb NOT NULL,
    PRIMARY KEY (repository_id, tag)
);
ALTER TABLE repositories ADD releases_listed boolean NOT NULL DEFAULT false;

-- Earlier releases kept nothing of most comments, and did not ask what closed an issue.
-- So the import takes up each report again, at its usual pace.
INSERT INTO import_comments
SELECT repository_id, number, '' FROM decisions JOIN issues i USING (repository_id, number) JOIN imports USING (repository_id)
WHERE NOT gone AND (verdict <> 'none' OR EXISTS (SELECT FROM decisions d WHERE (d.repository_id, d.duplicate_of) = (i.repository_id, i.number)))
    AND (closed_at IS NOT NULL OR EXISTS (SELECT FROM comments c WHERE (c.repository_id, c.number) = (i.repository_id, i.number) AND c.author NOT LIKE '%[bot]'))
ON CONFLICT DO NOTHING;
-- +goose StatementBegin
DO $$
BEGIN
    IF to_regclass('river_job') IS NOT NULL THEN
        INSERT INTO river_job (kind, queue, max_attempts, args)
        SELECT 'import', 'import', 180, jsonb_build_object('repository_id', repository_id, 'step', step)
        FROM imports WHERE finished_at IS NOT NULL AND repository_id IN (SELECT repository_id FROM import_comments);
    END IF;
END
$$;
-- +goose StatementEnd
