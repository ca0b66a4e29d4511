-- +goose Up

-- When a delivery was last refused for its signature. Nothing else of it is kept, since
-- anyone can send one.
CREATE TABLE refusals (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    refused_at timestamptz NOT NULL
);
