-- +goose Up

-- The language in which a reminder is posted, as an ISO 639-1 code.
ALTER TABLE reminders ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
UPDATE reminders SET language = 'he' WHERE hebrew = 1;
ALTER TABLE reminders DROP COLUMN hebrew;
