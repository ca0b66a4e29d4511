-- +goose Up

-- A payload is dropped within moments, so compressing it is wasted work.
ALTER TABLE deliveries SET (toast_tuple_target = 8160), ALTER payload SET STORAGE EXTERNAL;
