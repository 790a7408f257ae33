-- +goose Up
-- How to download a message's attachment. The attachment itself is never stored.
CREATE TABLE attachments (
    message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    pointer    BLOB NOT NULL,
    to_hear    INTEGER NOT NULL -- it waits to be transcribed, though no one has asked
) STRICT;
CREATE INDEX attachments_to_hear ON attachments (message_id) WHERE to_hear = 1;
