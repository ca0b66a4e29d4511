-- +goose Up

-- Package search now writes the table reports, which triggers used to derive.
DROP TRIGGER reindex_report ON decisions;
DROP TRIGGER reindex_report ON actions;
DROP FUNCTION reindex_report, index_report, diagnostic_values, version_order, version_line;

ALTER TABLE reports
    -- The issue that stands for its bug, and that bug's signature, which the report itself need not match.
    ADD bug integer NOT NULL DEFAULT 0,
    ADD bug_signature text NOT NULL DEFAULT '',
    -- Its bug's fix is released, and the report is no regression of it.
    ADD shipped boolean NOT NULL DEFAULT false;

-- This stands until the new build has decided the issue again.
UPDATE reports r SET bug = coalesce(d.bug, r.original), bug_signature = r.signature,
    shipped = r.verdict = 'fixed' OR r.verdict = 'known' AND d.record #>> '{fix,version}' IS NOT NULL
FROM decisions d WHERE (d.repository_id, d.number) = (r.repository_id, r.number);

ALTER TABLE reports ALTER bug DROP DEFAULT;
CREATE INDEX ON reports (repository_id, bug);
DROP INDEX decisions_repository_id_number_idx1;
