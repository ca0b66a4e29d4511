-- +goose Up

-- What a maintainer could settle for an open report, as a list of review.Asked. It is filled in as
-- this build decides each issue again.
ALTER TABLE reports ADD questions jsonb;

-- These two are shown as the evidence for a suggestion, and are filled in as GitHub next sends each.
-- A comment's text is kept only while it has notes.
ALTER TABLE comments ADD noted_text text NOT NULL DEFAULT '';
ALTER TABLE releases ADD markdown text NOT NULL DEFAULT '';

-- Set for an answer to a suggestion, as a store.Answer.
ALTER TABLE commands ADD review jsonb;
CREATE INDEX ON commands (id) WHERE review IS NOT NULL;

ALTER TABLE issues ADD assignees text[] NOT NULL DEFAULT '{}';
