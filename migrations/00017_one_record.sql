-- +goose Up

-- Earlier builds cannot run on the schema that this leaves. It first fills in what they left to
-- be worked out at each load, and then drops what only they read.

DROP TRIGGER keep_before ON issues;
DROP TRIGGER keep_before ON comments;
DROP TRIGGER drop_commands ON corrections;
DROP FUNCTION keep_issue_before, keep_comment_before, drop_commands, follow_up;

ALTER TABLE issues
    -- GitHub has said whether it was transferred.
    ADD transfer_known boolean NOT NULL DEFAULT false,
    -- Its comments have been fetched, or were all delivered.
    ADD comments_read boolean NOT NULL DEFAULT false,
    ALTER heard_at DROP NOT NULL,
    ALTER labels_at DROP NOT NULL,
    ALTER labels_at DROP DEFAULT;

UPDATE issues i SET
    -- The first release had dealt with a filing once the issue was decided, and no longer queued.
    filing_counted = coalesce(filing_counted, EXISTS (
        SELECT FROM decisions d WHERE (d.repository_id, d.number) = (i.repository_id, i.number) AND (d.held <> 'queued' OR i.grants IS NOT NULL))),
    comments_read = seen_filed OR EXISTS (
        SELECT FROM decisions d WHERE (d.repository_id, d.number) = (i.repository_id, i.number) AND (d.verdict <> 'none' OR d.known IS NOT NULL)),
    url = coalesce(nullif(url, ''), (SELECT format('https://github.com/%s/issues/%s', full_name, number) FROM repositories WHERE id = repository_id)),
    transfer_known = transferred_at IS NOT NULL,
    transferred_at = nullif(transferred_at, '-infinity'),
    heard_at = nullif(heard_at, '-infinity'),
    labels_at = nullif(labels_at, '-infinity'),
    grants = coalesce(grants, '{}'),
    applied = coalesce(applied, '{}'),
    notice = coalesce(notice, '{}');

ALTER TABLE issues
    ALTER filing_counted SET DEFAULT false, ALTER filing_counted SET NOT NULL,
    ALTER grants SET DEFAULT '{}', ALTER grants SET NOT NULL,
    ALTER applied SET DEFAULT '{}', ALTER applied SET NOT NULL,
    ALTER notice SET DEFAULT '{}', ALTER notice SET NOT NULL,
    DROP withheld, DROP withheld_by, DROP approved, DROP commanded, DROP news_at;

DROP TABLE repository_labels;
ALTER TABLE settings DROP broken;
ALTER TABLE labels ALTER role DROP DEFAULT;

-- Of another person's comment that shows an error, only the decision on it was ever read.
UPDATE comments SET body = '' WHERE occurrence IS NOT NULL;

-- A post that got no answer now always has a time until which it may still land.
UPDATE replies r SET unsure_until = CASE WHEN unanswered > 0 THEN coalesce(unsure_until, i.created_at) END
FROM issues i WHERE (i.repository_id, i.number) = (r.repository_id, r.number) AND (unanswered > 0 OR unsure_until IS NOT NULL);
ALTER TABLE replies DROP unanswered;

-- What the first release's commands came to becomes the start of the issue's history.
UPDATE corrections c SET commands = jsonb_build_object('start', jsonb_build_object(
    'correction', jsonb_build_object('wrong', wrong, 'signature', signature, 'duplicate_of', duplicate_of),
    'ignored', ignored,
    'by_maintainer', by_maintainer,
    'confirmed', (
        SELECT f.duplicate_of FROM feedback f
        WHERE (f.repository_id, f.number) = (c.repository_id, c.number) AND explicit AND judgement = 'agreement' ORDER BY id DESC LIMIT 1),
    'last', jsonb_build_object('at', greatest(said_at, 'epoch'), 'comment_id', comment_id)))
WHERE commands IS NULL;
ALTER TABLE corrections ALTER commands SET NOT NULL, DROP wrong, DROP signature, DROP ignored, DROP by_maintainer, DROP comment_id, DROP said_at;

-- Commands from the dashboard and from comments now share a table.
ALTER TABLE requests RENAME TO commands;
ALTER TABLE commands RENAME command TO commands;
ALTER TABLE commands
    -- A list of command.Command. A comment's is null once they have been carried out or turned down.
    ALTER commands TYPE jsonb USING jsonb_build_array(commands),
    ALTER commands DROP NOT NULL,
    -- The rest are for a comment. The summary is how its commands read, to tell when someone repeats them.
    ADD comment_id bigint UNIQUE,
    ADD author_id bigint NOT NULL DEFAULT 0,
    ADD summary text NOT NULL DEFAULT '',
    ADD react boolean NOT NULL DEFAULT false;
INSERT INTO commands (repository_id, number, comment_id, author, author_id, said_at, commands, summary, state, react, answer)
SELECT repository_id, number, comment_id, author, author_id, said_at, commands, summary, CASE WHEN commands IS NULL THEN 'done' ELSE 'waiting' END, react, answer
FROM orders;
DROP TABLE orders;

-- A feedback.Kind.
ALTER TABLE feedback ADD kind text;
UPDATE feedback SET kind = CASE
    WHEN source LIKE 'closed it as a duplicate of #%' THEN 'closing'
    WHEN explicit OR source LIKE '/%' THEN 'command'
    ELSE 'removal' END;
ALTER TABLE feedback ALTER kind SET NOT NULL;

-- Package search now writes the table reports, which triggers used to derive.
DROP TRIGGER reindex_report ON decisions;
DROP TRIGGER reindex_report ON actions;
DROP FUNCTION reindex_report, index_report, diagnostic_values, version_order, version_line;

ALTER TABLE reports
    -- The issue that stands for its bug, and that bug's signature, which the report itself need not match.
    ADD bug integer NOT NULL DEFAULT 0,
    ADD bug_signature text NOT NULL DEFAULT '',
    -- The thread from which that bug has what the tracker shows, or 0 if there is none.
    ADD learned_from integer NOT NULL DEFAULT 0,
    -- Its bug's fix is released, and the report is no regression of it.
    ADD shipped boolean NOT NULL DEFAULT false;

-- This stands until the new build has decided the issue again.
UPDATE reports r SET bug = coalesce(d.bug, r.original), learned_from = coalesce(d.bug, r.original), bug_signature = r.signature,
    shipped = r.verdict = 'fixed' OR r.verdict = 'known' AND d.record #>> '{fix,version}' IS NOT NULL
FROM decisions d WHERE (d.repository_id, d.number) = (r.repository_id, r.number);

ALTER TABLE reports ALTER bug DROP DEFAULT;
CREATE INDEX ON reports (repository_id, bug);
DROP INDEX decisions_repository_id_number_idx1;
ALTER TABLE decisions DROP text_digest;
