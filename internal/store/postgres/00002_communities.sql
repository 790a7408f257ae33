-- +goose Up
ALTER TABLE rooms ADD COLUMN admins_only BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN announcements BIGINT NOT NULL DEFAULT 0; -- it is a community's announcement group

-- The announcement that a message is a comment on. It is named as WhatsApp names it, because the history
-- may not hold it.
CREATE TABLE comments (
    message_id  BIGINT PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    under_id    TEXT NOT NULL,
    under_lid   TEXT NOT NULL,
    under_phone TEXT NOT NULL
);

ALTER TABLE outbox ADD COLUMN under_id TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox ADD COLUMN under_lid TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox ADD COLUMN under_phone TEXT NOT NULL DEFAULT '';

-- A reminder that a comment asked for can outlast that comment.
ALTER TABLE reminders ADD COLUMN under_id TEXT NOT NULL DEFAULT '';
ALTER TABLE reminders ADD COLUMN under_lid TEXT NOT NULL DEFAULT '';
ALTER TABLE reminders ADD COLUMN under_phone TEXT NOT NULL DEFAULT '';
