-- +goose Up

-- The functions of a report's crashes. They are filled in as this build decides each issue again.
ALTER TABLE reports ADD frames text[] NOT NULL DEFAULT '{}';
