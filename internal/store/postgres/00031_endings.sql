-- +goose Up
-- A lesson or a reminder that has ended, so that restoring a backup doesn't bring it back. Its number alone would not
-- do, since another database may give the same one to something else.
CREATE TABLE endings (
    kind       TEXT NOT NULL, -- lesson or reminder
    number     BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (kind, number, created_at)
);

-- When all of the group was last forgotten. In forgettings, that looks the same as retention.
ALTER TABLE groups ADD COLUMN forgotten_at BIGINT NOT NULL DEFAULT 0;

ALTER TABLE reminders ADD COLUMN created_at BIGINT NOT NULL DEFAULT 0;
