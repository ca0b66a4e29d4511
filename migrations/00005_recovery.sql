-- +goose Up

-- Up to when the repository's updated issues have been looked through.
ALTER TABLE repositories ADD swept_at timestamptz;

-- When it was last added to its installation. A removal from before that is void.
ALTER TABLE repositories ADD added_at timestamptz NOT NULL DEFAULT '-infinity';

-- Up to when GitHub's list of deliveries has been looked through.
CREATE TABLE recovery (
    listed_at timestamptz NOT NULL,
    only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row)
);

-- Deliveries that GitHub lists as failed, and that were not received.
CREATE TABLE missed_deliveries (
    guid       text PRIMARY KEY,
    attempt_id bigint NOT NULL,
    -- When GitHub first tried, which is the time that the event is given.
    sent_at    timestamptz NOT NULL,
    -- When it was last asked for, when to do so next, and how often that has been done.
    asked_at   timestamptz,
    ask_at     timestamptz NOT NULL DEFAULT now(),
    asked      integer NOT NULL DEFAULT 0
);
