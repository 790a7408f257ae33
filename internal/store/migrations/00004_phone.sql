-- +goose Up
CREATE TABLE feed (
    outcome TEXT PRIMARY KEY,
    posts   INTEGER NOT NULL,
    last_at INTEGER NOT NULL
) STRICT;

-- A notification has no ID, so a hash of it tells a second posting.
CREATE TABLE notifications (
    fingerprint INTEGER PRIMARY KEY,
    expires_at  INTEGER NOT NULL
) STRICT;
CREATE INDEX notifications_by_expiry ON notifications (expires_at);
