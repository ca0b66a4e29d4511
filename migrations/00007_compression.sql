-- +goose Up

-- Most of a delivery's commit is spent writing its payload, so a quick compression
-- pays. The default one is too slow for that, and not every server has lz4.
-- +goose StatementBegin
DO $$
BEGIN
    ALTER TABLE deliveries RESET (toast_tuple_target), ALTER payload SET STORAGE MAIN, ALTER payload SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
    NULL;
END
$$;
-- +goose StatementEnd
