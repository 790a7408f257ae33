-- +goose Up

-- The language in which the bot asked, as an ISO 639-1 code. It decides which words mean yes.
ALTER TABLE requests ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
