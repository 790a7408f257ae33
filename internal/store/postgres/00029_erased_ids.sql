-- +goose Up

-- The ID that the message had, or 0. It leads a delete to what was made from a message that has expired.
ALTER TABLE deletions ADD COLUMN erased_id BIGINT NOT NULL DEFAULT 0;
