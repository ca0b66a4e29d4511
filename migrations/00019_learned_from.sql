-- +goose Up

-- The thread from which the report's bug has what the tracker shows, or 0 if there is none.
ALTER TABLE reports ADD learned_from integer NOT NULL DEFAULT 0;
-- This stands until the new build has decided the issue again.
UPDATE reports SET learned_from = bug;
