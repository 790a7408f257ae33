-- +goose Up

-- The note that a proposal would replace or remove, or 0. A proposal about a note has 0 for its reminder.
ALTER TABLE proposals ADD COLUMN lesson_id BIGINT NOT NULL DEFAULT 0;
