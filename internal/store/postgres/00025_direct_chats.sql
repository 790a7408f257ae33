-- +goose Up

-- An owner's direct chat has a row here, so that its messages are stored and erased as any others are.
ALTER TABLE groups ADD COLUMN is_direct BIGINT NOT NULL DEFAULT 0;

-- The group that a question in a direct chat is about. It is 0 until that is known, and for any other question.
ALTER TABLE questions ADD COLUMN about_group BIGINT NOT NULL DEFAULT 0;
