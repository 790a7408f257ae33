-- +goose Up

-- The language in which the bot asked for the reply that this question is, or '' if it is no such reply.
ALTER TABLE questions ADD COLUMN awaited_language TEXT NOT NULL DEFAULT '';
